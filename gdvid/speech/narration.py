"""Speak every beat, stretch the timeline to the speech, and lay the soundtrack."""

import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import as_completed

import click

from gdvid.crew import Crew
from gdvid.production import Production
from gdvid.speech.recordings import Recordings
from gdvid.speech.soundtrack import write_soundtrack
from gdvid.speech.store import Store, key_of
from gdvid.speech.voices import Voice, choose_voice
from gdvid.timeline import Timeline

BYTES_A_SAMPLE = 2


def narrate(
    production: Production, voice: str | None, *, use_cache: bool = True, is_trial: bool = False
) -> None:
    """A trial, such as a storyboard, does not tie recordings to their lines."""
    chosen = choose_voice(voice, production.look.lang, production.look.pace)
    store, silent = Store(enabled=use_cache), production.timeline
    lines = chosen.lines(silent.cues)
    keys = [chosen.key(line) for line in lines]

    sounds = {key: sound for key in set(keys) if (sound := store.get(key))}
    missing = {key: line for key, line in zip(keys, lines, strict=True) if key not in sounds}
    for key, sound in _speak(missing, chosen, production.crew):
        sounds[key] = sound
        store.put(key, sound)

    speech = [sounds[key] for key in keys]
    seconds = [len(sound) / BYTES_A_SAMPLE / chosen.rate for sound in speech]
    timeline = Timeline.of(silent.boards, silent.fps, seconds)
    soundtrack = production.scratch / "soundtrack.m4a"
    track_key = key_of(keys, [cue.end for cue in timeline.cues], seconds)
    if track := store.get(track_key):
        soundtrack.write_bytes(track)
    else:
        write_soundtrack(timeline, speech, chosen.rate, soundtrack)
        store.put(track_key, soundtrack.read_bytes())
        store.trim()
    production.timeline, production.soundtrack = timeline, soundtrack
    if isinstance(chosen, Recordings) and not is_trial:
        chosen.remember(silent.cues)


def _speak(lines: Mapping[str, str], voice: Voice, crew: Crew) -> Iterator[tuple[str, bytes]]:
    """Each line's key and sound, as the workers finish them."""
    if not lines:
        return
    speaker = voice.speaker()
    # Longest first, so that the workers finish together.
    order = sorted(lines, key=lambda key: -len(lines[key]))
    tasks = {crew.pool.submit(speaker, lines[key]): key for key in order}
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        as_completed(tasks), len(tasks), "Speaking", file=sys.stderr, hidden=hidden
    ) as finished:
        for task in finished:
            yield tasks[task], task.result()
