"""Running the command as a user does, and reading back what it wrote."""

import hashlib
import subprocess
import sys

import av

GDVID = [sys.executable, "-m", "gdvid"]
QUICK = ["-q", "l", "--pace", "4"]


def gdvid(*arguments, **settings):
    command = [*GDVID, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", **settings)


def succeeds(*arguments, **settings):
    done = gdvid(*arguments, **settings)
    assert done.returncode == 0, done.stderr
    return done.stdout


def decoded(path):
    """Each frame's Y, U and V planes, as one array."""
    with av.open(str(path)) as movie:
        for frame in movie.decode(video=0):
            yield frame.to_ndarray()


def frame_digests(path):
    return [hashlib.sha1(frame.tobytes()).digest() for frame in decoded(path)]
