"""Digests of what a video is made from, by which finished work is recognized."""

import hashlib
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distributions, version
from importlib.util import find_spec
from pathlib import Path

OWN_PACKAGES = "gdmath", "gdvid", "gdvid.scenes"
# A new release of one of these could change a pixel.
LIBRARIES = (
    "av",
    "contourpy",
    "fontpkg-inter",
    "fonttools",
    "manim",
    "matplotlib",
    "noto-cjk-sans-jp-bold",
    "noto-cjk-sans-jp-regular",
    "numpy",
    "pillow",
    "pycairo",
    "typst",
    "uharfbuzz",
)
SPEECH_LIBRARIES = "num2words", "onnxruntime", "piper-tts"


def fingerprint(files: Iterable[Path], *facts: object) -> str:
    """Of gdvid itself, the contents of the files, and the `repr` of the facts."""
    return _digest(files, (_own_fingerprint(), *facts))


def key_of(*facts: object) -> str:
    """Of the `repr` of the facts alone, for what outlasts a new version of gdvid."""
    return _digest([], facts)


def _digest(files: Iterable[Path], facts: object) -> str:
    digest = hashlib.sha256(repr(facts).encode())
    for path in files:
        with path.open("rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


@cache
def _own_fingerprint() -> str:
    specs = filter(None, map(find_spec, OWN_PACKAGES))
    folders = [Path(str(spec.origin)).parent for spec in specs]
    sources = {path for folder in folders for path in folder.rglob("*")}
    code = sorted(path for path in sources if path.suffix in (".py", ".toml", ".html"))
    return _digest(code, [version(library) for library in LIBRARIES])


def speech_versions() -> list[str]:
    """Of what could change a sound. Piper need not be installed."""
    return [each.version for name in SPEECH_LIBRARIES for each in distributions(name=name)]
