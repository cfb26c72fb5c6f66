"""Every scene, format and interface, on a small table and a large one."""

import subprocess
import sys
from pathlib import Path

from measuring import GDVID, heading, row, run
from tables import write_table

from gdvid.pipeline import FORMATS
from gdvid.planning.planner import plan_of
from gdvid.settings.catalogue import LECTURE

SIZES = 60, 500_000
COURSE = """
[defaults]
data = "{table}"
[[video]]
scenes = ["residuals", "parabola"]
output = ["course/1.mp4", "course/1.pdf"]
[[video]]
scenes = "tangent"
output = "course/2.mp4"
"""
PYTHON = (
    "import sys, numpy, gdvid; rows = numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1);"
    "gdvid.render('tangent', data=rows, no_cache=True, output=sys.argv[2])"
)


def print_workloads(folder: Path) -> None:
    heading("Seconds", *(f"{rows:,} rows" for rows in SIZES))
    tables = [write_table(folder / f"{rows}.csv", rows) for rows in SIZES]
    classes = [write_table(folder / f"{rows}-classes.csv", rows, classes=True) for rows in SIZES]
    video = folder / "out.mp4"

    def timed(what: str, commands: list[list[object]]) -> None:
        row(what, *(f"{run(*command, cwd=folder).seconds:.2f}" for command in commands))

    def render(what: str, scene: str, *arguments: object, on: list[Path] = tables) -> None:
        timed(what, [[GDVID, "render", scene, "--no-cache", "--data", t, *arguments] for t in on])

    for scene in LECTURE:
        if "data" in plan_of(scene).options:
            render(f"`{scene}`", scene, "-o", video, on=classes if scene == "logistic" else tables)
        else:
            timed(
                f"`{scene}` (takes no table)", [[GDVID, "render", scene, "--no-cache", "-o", video]]
            )
    records = [folder / f"{rows}.json" for rows in SIZES]
    for table, record in zip(tables, records, strict=True):
        with record.open("w") as file:
            subprocess.run(
                [GDVID, "trace", "sgd", "--data", table, "--json"], stdout=file, check=True
            )
    timed(
        "`replay` of their `sgd` runs",
        [[GDVID, "render", "replay", "--no-cache", "--trace", r, "-o", video] for r in records],
    )

    for suffix in FORMATS:
        if suffix != ".mp4":
            render(
                f"`tangent` as {suffix or 'a folder of stills'}",
                "tangent",
                "-o",
                folder / f"out{suffix}",
            )
    render("`tangent --narrate`, speech not cached", "tangent", "--narrate", "-o", video)
    timed(
        "`gdvid.render` of `tangent`, from an array",
        [[sys.executable, "-c", PYTHON, t, video] for t in tables],
    )

    firsts, agains = [], []
    for table in tables:
        (folder / "course.toml").write_text(COURSE.format(table=table.name))
        for times in (firsts, agains):
            times.append(f"{run(GDVID, 'build', folder / 'course.toml').seconds:.2f}")
    row("`build` of a three-scene course", *firsts)
    row("`build` again, unchanged", *agains)
