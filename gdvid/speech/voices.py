"""Who speaks: what `--voice` names, checked before anything is spoken."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import ClassVar, Protocol

from gdvid.cache.fingerprints import key_of, speech_versions
from gdvid.errors import InputError
from gdvid.records.timeline import Cue
from gdvid.speech.recordings import Recordings
from gdvid.speech.spelling import spoken
from gdvid.speech.synthesis import synthesized

DEFAULT_VOICE = "en_US-ljspeech-medium"
VOICE_NAME = re.compile(r"([a-z]{2,3})_[A-Z]{2}-\w+-(?:x_low|low|medium|high)")
# Beyond these a voice drawls or gabbles.
SLOWEST, FASTEST = 0.8, 1.25


class Voice(Protocol):
    rate: ClassVar[int]

    def lines(self, cues: Sequence[Cue]) -> list[list[str]]:
        """What each cue's sound is made from: a text for each clause, or one file."""

    def key(self, line: str) -> str:
        """Changes whenever the line's sound would."""

    def speaker(self) -> Callable[[str], bytes]:
        """What a worker calls to turn a line into 16-bit samples."""


@dataclass(frozen=True)
class Piper:
    # A published voice's name, or a model file.
    model: str | Path
    identity: str
    lang: str
    speed: float
    rate: ClassVar[int] = 22_050

    def lines(self, cues: Sequence[Cue]) -> list[list[str]]:
        return [[spoken(each.text, self.lang) for each in cue.passages] for cue in cues]

    def key(self, line: str) -> str:
        return key_of(self.identity, self.speed, line)

    def speaker(self) -> Callable[[str], bytes]:
        # The hub is slow to import, and a render whose lines are all cached has no use for it.
        from gdvid.speech.download import model_of

        model = self.model if isinstance(self.model, Path) else model_of(self.model)
        return partial(synthesized, model, self.speed, self.rate)


def choose_voice(given: str | None, lang: str, pace: float = 1.0) -> Voice:
    name = given or DEFAULT_VOICE
    path = Path(name).expanduser()
    if given and path.is_dir():
        return Recordings(path)
    model: str | Path
    if given and path.is_file():
        model, (speaks, identity) = path, _described(path)
    elif match := VOICE_NAME.fullmatch(name):
        model, speaks, identity = name, match[1], name
    else:
        raise InputError(
            f"--voice {name!r} is not a folder of recordings, a model file or the name of a Piper "
            f"voice, such as {DEFAULT_VOICE}. Check its spelling."
        )
    # The English script may have been reworded into the voice's language.
    if re.split("[-_]", lang)[0] not in ("en", speaks):
        wanted = "a Korean voice" if lang == "ko" else "a voice of that language"
        raise InputError(
            f"Narrating --lang {lang} needs {wanted}, and {name} is not one. "
            "Give --voice such a Piper voice, or a folder of your own recordings."
        )
    if not all(map(find_spec, ("piper", "huggingface_hub"))):
        raise InputError(
            "Narration needs Piper. Install it with: pip install piper-tts huggingface-hub"
        )
    return Piper(model, key_of(identity, speech_versions()), lang, min(max(pace, SLOWEST), FASTEST))


def _described(model: Path) -> tuple[str, str]:
    """The language of a model file, and what tells it from any other."""
    settings_file = Path(f"{model}.json")
    try:
        settings = json.loads(settings_file.read_bytes())
        locale = settings.get("language", {}).get("code") or settings["espeak"]["voice"]
        speaks = re.split("[-_]", locale)[0]
    except (OSError, ValueError, LookupError, AttributeError, TypeError):
        raise InputError(
            f"{str(model)!r} is not a Piper voice with its settings in {settings_file.name!r} "
            "beside it. Give --voice the .onnx file of such a pair, or a folder of recordings."
        ) from None
    status = model.stat()
    return speaks, key_of(model.resolve(), status.st_size, status.st_mtime_ns, settings)
