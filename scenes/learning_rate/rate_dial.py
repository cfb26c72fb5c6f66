"""Where the first step lands as the learning rate is turned up."""

import numpy as np

from gdmath import Trace
from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import Number
from gdvid.stage.cards import Card, SumCard
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.drawing.outlines import Discs, rounded_outline
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Element, Slot
from gdvid.stage.marks import Arrow, Curve, Dots
from gdvid.stage.motion import Motion, easing, in_turn, together
from gdvid.stage.panels.loss_curve import LossCurve
from gdvid.stage.panels.step_sums import rate_term
from gdvid.stage.text import Size, Style, Text

from .plan import RateStudy
from .rate_race import span_around

# Each is half the stable limit wide.
ZONES = {"short": "model", "past": "gradient", "unstable": "loss"}


class Gauge(Card):
    """A scale of rates from zero to half as much again as the stable limit."""

    def __init__(self, slot: Slot, limit: float, borders: list[Number]) -> None:
        """`borders` are the rates between the zones, as they are to be written."""
        super().__init__(slot)
        self.limit, self.height = limit, self.box.centre[1]
        self.zones: list[Element] = []
        width = self.inner.width / len(ZONES)
        for index, (name, role) in enumerate(ZONES.items()):
            zone, left = Element(self), self.inner.left + index * width
            bar = Box(left + 2, self.height - 6, left + width - 2, self.height + 6)
            zone.shape(Layer.LINE, fill=role).draw(rounded_outline(bar, 5))
            words = self.say(f"learning-rate.zone.{name}")
            style = Style(role, Size.LABEL, True, width=width - 10)
            Text(zone, words, (bar.centre[0], self.height - 40), style).show()
            self.zones.append(zone)
            if index:
                rate = str(borders[index - 1])
                Text(zone, rate, (left, self.height + 42), Style("rate", Size.LABEL)).show()
        self.zones[0].show()
        self.knob = self.shape(Layer.POINT, fill="rate", halo="card", width=6)
        self.set(0)

    def set(self, rate: float) -> None:
        across = self.inner.at(min(2 * rate / self.limit / len(ZONES), 1), 0)[0]
        self.knob.draw(Discs(np.array([[across, self.height]]), 15))


def _first_sum(run: Trace) -> Equation:
    step = run.steps[0]
    gradient = Term("label.tangent_slope", step.gradient[0], "gradient")
    size = Term("label.step_size", step.size[0], "step")
    return Equation.of(gradient, TIMES, rate_term(step), EQUALS, size)


class RateDial:
    def __init__(self, slots: list[Slot], study: RateStudy) -> None:
        main, first_card, second_card = slots
        self.curve = curve = LossCurve(main, study.trace, span_around(study.trace))
        self.first, self.start = study.trace.steps[0], curve.landings[0]
        self.level = Curve(curve, curve.level_at(self.start[1]), "muted", width=2.5, dash=10)
        self.hop = Arrow(curve, [], "step", width=6).show()
        self.landing = Dots(curve, [], "step", radius=17, ring=True).show()
        self.rate = 0.0
        # Settled together, so that the one slope keeps its digits from sum to sum.
        runs = [study.to_bottom, study.to_far_side, *[study.trace] * study.chosen]
        rates = (run.learning_rate for run in runs)
        self.equations = dict(zip(rates, settle(*map(_first_sum, runs)), strict=True))
        borders = [self.written_rate(run) for run in runs[:2]]
        self.gauge, self.sum = Gauge(first_card, study.limit, borders), SumCard(second_card)

    def written_rate(self, run: Trace) -> Number:
        """With the digits that it has in the sum."""
        term = self.equations[run.learning_rate].terms[1]
        return Number(term.value, term.digits)

    def appear(self) -> Motion:
        opening = together(self.curve.show_all(), self.gauge.appear())
        return in_turn(opening, self.curve.show_tangent(self.first).lasting(0.5))

    def turn_to(self, run: Trace, seconds: float = 2.2) -> Motion:
        """Slide to the run's rate, and work out its first step."""
        slide = together(
            self.sum.clear(), easing(lambda: self.rate, run.learning_rate, self._set, seconds)
        )
        return in_turn(slide, self.sum.work_out(self.equations[run.learning_rate]))

    def _set(self, rate: float) -> None:
        self.rate = rate
        landing = self.curve.on_curve(self.start[0] - rate * self.first.gradient[0])
        self.hop.set([self.start, landing])
        self.landing.set([landing])
        self.gauge.set(rate)

    def show_overshoot(self) -> Motion:
        return self.gauge.zones[1].appear()

    def show_limit(self) -> Motion:
        return together(self.level.grow(), self.gauge.zones[2].appear())
