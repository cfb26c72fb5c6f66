"""The rules of the films, as their storyboards show them."""

import re
from functools import cache
from itertools import pairwise
from statistics import median

import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdvid.planning.planner import plan_scenes
from gdvid.records.timeline import Timeline
from gdvid.rendering.painter import Painter
from gdvid.rendering.playback import Done, Playback
from gdvid.rendering.rehearsal import rehearse
from gdvid.rendering.sprites import leaves_of
from gdvid.script import COLOURED, PLACEHOLDER, Script, clauses_of, lines_of
from gdvid.settings.catalogue import LECTURE, SCENES
from gdvid.settings.options import Options
from gdvid.settings.video_request import VideoRequest
from gdvid.stage.drawing.shape import Layer

BEST = (1.4 + 1.9 + 3.2) / 3 - 0.64 * (0.5 + 2.3 + 2.9) / 3


def planned(name, **options):
    return plan_scenes(VideoRequest((name,), Options.parse(options)))


def specs(**options):
    return [scene.spec for scene in planned("essentials", **options)]


@cache
def film(name="essentials", **options):
    boards = [rehearse(scene.spec, check=True) for scene in planned(name, **options)]
    return Timeline.of(boards, 60)


@pytest.fixture(params=["built-in", "penguins"])
def data(request):
    if request.param == "built-in":
        return {}
    table = request.getfixturevalue("tables") / "penguins.csv"
    return {"data": table, "x": "flipper_length_mm", "y": "body_mass_g"}


@pytest.fixture(params=["essentials", "lecture"])
def timeline(request, data):
    return film(request.param, **data)


@pytest.mark.parametrize(
    ("name", "scenes", "minutes"), [("essentials", 10, (9, 13)), ("lecture", 19, (19, 30))]
)
def test_it_keeps_to_its_length_with_no_layout_fault(data, name, scenes, minutes):
    timeline = film(name, **data)

    assert len(timeline.boards) == scenes
    assert minutes[0] <= timeline.seconds / 60 <= minutes[1]
    assert [str(fault) for board in timeline.boards for fault in board.faults] == []


def test_only_logistic_keeps_its_own_example_when_given_a_table_of_measurements(data):
    notes = [note for scene in planned("lecture", **data) for note in scene.notes]

    kept = [note.split()[0] for note in notes if "built-in example" in note]
    assert kept == (["logistic"] if data else [])


def test_a_scene_keeps_to_its_own_lines(monkeypatch):
    said, say = set(), Script.say
    monkeypatch.setattr(Script, "say", lambda s, key, /, **v: said.add(key) or say(s, key, **v))
    for name in LECTURE:
        said.clear()
        Playback(spec_of(name)).run()

        assert {key.split(".")[0] for key in said} & set(SCENES) == {name}


def test_a_line_has_at_most_18_words_and_two_numbers(timeline):
    for cue in timeline.cues:
        assert len(cue.beat.caption.split()) <= 18, cue.beat.caption
        assert len(re.findall(r"\d[\d.,]*", cue.beat.caption)) <= 2, cue.beat.caption


def test_no_line_that_a_run_could_earn_is_longer():
    for key, line in lines_of("en").items():
        if key.split(".")[0] in (*SCENES, "outcome", "function") and key.count(".") == 1:
            assert len(PLACEHOLDER.sub("x", COLOURED.sub(r"\1", line)).split()) <= 18, key


def test_korean_has_a_sentence_for_each_motion_that_english_has():
    english, korean = lines_of("en"), lines_of("ko")
    keys = [key for key in english if key.split(".")[0] in SCENES and key.count(".") == 1]

    assert [k for k in keys if len(clauses_of(english[k])) != len(clauses_of(korean[k]))] == []


def test_in_every_scene_the_median_subject_fills_two_fifths_of_the_frame(timeline):
    for board in timeline.boards:
        boxes = [beat.subject for beat in board.beats]
        areas = [(right - left) * (bottom - top) for left, top, right, bottom in boxes]
        assert median(areas) >= 0.4 * 1920 * 1080, board.scene


def test_four_scenes_in_five_ask_and_leave_three_seconds(timeline):
    asked = [cue for cue in timeline.cues if cue.beat.question]

    assert len({cue.scene for cue in asked}) >= 0.8 * len(timeline.boards)
    for cue in asked:
        assert set(cue.beat.question.choices) <= set(cue.beat.texts)
        assert cue.beat.frames - cue.beat.clauses[-1].frame >= 3 * 60


def test_a_draft_has_the_final_videos_times_and_places():
    draft = Timeline.of([rehearse(spec) for spec in specs(quality="l", pace=1.3)[4:7]], 15)
    final = Timeline.of([rehearse(spec) for spec in specs(pace=1.3)[4:7]], 60)

    def times(timeline):
        return [(cue.passages, cue.end, cue.beat.spot) for cue in timeline.cues]

    assert times(draft) == times(final)


class Ends(Playback):
    """A scene's first picture and its last, without words."""

    def __init__(self, spec, *, first):
        super().__init__(spec)
        self.first = first

    def picture(self, lesson):
        painter = Painter(self.spec.look, (480, 270))
        painter.paint([each for each in leaves_of(lesson.mobjects) if each.z_index < Layer.PLATE])
        return painter.pixels.copy()

    def beat_begins(self, lesson, key):
        if self.first:
            raise Done
        super().beat_begins(lesson, key)


def test_each_scene_opens_on_the_last_ones_picture():
    for before, after in pairwise(specs()):
        ending, opening = Ends(before, first=False), Ends(after, first=True)
        last, first = ending.picture(ending.run()), opening.picture(opening.run())

        assert len(np.unique(last)) > 20
        assert np.array_equal(first, last), after.scene


def asked(scene, key, **options):
    return next(beat.question for beat in board_of(scene, **options).beats if beat.key == key)


@pytest.mark.parametrize(("start", "rate"), [(0, 0.1), (3, 0.1), (0, 0.22)])
def test_the_third_step_lands_on_the_right_letter(start, rate):
    before, after = (BEST + (start - BEST) * (1 - 6 * rate) ** steps for steps in (2, 3))
    guesses = sorted(before + share * (after - before) for share in (1, -1, 2.5))

    question = asked("tangent", "tangent.your_turn", start=start, lr=rate)

    assert guesses[question.answer] == pytest.approx(after)


def test_the_count_of_exact_steps_is_that_of_a_descent_by_hand():
    data = spec_of("sgd").study.trace.problem.data
    design, params = np.column_stack([np.ones(data.rows), data.x]), np.array([0.0, 1.0])
    best = np.linalg.lstsq(design, data.y)[0]
    bend = design.T @ design / data.rows

    def excess():
        return (params - best) @ bend @ (params - best)

    goal, steps = 0.05 * excess(), 0
    while excess() > goal:
        params, steps = params - 0.1 * 2 * bend @ (params - best), steps + 1

    question = asked("sgd", "sgd.how_many")
    assert question.choices[question.answer] == f"{steps} steps"


def test_the_new_case_is_answered_from_the_least_squares_line():
    said = {cue.beat.key: cue.beat.caption for cue in film().cues}

    assert "1.5" in said["intro.case_example"]
    assert (
        f"{np.polyval(np.polyfit([0.5, 2.3, 2.9], [1.4, 1.9, 3.2], 1), 1.5):.2f}"
        in said["recipe.answer"]
    )


def test_a_zigzag_that_is_faster_is_not_called_slower():
    keys = {beat.key for beat in board_of("learning-rate", lr=0.217).beats}

    assert "learning-rate.zigzags_wins" in keys
