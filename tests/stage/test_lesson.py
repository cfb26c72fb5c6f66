"""`play` and `wait` mean in a lesson what they mean in Manim."""

from dataclasses import replace

import pytest
from manim import RIGHT, Square, Wait, linear
from rehearsing import spec_of

from gdvid.errors import InputError
from gdvid.records.scene_spec import Quality
from gdvid.rendering import playback
from gdvid.stage.lesson import Lesson
from gdvid.stage.motion import Motion, at_once

FPS = 8


class Counting(playback.Playback):
    frames = 0

    def moments(self, times):
        return times

    def frame(self, lesson):
        self.frames += 1

    def hold(self, lesson, frames):
        self.frames += frames


@pytest.fixture
def perform(monkeypatch):
    """Plays a beat, and checks that it has as many frames as the lesson counted."""

    def perform(action):
        class OneBeat(Lesson):
            def construct(self):
                with self.beat("Look."):
                    action(self)

        monkeypatch.setattr(playback, "lesson_class", lambda _: OneBeat)
        player = Counting(replace(spec_of("surface"), quality=Quality(360, FPS)))
        (beat,) = player.run().beats
        assert beat.frames == player.frames

    return perform


def test_a_wait_that_is_played_loses_no_frame(perform):
    perform(lambda lesson: lesson.play(Wait(1)))


def test_an_instant_change_can_go_with_one_of_manims_animations(perform):
    done = []
    perform(lambda lesson: lesson.play(at_once(lambda: done.append(1)), Square().animate.scale(2)))

    assert done


def test_stock_manim_redraws_the_stage_in_a_mixed_play(perform):
    def action(lesson):
        lesson.play(Square().animate.scale(2), Motion(lambda _: None))
        moving, _ = lesson.get_moving_and_static_mobjects(lesson.animations)
        assert lesson.stage.group.submobjects[0] in moving

    perform(action)


def test_a_rate_function_eases_a_motion(perform):
    shares = []
    perform(lambda lesson: lesson.play(Motion(shares.append), rate_func=linear))

    assert shares[3] == pytest.approx(2 * shares[2]) != 0


def test_a_run_time_is_given_to_each_of_manims_animations(perform):
    def action(lesson):
        quick, slow = (Square().animate(run_time=seconds).shift(RIGHT) for seconds in (1, 3))
        lesson.play(quick, slow, run_time=2)
        first, second = lesson.animations
        assert first.run_time == second.run_time == pytest.approx(2, abs=1 / FPS)

    perform(action)


def test_waiting_for_a_condition_is_refused_rather_than_sat_out(perform):
    with pytest.raises(InputError, match=r"Give self\.wait the seconds"):
        perform(lambda lesson: lesson.wait_until(lambda: True))


def test_manims_own_sections_are_refused_with_advice(perform):
    with pytest.raises(InputError, match="come from its beats"):
        perform(lambda lesson: lesson.next_section())
