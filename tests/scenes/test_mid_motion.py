"""What must hold of a frame in the middle of a move."""

from itertools import product

import pytest
from gdvid.scenes.losses.penalty import PenaltyPlot
from rehearsing import ODD_TABLES, read_number, spec_of

from gdvid.rendering.playback import Playback
from gdvid.stage.cards import ReadOut, SumCard
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.text import Text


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


@pytest.mark.parametrize("aspect", ["16:9", "9:16"])
def test_the_step_size_passes_over_no_other_words(aspect):
    def overlaps(lesson):
        texts = [t for t in lesson.stage.texts if isinstance(t, Text) and t.visibility and t.string]
        for flyer, text in product((t for t in texts if t.layer is Layer.FLYING_TEXT), texts):
            if text.string != flyer.string:
                yield text.string if flyer.box.overlaps(text.box) else None

    assert set(seen("tangent", overlaps, aspect=aspect)) == {None}


def test_paired_sums_share_a_type_size():
    def sizes(lesson):
        values = [value for card in shown(lesson, SumCard) for value in card.values]
        yield frozenset(value.size for value in values if value.visibility == 1)

    found = set(seen("tangent", sizes, data=ODD_TABLES["prices"])) - {frozenset()}

    assert len(found) > 1
    assert {len(sizes) for sizes in found} == {1}


def test_the_read_out_keeps_up_with_the_line():
    def intercepts(lesson):
        for fit, numbers in product(shown(lesson, FitPlot), shown(lesson, ReadOut)):
            yield fit.params[0], float(read_number(numbers.values[0].string))

    drawn, written = zip(*seen("parabola", intercepts), strict=True)

    assert written == pytest.approx(drawn, abs=0.006)


def test_the_cost_keeps_up_with_the_outlier():
    def costs(lesson):
        for plot in shown(lesson, PenaltyPlot):
            values = [value for value in plot.card.values if value.visibility]
            if len(values) > 1 and values[-1] is plot.card.result and plot.name != "huber":
                yield plot.ball.points[0, 1], float(read_number(values[-1].string))

    drawn, written = zip(*seen("losses", costs), strict=True)

    assert written == pytest.approx(drawn, rel=0.02, abs=0.001)
