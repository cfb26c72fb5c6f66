from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from rehearsing import read_number

from gdmath import Dataset
from gdvid.errors import InputError
from gdvid.records.scene_spec import Look
from gdvid.script import fill
from gdvid.stage.axes import Axis
from gdvid.stage.drawing.geometry import Box, clip_line, clip_polygon, clip_segments
from gdvid.stage.drawing.outlines import crossings
from gdvid.stage.drawing.shape import PIXELS_PER_STROKE_WIDTH
from gdvid.stage.drawing.typesetting import typeset_maths
from gdvid.stage.element import Slot, Stage
from gdvid.stage.panels.fit_plot import DataPlot
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import stepping
from gdvid.stage.text import Style, Text
from gdvid.stage.view3d import Pose, View3D

UNIT = Box(0, 0, 1, 1)
HOSTILE = 'price_$ <b> #read("x") // 50% [a|loss] {y} @z'


@given(st.floats(-1e6, 1e6), st.floats(1, 10), st.integers(-9, 12))
def test_ticks_are_round_distinct_and_say_their_value(offset, span, power):
    axis = Axis(offset * 10.0**power, (offset + span) * 10.0**power)
    values, labels = zip(*axis.ticks(6), strict=True)
    numbers = [read_number(label) for label in labels]
    assert [float(number) for number in numbers] == list(values)
    (gap,) = {after - before for before, after in pairwise(numbers)}
    assert gap.normalize().as_tuple().digits in [(1,), (2,), (5,)]


@pytest.mark.parametrize(("low", "high"), [(1_657_068, 1_752_114), (-794_427_456, -794_420_016)])
def test_an_axis_of_long_numbers_keeps_two_ticks(low, high):
    stage = Stage(Look())
    Plot(Slot(stage, Box(0, 0, 800, 500)), Axis(low, high), Axis(0, 1))
    assert sum(low <= read_number(text.string) <= high for text in stage.texts if text.string) >= 2


def test_years_and_dates_read_as_such():
    assert [label for _, label in Axis(1988, 2021).ticks(4)] == ["1990", "2000", "2010", "2020"]
    assert Axis(17800, 19100, dates=True).ticks(5)[0] == (17897, "2019")


def test_a_line_is_cut_where_it_leaves_the_box_and_at_a_nan():
    line = np.array([(0.5, 0.5), (2.5, 0.5), (0.5, 0.9), (np.nan, 0), (0.1, 0.1), (0.1, -1e300)])
    parts = [part.round(6).tolist() for part in clip_line(line, UNIT)]
    assert parts == [[[0.5, 0.5], [1, 0.5]], [[1, 0.8], [0.5, 0.9]], [[0.1, 0.1], [0.1, 0]]]


def test_a_clipped_polygon_covers_just_its_part_of_the_box():
    x, y = clip_polygon(np.array([(-2.0, 3), (3, -2), (-2, -2)]), UNIT).T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 == pytest.approx(0.5)


@pytest.mark.parametrize("count", [1, 5, 1000])
def test_steps_go_forwards_and_end_on_the_last(count):
    seen = []
    motion = stepping(3, 3 + count, seen.append)
    for share in np.linspace(0, 1, 200):
        motion.interpolate(share)
    assert seen == sorted(seen)
    assert seen[-1] == 3 + count
    assert motion.run_time <= 7


def test_a_users_text_stays_text_in_captions_labels_and_formulas():
    words = fill("[{x}|data]!", {"x": HOSTILE})
    assert words.spans == ((HOSTILE, "data"), ("!", None))
    assert Text(Stage(Look()), words, (0, 0), Style()).string == HOSTILE + "!"
    glyphs = typeset_maths("@x", {"x": HOSTILE}).terms["ink"]
    assert len(glyphs) == len(HOSTILE.replace(" ", ""))


def test_a_glyph_that_no_font_has_is_reported():
    with pytest.raises(InputError, match=r"U\+10FFFD"):
        Text(Stage(Look()), "size \U0010fffd", (0, 0), Style())


def test_long_text_wraps_between_words_and_then_shortens():
    stage, words = Stage(Look()), "경사 하강법은 손실 함수의 값을 조금씩 줄여 나갑니다"
    wrapped = Text(stage, words, (0, 0), Style(width=420, lines=2))
    assert (wrapped.string, len(wrapped.boxes), wrapped.overflows) == (words, 2, False)
    cut = Text(stage, words, (0, 0), Style(width=200, shorten=True))
    assert cut.string.endswith("…")
    assert cut.box.width <= 200.5


@pytest.mark.parametrize("pose", [Pose(48, 18), Pose(22, 42), Pose(40, 45), Pose(32, 14)])
def test_wide_tick_labels_stay_off_slanted_axes(pose):
    stage, wide = Stage(Look()), Axis(-9_000_000, -1_000_000)
    view = View3D(Slot(stage, Box(-500, -400, 500, 400)), wide, wide, wide, pose).show()
    axes = view.labels.shapes[0].outline
    labels = [text for text in stage.texts if text.visibility and text.string]
    assert labels
    assert not [text.string for text in labels if crossings(axes, text.box.padded(2))]


def test_a_ring_round_a_point_on_the_axes_clears_the_tick_labels():
    stage = Stage(Look())
    data = Dataset(np.array([[0.0], [1.0], [3.0]]), np.array([0.0, 2.0, 0.0]), ("x",), "y")
    plot = DataPlot(Slot(stage, Box(-500, -400, 500, 400)), data).show()
    assert plot.x.low == plot.y.low == 0
    ring = plot.ring(plot.points).show().figure
    reach = ring.stroke_width * PIXELS_PER_STROKE_WIDTH / 2
    assert not any(crossings(ring.outline, text.box.padded(reach)) for text in stage.texts)


def test_millions_are_short():
    assert [label for _, label in Axis(0, 1.6e6).ticks(4)] == ["0", "0.5M", "1M", "1.5M"]


def test_a_segment_from_very_far_off_keeps_its_near_end():
    (cut,) = clip_segments(np.array([[[1e19, 1e19], [3.0, 1.0]]]), Box(0, 0, 10, 10))

    assert cut == pytest.approx(np.array([[10, 8], [3, 1]]))
