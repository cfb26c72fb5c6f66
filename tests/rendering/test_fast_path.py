from dataclasses import replace

import numpy as np
import pytest
from manim import tempconfig
from manim.renderer.cairo_renderer import CairoRenderer
from rehearsing import spec_of

from gdvid.records.scene_spec import Quality
from gdvid.rendering.painter import Painter
from gdvid.rendering.playback import Playback, lesson_class
from gdvid.rendering.sprites import leaves_of
from gdvid.rendering.stills import picture_of
from gdvid.stage.drawing.stock_camera import StockCamera

ORDINARY_MANIM = """
from manim import BLUE, RED, RIGHT, Circle, Create, FadeOut, Square, Transform, ValueTracker
from manim import CapStyleType, Line
from gdvid.stage.lesson import Lesson

class Shapes(Lesson):
    heading = "Shapes"

    def construct(self):
        circle, square = Circle(1.5), Square(2, fill_opacity=0.6).set_color([RED, BLUE])
        height = ValueTracker(0)
        with self.beat("A circle becomes a square."):
            self.play(Create(circle), run_time=3)
            self.play(Create(bar := Line(stroke_width=60)))
            self.wait(1)
            bar.set_cap_style(CapStyleType.SQUARE)
            self.wait(1)
            self.play(Transform(circle, square), run_time=3)
            self.play(circle.animate.shift(3 * RIGHT), run_time=3)
            circle.add_updater(lambda shape: shape.set_y(height.get_value()))
            self.play(height.animate.set_value(-2), run_time=3)
            circle.clear_updaters()
            self.play(FadeOut(circle), run_time=3)
"""


class Stock(CairoRenderer):
    """Manim's own renderer and a lesson's camera, with its frames kept in place of a file."""

    def __init__(self):
        super().__init__(camera_class=StockCamera)
        self.frames = []

    def add_frame(self, frame, num_frames=1):
        self.frames += [frame[..., :3]] * num_frames


class Fast(Playback):
    def __init__(self, spec):
        super().__init__(spec)
        self.painter = Painter(spec.look, spec.quality.pixels(spec.look))
        self.frames = []

    def moments(self, times):
        return times

    def frame(self, lesson):
        self.hold(lesson, 1)

    def hold(self, lesson, frames):
        self.painter.paint(leaves_of(lesson.mobjects))
        self.frames += [np.asarray(picture_of(self.painter))] * frames


def stock_frames(spec, folder):
    width, height = spec.quality.pixels(spec.look)
    settings = {"pixel_width": width, "pixel_height": height, "frame_rate": spec.quality.fps}
    quiet = {"dry_run": True, "disable_caching": True, "progress_bar": "none", "verbosity": "ERROR"}
    with tempconfig({**settings, **quiet, "media_dir": str(folder)}):
        renderer = Stock()
        lesson_class(spec.scene)(spec, renderer=renderer).render()
    return renderer.frames


@pytest.mark.parametrize("scene", ["tangent", "surface", "sgd", "ordinary.py"])
def test_the_fast_path_paints_what_stock_manim_paints(scene, tmp_path):
    if scene.endswith(".py"):
        scene = str(tmp_path / scene)
        (tmp_path / scene).write_text(ORDINARY_MANIM)
    spec = replace(spec_of(scene, pace=4), quality=Quality(360, 8))
    fast = Fast(spec)
    fast.run()
    stock = stock_frames(spec, tmp_path)

    assert len(fast.frames) == len(stock)
    assert len({frame.tobytes() for frame in stock}) > 20
    for ours, theirs in zip(fast.frames, stock, strict=True):
        difference = np.abs(ours.astype(np.int16) - theirs)
        # An edge may be shaded a little differently; a missing or stale mark differs by far more.
        assert difference.max() <= 64
        assert difference.mean() < 0.1
