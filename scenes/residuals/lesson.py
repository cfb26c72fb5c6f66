from gdmath import InterceptFit
from gdvid.records.scene_spec import Study
from gdvid.stage.lesson import Lesson

from .scoring import Scoring


class Residuals(Lesson[Study[InterceptFit]]):
    """How wrong a line is: measure each miss, square it, and add them up."""

    name = "residuals"

    def construct(self) -> None:
        plot = Scoring(self.focus.anywhere, self.trace)
        self.measure_the_misses(plot)
        self.square_them(plot)
        self.compare(plot)

    def measure_the_misses(self, plot: Scoring) -> None:
        self.prepare(plot.show_data())
        self.introduce("residuals.data", about=plot)
        self.prepare(plot.show_line())
        with self.beat("residuals.line", about=plot):
            self.play(plot.predict_for_one())
        with self.beat("residuals.first", about=plot.rings[0]):
            self.play(plot.measure_the_first())
        if not plot.shows_every_residual:
            self.footnote("residuals.note.some")
        with self.beat("residuals.next", plot, about=plot):
            self.play(plot.measure_the_rest())

    def square_them(self, plot: Scoring) -> None:
        self.prepare(plot.swing_wrong())
        with self.beat("residuals.cancel"):
            self.play(plot.cancel())
        with self.beat("residuals.square"):
            self.play(plot.square_up())
        with self.result("residuals.ssr", ssr=plot.working.total.result.text):
            self.play(plot.swing_back())
            self.play(plot.add_up())

    def compare(self, plot: Scoring) -> None:
        if self.earns("residuals.which", plot):
            self.prepare(plot.draw_rivals())
            self.ask("residuals.which", choices := plot.choices(), plot)
            with self.reveal(
                "residuals.exact",
                ssr=plot.exact.ssr,
                letter=choices.question.choices[1 - choices.question.answer],
            ):
                self.play(plot.score(plot.exact))
            self.prepare(choices.settle())
        else:
            self.prepare(plot.clear_words())
        with self.reveal("residuals.score", plot, ssr=plot.balanced.ssr):
            self.play(plot.score(plot.balanced))
        averaging = plot.take_the_mean()
        with self.beat("residuals.mse", mse=plot.mean.result.text):
            self.play(averaging)
