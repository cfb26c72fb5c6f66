"""gdvid beside its peers, against the speed targets."""

import statistics
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import av
import numpy as np
from measuring import GDVID, MANIM, Video, heading, median_seconds, rendered, row, run
from tables import write_table

from gdvid.settings.catalogue import LECTURE

# Each scene's twin in the peers' file, and the targets against stock Manim and manimgx.
TWINS = {"tangent": ("Tangent", 15, 10), "sgd": ("Sgd", 15, 10), "surface": ("Surface3D", 40, 30)}


def at_least(what: str, ratio: float, target: float, detail: str = "") -> None:
    row(
        what, f"{ratio:.2f}", f"at least {target:g}", "met" if ratio >= target else "MISSED", detail
    )


def at_most(what: str, ratio: float, target: float, detail: str = "") -> None:
    row(what, f"{ratio:.2f}", f"at most {target:g}", "met" if ratio <= target else "MISSED", detail)


def stock(folder: Path, file: Path, scene: str) -> Video:
    path = folder / f"{scene}.mp4"
    return Video.made_by(path, MANIM, "-qh", "--disable_caching", "-o", path, file, scene)


def against_peers(folder: Path, peer: Path, manimgx: Path | None) -> None:
    ported = folder / "ported.py"
    ported.write_text(peer.read_text().replace("from manim import", "from manimgx import"))
    for scene, (twin, stock_target, gx_target) in TWINS.items():
        ours, theirs = rendered(folder, scene, times=3), stock(folder, peer, twin)
        detail = f"{ours.cost:.2f} ms against {theirs.cost:.0f}"
        detail += f"; {ours.moving} and {theirs.moving} frames"
        at_least(f"`{scene}`, times stock Manim", theirs.cost / ours.cost, stock_target, detail)
        detail = f"{ours.density:.0f} against {theirs.density:.0f}"
        at_most(f"`{scene}`, bytes over stock Manim's", ours.density / theirs.density, 3, detail)
        if manimgx:
            path = folder / "manimgx.mp4"
            other = Video.made_by(path, manimgx, "render", ported, twin, "-o", path)
            detail = f"{ours.cost:.2f} ms against {other.cost:.0f}"
            at_least(f"`{scene}`, times manimgx", other.cost / ours.cost, gx_target, detail)


def renderer_alone(folder: Path) -> None:
    """The very same scene under both renderers."""
    ours = rendered(folder, "tangent", times=3)
    wrapper = folder / "wrapper.py"
    wrapper.write_text(
        "from gdvid.scenes.tangent import lesson\nclass Tangent(lesson.Tangent): ..."
    )
    theirs = stock(folder, wrapper, "Tangent")
    detail = f"{ours.seconds:.1f} s against {theirs.seconds:.0f}"
    row(
        "`tangent`, times itself under stock `manim`",
        f"{theirs.seconds / ours.seconds:.2f}",
        "",
        "",
        detail,
    )


def encoder_cost(video: Path) -> float:
    """CPU milliseconds that the encoder alone takes for a frame of the video that has changed."""
    from gdvid.rendering.encoder import Encoder

    encoder, costs = Encoder((1920, 1080), 60), []
    with av.open(video) as movie:
        for frame in movie.decode(video=0):
            planes = frame.to_ndarray()
            if not np.array_equal(planes[:1080], encoder.y):
                encoder.y[:] = planes[:1080]
                encoder.u[:], encoder.v[:] = planes[1080:].reshape(2, 540, 960)
                start = time.thread_time()
                encoder.encode()
                costs.append(time.thread_time() - start)
    return 1000 * statistics.mean(costs)


def every_scene(folder: Path) -> None:
    tangent = rendered(folder, "tangent", times=3)
    encoder = encoder_cost(folder / "gdvid.mp4")
    costs = {scene: rendered(folder, scene).cost for scene in LECTURE if scene not in TWINS}
    worst = sorted(costs, key=costs.get, reverse=True)
    detail = ", ".join(f"`{scene}` {costs[scene]:.1f} ms" for scene in worst[:3])
    at_most(
        "The costliest other scene, over `tangent`", costs[worst[0]] / tangent.cost, 2.5, detail
    )

    lecture = rendered(folder, "lecture", "--jobs", 2)
    detail = f"{lecture.seconds:.0f} s for {lecture.moving:,} moving frames"
    at_most("`lecture`, over `tangent`", lecture.cost / tangent.cost, 1.5, detail)
    detail = f"{lecture.cost:.2f} ms on two cores; the encoder takes {encoder:.2f} ms of one"
    row("`lecture`, over the encoder alone", f"{2 * lecture.cost / encoder:.2f}", "", "", detail)
    half = len(lecture.memory) // 2
    early, late = max(lecture.memory[:half]), max(lecture.memory[half:])
    detail = f"{early:.0f} in the first half, {late:.0f} in the second"
    at_most("Megabytes in the largest process, on `lecture`", max(lecture.memory), 500, detail)

    def alone(number: int, scene: str = "tangent") -> float:
        output = folder / f"{number}.mp4"
        return run(GDVID, "render", scene, "--no-cache", "--jobs", 1, "-o", output).seconds

    one_job, single = alone(0, "lecture"), alone(0)
    with ThreadPoolExecutor(2) as pair:
        detail = f"two independent renders get {2 * single / max(pair.map(alone, [1, 2])):.2f}"
    at_least("`--jobs 2`, times `--jobs 1`, on `lecture`", one_job / lecture.seconds, 1.7, detail)


