"""What only this scene does on the loss curve: point downhill, leap too far, and ask."""

import numpy as np

from gdmath import Step, Trace
from gdvid.stage.drawing.geometry import Array
from gdvid.stage.motion import Motion, in_turn, together
from gdvid.stage.panels.loss_curve import BOUNCE
from gdvid.stage.panels.worked_curve import WorkedCurve
from gdvid.stage.questions import Spots
from gdvid.stage.stepping import Follower
from gdvid.stage.tags import AFTER, BEFORE, Tag

# Of the plot's width.
POINTER, LONG_STEP = 0.17, 0.25


class FoggyCurve(WorkedCurve):
    def point_downhill(self, step: Step) -> Motion:
        start, way = self.landings[step.index], -np.sign(step.gradient[0])
        if not way:
            return together()
        tip = start + np.array([way * POINTER * self.x.span, 0])
        tag = Tag(self, self.say("tag.downhill"), tip, "step", side=AFTER if way > 0 else BEFORE)
        return in_turn(self.arrow.set([start, tip]).grow(), tag.appear(0.3))

    def leap(self, raw: Trace, *followers: Follower) -> Motion:
        """The camera draws back for a step that is the whole slope. Followers get its parameter."""
        ends = np.column_stack([raw.path[:, 0], raw.path_losses])
        x, y = self.home
        left, right = min(x.low, ends[1, 0]), max(x.high, ends[1, 0])
        margin = 0.08 * (right - left - x.span)
        top = max(y.high, y.low + 1.25 * (ends[1, 1] - y.low))
        drawing_back = self.zoom(
            (left - margin, right + margin), (y.low - 0.1 * (top - y.high), top)
        )
        reaching = self.arrow.glide([ends[0], (ends[1, 0], ends[0, 1])], 1.4)
        flight = Motion(lambda share: self._put(self.hopping(ends, share, BOUNCE), followers), 1.3)
        scores = (
            Tag(self, self.say("tag.loss", value=end[1]), end, "loss").appear(0.3) for end in ends
        )
        opening = together(
            drawing_back, reaching, self.clear_words(), self.close_fog(thickness=0.7)
        )
        return in_turn(opening, flight, together(*scores))

    def come_back(self, *followers: Follower) -> Motion:
        before = self.ball.points[0, 0]

        def roll(share: float) -> None:
            self._put(self.on_curve((1 - share) * before + share * self.landings[0, 0]), followers)

        return in_turn(Motion(roll, 0.6), together(self.zoom_home(0.9), self.close_fog(0.9)))

    def _put(self, point: Array, followers: tuple[Follower, ...]) -> None:
        self.put_ball(point)
        for follower in followers:
            follower(point[0])

    def show_step(self, step: Step) -> Motion:
        """An arrow that is already out changes its length."""
        if self.arrow.opacity and step.index == 0:
            return self.arrow.glide(self.arrow_of(step), 1)
        return super().show_step(step)

    def _guesses(self, step: Step) -> Array:
        """Where the step lands, where it would with the wrong sign, and with the wrong length."""
        is_long = abs(step.size[0]) > LONG_STEP * self.home[0].span
        shares = [1, -0.2, 0.4] if is_long else [1, -1, 2.5]
        return self.on_curve(step.params[0] - step.size[0] * np.array(shares))

    def offers_a_choice(self, step: Step) -> bool:
        """Whether the guesses can be told apart in one view."""
        guesses = self._guesses(step)
        (left, right), _ = self.close_up(guesses)
        return bool(0.2 * (right - left) < np.ptp(guesses[:, 0]) < 2 * self.home[0].span)

    def frame_guesses(self, step: Step) -> Motion:
        """With the step before, for scale."""
        return self.zoom(
            *self.close_up(
                np.vstack([self._guesses(step), self.landings[step.index - 1 : step.index + 1]]),
                0.7,
            )
        )

    def landing_spots(self, step: Step) -> Spots:
        return Spots(self, self._guesses(step), answer=0)
