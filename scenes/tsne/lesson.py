from gdvid.stage.cards import SumCard
from gdvid.stage.layouts import PAIR
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import in_turn

from .embedding import MAP_AND_SUMS, MAP_AND_TABLE, DotMap, MapLoss
from .embedding_cards import DotSums, DotValues, SomeRows, gap_sums
from .plan import TsneStudy


class Tsne(Lesson[TsneStudy]):
    """The parameters need not belong to a line: here they are the places of dots on a map."""

    name = "tsne"

    def construct(self) -> None:
        study, problem = self.study, self.study.embedding
        left, right, upper, lower = self.slots(MAP_AND_SUMS)
        _, side = self.slots(MAP_AND_TABLE)
        dots, table = DotMap(left, study, self.trace), SomeRows(side, study)
        loss, sums = MapLoss(right, self.trace), DotSums(upper, lower, study)
        values = DotValues(upper, lower, study)

        self.centre_on(side)
        with self.beat(
            "tsne.table",
            table_rows=problem.table_rows,
            columns=len(problem.data.x_names),
        ):
            self.play(table.fill())
        with self.beat("tsne.scatter", parameters=len(problem.parameters)):
            self.play(self.make_room())
            self.play(dots.scatter())
        with self.beat("tsne.neighbours", count=len(dots.linked)):
            self.play(table.ring.appear(), dots.ring.pop())
            self.play(dots.links.grow(1.5))
        with self.beat("tsne.loss"):
            self.play(table.vanish())
            self.play(loss.appear(), values.appear())

        with self.beat("tsne.step"):
            self.count_step(1)
            self.play(values.vanish())
            self.play(sums.work_out(self.trace.steps[0]), dots.aim())
            self.play(self.hop(self.trace.steps[0], dots.follow, loss.follow, values.follow))
        with self.result("tsne.end", first=self.trace.steps[0].loss, last=self.trace.final_loss):
            self.play(sums.vanish(), dots.stop_aiming())
            followers = dots.follow, loss.follow, values.follow
            self.play(values.appear(), self.fast_forward(*followers, first=1, seconds=8))

        if not self.facts.falls:
            return
        if study.again is None:
            in_table, on_map = gaps = gap_sums(study)
            with self.result("tsne.gaps", table=in_table.result.text, map=on_map.result.text):
                self.play(dots.unlink(), values.vanish())
                self.play(dots.measure_gaps())
                self.play(in_turn(*map(SumCard.work_out, sums.cards, gaps)))
            return

        self.new_shot()
        first, second = map(DotMap, self.slots(PAIR), (study, study), (self.trace, study.again))
        first.follow(len(self.trace.steps))
        with self.result("tsne.again"):
            self.play(first.scatter(), second.scatter())
            self.play(second.replay())
