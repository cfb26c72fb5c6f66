import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from types import SimpleNamespace

import av
import numpy as np
import pytest

import gdvid
from gdvid.errors import InputError
from gdvid.export import movie
from gdvid.planning.planner import default_spec
from gdvid.records.scene_spec import Quality
from gdvid.records.storyboard import Beat, Clause, Storyboard
from gdvid.records.timeline import Timeline
from gdvid.speech import narration, voices
from gdvid.speech.narration import narrate
from gdvid.speech.recordings import RATE, Recordings, recording_names
from gdvid.speech.synthesis import synthesized
from gdvid.workers.job import RenderJob
from gdvid.workers.pool import worker_pool

KEYS = ("first", "second")
CODECS = {".wav": "pcm_s16le", ".mp3": "libmp3lame", ".m4a": "aac", ".flac": "flac"}


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GDVID_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache" / "speech"


def record(path, seconds, pitch=440, rate=44_100):
    """A stereo tone, with half a second of silence on each side."""
    tone = 0.1 * np.sin(2 * np.pi * pitch * np.arange(round(seconds * 44_100)) / 44_100)
    samples = np.tile(np.pad(tone, 22_050), (2, 1)).astype(np.float32)
    frame = av.AudioFrame.from_ndarray(samples, format="fltp", layout="stereo")
    frame.sample_rate, frame.pts = 44_100, 0
    with av.open(path, "w") as file:
        track = file.add_stream(CODECS.get(path.suffix, "aac"), rate)
        file.mux(track.encode(frame) + track.encode(None))


