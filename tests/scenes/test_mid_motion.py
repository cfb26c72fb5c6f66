"""What must hold of a frame in the middle of a move."""

import numpy as np
import pytest
from rehearsing import read_number, spec_of

from gdvid.rendering.playback import Playback
from gdvid.stage.panels.step_bars import StepBars


def seen(scene, look, **options):
    """All that `look` yields of the lesson, at every fourth moving frame."""
    found = []

    class Watch(Playback):
        def moments(self, times):
            return times[::4]

        def frame(self, lesson):
            found.extend(look(lesson))

    Watch(spec_of(scene, **options)).run()
    return found


def shown(lesson, kind):
    return [each for each in lesson.shot.children if isinstance(each, kind) and each.visibility]


def test_a_bar_is_the_length_of_a_recorded_step_and_never_a_tween():
    def lengths(lesson):
        for bars in shown(lesson, StepBars):
            yield from (length.string for _, _, length in bars.rows if length.string)

    by_hand = [0.5704 * 0.4**step for step in range(8)]
    written = sorted(
        (float(read_number(text)) for text in set(seen("tangent", lengths))), reverse=True
    )

    assert written == pytest.approx(by_hand, rel=0.005)


def test_in_fog_no_more_of_the_curve_shows_than_is_near_the_ball():
    def reaches(lesson):
        curve = lesson.curve
        if curve.fog.thickness == 1:
            ball = curve.to_screen(curve.ball.points[0])
            for shape in (curve.curve.figure, *curve.fog.edge):
                if shape.shown:
                    yield from (np.hypot(*(line - ball).T).max() for line in shape.outline.lines)

    assert 100 < max(seen("tangent", reaches)) < 220


def test_the_cost_keeps_up_with_the_outlier():
    def residuals(lesson):
        if lesson.tug.stop % 1:
            foot, dot = lesson.tug.tether.points
            yield lesson.costs.dot.points[0, 0], dot[1] - foot[1]

    on_the_curve, at_the_line = zip(*seen("losses", residuals), strict=True)

    assert on_the_curve == pytest.approx(at_the_line)
