"""Clauses and their motions, the camera, and where the words stand."""

import numpy as np
import pytest
from rehearsing import read_number, spec_of

from gdvid.errors import InputError
from gdvid.records.scene_spec import Look
from gdvid.rendering import playback
from gdvid.rendering.rehearsal import rehearse
from gdvid.script import clauses_of
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Slot, Stage
from gdvid.stage.lesson import Lesson
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, at_once
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.plot import Plot
from gdvid.stage.questions import Spots

LINE = "The [ball|loss] waits until this has been read. Then it moves by [0.5|step]."


@pytest.fixture
def board(monkeypatch):
    def board(construct, **options):
        own = type("Own", (Lesson,), {"construct": construct, "heading": "Own"})
        monkeypatch.setattr(playback, "lesson_class", lambda _: own)
        return rehearse(spec_of("tangent", **options), check=True)

    return board


def two_motions(starts):
    def construct(self):
        starts.clear()
        with self.beat(LINE):
            for _ in range(2):
                self.play(at_once(lambda: starts.append(self.frames)), Motion(lambda _: None))

    return construct


def test_silent_each_motion_waits_for_its_clause_to_be_read(board):
    (beat,) = board(two_motions(starts := [])).beats

    for clause, start in zip(beat.clauses, starts, strict=True):
        assert (start - clause.frame) / 60 >= len(clause.text) / 25
    assert beat.clauses[1].frame >= starts[0] + 60


@pytest.mark.parametrize("pace", [0.25, 1, 4])
def test_narrated_each_motion_starts_with_its_clause(board, pace):
    (beat,) = board(two_motions(starts := []), narrate=True, pace=pace).beats

    for clause, start in zip(beat.clauses, starts, strict=True):
        assert 0 <= (start - clause.frame) / 60 <= 0.3


@pytest.mark.parametrize(
    ("options", "printed"),
    [
        ({}, ["The ball waits until this has been read.", "Then it moves by 0.5."]),
        ({"narrate": True}, ["ball", "0.5"]),
        (
            {"narrate": True, "captions": True},
            ["The ball waits until this has been read.", "Then it moves by 0.5."],
        ),
        ({"narrate": True, "no_captions": True}, []),
    ],
)
def test_a_voice_leaves_only_key_words_in_the_picture(board, options, printed):
    (beat,) = board(two_motions([]), **options).beats

    assert [text for text in beat.texts if text != "Own"] == printed
    assert beat.caption == "The ball waits until this has been read. Then it moves by 0.5."


def test_a_reveal_is_named_only_after_it_is_shown(board):
    def construct(self):
        with self.reveal("There."):
            self.play(Motion(lambda _: None, 2))

    assert board(construct).beats[0].clauses[0].frame >= 120


def test_a_line_is_split_only_at_the_ends_of_sentences():
    line = "Use e.g. X or {a:b. C/d}. It is [1. So|ink] 0.5! Why? 3 remain."

    assert clauses_of(line) == [
        "Use e.g. X or {a:b. C/d}.",
        "It is [1. So|ink] 0.5!",
        "Why?",
        "3 remain.",
    ]


def test_the_subject_takes_the_frame_and_the_other_panel_stands_aside(board):
    panels = []

    def construct(self):
        panels[:] = fit, curve = [
            kind(self.focus.anywhere, self.trace) for kind in (FitPlot, LossCurve)
        ]
        self.prepare(fit.show_all())
        self.remark("The data.", about=fit)
        self.prepare(curve.show_all())
        self.remark("The ball.", about=curve.ball)

    result = board(construct)
    (fit, curve), (_, beat) = panels, result.beats

    assert result.faults == ()
    assert fit.opacity < 0.7 and fit.box.width < curve.box.width / 2
    assert beat.subject == pytest.approx(curve.box.shifted(960, 540), abs=20)


def test_a_caption_stands_by_its_subject_and_out_of_the_way_of_what_moves(board):
    def construct(self):
        plot = Plot(self.focus.anywhere, Axis(0, 1), Axis(0, 1))
        dot = Dots(plot, [(0.1, 0.3)], "data").show()
        self.remark("This dot.", about=dot)
        with self.beat("This dot.", about=dot):
            self.play(dot.glide([(0.1, 0.9)], 0.4))

    result = board(construct)
    resting, moving = (np.array(beat.spot[:2]) for beat in result.beats)

    assert result.faults == ()
    assert np.hypot(*(resting - (-680, 150))) < 250
    assert not np.array_equal(resting, moving)


def test_a_caption_that_is_put_over_a_curve_is_a_fault(monkeypatch):
    from gdvid.rendering.rehearsal import Scouting

    ends = Scouting.beat_ends

    def misplace(self, lesson):
        ends(self, lesson)
        self.spots[-1] = self.spots[-1]._replace(left=-300, top=100, plated=True)

    monkeypatch.setattr(Scouting, "beat_ends", misplace)

    assert "line through text" in {
        fault.kind for fault in rehearse(spec_of("tangent"), check=True).faults
    }


def test_a_zoom_keeps_one_point_still_and_its_ticks_round():
    stage = Stage(Look())
    plot = Plot(Slot(stage, Box(-600, -400, 600, 400)), Axis(0, 10), Axis(0, 10)).show()
    zoom = plot.zoom((2.97, 3.07), (0, 10))

    for share in np.linspace(0, 1, 12):
        zoom.interpolate(share)
        labels = [text.string for text in stage.texts if text.visibility and text.string]
        assert plot.x.share(np.array(3.0)) == pytest.approx(0.3)
        assert len(labels) >= 5
        assert all(len(read_number(label).normalize().as_tuple().digits) <= 3 for label in labels)


def test_an_answer_that_is_none_of_the_choices_is_refused():
    plot = Plot(Slot(Stage(Look()), Box(0, 0, 800, 500)), Axis(0, 1), Axis(0, 1))

    with pytest.raises(InputError, match="from 0 to 1"):
        Spots(plot, [(0.2, 0.2), (0.8, 0.8)], answer=2)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_words_keep_their_contrast_in_fog(theme):
    colours = spec_of("tangent", theme=theme).look.theme

    def luminance(role):
        rgb = np.array(colours.rgb(role))
        linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    for role in ("ink", "muted", "data", "model", "loss", "gradient", "rate", "step"):
        ratio = luminance(role) / luminance("grid")
        assert max(ratio, 1 / ratio) >= 4.5, role