def tones(path):
    """(start, end, pitch) of each tone in a file, by the times that a player would use."""
    with av.open(path) as file:
        assert file.streams.audio[0].codec_context.name == "aac"
        frames = list(file.decode(audio=0))
    sound = np.concatenate([frame.to_ndarray()[0] for frame in frames])
    loud = np.flatnonzero(np.abs(sound) > 0.05)
    found = []
    for run in np.split(loud, np.flatnonzero(np.diff(loud) > RATE // 10) + 1):
        tone = sound[run[0] : run[-1] + 1]
        pitch = np.abs(np.fft.rfft(tone)).argmax() * RATE / len(tone)
        found.append((frames[0].time + run[0] / RATE, frames[0].time + run[-1] / RATE, pitch))
    return np.array(found)


class CountingPool(ThreadPoolExecutor):
    tasks = 0

    def call(self, *args):
        self.tasks += 1
        return self.submit(*args)


@pytest.fixture
def narrated(tmp_path):
    """Narrates two short beats with no drawing, by default from recordings in `tmp_path`."""
    record(tmp_path / "demo-first.wav", 1.5)
    record(tmp_path / "demo-second.wav", 0.5)

    def narrated(voice=str(tmp_path), lang="en", **settings):
        lines = {f"demo.{key}": f"The {key} is −5." for key in KEYS}
        beats = [
            Beat(key, line, 30, 0, (), (), clauses=(Clause(line, 0),))
            for key, line in lines.items()
        ]
        silent = Timeline.of([Storyboard("demo", "Demo", tuple(beats))], 30)
        with CountingPool(1) as pool:
            chosen = voices.choose_voice(voice, lang)
            timeline, track = narrate(chosen, silent, pool, tmp_path, **settings)
        frames = [cue.frames for cue in timeline.cues]
        return SimpleNamespace(track=track.read_bytes(), frames=frames, spoke=pool.tasks)

    return narrated


def test_each_recording_plays_whole_from_its_first_cue_point_in_the_movie_and_its_parts(tmp_path):
    with worker_pool(1) as workers:
        spec = replace(default_spec("parabola"), quality=Quality(108, 15))
        job = RenderJob([spec], workers, narrator=partial(narrate, Recordings(tmp_path)))
        silent = job.silent_timeline.cues
        lengths = np.array([silent[0].end + 1, *[0.7] * (len(silent) - 1)])
        pitches = 300 + 100 * np.arange(len(silent))
        for index, name in enumerate(recording_names(silent)):
            extension = list(CODECS)[index % len(CODECS)]
            record(tmp_path / f"{name}{extension}", lengths[index], pitches[index])

        cues = job.timeline.cues
        movie.write(job, tmp_path / "whole.mp4")
        movie.join(job, cues[3:5], tmp_path / "part.mp4")

    assert cues[0].end > lengths[0] + 0.3
    assert cues[1].frames == silent[1].frames
    for name, chosen in {"whole.mp4": slice(None), "part.mp4": slice(3, 5)}.items():
        starts, ends, heard = tones(tmp_path / name).T
        beats = np.array([cue.passages[0].start for cue in cues[chosen]])
        # An uncorrected encoder delay would be 21 ms.
        assert starts == pytest.approx(beats - cues[chosen][0].start + 0.008, abs=0.008)
        assert ends - starts == pytest.approx(lengths[chosen], abs=0.02)
        assert heard == pytest.approx(pitches[chosen], abs=3)
    assert (tmp_path / "whole.srt").exists()
    assert (tmp_path / "whole.vtt").exists()


def test_a_recordings_second_sentence_waits_for_the_first_ones_motion(tmp_path):
    record(tmp_path / "take.aac", 0.5)
    (tmp_path / "demo-both.aac").write_bytes(2 * (tmp_path / "take.aac").read_bytes())
    beat = Beat(
        "demo.both", "One. Two.", 150, 0, (), (), clauses=(Clause("One.", 0), Clause("Two.", 120))
    )

    with CountingPool(1) as pool:
        silent = Timeline.of([Storyboard("demo", "Demo", (beat,))], 30)
        _, track = narrate(Recordings(tmp_path), silent, pool, tmp_path)

    assert tones(track)[:, 0] == pytest.approx([0, 4], abs=0.05)


def test_a_warm_run_speaks_nothing_and_sounds_the_same(narrated):
    cold, warm = narrated(), narrated()

    assert (cold.spoke, warm.spoke) == (2, 0)
    assert (warm.track, warm.frames) == (cold.track, cold.frames)


def test_only_a_new_take_is_made_again(narrated, tmp_path):
    before = narrated()
    record(tmp_path / "demo-second.wav", 0.5, pitch=600)

    after = narrated()

    assert after.spoke == 1
    assert after.track != before.track


def test_takes_of_two_sample_rates_joined_in_one_file_are_both_heard(narrated, tmp_path):
    takes = []
    for pitch, rate in [(400, 44_100), (600, 22_050)]:
        record(tmp_path / "take.aac", 0.5, pitch, rate)
        takes.append((tmp_path / "take.aac").read_bytes())
    (tmp_path / "demo-second.wav").unlink()
    (tmp_path / "demo-second.aac").write_bytes(b"".join(takes))

    narrated()

    assert tones(tmp_path / "soundtrack.m4a")[:, 2] == pytest.approx([440, 400, 600], abs=3)


def test_a_recording_whose_tags_are_not_utf8_is_read(narrated, tmp_path):
    before, take = narrated().track, tmp_path / "demo-second.wav"
    assert b"Lavf" in take.read_bytes()
    take.write_bytes(take.read_bytes().replace(b"Lavf", "Café".encode("latin-1")))

    assert narrated().track == before


@pytest.mark.parametrize("damage", [lambda _: b"", lambda b: b[:-2], lambda b: b[:99] + b[:98:-1]])
def test_damaged_entries_are_rebuilt(narrated, cache, damage):
    whole = narrated()
    for entry in cache.iterdir():
        entry.write_bytes(damage(entry.read_bytes()))

    assert narrated().track == whole.track
    assert narrated().spoke == 0


def test_the_cache_is_bounded(narrated, cache, monkeypatch):
    monkeypatch.setattr(narration, "MOST_CACHED_BYTES", 100_000)
    narrated()

    assert 0 < sum(entry.stat().st_size for entry in cache.iterdir()) <= 100_000


def test_narration_needs_no_cache(narrated, cache):
    track = narrated(use_cache=False).track
    assert not cache.parent.exists()

    cache.parent.write_text("a file in the folder's place")
    assert narrated().track == track


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (lambda path: path.unlink(), "demo-second.wav' is missing"),
        (lambda path: path.write_text("not sound"), "demo-second.wav' cannot be read"),
        (lambda path: path.write_bytes(b""), "demo-second.wav' cannot be read"),
        (lambda path: path.write_bytes(path.read_bytes()[:200]), "demo-second.wav' holds no sound"),
        (lambda path: shutil.copy(path, path.with_suffix(".MP3")), "for the same beat"),
    ],
)
def test_a_bad_recording_is_named(narrated, tmp_path, mishap, message):
    mishap(tmp_path / "demo-second.wav")

    with pytest.raises(InputError, match=message):
        narrated()


@pytest.mark.parametrize("voice", [None, "en_GB-cori-high"])
def test_korean_without_a_korean_voice_is_refused(voice):
    with pytest.raises(InputError, match="needs a Korean voice"):
        voices.choose_voice(voice, "ko")


def test_without_piper_the_install_command_is_given_and_recordings_work(narrated, monkeypatch):
    monkeypatch.setitem(sys.modules, "piper", None)

    with pytest.raises(InputError, match=r"pip install piper-tts"):
        narrated(None)
    assert narrated().spoke == 2


