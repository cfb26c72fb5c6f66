"""What a rehearsal finds out about a scene, without drawing it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Beat:
    """One caption and the motion that goes with it."""

    key: str
    caption: str
    frames: int
    moving_frames: int
    # What is on screen at the beat's end, and every worked sum that it showed.
    texts: tuple[str, ...]
    sums: tuple[str, ...]
    # (frame within the beat, steps of the main run taken by then)
    steps: tuple[tuple[int, int], ...] = ()


@dataclass(frozen=True)
class Fault:
    scene: str
    beat: str
    kind: str
    detail: str

    def __str__(self) -> str:
        return f"{self.beat}: {self.kind}: {self.detail}"


@dataclass(frozen=True)
class Storyboard:
    scene: str
    title: str
    beats: tuple[Beat, ...]
    faults: tuple[Fault, ...] = ()
