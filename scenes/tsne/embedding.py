"""A t-SNE map whose dots are the parameters, and its loss."""

from dataclasses import replace

import numpy as np

from gdmath import Trace
from gdvid.script.vocabulary import short_name
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.drawing.shape import Layer
from gdvid.stage.element import Slot
from gdvid.stage.layouts import CARD, ONE, Cell, Layout, across, down
from gdvid.stage.marks import Arrow, Dots, Segments
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.falling_loss import FallingLoss
from gdvid.stage.panels.point_cloud import SHADES, PointCloud
from gdvid.stage.stepping import along, whole_run
from gdvid.stage.tags import Tag, corner_label
from gdvid.stage.text import LEFT, RIGHT, Size, Style, Text, width_of

from .plan import FEW_ROWS, TsneStudy

# Size repeats what colour says.
RADII = {"levels": (5.5, 6.7, 7.9), "classes": (5.5, 7.9, 7.9), "three_classes": (5.5, 6.7, 7.9)}
NOTE_ROOM = 36
MAP_AND_TABLE = Layout(across(ONE, Cell(pixels=800)), down(ONE, Cell(pixels=660)))
MAP_AND_SUMS = Layout(
    across(ONE, down(ONE, CARD, CARD, pixels=800)), down(ONE, down(ONE, CARD, CARD, pixels=660))
)


def corners_of(positions: Array) -> Array:
    """What the view takes in after each step. It holds still for the first, unless that is wild."""
    corners = np.stack([positions.min(axis=1), positions.max(axis=1)], axis=1)
    both = np.array([corners[:2, 0].min(axis=0), corners[:2, 1].max(axis=0)])
    if np.ptp(both) < 2 * np.ptp(corners[0]):
        corners[:2] = both
    return corners


class DotMap(PointCloud):
    """A dot for each row of the table, the ringed one linked to its neighbours."""

    def __init__(self, slot: Slot, study: TsneStudy, run: Trace) -> None:
        growth = 1 if study.embedding.rows > FEW_ROWS else 1.6
        radii = [growth * radius for radius in RADII.get(study.colouring, (7.9,) * len(SHADES))]
        super().__init__(slot, slot.box, radii, 28)
        self.study, self.run, self.shades = study, run, study.shades
        self.positions = study.embedding.positions(run.path)
        self.corners = corners_of(self.positions)
        self._write_notes()
        self.links = Segments(self, [], "ink", width=2.5, strength=0.7, layer=Layer.GHOST)
        self.ring = Dots(self, [], "ink", radius=max(radii) + 8, ring=True)
        self.linked = study.neighbours(study.ringed)
        self.arrow = Arrow(self, [self._at(taken)[study.ringed] for taken in (0, 1)], "model")
        self.follow(0)

    def _write_notes(self) -> None:
        """Along the card's top, in one line if they fit. The dots keep below them."""
        problem, colouring = self.study.embedding, self.study.colouring
        data, room = problem.data, self.room
        key = self.study.source + "_standardized" * problem.standardized
        note = self.say(f"tsne.label.{key}", table_rows=problem.table_rows)
        style = Style("muted", Size.SMALLEST, anchor=LEFT, width=room.width, shorten=True)
        Text(self, note, room.at(0, 0), style).show()
        if colouring != "nothing":
            names = map(short_name, (data.y_name, *(data.classes or ())))
            labels = dict(zip(("y", "first", "second", "third"), names, strict=False))
            legend = self.say(f"tsne.legend.{colouring}", **labels)
            if width_of(self, note, style) + width_of(self, legend, style) + 40 < room.width:
                Text(self, legend, room.at(1, 0), replace(style, anchor=RIGHT)).show()
            else:
                room = room.inset(top=NOTE_ROOM)
                Text(self, legend, room.at(0, 0), style).show()
        self.room = room.inset(top=NOTE_ROOM + 6)

    def _at(self, taken: float) -> Array:
        points, corners = along(self.positions, taken), along(self.corners, taken)
        return self.framed(np.vstack([points, corners]))[: len(points)]

    def follow(self, taken: float) -> None:
        self.points = points = self._at(taken)
        for shade, dots in enumerate(self.dots):
            dots.set(points[self.shades == shade])
        ringed = points[self.study.ringed]
        self.ring.set([ringed])
        self.links.set([(ringed, points[row]) for row in self.linked])

    def aim(self) -> Motion:
        """The ringed dot's first step, with the other dots dimmed so that it can be seen."""
        dimmed = (mark.ghost() for mark in (*self.dots, self.links))
        return together(*dimmed, self.arrow.grow())

    def stop_aiming(self) -> Motion:
        return together(
            *(mark.appear(0.3) for mark in (*self.dots, self.links)), self.arrow.vanish()
        )

    def scatter(self) -> Motion:
        return in_turn(self.appear(), staggered(*(dots.pop(0.8) for dots in self.dots), lag=0.3))

    def replay(self, seconds: float = 5) -> Motion:
        return whole_run(self.run, self.follow, seconds=seconds)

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


class MapLoss(FallingLoss):
    def __init__(self, slot: Slot, trace: Trace) -> None:
        say = slot.parent.stage.say
        super().__init__(slot, trace, (say("falling_loss.steps"), say("loss_name.kl")))
        self.value = corner_label(self, "", "loss", Size.VALUE).show()
        self.follow(0)

    def follow(self, taken: float) -> None:
        super().follow(taken)
        self.value.set(self.say("tsne.label.loss", value=self.trace.path_losses[int(taken)]))
