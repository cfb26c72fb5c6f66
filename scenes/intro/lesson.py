from gdvid.stage.layouts import PICTURE_AND_LOSS, THREE_WITH_LOSSES
from gdvid.stage.lesson import Lesson
from gdvid.stage.panels.fit_plot import FitPlot
from gdvid.stage.panels.showcase import CloudView, Exhibit
from gdvid.stage.panels.squiggle import SquigglePlot

from .plan import IntroStudy


class Intro(Lesson[IntroStudy]):
    """A line, a squiggle and a cloud each settle, and one algorithm moves all three."""

    name = "intro"

    def construct(self) -> None:
        self.one_at_a_time()
        self.all_together()

    def one_at_a_time(self) -> None:
        main, side = self.slots(PICTURE_AND_LOSS)
        line = Exhibit(FitPlot, self.trace, main, side)
        self.centre_on(main)
        with self.beat("intro.line"):
            self.play(line.picture.show_all())
        with self.beat("intro.line_settles"):
            self.play(self.make_room())
            self.play(line.loss.appear())
            self.play(line.settle())

        for meet, settle, view, run in (
            ("intro.squiggle", "intro.squiggle_settles", SquigglePlot, self.study.squiggle),
            ("intro.cloud", "intro.cloud_settles", CloudView, self.study.cloud),
        ):
            self.new_shot()
            exhibit = Exhibit(view, run, *self.slots(PICTURE_AND_LOSS))
            with self.beat(meet):
                self.play(exhibit.show_all())
            with self.beat(settle):
                self.play(exhibit.settle())

    def all_together(self) -> None:
        self.new_shot()
        slots = self.slots(THREE_WITH_LOSSES)
        exhibits = (
            Exhibit(FitPlot, self.trace, *slots[0:2], small=True),
            Exhibit(SquigglePlot, self.study.squiggle, *slots[2:4], small=True),
            Exhibit(CloudView, self.study.cloud, *slots[4:6], small=True),
        )
        with self.beat("intro.how"):
            self.play(*(exhibit.show_all() for exhibit in exhibits))
            self.play(*(exhibit.settle() for exhibit in exhibits))
