"""The plots and read-outs of a recorded run. Every name in them is the user's own text."""

import math

import numpy as np

from gdmath import Indices
from gdvid.numbers import Number, exactly, resolving, show
from gdvid.script import Words
from gdvid.script.vocabulary import short_name
from gdvid.stage.balls import Trail
from gdvid.stage.cards import Table
from gdvid.stage.drawing.geometry import Array, lengths_along
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot, Stage
from gdvid.stage.marks import Dots
from gdvid.stage.motion import Motion, in_turn, steady, together
from gdvid.stage.panels.history import History, linear_axis, log_axis
from gdvid.stage.panels.names import coloured, in_descent_units
from gdvid.stage.plot import EqualPlot, Plot
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import Follower, along, stepping
from gdvid.stage.tags import Tag
from gdvid.stage.text import Size

from .plan import ReplayStudy, suits_log_scale

MOST_POINTS = 400
# Up to this many steps, each can be seen as a hop and gets a dot.
FEW_STEPS = 40


def play_back(study: ReplayStudy, *followers: Follower, seconds: float) -> Motion:
    """A short run hops. A long one starts gently, but keeps its end from being a blur."""
    steps = len(study.trace.steps)
    if steps <= FEW_STEPS:
        return stepping(0, steps, *followers, seconds=min(seconds, 1.5 * steps))

    def update(share: float) -> None:
        for follower in followers:
            follower(round(steps * share**2))

    return Motion(update, seconds, steady)


def _history(
    slot: Slot, values: Array, name: Words | str, role: str, first: int, last: int
) -> History:
    if suits_log_scale(values):
        axis = log_axis(values, slot.parent.stage.say("replay.label.log", name=name))
    else:
        axis = linear_axis(values, name)
    return History(slot, values, axis, role, first=first, last=last)


def loss_history(slot: Slot, study: ReplayStudy) -> History:
    stage, problem = slot.parent.stage, study.trace.problem
    key = f"loss.{problem.loss_name}"
    name = stage.say(key) if key in stage.script else short_name(problem.loss_name)
    scaled = in_descent_units(stage, problem, name)
    return _history(slot, study.losses, scaled, "loss", 0, len(study.trace.steps))


def size_history(slot: Slot, study: ReplayStudy) -> History:
    name = slot.parent.stage.say("replay.label.size")
    return _history(slot, study.step_lengths, name, "step", 1, len(study.trace.steps))


def loss_change(study: ReplayStudy) -> dict[str, Number]:
    """The first and last loss, with digits enough to tell them apart."""
    first, last = float(study.losses[0]), float(study.losses[-1])
    change = 10 * abs(last - first)
    return {"first": resolving(first, change), "last": resolving(last, change)}


def name_the_losses(plot: History, study: ReplayStudy) -> Motion:
    ends = zip(loss_change(study).values(), plot.points[[0, -1]], strict=True)
    return in_turn(*(Tag(plot, str(value), at, "loss").appear(0.3) for value, at in ends))


def stretches(plot: History, study: ReplayStudy) -> Spots | None:
    """The run's three thirds, if the steps of one are clearly the longest on average."""
    if len(study.step_lengths) < 6:
        return None
    means = np.array([third.mean() for third in np.array_split(study.step_lengths, 3)])
    middles = plot.points[(np.array([1, 3, 5]) * (len(plot.points) - 1)) // 6]
    return (
        Spots(plot, middles, int(means.argmax())) if means.max() > 1.2 * np.median(means) else None
    )


def percent_shown(study: ReplayStudy) -> int:
    """Rounded down, so that 100 means all of it."""
    return math.floor(100 * (study.explained or 0) + 1e-6)


def _parameter_names(stage: Stage, study: ReplayStudy) -> list[Words | str]:
    problem = study.trace.problem
    return [in_descent_units(stage, problem, short_name(name)) for name in problem.parameters]


class RecordedPath:
    """One parameter against the step, two against each other, or more on their best plane."""

    def __init__(self, slot: Slot, study: ReplayStudy) -> None:
        stage, self.points = slot.parent.stage, study.path
        self.plot: Plot
        if study.view == "one":
            (name,) = _parameter_names(stage, study)
            self.plot = History(slot, study.path[:, 0], linear_axis(study.path, name), "model")
            self.points = self.plot.points
            self.follow: Follower = self.plot.follow
            return
        if study.view == "two":
            self.plot = Plot(slot, *map(linear_axis, study.path.T, _parameter_names(stage, study)))
        else:
            names = [stage.say(f"replay.label.{axis}_direction") for axis in ("first", "second")]
            self.plot = EqualPlot(slot, study.path, [*names])
        self.follow = self._follow_on_plane
        self.kept = self._thinned()
        few = len(study.trace.steps) <= FEW_STEPS
        self.trail = Trail(self.plot, "model", width=4, radius=12)
        self.dots = Dots(self.plot, [], "model", radius=6, layer=Layer.LINE).show(few)

    def _thinned(self) -> Indices:
        """Steps spread evenly along the path's length, so that none of the long ones is lost."""
        if len(self.points) <= MOST_POINTS:
            return np.arange(len(self.points))
        covered = lengths_along(self.plot.to_screen(self.points))
        ends = np.searchsorted(covered, np.linspace(0, covered[-1], MOST_POINTS // 2))
        return np.unique([*ends, *np.maximum(ends - 1, 0)])

    def _follow_on_plane(self, taken: float) -> None:
        past, head = self.points[self.kept[self.kept <= taken]], along(self.points, taken)
        self.trail.set(np.vstack([past, head]))
        self.dots.set(past)

    def name_ends(self) -> Motion:
        plot, (start, end) = self.plot, self.points[[0, -1]]
        ring = Dots(plot, [start], "ink", radius=12, ring=True)
        ends = ("tag.start", start), ("replay.label.end", end)
        tags = [Tag(plot, plot.say(key), point, size=Size.LABEL).appear() for key, point in ends]
        return together(ring.pop(), in_turn(*tags))


class RecordTable(Table):
    """The loss reached and the step that led there, with its gradient and rate if recorded."""

    ROW_HEIGHT = 62

    def __init__(self, slot: Slot, study: ReplayStudy) -> None:
        self.study, run, say = study, study.trace, slot.parent.stage.say
        loss = "label.loss" if run.batch_size is None else "replay.label.batch_loss"
        rows = [(loss, "loss"), ("label.step_size", "step")]
        rows += [("replay.label.gradient", "gradient")] * run.has_gradients
        rows += [("label.rate_short", "rate")] * run.has_learning_rate
        self.names = [coloured(say(key), role) for key, role in rows]
        super().__init__(slot, [("", "ink"), ("", "ink")], len(rows), first=0.9)
        self.follow(0)

    def follow(self, taken: float) -> None:
        study, run, done = self.study, self.study.trace, int(taken)
        last = max(done - 1, 0)
        of_step = [show(study.step_lengths[last])]
        if study.gradient_lengths is not None:
            of_step.append(show(study.gradient_lengths[last]))
        if run.has_learning_rate:
            rate = run.steps[last].rate
            of_step.append(show(rate if run.decay else exactly(rate)))
        loss = show(study.losses[min(done, len(study.losses) - 1)])
        has_loss = done < len(study.losses) or run.batch_size is not None
        values = loss if has_loss else "–", *(of_step if done else "–" * len(of_step))
        for row, texts in enumerate(zip(self.names, values, strict=True)):
            self.set_row(row, *texts)
