"""Measure narration. docs/performance.md has the commands and the results.

sync SCENE...   when each clause's words and its motion start, with Piper and with recordings
cost SCENE...   the time that cached narration adds to a render
hear VIDEO      what Whisper hears, against the subtitles (needs torch, transformers, jiwer, av)
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import time
import wave
from decimal import Decimal
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import av
import numpy as np

AUDIBLE = 0.02
WHISPER_RATE = 16_000
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")


def decoded(video, rate):
    resampler = av.AudioResampler("flt", "mono", rate)
    with av.open(video) as movie:
        assert movie.streams.audio[0].codec_context.name == "aac"
        frames = [out for frame in movie.decode(audio=0) for out in resampler.resample(frame)]
    assert frames[0].time == 0
    return np.concatenate([frame.to_ndarray()[0] for frame in frames])


def moments_of_motion(video):
    """The times of frames in which the picture changes, its header and footnote aside."""
    with av.open(video) as movie:
        moving, before = [], None
        for frame in movie.decode(video=0):
            luma = frame.to_ndarray()[frame.height // 9 : frame.height * 8 // 9].astype(np.int16)
            if before is not None and np.count_nonzero(np.abs(luma - before) > 6) >= 4:
                moving.append(frame.time)
            before = luma
    return np.array(moving)


def record(cues, folder):
    """Piper says each whole line in one take, as a lecturer would."""
    from gdvid.speech.recordings import recording_names
    from gdvid.speech.spelling import spoken
    from gdvid.speech.voices import choose_voice

    voice = choose_voice(None, "en")
    speak = voice.speaker()
    for cue, name in zip(cues, recording_names(cues), strict=True):
        with wave.open(str(folder / f"{name}.wav"), "wb") as take:
            take.setparams((1, 2, voice.rate, 0, "NONE", ""))
            take.writeframes(speak(spoken(cue.beat.caption, "en")))


def sync(arguments):
    with TemporaryDirectory() as folder:
        cues = report_sync(arguments, Path(folder), narrate=True)
        record(cues, Path(folder))
        recorded = report_sync(arguments, Path(folder), voice=folder)
    pairs = zip(cues, recorded, strict=True)
    cuts = [np.subtract(a.speech, b.speech)[:-1] for a, b in pairs if len(a.passages) > 1]
    misses = np.abs(np.concatenate(cuts))
    print(f"{len(misses)} cuts; against the sentence said alone, {(misses > 0.5).sum()} over 0.5 s")


def report_sync(arguments, folder, **voice):
    """From the video's own sound and frames. With no words in the picture, any change is motion."""
    import pyloudnorm

    import gdvid

    rate, video = 44_100, folder / "narrated.mp4"
    settings = {"quality": arguments.quality, "no_captions": True, "output": video}
    cues = gdvid.render(*arguments.scenes, **voice, **settings).timeline.cues
    sound, moving = decoded(video, rate), moments_of_motion(video)
    heard = np.flatnonzero(np.abs(sound) > AUDIBLE) / rate
    lags = []
    for cue in cues:
        starts = [cue.placed(clause.frame) / cue.fps for clause in cue.beat.clauses]
        for clause, start, end in zip(
            cue.beat.clauses, starts, [*starts[1:], cue.end], strict=True
        ):
            # From a little before, so that an early start would show.
            motion = moving[(moving > start) & (moving < end)]
            if clause.text and len(motion):
                lags.append((motion[0] - heard[np.searchsorted(heard, start - 0.15)], cue.beat.key))
    seconds = [lag for lag, _ in lags]
    print(f"{next(iter(voice))}: {len(lags)} clauses with a motion, in {cues[-1].end:.0f} s")
    print(f"  it starts {min(seconds):.2f} to {max(seconds):.2f} s after the words")
    print("  over 0.3 s:", [f"{key} {lag:.2f}" for lag, key in lags if lag > 0.3])
    loudness = pyloudnorm.Meter(rate).integrated_loudness(sound)
    print(f"  {loudness:.1f} LUFS, peak {20 * np.log10(np.abs(sound).max()):.1f} dBFS")
    return cues


