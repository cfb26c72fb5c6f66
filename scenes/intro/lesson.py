from gdvid.stage.layouts import TRIO
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.example_squiggle import ExampleSquiggle
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.stepping import whole_run

from .cloud import CloudView
from .guesses import Guesses
from .plan import IntroStudy


class Intro(Lesson[IntroStudy]):
    """A new case needs an answer, a line gives one, and gradient descent finds the line."""

    name = "intro"

    def construct(self) -> None:
        self.ask_for_an_answer()
        self.glimpse_what_else_it_does()

    def ask_for_an_answer(self) -> None:
        plot = Guesses(self.focus.anywhere, self.study)
        self.stage.values["new_x"] = plot.case.name
        self.prepare(plot.show_data())
        self.remark("intro.data", about=plot)
        self.prepare(plot.case.arrive())
        self.remark("intro.case", about=plot)
        with self.beat("intro.guesses"):
            self.play(plot.draw(0), plot.case.mark.vanish())
            self.play(plot.draw(1, 2))

        self.prepare(plot.wipe_answers())
        self.ask("intro.which", choices := plot.choices())
        with self.reveal("intro.closest"):
            self.play(choices.settle(), plot.single_out_the_closest())
        self.prepare(plot.start_from_a_poor_one())
        with self.beat("intro.line_settles"):
            self.play(whole_run(self.trace, plot.follow, plot.leave_ghosts, seconds=3))

    def glimpse_what_else_it_does(self) -> None:
        self.new_shot()
        left, middle, right = self.slots(TRIO)
        line, squiggle = FitPlot(left, self.trace), ExampleSquiggle(middle, self.study.squiggle)
        cloud = CloudView(right, self.study.cloud)
        line.follow(len(self.trace.steps))
        self.prepare(line.show_data(), line.show_line(), squiggle.show_all(), cloud.show_all())
        squiggle.note.words = self.say("intro.note.examples")
        with self.beat("intro.how"):
            self.play(squiggle.settle(2))
            self.play(whole_run(self.study.cloud, cloud.follow, seconds=2.2))
