import numpy as np
import pytest
from rehearsing import board_of, spec_of

from gdmath import TSNE_SAMPLE
from gdvid.planning import Unsuited


def table_of(rows):
    return dict(zip("abcd", np.random.default_rng(0).normal(size=(4, rows)), strict=True))


def test_the_map_keeps_the_groups_but_not_the_gaps_between_them():
    study = spec_of("tsne").study
    points, groups = study.trace.result.reshape(-1, 2), study.embedding.data.y
    distances = np.linalg.norm(points[:, None] - points, axis=-1)

    assert (groups[np.argsort(distances)[:, 1]] == groups).all()
    near, far = study.gaps(study.embedding.data.x)
    assert far / near == pytest.approx(np.sqrt(8 * 12**2 + 6**2 + 18**2) / np.sqrt(72), rel=0.1)
    near, far = study.gaps(points)
    assert far / near < 1.5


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

    assert f"a random {TSNE_SAMPLE} of 1,000 rows" in beats[1].texts
    assert [beat.key for beat in beats[-2:]] == ["tsne.end_fell", "tsne.again"]


def test_three_rows_are_too_few():
    with pytest.raises(Unsuited, match="at least 4 rows"):
        spec_of("tsne", data=table_of(3))


def test_on_a_small_table_the_ringed_rows_neighbours_gather(tables):
    study = spec_of("tsne", data=tables / "mtcars.csv", x="wt", y="mpg").study
    points, linked = study.trace.result.reshape(-1, 2), study.neighbours(study.ringed)
    distances = np.linalg.norm(points - points[study.ringed], axis=1)

    assert len(linked) == 3
    assert set(linked) <= set(np.argsort(distances)[1:6])


def test_three_species_colour_the_map_and_setosa_keeps_to_itself(tables):
    options = {"data": tables / "iris.csv", "y": "Species"}
    study = spec_of("tsne", **options).study
    points, shades = study.trace.result.reshape(-1, 2), study.shades
    nearest = np.argsort(np.linalg.norm(points[:, None] - points, axis=-1))[:, 1]

    assert shades.tolist() == [0] * 50 + [1] * 50 + [2] * 50
    assert not shades[nearest[:50]].any()
    assert "Species: setosa, versicolor, virginica" in board_of("tsne", **options).beats[1].texts
