"""Mini-batches on the data, and their race against the whole table."""

import numpy as np

from gdmath import LineFit, Step, Trace
from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import show
from gdvid.stage.axes import Axis
from gdvid.stage.cards import ReadOut
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.marks import Curve, Dots, Segments
from gdvid.stage.motion import Motion, at_once, in_turn, staggered, steady, together
from gdvid.stage.panels.contour_map import ContourMap, Track
from gdvid.stage.panels.fit_plot import MOST_RESIDUALS, FitPlot
from gdvid.stage.panels.names import loss_axis_name
from gdvid.stage.plot import Plot
from gdvid.stage.stepping import step_at, trail
from gdvid.stage.tags import Tag, corner_label
from gdvid.stage.text import Size

from .plan import MOST_OF_THE_WAY, SgdStudy

RINGED_STEPS = 20
SCAN_WIDTH = 0.05
# Hundreds of steps in a wider line merge into a blot.
NOISY_WIDTH = 2.5
GOAL_PERCENT = round(100 * MOST_OF_THE_WAY)


def tally_of_visits(slot: Slot) -> ReadOut:
    return ReadOut(slot, ("label.table_points", "data"), ("label.visited", "loss"))


class BatchPlot(FitPlot):
    def __init__(self, slot: Slot, trace: Trace[LineFit]) -> None:
        super().__init__(slot, trace)
        self.stems = Segments(self, [], "loss", width=3, layer=Layer.GHOST)
        self.members = Dots(self, [], "data", radius=min(self.radius + 1, 7.9))
        self.rings = self.ring([])
        self.batch = np.empty((0, 2))

    def multiply(self, tally: ReadOut) -> Motion:
        """A few points become the whole table, while the tally counts them."""
        by_x = self.points[np.argsort(self.points[:, 0])]
        few = Dots(
            self, by_x[np.linspace(0, len(by_x) - 1, 5).astype(int)[1:-1]], "data", radius=14
        )
        first = min(3, self.data.rows)

        def count(share: float) -> None:
            tally.set(show(round(first * (self.data.rows / first) ** share)), "0")

        count(0)
        waves = staggered(*(wave.appear(0.8) for wave in self.waves), lag=0.5)
        growth = together(waves, Motion(count, 2.3, steady), few.vanish(1.2))
        opening = together(self.appear(), tally.appear())
        return in_turn(opening, few.pop(0.8), growth, self.note.appear())

    def visit_all(self, tally: ReadOut) -> Motion:
        """A band of residuals crosses the whole table."""
        shares = self.x.share(self.points[:, 0])
        stems = self.residuals_at(self.params, self.points)

        def update(share: float) -> None:
            near = np.abs(shares - share) < SCAN_WIDTH * (4 if self.few else 1)
            self.stems.set(stems[near][:MOST_RESIDUALS] if 0 < share < 1 else []).show(0.7)
            tally.set(show(self.data.rows), show(round((shares <= share).mean() * self.data.rows)))

        return Motion(update, 3.5, steady)

    def _take(self, step: Step) -> None:
        assert step.batch is not None
        rows = step.batch[:MOST_RESIDUALS]
        self.batch = np.column_stack([self.data.x[rows, 0], self.data.y[rows]])
        self.members.set(self.batch)
        self.rings.set(self.batch)
        self.stems.set(self.residuals_at(self.params, self.batch))

    def pick(self, step: Step) -> Motion:
        dim = together(*(wave.fade_to(0.4) for wave in self.waves), self.put_back())
        ring = together(self.rings.pop(0.5), self.members.pop(0.5))
        return in_turn(dim, at_once(lambda: self._take(step)), ring, self.stems.grow(0.6))

    def put_back(self) -> Motion:
        return together(self.rings.vanish(), self.members.vanish(), self.stems.vanish())

    def follow(self, taken: float) -> None:
        super().follow(taken)
        self.stems.set(self.residuals_at(self.params, self.batch))

    def follow_batches(self, taken: float) -> None:
        """Later steps pass too quickly for their rings to be anything but flicker."""
        super().follow(taken)
        opacity = float(np.clip((RINGED_STEPS - taken) / 4, 0, 1))
        if opacity:
            self._take(step_at(self.trace, taken))
        for mark in (self.rings, self.members, self.stems):
            mark.show(opacity)

    def restore(self) -> Motion:
        return together(self.put_back(), *(wave.appear() for wave in self.waves))


