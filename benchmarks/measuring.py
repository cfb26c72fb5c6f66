"""Whole-process timings, and what a video file turns out to hold."""

import statistics
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import av
import numpy as np
import psutil

BIN = Path(sys.executable).parent
GDVID, MANIM = BIN / "gdvid", BIN / "manim"
# A frame is moving if this many pixels differ from the frame before by more than this much luma.
VISIBLE_PIXELS, VISIBLE_LEVELS = 16, 6


@dataclass(frozen=True)
class Run:
    seconds: float
    # The largest process's resident megabytes, four times a second.
    memory: list[float]


def run(*command: object, cwd: Path | None = None) -> Run:
    memory, done, start = [0.0], threading.Event(), time.perf_counter()
    pipe = subprocess.PIPE
    process = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=pipe, stderr=pipe)

    def watch() -> None:
        while not done.wait(0.25):
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                family = [parent, *parent.children(recursive=True)]
                memory.append(max(each.memory_info().rss for each in family) / 1e6)

    threading.Thread(target=watch).start()
    errors = process.communicate()[1]
    seconds = time.perf_counter() - start
    done.set()
    if process.returncode:
        raise RuntimeError(f"{command} failed:\n{errors.decode()[-2000:]}")
    return Run(seconds, memory)


def median_seconds(*command: object, times: int = 5) -> float:
    return statistics.median(run(*command).seconds for _ in range(times))


def moving_frames(video: Path) -> int:
    count, before = 0, b""
    with av.open(video) as movie:
        movie.streams.video[0].thread_type = "AUTO"
        for frame in movie.decode(video=0):
            luma = bytes(frame.planes[0])
            if before and luma != before:
                new, old = np.frombuffer(luma, np.uint8), np.frombuffer(before, np.uint8)
                change = np.maximum(new, old) - np.minimum(new, old)
                count += np.count_nonzero(change > VISIBLE_LEVELS) >= VISIBLE_PIXELS
            before = luma
    return int(count)


@dataclass(frozen=True)
class Video:
    seconds: float
    moving: int
    size: int
    memory: list[float]

    @classmethod
    def made_by(cls, path: Path, *command: object, times: int = 1) -> "Video":
        runs = sorted(
            (run(*command, cwd=path.parent) for _ in range(times)), key=lambda r: r.seconds
        )
        median = runs[len(runs) // 2]
        return cls(median.seconds, moving_frames(path), path.stat().st_size, median.memory)

    @property
    def cost(self) -> float:
        """Milliseconds of wall time for each moving frame."""
        return 1000 * self.seconds / self.moving

    @property
    def density(self) -> float:
        """Bytes for each moving frame."""
        return self.size / self.moving


def rendered(folder: Path, *arguments: object, times: int = 1) -> Video:
    path = folder / "gdvid.mp4"
    return Video.made_by(path, GDVID, "render", *arguments, "--no-cache", "-o", path, times=times)


def heading(*columns: str) -> None:
    print()
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
