"""What the ground hides, against a ray cast through the function itself."""

import numpy as np
import pytest

from gdmath import Landscape, Limits, Plain, descend
from gdvid.inputs.formulas import parse_formula
from gdvid.planning.windows import window_of
from gdvid.records.scene_spec import Look
from gdvid.script.vocabulary import vocabulary
from gdvid.stage.drawing.geometry import Box
from gdvid.stage.element import Note, Slot, Stage
from gdvid.stage.ground.land import Land
from gdvid.stage.ground.marks import Draped
from gdvid.stage.ground.terrain import BASE, SqueezedAxis
from gdvid.stage.ground.view import Ground
from gdvid.stage.projection import Pose

# The formula, the same in NumPy, half the window's width, and a start.
GROUNDS = {
    "bowl": ("x^2 + 3y^2", lambda x, y: x**2 + 3 * y**2, 3, (2, 1)),
    "saddle": ("x^2 - y^2", lambda x, y: x**2 - y**2, 2, (1.5, 0.01)),
    "hills": ("sin(2x) * cos(2y)", lambda x, y: np.sin(2 * x) * np.cos(2 * y), 3, (0.5, 0.2)),
    "himmelblau": (
        "(x^2+y-11)^2 + (x+y^2-7)^2",
        lambda x, y: (x**2 + y - 11) ** 2 + (x + y**2 - 7) ** 2,
        5,
        (0, 0),
    ),
    "rosenbrock": (
        "(1-x)^2 + 100(y-x^2)^2",
        lambda x, y: (1 - x) ** 2 + 100 * (y - x**2) ** 2,
        2,
        (-1.2, 1),
    ),
}
POSES = [Pose(azimuth, elevation) for azimuth in range(-170, 180, 47) for elevation in (15, 38)]
# A ray may go either way if it dips under by less than this share of the block's height, or clears
# the ground by less than this slope.
GRAZING, CLEARING = 0.01, 0.05


def ground_of(name, pose=None):
    formula, _, reach, start = GROUNDS[name]
    run = descend(Landscape(parse_formula(formula)), Plain(0.001), start, limits=Limits(0, 300))
    stage, corners = Stage(Look()), np.array([[-1.0, -1], [1, 1]]) * reach
    stage.values = vocabulary(run, stage.script)
    land = Land(stage, [run], window_of([run], corners))
    return Ground(Slot(stage, Box(0, 0, 1200, 800)), land, pose)


def cast_rays(name, ground, places):
    """Whether the ray from each place to the camera is surely blocked, and whether surely clear."""
    _, function, reach, _ = GROUNDS[name]

    def height(x, y):
        return np.clip(ground.axes[2].share(function(x, y)), BASE, 1)

    # The block is two wide.
    (turn, tilt), gone = np.radians(ground.pose), np.linspace(1e-3, 3, 900)
    x, y = places[:, :1] - reach * gone * np.sin(turn), places[:, 1:] - reach * gone * np.cos(turn)
    ray = height(*places.T)[:, None] + gone * np.tan(tilt) / ground.height
    under = np.where(np.maximum(abs(x), abs(y)) <= reach, height(x, y) - ray, -np.inf)
    return under.max(axis=1) > GRAZING, (under / gone).max(axis=1) < -CLEARING


@pytest.mark.parametrize("name", GROUNDS)
def test_a_place_is_hidden_just_when_the_ray_to_the_camera_meets_the_ground(name):
    places = np.random.default_rng(0).uniform(-1, 1, (300, 2)) * GROUNDS[name][2]
    ground, hidden, clear = ground_of(name), 0, 0
    for pose in POSES:
        ground.turn_to(pose).finish()
        is_blocked, is_clear = cast_rays(name, ground, places)
        shown = np.array([ground.shows(place) for place in places])

        assert not shown[is_blocked].any(), pose
        assert shown[is_clear].all(), pose
        hidden, clear = hidden + is_blocked.sum(), clear + is_clear.sum()
    assert min(hidden, clear) > 500
    assert hidden + clear > 0.9 * len(POSES) * len(places)


def test_a_line_breaks_behind_each_hill_and_lies_on_the_ground():
    ground = ground_of("hills", Pose(10, 20)).show()
    places = np.linspace((0.8, -3), (0.8, 3), 4000)
    is_blocked, is_clear = cast_rays("hills", ground, places)
    on_screen = ground.to_screen(np.column_stack([places, GROUNDS["hills"][1](*places.T)]))

    parts = Draped(ground, places[[0, -1]], "step").show().figure.outline.lines

    assert len(parts) == (np.diff(1 * is_clear, prepend=0) == 1).sum() > 1
    gaps = np.linalg.norm(np.vstack(parts)[:, None] - on_screen[~is_blocked], axis=-1)
    assert gaps.min(axis=1).max() < 1.5


@pytest.mark.parametrize("name", GROUNDS)
def test_the_camera_chooses_an_angle_from_which_the_path_shows(name):
    ground = ground_of(name)

    assert not cast_rays(name, ground, ground.land.runs[0].path)[0].any()


@pytest.mark.parametrize(("name", "is_squeezed"), [("bowl", False), ("rosenbrock", True)])
def test_steep_ground_has_its_heights_squeezed_and_says_so(name, is_squeezed):
    ground = ground_of(name).show()
    notes = [child for child in ground.children if isinstance(child, Note) and child.opacity]

    assert isinstance(ground.axes[2], SqueezedAxis) == is_squeezed
    assert len(notes) == is_squeezed
