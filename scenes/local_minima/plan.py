"""Runs from several starts: down a curve, over ground, or by default one and then the other."""

from dataclasses import dataclass

import numpy as np

from gdmath import Landscape
from gdvid.inputs.formulas import parse_formula
from gdvid.planning import SceneRequest, Study, plan
from gdvid.planning.functions import FUNCTION_OPTIONS, descend_function, landscape

from .on_a_curve import CurveRuns, curve_runs
from .on_the_ground import GroundRuns, ground_runs

TWO_VALLEYS = "w^4 - 3w^2 + w + 4"
# The same curve, with a second parameter across it.
WITH_A_SADDLE, SADDLE_RANGE = f"{TWO_VALLEYS} + 2z^2", np.array([[-1.88, -1.2], [1.72, 1.2]])
RATE = 0.02


@dataclass(frozen=True)
class LocalMinimaStudy(Study[Landscape]):
    curve: CurveRuns | None
    ground: GroundRuns | None


@plan(*FUNCTION_OPTIONS, own_example=True)
def local_minima(request: SceneRequest) -> LocalMinimaStudy:
    problem, options = landscape(request, TWO_VALLEYS, 1, 2), request.options
    built_in = options.function is None
    worked = built_in and request.optimizer in (None, "plain") and options.start is None
    trace = descend_function(
        request, problem, **{"start": [2.0], "learning_rate": RATE} if worked else {}
    )
    if len(problem.parameters) == 2:
        return LocalMinimaStudy(trace, None, ground_runs(request, trace))
    if not built_in:
        return LocalMinimaStudy(trace, curve_runs(request, trace), None)
    # The user's settings suit the curve, which is the main run. The ground keeps its own.
    own = SceneRequest(type(options)(seed=options.seed))
    wider = own.solve(Landscape(parse_formula(WITH_A_SADDLE)), start=[1.5, 1.0], learning_rate=RATE)
    return LocalMinimaStudy(
        trace, curve_runs(request, trace), ground_runs(own, wider, SADDLE_RANGE)
    )
