"""One video, as the user asked for it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from gdvid.settings.catalogue import is_own_scene
from gdvid.settings.options import Options

# In a folder of recordings: the line that each was first used for. gdvid writes it.
LINES_FILE = "gdvid-lines.json"


@dataclass(frozen=True)
class VideoRequest:
    names: tuple[str, ...]
    options: Options = field(default_factory=Options)
    # The rest comes only from course files.
    wording: Mapping[str, str] = field(default_factory=dict)
    title_card: tuple[str, str] | None = None
    # Options from [defaults], which this video need not use.
    inherited: frozenset[str] = frozenset()
    place: str = ""

    @property
    def stem(self) -> str:
        return "+".join(Path(name).stem for name in self.names[:8])

    @property
    def paths(self) -> list[Path]:
        outputs = self.options.output or [f"media/{self.stem}.mp4"]
        return list(dict.fromkeys(Path(output).expanduser() for output in outputs))

    @property
    def subtitle_paths(self) -> list[Path]:
        videos = [path for path in self.paths if path.suffix.lower() in (".mp4", ".webm")]
        return [video.with_suffix(suffix) for video in videos for suffix in (".srt", ".vtt")]

    @property
    def inputs(self) -> list[Path]:
        """The files and folders that it reads."""
        options = self.options
        named = options.data, options.trace, options.theme, options.voice
        paths = [
            Path(n)
            for n in (*named, *filter(is_own_scene, self.names))
            if isinstance(n, str | Path)
        ]
        return [path for path in paths if path.exists()]
