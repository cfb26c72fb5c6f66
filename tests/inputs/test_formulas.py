import math
import pickle
import re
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


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("(θ-3)²", "(θ - 3)^2"),
        ("J(θ₀, θ₁) = θ₀² + θ₁²", "θ0^2 + θ1^2"),
        ("theta^2 + θ", "theta^2 + theta"),
        ("x² – 6x", "x^2 - 6*x"),
        ("x⁶ + x⁻¹", "x^6 + x^(-1)"),
        ("½x²", "(1/2)*x^2"),
        ("1/2 x^2", "(1/2)*x^2"),
        ("2|x| + ||x| - 1|", "2*abs(x) + abs(abs(x) - 1)"),
        ("ln|x|", "ln(abs(x))"),
        ("√x + 2√(x+1)", "sqrt(x) + 2*sqrt(x + 1)"),
        ("xe^x", "x*e^x"),
        ("x^2y", "x^2*y"),
        ("a^2 + ab + b^2", "a^2 + a*b + b^2"),
        ("sin x", "sin(x)"),
        ("xlnx", "x*ln(x)"),
        ("sin x cos x", "sin(x)*cos(x)"),
        ("sin x e^x", "sin(x)*e^x"),
        ("sin x/x", "sin(x)/x"),
        ("sin^2(x) + cos²x", "sin(x)^2 + cos(x)^2"),
        ("tan^-1 x", "arctan(x)"),
        ("cos2πx", "cos(2*pi*x)"),
        ("log_2 x + Log10(x)", "ln(x)/ln(2) + ln(x)/ln(10)"),
        ("np.sin(x)**2 + np.pi", "sin(x)^2 + pi"),
        ("max(0,x) + np.minimum(x, 1)", "max(0, x) + min(x, 1)"),
        (r"\frac{1}{2}(x-3)^{2}", "(1/2)*(x - 3)^2"),
        (r"$\sqrt{\theta_{1}^2+1} \cdot \left|\theta_1\right|$", "sqrt(θ1^2 + 1)*abs(θ1)"),
        ("w + e", "w + e"),
    ],
)
def test_a_function_is_read_as_it_is_meant(text, read):
    assert parse_formula(text).text == read


@pytest.mark.parametrize(
    ("text", "read", "names"),
    [
        ("y = ax^4+bx^3+cx^2+dx+e", "a*x^4 + b*x^3 + c*x^2 + d*x + e", "a b c d e x"),
        ("ae^(bx) + d + ex", "a*exp(b*x) + d + e*x", "a b d e x"),
        ("ab^x", "a*b^x", "a b x"),
        ("Ae^{kx}", "A*e^(k*x)", "A k x"),
        ("Ax+B", "A*x + B", "A B x"),
        ("A sin ωx", "A*sin(ω*x)", "A x ω"),
        (r"\hat{y} = \frac{V_{max}x}{K_m+x}", "V_max*x/(K_m + x)", "K_m V_max x"),
        ("a*exp(-(x-xc)^2/sd^2)", "a*exp(-(x - xc)^2/sd^2)", "a sd x xc"),
        ("max*x^n/(kd^n + x^n)", "max*x^n/(kd^n + x^n)", "kd max n x"),
        ("a*wing_span_mm^b", "a*wing_span_mm^b", "a b wing_span_mm"),
    ],
)
def test_a_model_is_read_as_it_is_meant(text, read, names):
    formula = parse_formula(text, ["wing_span_mm"])

    assert (formula.text, formula.names) == (read, tuple(names.split()))
    assert typst.compile(f"$ {formula.typst} $".encode(), ignore_system_fonts=True)


def test_e_as_a_coefficient_has_a_derivative_beside_the_exponential():
    formula = parse_formula("d e^x + e x", ["x"])

    assert formula.gradient([2, 3, 1]).tolist() == approx([math.e, 1, 2 * math.e + 3])


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("a/2x", "(a/2)*x", "a/(2*x)"),
        ("ae^2x", "e^(2*x)", "e^2*x"),
        ("ae^-bx", "e^(-b*x)", "e^(-b)*x"),
        ("ax^1/2", "x^(1/2)", "x/2"),
        ("a sin x/2", "sin(x/2)", "sin(x)/2"),
        ("a√2x", "sqrt(2*x)", "sqrt(2)*x"),
        ("asin(bx)", "a*sin", "arcsin"),
        ("a + bx + e", "2.718", "a parameter"),
        ("kx + kd", "k*d", "k_d"),
    ],
)
def test_what_reads_two_ways_is_refused_showing_both(text, first, second):
    with pytest.raises(InputError, match=f"{re.escape(first)}.* or .*{re.escape(second)}"):
        parse_formula(text, ["x"])


def test_values_and_gradients_broadcast():
    formula, x, y = parse_formula("x + y^2"), np.zeros((3, 1)), np.arange(4.0)
    assert formula.value([x, y]).shape == (3, 4)
    assert formula.gradient([x, y]).tolist() == [[[1] * 4] * 3, [[0, 2, 4, 6]] * 3]


texts = st.recursive(
    st.sampled_from(["w", "w", "2", "0.5", "pi", "e", "250"]),
    lambda inner: (
        st.builds("({}){}({})".format, inner, st.sampled_from("+-*/^"), inner)
        | st.builds("{}({})".format, st.sampled_from([*FUNCTIONS, "-"]), inner)
        | st.builds("{}({}, {})".format, st.sampled_from(["max", "min"]), inner, inner)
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


@given(texts)
def test_the_formula_as_printed_reads_back_as_the_same(text):
    try:
        formula = parse_formula(f"w * ({text})")
    except InputError:
        assume(False)
    again = parse_formula(formula.text)
    assert again.value([W]) == approx(formula.value([W]), nan_ok=True)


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
        ("0,5w", "decimals with a point"),
        ("max(w)", "two values"),
        ("|w", "not closed"),
        ("log(y) = w", "left side"),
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