def test_what_is_not_a_voice_is_refused(narrated, tmp_path):
    pytest.importorskip("piper")
    model = tmp_path / "voice.onnx"
    with pytest.raises(InputError, match="not a folder of recordings"):
        narrated(str(model))

    model.write_text("not a model")
    with pytest.raises(InputError, match=r"voice\.onnx\.json"):
        narrated(str(model))

    settings = {"espeak": {"voice": "ko"}, "audio": {"sample_rate": 22_050}, "phoneme_id_map": {}}
    settings |= {"num_symbols": 256, "num_speakers": 1}
    model.with_suffix(".onnx.json").write_text(json.dumps(settings))
    with pytest.raises(InputError, match="Piper cannot speak with"):
        narrated(str(model), lang="ko")


def test_a_voice_that_needs_one_of_pipers_extras_is_not_called_broken(tmp_path, monkeypatch):
    pytest.importorskip("piper")
    monkeypatch.setattr("onnxruntime.InferenceSession", lambda *_: None)
    monkeypatch.setitem(sys.modules, "pyopenjtalk", None)
    settings = {"espeak": {"voice": "ja"}, "audio": {"sample_rate": 22_050}, "phoneme_id_map": {}}
    settings |= {"num_symbols": 256, "num_speakers": 1, "phoneme_type": "japanese"}
    (tmp_path / "voice.onnx.json").write_text(json.dumps(settings))

    with pytest.raises(InputError, match=r"needs the module pyopenjtalk.*its extra"):
        synthesized(tmp_path / "voice.onnx", 1, RATE, "Hello.")


def test_offline_with_no_voice_says_so_in_one_line(tmp_path):
    pytest.importorskip("piper")
    offline = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HUB_CACHE": str(tmp_path / "hub")}
    command = [sys.executable, "-m", "gdvid", "render", "parabola", "--narrate", "--jobs", "1"]

    run = subprocess.run(command, env=offline, cwd=tmp_path, capture_output=True, text=True)

    assert run.returncode == 1
    (message,) = run.stderr.splitlines()
    assert "huggingface.co cannot be reached" in message
    assert not (tmp_path / "media").exists()


def test_piper_says_a_line_the_same_way_each_time(narrated):
    pytest.importorskip("piper")
    download = pytest.importorskip("gdvid.speech.download")
    file = f"en/en_US/ljspeech/medium/{voices.DEFAULT_VOICE}.onnx"
    if not (model := download.first_download([file])):
        pytest.skip("the default voice has not been downloaded")
    model = str(model)

    by_name, by_file = narrated(None), narrated(model)

    assert by_file.spoke == 2
    assert by_name.track == by_file.track
    assert min(by_name.frames) > 30


def test_a_downloaded_voice_works_offline_after_the_hub_has_moved_on(tmp_path):
    pytest.importorskip("huggingface_hub")
    repository = tmp_path / "models--rhasspy--piper-voices"
    folder = repository / "snapshots" / ("a" * 40) / "en/en_US/ljspeech/medium"
    for made in (folder, repository / "snapshots" / ("b" * 40), repository / "refs"):
        made.mkdir(parents=True)
    (repository / "refs" / "main").write_text("b" * 40)
    for suffix in (".onnx", ".onnx.json"):
        (folder / f"{voices.DEFAULT_VOICE}{suffix}").touch()
    code = f"from gdvid.speech.download import model_of; print(model_of({voices.DEFAULT_VOICE!r}))"
    offline = {**os.environ, "HF_HUB_CACHE": str(tmp_path), "HF_HUB_OFFLINE": "1"}

    model = subprocess.check_output([sys.executable, "-c", code], env=offline, text=True)

    assert model.strip() == str(folder / f"{voices.DEFAULT_VOICE}.onnx")


def test_recordings_of_lines_that_have_changed_are_refused_until_redone(tmp_path):
    def speak(**options):
        gdvid.render("parabola", voice=tmp_path, output=tmp_path / "a.md", pace=4, **options)

    cues = gdvid.render("parabola", output=tmp_path / "a.md").timeline.cues
    moved = gdvid.render("parabola", output=tmp_path / "a.md", slope=0.5).timeline.cues
    names = [f"{name}.wav" for name in recording_names(cues)]
    pairs = zip(names, cues, moved, strict=True)
    changed = [name for name, old, new in pairs if old.beat.caption != new.beat.caption]
    for name in names:
        record(tmp_path / name, 0.2)
    speak()

    with pytest.raises(InputError, match="Record them again") as refusal:
        speak(slope=0.5)

    assert [name for name in names if name in str(refusal.value)] == changed
    assert 0 < len(changed) < len(names)
    for name in changed:
        record(tmp_path / name, 0.3)
    speak(slope=0.5)
