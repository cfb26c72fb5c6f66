import numpy as np
import pytest

from gdmath import Landscape
from gdmath.flat_points import flat_points
from gdvid.inputs.formulas import parse_formula


def found(function, reach=5):
    corner = np.full(2, float(reach))
    return flat_points(Landscape(parse_formula(function)), -0.93 * corner, corner)


def test_himmelblaus_nine_level_spots_are_the_published_ones():
    published = {
        "minimum": [(-3.779310, -3.283186), (-2.805118, 3.131312), (3, 2), (3.584428, -1.848126)],
        "peak": [(-0.270845, -0.923039)],
        "saddle": [
            (-3.07303, -0.08135),
            (-0.12796, -1.95371),
            (0.08668, 2.88425),
            (3.38515, 0.07385),
        ],
    }
    points = found("(x^2+y-11)^2 + (x+y^2-7)^2")

    for kind, places in published.items():
        ours = sorted(point.place.tolist() for point in points if point.kind == kind)
        assert np.array(ours) == pytest.approx(np.array(places), abs=1e-4)


@pytest.mark.parametrize(
    ("function", "kinds"),
    [
        ("x*y", ["saddle"]),
        ("x^3 - 3x*y^2", ["saddle"]),
        ("x^4 + y^4", ["minimum"]),
        ("(1-x)^2 + 100(y-x^2)^2", ["minimum"]),
        ("(x-y)^2", []),
        ("x + y", []),
        ("x^3 + y^2", []),
        ("1/(x^2+y^2)", []),
    ],
)
def test_only_what_is_there_is_named(function, kinds):
    assert [point.kind for point in found(function, 2)] == kinds
