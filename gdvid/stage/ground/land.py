"""A window on a loss of two parameters, as its 3D view and its map both draw it."""

from collections.abc import Sequence

import numpy as np

from gdmath import Trace
from gdvid.planning.windows import Window, resting_places, window_of
from gdvid.stage.axes import Axis
from gdvid.stage.element import Stage
from gdvid.stage.ground.terrain import Terrain, linear_heights, sampled, suitable_heights
from gdvid.stage.panels import needs
from gdvid.stage.panels.names import coloured, parameter_name


class Land:
    def __init__(self, stage: Stage, runs: Sequence[Trace], window: Window | None = None) -> None:
        """By default the window is round the runs."""
        for run in runs:
            needs.TWO_PARAMETERS.check(self, run)
        self.runs, self.problem = runs, runs[0].problem
        low, high, sights, is_linear = window or window_of(runs)
        names = (coloured(parameter_name(stage, self.problem, i), "model") for i in (0, 1))
        x, y = map(Axis, low.tolist(), high.tolist(), names)
        places = np.array([*(run.path[0] for run in runs), *sights, *resting_places(runs)])
        self.sights = places[((low <= places) & (places <= high)).all(axis=1)]

        losses, held = sampled(self.problem, x, y), self.problem.losses(self.sights)
        name = coloured(stage.say("label.loss"), "loss")
        if is_linear:
            z = linear_heights(float(min(losses.min(), held.min())), float(losses.max()), name)
        else:
            z = suitable_heights(losses, held, name)
        self.axes, self.terrain = (x, y, z), Terrain(losses, z)
