from dataclasses import dataclass

import numpy as np

import gdmath as gd
from gdvid.planning import DESCENT, Study, plan

TOWNS = np.array([(0.5, 0.8), (0.3, 3.3), (2.3, 4.3), (3, 0.4), (11, 3.8)])


def pulls(depot):
    return (TOWNS - depot) / np.maximum(np.hypot(*(TOWNS - depot).T), 1e-12)[:, None]


class Distance(gd.Problem):
    parameters = ("east", "north")
    loss_name = "distance"

    def evaluate(self, params, batch=None):
        return np.hypot(*(TOWNS - params).T).sum(), -pulls(params).sum(axis=0)


class Squares(Distance):
    def evaluate(self, params, batch=None):
        return ((params - TOWNS) ** 2).sum(), 2 * (params - TOWNS).sum(axis=0)


@dataclass(frozen=True)
class Runs(Study):
    squared: gd.Trace
    median: np.ndarray


@plan(*DESCENT)
def runs(request):
    # A thousand steps of a bouncing run would paint over the map.
    both = [request.solve(p, start=[5, 1.8], max_steps=100) for p in (Distance(), Squares())]
    # Found apart from the run on screen, which the user's options may stop anywhere.
    return Runs(*both, gd.solve(Distance(), start=TOWNS.mean(axis=0), min_step=1e-9).result)
