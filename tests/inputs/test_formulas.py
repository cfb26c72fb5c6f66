import math
import pickle
import subprocess
import sys

import numpy as np
import pytest
import typst
from hypothesis import assume, given
from hypothesis import strategies as st
from pytest import approx

from gdmath.formula import FUNCTIONS
from gdvid.errors import InputError
from gdvid.inputs.formulas import parse_formula

W = 1.7


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("w^4 - 3w^2 + w", W**4 - 3 * W**2 + W),
        ("w**4 − 3×w² + w", W**4 - 3 * W**2 + W),
        ("f(w) = -w^2", -(W**2)),
        ("2^w^2", 2 ** (W**2)),
        ("w - 1 - 2", W - 3),
        ("w / 2 / 4", W / 8),
        ("e^-w", math.exp(-W)),
        ("2(w+1)(w-1)", 2 * (W + 1) * (W - 1)),
        ("1e-3w + .5", 0.001 * W + 0.5),
        ("2 pi sin(w)^2", 2 * math.pi * math.sin(W) ** 2),
        ("ln(w) - abs(1 - w)", math.log(W) - 0.7),
    ],
)
def test_formulas_are_read_as_people_type_them(text, value):
    formula = parse_formula(text)
    assert formula.names == ("w",)
    assert formula.value([W]) == approx(value)


def test_names_are_alphabetical_and_short_words_are_products():
    assert parse_formula("Vmax x/(Km + x)").names == ("Km", "Vmax", "x")
    assert parse_formula("y = mx + b1").names == ("b1", "m", "x")


def test_values_and_gradients_broadcast():
    formula, x, y = parse_formula("x + y^2"), np.zeros((3, 1)), np.arange(4.0)
    assert formula.value([x, y]).shape == (3, 4)
    assert formula.gradient([x, y]).tolist() == [[[1] * 4] * 3, [[0, 2, 4, 6]] * 3]


texts = st.recursive(
    st.sampled_from(["w", "w", "2", "0.5", "pi", "e", "250"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from([*FUNCTIONS, "-"]), inner)
    ),
    max_leaves=6,
)


@given(texts)
def test_derivatives_agree_with_finite_differences(text):
    try:
        formula = parse_formula(f"w * ({text})")
    except InputError:
        assume(False)
    values = formula.value([W + 1e-6 * np.array([-2, -1, 1, 2])])
    assume((np.abs(values) < 1e4).all())
    near, far = (values[2] - values[1]) / 2e-6, (values[3] - values[0]) / 4e-6
    assume(near == approx(far, rel=1e-5, abs=1e-6))
    assert formula.gradient([W])[0] == approx(near, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("w^4 - 3w^2 + w", "w^(4) - 3 w^(2) + w"),
        ("1 - (w - 2)", "1 - (w - 2)"),
        ("(-w)^3", "(-w)^(3)"),
        ("w*2*-3", "w dot 2 (-3)"),
        ("sqrt(w)/3", "frac(sqrt(w), 3)"),
        ("1e-7 theta_0", "1 times 10^(-7) theta_(0)"),
        ("read^2", '"read"^(2)'),
    ],
)
def test_typst_says_what_was_typed(text, source):
    assert parse_formula(text).typst == source


def test_typst_compiles():
    names = "alpha beta gamma delta theta kappa lambda mu rho sigma tau phi"
    calls = "+".join(f"{name}(w)" for name in FUNCTIONS)
    formulas = map(parse_formula, [names, calls, "omega rate^b1 / (pi e - 1e-9)"])
    sources = [formula.typst for formula in formulas]
    page = "\n".join(f"$ {source} $" for source in sources)
    assert typst.compile(page.encode(), format="pdf", ignore_system_fonts=True).startswith(b"%PDF")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9^9^9", "too large"),
        ("w + 9^9^9", "too large"),
        ("w^1000", "too large"),
        ("(((9w)^99)^99)^99", "too large"),
        ("(w-w+9)^(w-w+9)^(w-w+9)", "too large"),
        ("exp(exp(exp(w/w + 9)))", "too large"),
        ("w + 1e999", "too large"),
        ("w + 1/0", "undefined"),
        ("w/0", "division by zero"),
        ("(-2)^w", "no real derivative"),
        ("w+" * 200 + "w", "limit is 300"),
        ("(" * 50 + "w" + ")" * 50, "nested"),
        ("__import__('os')", "not arithmetic"),
        ("w.real", "not arithmetic"),
        ('#read("x")', "not arithmetic"),
        ("w // 2", "out of place"),
        ("floor(w)", "no function 'floor'"),
        ("sin w", "needs brackets"),
        ("sinw", r"write sin\(w\)"),
        ("(w + 1", "not closed"),
        ("w 2", "out of place"),
        ("w +", "ends too soon"),
        ("", "ends too soon"),
        ("3 + 4", "0 variables"),
    ],
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        parse_formula(text)


@pytest.mark.parametrize("text", ["w+" * 149 + "w", "w/" * 149 + "w", "w^" * 11 + "w"])
def test_the_largest_formulas_work(text):
    formula = pickle.loads(pickle.dumps(parse_formula(text)))
    assert np.isfinite(formula.gradient([1.01])).all()
    assert formula.typst


def test_a_worker_evaluates_without_sympy():
    code = (
        "import pickle, sys; formula = pickle.load(sys.stdin.buffer); "
        "print(formula.gradient([3])[0], formula.typst, 'sympy' in sys.modules)"
    )
    sent = pickle.dumps(parse_formula("w^2"))
    printed = subprocess.check_output([sys.executable, "-c", code], input=sent)
    assert printed.split() == [b"6.0", b"w^(2)", b"False"]
