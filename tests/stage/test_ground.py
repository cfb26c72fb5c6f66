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
# Of the block's height. A ray that passes the ground as closely as this may go either way.
GRAZING = 0.02


def ground_of(name, pose=None):
    formula, _, reach, start = GROUNDS[name]
    run = descend(Landscape(parse_formula(formula)), Plain(0.001), start, limits=Limits(0, 300))
    stage, corners = Stage(Look()), np.array([[-1.0, -1], [1, 1]]) * reach
    stage.values = vocabulary(run, stage.script)
    land = Land(stage, [run], window_of([run], corners))
    return Ground(Slot(stage, Box(0, 0, 1200, 800)), land, pose)


def ray_depths(name, ground, places):
    """How far the ray from each place to the camera goes under the ground. Below 0, it is clear."""
    _, function, reach, _ = GROUNDS[name]

    def height(x, y):
        return np.clip(ground.axes[2].share(function(x, y)), BASE, 1)

    turn, tilt = np.radians(ground.pose)
    # The block is two wide, and a ray starts a little way off the ground that it stands on.
    gone = np.linspace(0.04, 3, 900)
    x, y = (
        places.T[..., None] - reach * gone * np.array([np.sin(turn), np.cos(turn)])[:, None, None]
    )
    ray = height(*places.T)[:, None] + gone * np.tan(tilt) / ground.height
    is_over_the_block = np.maximum(abs(x), abs(y)) <= reach
    return np.where(is_over_the_block, height(x, y) - ray, -1).max(axis=1)


@pytest.mark.parametrize("name", GROUNDS)
def test_a_place_is_hidden_just_when_the_ray_to_the_camera_meets_the_ground(name):
    places = np.random.default_rng(0).uniform(-1, 1, (300, 2)) * GROUNDS[name][2]
    ground, hidden, clear = ground_of(name), 0, 0
    for pose in POSES:
        ground.turn_to(pose).finish()
        depths = ray_depths(name, ground, places)
        shown = np.array([ground.shows(place) for place in places])

        assert not shown[depths > GRAZING].any(), pose
        assert shown[depths < -GRAZING / 4].all(), pose
        hidden, clear = hidden + (depths > GRAZING).sum(), clear + (depths < -GRAZING / 4).sum()
    assert min(hidden, clear) > 500


def test_a_line_breaks_behind_each_hill_and_lies_on_the_ground():
    ground = ground_of("hills", Pose(10, 20))
    places = np.linspace((0.8, -3), (0.8, 3), 2000)
    depths = ray_depths("hills", ground, places)
    heights = GROUNDS["hills"][1](*places.T)
    on_screen = ground.to_screen(np.column_stack([places, heights]))

    parts = Draped(ground, places[[0, -1]], "step").show().figure.outline.lines

    assert len(parts) == 1 + (np.diff(1 * (depths < 0)) == 1).sum() - (depths[0] >= 0) > 1
    gaps = np.linalg.norm(np.vstack(parts)[:, None] - on_screen[depths < GRAZING], axis=-1)
    assert gaps.min(axis=1).max() < 1.5


@pytest.mark.parametrize("name", GROUNDS)
def test_the_camera_chooses_an_angle_from_which_the_path_shows(name):
    ground = ground_of(name)

    assert (ray_depths(name, ground, ground.land.runs[0].path) < GRAZING).all()


@pytest.mark.parametrize(("name", "is_squeezed"), [("bowl", False), ("rosenbrock", True)])
def test_steep_ground_has_its_heights_squeezed_and_says_so(name, is_squeezed):
    ground = ground_of(name).show()
    notes = [child for child in ground.children if isinstance(child, Note) and child.opacity]

    assert isinstance(ground.axes[2], SqueezedAxis) == is_squeezed
    assert len(notes) == is_squeezed