def cost(arguments):
    """Speech is cached. The pictures are drawn afresh, and then come from their cache too."""
    from gdvid.cache.store import cache_directory

    with TemporaryDirectory() as folder:
        cache = Path(folder, "cache")
        if (cache_directory() / "speech").is_dir():
            shutil.copytree(cache_directory() / "speech", cache / "speech")

        def timed(*options, draw):
            for kept in cache.glob("*") if draw else ():
                if kept.name != "speech":
                    shutil.rmtree(kept)
            command = [sys.executable, "-m", "gdvid", "render", *arguments.scenes, *options]
            command += ["-q", arguments.quality, "-o", f"{folder}/timed.mp4"]
            start, before = time.perf_counter(), sum(os.times()[2:4])
            environment = {**os.environ, "GDVID_CACHE": str(cache)}
            subprocess.run(command, env=environment, check=True, capture_output=True)
            return time.perf_counter() - start, sum(os.times()[2:4]) - before

        timed("--narrate", "-o", f"{folder}/script.md", draw=False)
        for pictures, draw in (("drawn", True), ("cached", False)):
            pairs = [
                (timed(draw=draw), timed("--narrate", draw=draw)) for _ in range(arguments.runs)
            ]
            for index, clock in enumerate(("wall", "CPU")):
                silent, narrated = (median(pair[side][index] for pair in pairs) for side in (0, 1))
                print(
                    f"pictures {pictures}, {clock}: {silent:.2f} s silent, "
                    f"{narrated:.2f} s narrated, {narrated / silent - 1:+.0%}"
                )


def passages(video):
    """The sound and the subtitles of each beat."""
    sound = decoded(video, WHISPER_RATE)
    first, words = 0, []
    for block in video.with_suffix(".srt").read_text(encoding="utf-8").strip().split("\n\n"):
        _, times, *lines = block.splitlines()
        hours, minutes, seconds = times.split()[-1].replace(",", ".").split(":")
        end = round((3600 * int(hours) + 60 * int(minutes) + float(seconds)) * WHISPER_RATE)
        words += lines
        before, after = sound[end - WHISPER_RATE // 4 : end - 800], sound[end : end + 800]
        # A beat ends in a pause, and the next one's line starts at once.
        if np.abs(before).max() < 1e-4 and (len(after) < 800 or np.abs(after).max() > AUDIBLE):
            yield sound[first:end], " ".join(words)
            first, words = end, []
    if words:
        yield sound[first:], " ".join(words)


def normalized(text, whispers_normalizer):
    """Whisper's own English normalizer, then each number by value with its sign kept.

    The captions are the reference, so nothing here depends on gdvid's spelling of them.
    """
    text = re.sub(r"(?<![\w])[−-](?=\.?\d)", " minus ", text)
    text = whispers_normalizer(text.replace("’", "'").replace("%", " percent"))
    text = re.sub(r"\bone\b", "1", text)
    return NUMBER.sub(lambda number: f"{Decimal(number[0]).normalize():f}", text)


def hear(arguments):
    import jiwer
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    processor = WhisperProcessor.from_pretrained(arguments.model)
    model = WhisperForConditionalGeneration.from_pretrained(arguments.model)
    said, heard = [], []
    for sound, caption in passages(arguments.video):
        assert len(sound) <= 30 * WHISPER_RATE, "Whisper listens to 30 s at a time"
        features = processor(sound, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe")
        (text,) = processor.batch_decode(tokens, skip_special_tokens=True)
        said.append(normalized(caption, processor.tokenizer.normalize))
        heard.append(normalized(text, processor.tokenizer.normalize))
        if said[-1] != heard[-1]:
            print(f"said  {said[-1]}\nheard {heard[-1]}\n")

    numbers = [NUMBER.findall(line) for line in said]
    wrong = [
        (ours, theirs)
        for ours, theirs in zip(numbers, map(NUMBER.findall, heard), strict=True)
        if ours != theirs
    ]
    every = [number for line in numbers for number in line]
    words = sum(len(line.split()) for line in said)
    print(f"word error rate {jiwer.wer(said, heard):.1%} of {words} words")
    print(f"{len(every)} numbers, {sum(number[0] == '-' for number in every)} negative: {every}")
    print(f"lines whose numbers were heard otherwise: {wrong or 'none'}")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    commands = parser.add_subparsers(required=True)
    for measure in (sync, cost, hear):
        command = commands.add_parser(measure.__name__)
        command.set_defaults(measure=measure)
        if measure is hear:
            command.add_argument("video", type=Path)
            command.add_argument("--model", default="openai/whisper-small")
        else:
            command.add_argument("scenes", nargs="+")
            command.add_argument("-q", "--quality", default="h")
        if measure is cost:
            command.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()
    arguments.measure(arguments)


if __name__ == "__main__":
    main()
