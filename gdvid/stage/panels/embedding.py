"""A t-SNE map whose dots are the parameters, and its loss."""

import numpy as np

from gdmath import Trace
from gdvid.plans.tsne import TsneStudy
from gdvid.stage.axes import Axis
from gdvid.stage.element import Slot
from gdvid.stage.geometry import Array
from gdvid.stage.layouts import CARD, ONE, Layout, across, down
from gdvid.stage.marks import Curve, Dots, Exit, Segments
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.outlines import rounded_outline
from gdvid.stage.plot import Plot, Space
from gdvid.stage.shape import Layer
from gdvid.stage.stepping import along, stepping, trail
from gdvid.stage.tags import Plated, Tag
from gdvid.stage.text import BOTTOM, TOP, TOP_RIGHT, Size, Style, Text
from gdvid.vocabulary import short_name

SHADES = "data", "gradient", "step"
# Size repeats what colour says.
RADII = {"levels": (4.5, 6.2, 7.9), "classes": (5, 7.9, 7.9)}
NOTE_ROOM = 42
MAP_AND_SIDE_WITH_CARDS = Layout(
    across(ONE, down(ONE, CARD, CARD)), down(ONE, down(ONE, CARD, CARD))
)


class DotMap(Space):
    """On equal scales, in a view that widens to hold every dot. Its axes would mean nothing."""

    def __init__(self, slot: Slot, study: TsneStudy, run: Trace) -> None:
        super().__init__(slot)
        self.study, self.run, self.shades = study, run, study.shades
        self.area = self.box.inset(top=NOTE_ROOM * (study.colouring != "nothing"), bottom=NOTE_ROOM)
        self.shape(Layer.CARD, fill="card").draw(rounded_outline(self.area, 16))
        self._write_notes()
        self.links = Segments(self, [], "ink", width=2.5, strength=0.7, layer=Layer.GHOST)
        radii = RADII.get(study.colouring, (7.5,) * len(SHADES))
        self.dots = [Dots(self, [], role, radius=r) for role, r in zip(SHADES, radii, strict=True)]
        self.ring = Dots(self, [], "ink", radius=16, ring=True)
        self.linked = study.neighbours
        self.follow(0)

    def _write_notes(self) -> None:
        problem, colouring = self.study.embedding, self.study.colouring
        data, width = problem.data, self.box.width
        key = self.study.source + "_standardized" * problem.standardized
        note = self.say(f"tsne.label.{key}", table_rows=problem.table_rows)
        style = Style("muted", Size.SMALLEST, anchor=BOTTOM, width=width, shorten=True)
        Text(self, note, self.box.inset(bottom=8).at(0.5, 1), style).show()
        if colouring != "nothing":
            first, second = map(short_name, data.classes or ("", ""))
            y = short_name(data.y_name)
            legend = self.say(f"tsne.legend.{colouring}", y=y, first=first, second=second)
            style = Style("muted", Size.LABEL, anchor=TOP, width=width, shorten=True)
            Text(self, legend, self.box.inset(top=4).at(0.5, 0), style).show()

    def to_screen(self, points: Array) -> Array:
        return self.area.centre + (points - self.middle) * (self.zoom, -self.zoom)

    def follow(self, taken: float) -> None:
        self.points = points = self.study.embedding.positions(along(self.run.path, taken))
        low, high = points.min(axis=0), points.max(axis=0)
        room = self.area.padded(-36)
        self.middle = (low + high) / 2
        self.zoom = float((np.array([room.width, room.height]) / (high - low + 1e-9)).min())
        for shade, dots in enumerate(self.dots):
            dots.set(points[self.shades == shade])
        self.ring.set(points[:1])
        self.links.set([(points[0], points[row]) for row in self.linked])

    def scatter(self) -> Motion:
        return in_turn(self.appear(), staggered(*(dots.pop(0.8) for dots in self.dots), lag=0.3))

    def replay(self, seconds: float = 5) -> Motion:
        return stepping(0, len(self.run.steps), self.follow, seconds=seconds)

    def unlink(self) -> Motion:
        return together(self.links.vanish(), self.ring.vanish())

    def measure_gaps(self) -> Motion:
        """Name the three groups, and join the first one's centre to the others'."""
        centres = self.study.centres(self.points)
        lines = Segments(self, centres[[[0, 1], [0, 2]]], "ink", width=4, dash=10, layer=Layer.LINE)
        tags = [
            Tag(self, self.say(f"tsne.group.{number}"), centre, role)
            for number, (centre, role) in enumerate(zip(centres, SHADES, strict=True), 1)
        ]
        return in_turn(lines.grow(1), *(tag.appear(0.3) for tag in tags))


class FallingLoss(Plot):
    """The loss before each step. Most of its fall comes early, so the steps are on a log scale."""

    def __init__(self, slot: Slot, trace: Trace) -> None:
        say, losses = slot.parent.stage.say, trace.path_losses
        x = Axis(1, max(1.1 * len(losses), 10), say("tsne.label.steps"), log=True)
        top = 1.25 * max(min(float(np.nanmax(losses)), 5 * losses[0]), 1e-3)
        super().__init__(slot, x, Axis(0, top, say("loss_name.kl")))
        self.history = np.column_stack([np.arange(1, len(losses) + 1), losses])
        self.curve = Curve(self, [], "loss").show()
        self.exit = Exit(self, [], "loss").show()
        self.ball = Dots(self, [], "loss", radius=11).show()
        style = Style("loss", Size.VALUE, True, TOP_RIGHT)
        self.value = Plated(self, "", self.area.padded(-14, -10).at(1, 0), style).show()
        self.follow(0)

    def follow(self, taken: float) -> None:
        so_far = trail(self.history, taken, 200)
        self.curve.set(so_far)
        self.exit.set(so_far)
        self.ball.set(so_far[-1:])
        self.value.set(self.say("tsne.label.loss", value=float(self.history[int(taken), 1])))
