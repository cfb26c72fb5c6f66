from gdvid.stage.element import Slot
from gdvid.stage.focus import arranged
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import at_once, in_turn, together

from .colour_cube import ColourCube
from .plan import TsneStudy
from .swatches import Swatches


class Tsne(Lesson[TsneStudy]):
    """The parameters need not belong to a line: here they are the places of things on a map."""

    name = "tsne"

    def construct(self) -> None:
        problem = self.study.embedding
        self.stage.values |= {
            "table_rows": problem.table_rows,
            "columns": len(problem.data.x_names),
            "parameters": len(problem.parameters),
            "first": self.trace.steps[0].loss,
            "last": self.trace.final_loss,
        }
        dots = Swatches(self.focus.anywhere, self.study, self.trace)
        self.stage.values["count"] = len(dots.linked)
        self.pull(dots)
        self.push(dots)
        if self.facts.halves_the_loss:
            self.start_again()

    def pull(self, dots: Swatches) -> None:
        self.footnote(self.line("tsne.source"))
        cube = ColourCube(dots) if self.study.colouring == "own" else None
        self.prepare(together() if cube else at_once(dots.line_up))
        with self.beat("tsne.table", about=dots):
            if cube:
                self.play(cube.turn())
                self.play(cube.name_the_edges())
            else:
                self.play(dots.read_one())
        with self.beat("tsne.scatter"):
            self.play(dots.glide_to(dots.frames[0]))
        with self.beat("tsne.neighbours"):
            self.play(dots.tie_one())
            self.play(dots.tie_all())
        self.ask("tsne.which", outcomes := dots.outcomes())
        with self.reveal("tsne.springs"):
            self.play(in_turn(dots.let_the_springs_pull(), outcomes.settle()))

    def push(self, dots: Swatches) -> None:
        self.prepare(dots.glide_to(dots.frames[0], 1))
        with self.result("tsne.push"):
            self.play(dots.push_the_others())
        self.footnote("tsne.note.loss")
        with self.beat("tsne.loss"):
            self.play(dots.show_the_loss())
        with self.result("tsne.step"):
            self.play(dots.add_the_forces())
        with self.result("tsne.end"):
            self.play(dots.settle(self.counter(), seconds=9))

    def start_again(self) -> None:
        left, right = (Slot(self.focus, box) for box in arranged(self.focus.page, [True, True]))
        first, second = (
            Swatches(left, self.study, self.trace),
            Swatches(right, self.study, self.study.again),
        )
        first.follow(len(self.trace.steps))
        self.prepare(
            self.header.counter.vanish(),
            together(*(each.frame().appear() for each in (first, second))),
        )
        with self.beat("tsne.another", about=(first, second), beside=()):
            self.play(second.settle(seconds=4))
        self.footnote("tsne.note.gaps")
        self.sum_up("tsne.again")
