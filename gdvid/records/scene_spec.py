"""Everything that one scene needs in order to be drawn. Frozen and picklable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from gdmath import Trace
from gdmath.problem import P
from gdvid.errors import InputError
from gdvid.records.storyboard import CaptionSpot
from gdvid.records.theme import LIGHT, Theme


@dataclass(frozen=True)
class Study(Generic[P]):
    """The runs that a scene shows. A scene that shows more than its main run subclasses this."""

    trace: Trace[P]


@dataclass(frozen=True)
class Look:
    theme: Theme = LIGHT
    lang: str = "en"
    portrait: bool = False
    pace: float = 1.0
    # What the picture keeps of each line: its sentences, or else perhaps its key words.
    captions: bool = True
    key_words: bool = False
    # With a voice, motions wait for speech and not for reading.
    narrated: bool = False
    # The lecturer's own text for script keys.
    wording: Mapping[str, str] = field(default_factory=dict)

    @property
    def size(self) -> tuple[int, int]:
        """The frame in stage pixels, which are real pixels at 1080p."""
        return (1080, 1920) if self.portrait else (1920, 1080)


@dataclass(frozen=True)
class Quality:
    short_side: int
    fps: int

    def pixels(self, look: Look) -> tuple[int, int]:
        """Both sides even, as H.264 needs."""
        width, height = (2 * round(side * self.short_side / 1080 / 2) for side in look.size)
        return width, height


QUALITIES = {
    "l": Quality(480, 15),
    "m": Quality(720, 30),
    "h": Quality(1080, 60),
    "p": Quality(1440, 60),
    "k": Quality(2160, 60),
}


@dataclass(frozen=True)
class SceneSpec:
    scene: str
    # None for a scene of the user's own that has no plan.
    study: Study | None
    look: Look = Look()
    quality: Quality = QUALITIES["h"]
    # This scene's number in a video of several, and how many there are.
    chapter: tuple[int, int] | None = None
    # The scene whose last picture this one takes over, and whether a line leads on from it.
    previous: "SceneSpec | None" = None
    leads_on: bool = False
    # A course's own title and subtitle, shown before the video's first scene.
    title_card: tuple[str, str] | None = None
    # By the beat's index, where a rehearsal found room for its caption.
    spots: Mapping[int, CaptionSpot | None] = field(default_factory=dict)

    @property
    def planned_study(self) -> Study:
        if self.study is None:
            raise InputError(
                'This scene has no run. Give its class runs_like = "surface", or add a plan.py.'
            )
        return self.study

    @property
    def main_run(self) -> Trace:
        return self.planned_study.trace
