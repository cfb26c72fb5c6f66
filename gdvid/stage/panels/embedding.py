"""A t-SNE map whose dots are the parameters, and its loss."""

from gdmath import Trace
from gdvid.plans.tsne import TsneStudy
from gdvid.stage.element import Slot
from gdvid.stage.marks import Dots, Segments
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.falling_loss import FallingLoss
from gdvid.stage.panels.point_cloud import SHADES, PointCloud
from gdvid.stage.shape import Layer
from gdvid.stage.stepping import along, whole_run
from gdvid.stage.tags import Tag, corner_label
from gdvid.stage.text import BOTTOM, TOP, Size, Style, Text
from gdvid.vocabulary import short_name

# Size repeats what colour says.
RADII = {"levels": (4.5, 6.2, 7.9), "classes": (5, 7.9, 7.9)}
NOTE_ROOM = 42


class DotMap(PointCloud):
    """A dot for each row of the table, the first one linked to its neighbours."""

    def __init__(self, slot: Slot, study: TsneStudy, run: Trace) -> None:
        area = slot.box.inset(top=NOTE_ROOM * (study.colouring != "nothing"), bottom=NOTE_ROOM)
        super().__init__(slot, area, RADII.get(study.colouring, (7.5,) * len(SHADES)), 36)
        self.study, self.run, self.shades = study, run, study.shades
        self._write_notes()
        self.links = Segments(self, [], "ink", width=2.5, strength=0.7, layer=Layer.GHOST)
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

    def follow(self, taken: float) -> None:
        self.points = points = self.framed(
            self.study.embedding.positions(along(self.run.path, taken))
        )
        for shade, dots in enumerate(self.dots):
            dots.set(points[self.shades == shade])
        self.ring.set(points[:1])
        self.links.set([(points[0], points[row]) for row in self.linked])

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
        super().__init__(slot, trace, (say("tsne.label.steps"), say("loss_name.kl")))
        self.value = corner_label(self, "", "loss", Size.VALUE).show()
        self.follow(0)

    def follow(self, taken: float) -> None:
        super().follow(taken)
        self.value.set(self.say("tsne.label.loss", value=self.trace.path_losses[int(taken)]))
