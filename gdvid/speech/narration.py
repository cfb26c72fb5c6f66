"""Speak every clause, stretch the timeline to the speech, and lay the soundtrack."""

import sys
from collections.abc import Iterator, Mapping
from concurrent.futures import as_completed
from pathlib import Path

import click

from gdvid.cache.fingerprints import key_of
from gdvid.cache.store import Store
from gdvid.records.timeline import Cue, Timeline
from gdvid.speech.pauses import cut_at_pauses
from gdvid.speech.recordings import Recordings
from gdvid.speech.soundtrack import write_soundtrack
from gdvid.speech.voices import Voice
from gdvid.workers.job import Narration
from gdvid.workers.pool import WorkerPool

BYTES_A_SAMPLE = 2
MOST_CACHED_BYTES = 500_000_000
# Raise this when the same inputs would now sound different.
SOUND_VERSION = 1


def narrate(
    voice: Voice,
    silent: Timeline,
    workers: WorkerPool,
    scratch: Path,
    *,
    use_cache: bool = True,
    is_trial: bool = False,
) -> Narration:
    """A trial, such as a storyboard, does not tie recordings to their lines."""
    store = Store("speech", MOST_CACHED_BYTES, use_cache)
    lines = voice.lines(silent.cues)
    keys = {line: key_of(SOUND_VERSION, voice.key(line)) for beat in lines for line in beat}

    sounds = {key: sound for key in set(keys.values()) if (sound := store.get(key))}
    missing = {key: line for line, key in keys.items() if key not in sounds}
    for key, sound in _speak(missing, voice, workers):
        sounds[key] = sound
        store.put(key, sound)

    speech = [
        _by_clause(cue, [sounds[keys[line]] for line in beat], voice.rate)
        for cue, beat in zip(silent.cues, lines, strict=True)
    ]
    seconds = [[len(sound) / BYTES_A_SAMPLE / voice.rate for sound in beat] for beat in speech]
    timeline = Timeline.of(silent.boards, silent.fps, seconds)
    soundtrack = scratch / "soundtrack.m4a"
    times = [(cue.passages, cue.end) for cue in timeline.cues]
    track_key = key_of([[keys[line] for line in beat] for beat in lines], times)
    if track := store.get(track_key):
        soundtrack.write_bytes(track)
    else:
        write_soundtrack(timeline, speech, voice.rate, soundtrack)
        store.put(track_key, soundtrack.read_bytes())
    if isinstance(voice, Recordings) and not is_trial:
        voice.remember(silent.cues)
    return Narration(timeline, soundtrack)


def _by_clause(cue: Cue, sounds: list[bytes], rate: int) -> list[bytes]:
    """A sound for each clause, empty for one with no words. A recording is cut at its pauses."""
    texts = [passage.text for passage in cue.passages]
    if len(sounds) < len(texts):
        sounds = cut_at_pauses(sounds[0], rate, texts)
    waiting = iter(sounds)
    return [next(waiting) if clause.text else b"" for clause in cue.beat.clauses]


def _speak(
    lines: Mapping[str, str], voice: Voice, workers: WorkerPool
) -> Iterator[tuple[str, bytes]]:
    """Each line's key and sound, as the workers finish them."""
    if not lines:
        return
    speaker = voice.speaker()
    # Longest first, so that the workers finish together.
    order = sorted(lines, key=lambda key: -len(lines[key]))
    tasks = {workers.call(speaker, lines[key]): key for key in order}
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        as_completed(tasks), len(tasks), "Speaking", file=sys.stderr, hidden=hidden
    ) as finished:
        for task in finished:
            yield tasks[task], task.result()