def start_up(folder: Path) -> None:
    manim = median_seconds(sys.executable, "-c", "import manim")
    for arguments in ("--help", "list", "trace tangent"):
        seconds = median_seconds(GDVID, *arguments.split())
        detail = f"{seconds:.2f} s against {manim:.2f}"
        at_most(f"`gdvid {arguments}`, over `import manim`", seconds / manim, 0.5, detail)
    for scene in TWINS:
        seconds = median_seconds(GDVID, "storyboard", scene, "-o", folder / "sheet.png", times=3)
        at_most(
            f"`storyboard {scene}`, over `import manim`", seconds / manim, 3, f"{seconds:.2f} s"
        )


def scaling(folder: Path) -> None:
    def compare(what: str, small: list[object], large: list[object], target: float) -> None:
        a, b = (rendered(folder, *arguments).cost for arguments in (small, large))
        at_most(what, b / a, target, f"{b:.2f} ms against {a:.2f}")

    compare("`-q k` over `-q h`, on `tangent`", ["tangent"], ["tangent", "-q", "k"], 4.5)
    few, many = (write_table(folder / f"{rows}.csv", rows) for rows in (100, 100_000))
    for scene in TWINS:
        steps = [scene, "--lr", 0.001, "--min-step", 0, "--max-steps"]
        compare(f"1,000 steps over 10, on `{scene}`", [*steps, 10], [*steps, 1000], 1.5)
        compare(
            f"100,000 rows over 100, on `{scene}`",
            [scene, "--data", few],
            [scene, "--data", many],
            1.5,
        )


def big_tables(folder: Path) -> None:
    clean, small = (
        write_table(folder / "5m.csv", 5_000_000),
        write_table(folder / "10k.csv", 10_000),
    )
    tenth, semicolons = write_table(folder / "500k.csv", 500_000), folder / "semicolons.csv"
    semicolons.write_bytes(clean.read_bytes().translate(bytes.maketrans(b",.", b";,")))
    times = []
    for _ in range(3):
        start = time.perf_counter()
        np.loadtxt(clean, delimiter=",", skiprows=1)
        times.append(time.perf_counter() - start)
    loadtxt = statistics.median(times)

    def traced(table: Path) -> float:
        return median_seconds(GDVID, "trace", "sgd", "--data", table, times=3)

    seconds = traced(clean)
    detail = f"{seconds:.2f} s against {loadtxt:.2f}"
    at_most("`trace sgd` on 5 million rows, over `numpy.loadtxt`", seconds / loadtxt, 2, detail)
    peak = "import gdvid, resource, sys; gdvid.trace('sgd', data=sys.argv[1]); "
    peak += "open(sys.argv[2], 'w').write(str(resource.getrusage(0).ru_maxrss / 1e3))"
    megabytes = []
    for table in (clean, tenth):
        run(sys.executable, "-c", peak, table, folder / "peak")
        megabytes.append(float((folder / "peak").read_text()))
    at_most("Its megabytes", megabytes[0], 600)
    at_most("Semicolons and decimal commas, over the clean file", traced(semicolons) / seconds, 5)
    at_most("Ten times the rows, time", seconds / traced(tenth), 12)
    at_most("Ten times the rows, memory", megabytes[0] / megabytes[1], 12)
    large, little = (rendered(folder, "sgd", "--data", table) for table in (clean, small))
    ratio = (large.seconds - seconds) / (little.seconds - traced(small))
    detail = (
        f"{large.seconds:.1f} s and {little.seconds:.1f} with reading; {max(large.memory):.0f} MB"
    )
    row("`render sgd`, 5 million rows over 10,000, reading aside", f"{ratio:.2f}", "", "", detail)


def print_targets(folder: Path, peer: Path | None, manimgx: Path | None, parts: list[str]) -> None:
    heading("What", "Measured", "Target", "Verdict", "Detail")
    if peer and "peers" in parts:
        against_peers(folder, peer, manimgx)
    for part in (renderer_alone, every_scene, start_up, scaling, big_tables):
        if part.__name__ in parts:
            part(folder)
