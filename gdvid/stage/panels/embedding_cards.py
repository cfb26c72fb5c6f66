"""The numbers beside a t-SNE map: its table, one dot's step, and the gaps between groups."""

from dataclasses import replace

from gdvid.equations import EQUALS, OVER, Equation, Term, settle
from gdvid.numbers import show
from gdvid.plans.tsne import TsneStudy
from gdvid.script import Words
from gdvid.stage.cards import Table
from gdvid.stage.element import Element, Slot
from gdvid.stage.motion import Motion, in_turn, staggered, together
from gdvid.stage.panels.step_sums import UpdateSums
from gdvid.stage.text import Size
from gdvid.vocabulary import short_name

TABLE_ROWS, TABLE_COLUMNS = 8, 3


class FirstRows(Table):
    """The top left corner of the table that is being mapped."""

    def __init__(self, slot: Slot, study: TsneStudy) -> None:
        data = study.embedding.data
        say, corner = slot.parent.stage.say, data.x[:TABLE_ROWS, :TABLE_COLUMNS]
        names = [short_name(name) for name in data.x_names[:TABLE_COLUMNS]]
        more = ["…"] * (len(data.x_names) > TABLE_COLUMNS)
        columns: list[tuple[Words | str, str]] = [(say("tsne.label.row"), "muted")]
        columns += [(name, "ink") for name in names + more]
        super().__init__(slot, columns, len(corner), first=0.45)
        for row, values in enumerate(corner.tolist()):
            for cell, text in zip(
                self.cells[row], [show(row + 1), *map(show, values), *more], strict=True
            ):
                cell.set(text, style=replace(cell.style, size=Size.BODY, bold=False))

    def fill(self) -> Motion:
        rows = [together(*(cell.appear(0.4) for cell in cells)) for cells in self.cells]
        return in_turn(self.appear(), staggered(*rows, lag=0.25))

    def ring_first(self) -> Element:
        return self.outline_row(0, "ink")


class DotSums(UpdateSums):
    """The first dot's move across and up."""

    labels = "tsne.label.{}_across", "tsne.label.{}_up"


def gap_sums(study: TsneStudy) -> list[Equation]:
    """The far group's distance over the near one's: in the table, and on the finished map."""
    problem = study.embedding
    places = {"table": problem.data.x, "map": problem.positions(study.trace.path[-1])}
    equations = []
    for place, points in places.items():
        near, far = study.gaps(points)
        equations.append(
            Equation.of(
                Term("tsne.label.far", far, "ink"),
                OVER,
                Term("tsne.label.near", near, "ink"),
                EQUALS,
                Term(f"tsne.label.in_{place}", far / near, "model"),
            )
        )
    return settle(*equations)
