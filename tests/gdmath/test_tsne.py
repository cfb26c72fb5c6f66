import numpy as np
import pytest
from pytest import approx
from sklearn.manifold import TSNE

import gdmath as gd


@pytest.mark.parametrize("seed", [0, 2])
def test_kl_ends_within_a_tenth_of_scikit_learns_from_the_same_start(seed):
    trace = gd.embed(seed=seed)
    problem = trace.problem
    start = problem.positions(trace.path[0]).copy()
    peer = TSNE(method="exact", perplexity=problem.perplexity, init=start).fit(problem.data.x)

    assert trace.final_loss == approx(peer.kl_divergence_, rel=0.1)
    # At the peer's own positions, the two must agree on what the loss is.
    assert problem.losses(peer.embedding_.ravel()) == approx(peer.kl_divergence_, rel=1e-3)


def test_a_large_table_is_sampled():
    problem = gd.Embedding(gd.synthetic_clusters(rows=5_000))
    assert (problem.rows, problem.table_rows) == (gd.TSNE_SAMPLE, 5_000)


@pytest.mark.filterwarnings("error")
def test_repeated_rows_descend():
    x = np.repeat([[0.0, 1.0], [5.0, 1.0], [9.0, 1.0]], 6, axis=0)
    trace = gd.embed(gd.Dataset(x, np.zeros(18)), max_steps=100)
    assert trace.final_loss < trace.path_losses[0] / 5