def close_up(slot: Slot, study: SgdStudy, run: Trace[LineFit], headline: str) -> Motion:
    """A run's last steps, on a map that is zoomed in on the best line."""
    contours = ContourMap(slot, run, around=study.late_points)
    opening = together(
        contours.appear(), corner_label(contours, contours.say(headline), "rate").appear()
    )
    return in_turn(opening, Track(contours, run, width=3.5).replay_from(study.first_late_step))


class VisitsRace(Plot):
    """The whole table's loss against the points visited so far."""

    def __init__(self, slot: Slot, study: SgdStudy) -> None:
        self.study, stage, trace = study, slot.parent.stage, study.trace
        self.runs = {"step": trace, "ink": study.full}
        finish = study.visits_to_goal(study.full) or study.visits(study.full)[-1]
        last = max(study.visits(trace)[-1], min(8 * finish, study.visits(study.full)[-1]))
        x = Axis(study.visits(trace)[0] / 2, 1.3 * last, stage.say("axis.visits"), log=True)
        top = 1.15 * max(float(trace.path_losses[0]), study.goal) or 1.0
        super().__init__(slot, x, Axis(0, top, loss_axis_name(stage, trace.problem, short=True)))
        self.stairs = {role: self._stairs(run) for role, run in self.runs.items()}
        self.curves = {role: Curve(self, [], role, width=5).show() for role in self.runs}

    def _stairs(self, run: Trace[LineFit]) -> Array:
        """The loss stays as it is until a step's last point has been visited."""
        visits = np.append(self.x.low, self.study.visits(run))
        corners = trail(np.column_stack([visits, run.path_losses]), len(run.steps))
        return np.column_stack([corners[:, 0].repeat(2)[1:], corners[:, 1].repeat(2)[:-1]])

    def run(self) -> Motion:
        def update(share: float) -> None:
            now = self.x.low * (self.x.high / self.x.low) ** share
            for role, stairs in self.stairs.items():
                past = stairs[stairs[:, 0] <= now * (1 + 1e-9)]
                self.curves[role].set([*past, (min(now, stairs[-1, 0]), past[-1, 1])])

        return Motion(update, 5, steady)

    def name_runs(self) -> Motion:
        """Each at its first drop: further on, the two curves and their finishes crowd together."""
        mini = Tag(self, self.say("tag.mini_batches"), self.stairs["step"][1], "step", side=(1, 1))
        whole = Tag(self, self.say("tag.every_point"), self.stairs["ink"][1], "ink", side=(1, 1))
        return in_turn(mini.appear(), whole.appear())

    def mark_finishes(self) -> Motion:
        goal = self.study.goal
        line = Curve(self, self.level_at(goal), "muted", width=2.5, dash=10)
        marks = [line.grow()]
        for role, run in self.runs.items():
            if visits := self.study.visits_to_goal(run):
                marks.append(Dots(self, [(visits, goal)], role).pop())
                words = self.say("tag.points", count=visits)
                marks.append(
                    Tag(self, words, (visits, goal), role, side=(-1, 1), size=Size.LABEL).appear()
                )
        return in_turn(*marks)

    def saving(self) -> Equation | None:
        """How many times more points the full-batch run visited, if both runs finished."""
        mini, whole = (self.study.visits_to_goal(run) for run in self.runs.values())
        if not (mini and whole):
            return None
        left = (
            Term("label.whole_visits", whole, "ink"),
            OVER,
            Term("label.mini_visits", mini, "step"),
        )
        return settle(Equation.of(*left, EQUALS, Term("label.times", whole / mini, "ink")))[0]
