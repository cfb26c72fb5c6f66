"""Sets up fresh clones of this commit and of another, one after the other, and compares them.

python benchmarks/first_run.py OTHER_COMMIT
"""

import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).parents[1]


def first_run(commit: str) -> tuple[float, float]:
    """The seconds of setting up, and the megabytes on disk after the first render."""
    with TemporaryDirectory() as clone:
        cold = {**os.environ, "PIP_NO_CACHE_DIR": "1", "GDVID_CACHE": f"{clone}/.cache"}

        def run(*command: str | Path) -> None:
            subprocess.run(command, cwd=clone, env=cold, check=True, capture_output=True)

        run("git", "clone", ROOT, ".")
        run("git", "checkout", commit)
        start = time.perf_counter()
        run("./run", "gdvid", "--version")
        seconds = time.perf_counter() - start
        run("./run", "gdvid", "render", "sgd", "--lr", "0.1", "--no-cache")
        kibibytes = int(subprocess.check_output(["du", "-sk", clone]).split()[0])
        return seconds, kibibytes * 1024 / 1e6


if __name__ == "__main__":
    ours, theirs = first_run("HEAD"), first_run(sys.argv[1])
    print(f"Set-up: {ours[0]:.0f} s against {theirs[0]:.0f}, or {ours[0] / theirs[0]:.0%}")
    print(f"On disk: {ours[1]:.0f} MB against {theirs[1]:.0f}")
