import numpy as np
import pytest
from rehearsing import ODD_TABLES, spec_of


@pytest.mark.parametrize("seed", range(4))
def test_the_alike_points_start_jumbled_and_find_each_other(seed):
    cloud = spec_of("intro", seed=seed).study.cloud
    kinds = cloud.problem.data.y

    def share_beside_their_own_kind(params):
        points = params.reshape(-1, 2)
        distances = np.linalg.norm(points[:, None] - points, axis=-1)
        return (kinds[np.argsort(distances)[:, 1]] == kinds).mean()

    assert share_beside_their_own_kind(cloud.path[0]) < 0.5
    assert share_beside_their_own_kind(cloud.path[-1]) > 0.95


def test_the_line_settles_on_the_users_table_and_the_squiggle_on_its_own():
    table = ODD_TABLES["prices"]
    study = spec_of("intro", data=table).study

    assert study.trace.result == pytest.approx(np.polyfit(*table.values(), 1)[::-1], rel=1e-3)
    assert study.squiggle.outcome == "converged"
