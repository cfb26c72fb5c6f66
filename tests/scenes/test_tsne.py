import numpy as np
import pytest
from rehearsing import board_of, spec_of
from scipy.optimize import approx_fprime

from gdmath import TSNE_SAMPLE
from gdvid.planning import Unsuited


def table_of(rows):
    return dict(zip("abcd", np.random.default_rng(0).normal(size=(4, rows)), strict=True))


def test_the_colours_end_beside_their_own_family_from_either_start():
    study = spec_of("tsne").study
    for run in (study.trace, study.again):
        points, families = run.result.reshape(-1, 2), study.embedding.data.y
        nearest = np.argsort(np.linalg.norm(points[:, None] - points, axis=-1))[:, 1]

        assert (families[nearest] == families).mean() > 0.9


def test_springs_alone_make_a_heap_which_the_true_loss_does_not_reward():
    study = spec_of("tsne").study
    start, heap = (points.reshape(-1, 2) for points in study.springs.path[[0, -1]])

    assert heap.std(axis=0).sum() < 0.05 * start.std(axis=0).sum()
    assert study.embedding.evaluate(0 * heap.ravel())[0] > 2 * study.trace.final_loss


def test_the_pull_and_the_push_add_up_to_the_way_downhill():
    study = spec_of("tsne").study
    start = study.trace.path[0]
    downhill = -approx_fprime(start, lambda params: study.embedding.evaluate(params)[0], 1e-7)

    assert sum(study.embedding.forces(start)).ravel() == pytest.approx(downhill, abs=1e-6)


@pytest.mark.parametrize(
    ("options", "columns"),
    [({}, "abcd"), ({"x": "3", "y": "B"}, "cabd"), ({"x": ["d", "a"], "y": "b"}, "da")],
)
def test_all_numeric_columns_are_used_unless_several_are_named(options, columns):
    table = table_of(20)
    data = spec_of("tsne", data=table, max_steps=2, **options).study.embedding.data

    assert data.x_names == tuple(columns)
    assert data.x == pytest.approx(np.column_stack([table[name] for name in columns]))


def test_a_sample_is_said_to_be_one_and_the_end_is_not_called_a_failure():
    beats = board_of("tsne", data=table_of(1000), max_steps=30, quality="l").beats

    assert any(f"a random {TSNE_SAMPLE} of 1,000 rows" in text for text in beats[0].texts)
    assert not any("minimum" in beat.caption for beat in beats)


def test_three_rows_are_too_few():
    with pytest.raises(Unsuited, match="at least 4 rows"):
        spec_of("tsne", data=table_of(3))


def test_on_a_small_table_the_ringed_rows_neighbours_gather(tables):
    study = spec_of("tsne", data=tables / "mtcars.csv", x="wt", y="mpg").study
    points, linked = study.trace.result.reshape(-1, 2), study.neighbours(study.ringed)
    distances = np.linalg.norm(points - points[study.ringed], axis=1)

    assert set(linked[:3]) <= set(np.argsort(distances)[1:6])


def test_three_species_colour_the_map_and_setosa_keeps_to_itself(tables):
    options = {"data": tables / "iris.csv", "y": "Species"}
    study = spec_of("tsne", **options).study
    points, shades = study.trace.result.reshape(-1, 2), study.shades
    nearest = np.argsort(np.linalg.norm(points[:, None] - points, axis=-1))[:, 1]

    assert shades.tolist() == [0] * 50 + [1] * 50 + [2] * 50
    assert not shades[nearest[:50]].any()
    texts = board_of("tsne", **options).beats[1].texts
    assert any("Species: setosa, versicolor, virginica" in text for text in texts)
