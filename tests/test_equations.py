import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from rehearsing import holds, read_number

from gdvid.equations import EQUALS, TIMES, Equation, Term, settle
from gdvid.numbers import MINUS, exactly, rounded_down, show

sizes = st.builds(
    lambda m, e, s: s * m * 10.0**e,
    st.floats(1, 10),
    st.integers(-12, 12),
    st.sampled_from([-1, 1]),
)


@given(sizes, sizes, st.sampled_from([0.1, 0.003, 1 / 6]))
@example(0.5704, -2.2816, 0.1)
@example(-5780.83, 0.0012, 0.1)
@example(0.1, 1.0, 0.1)
def test_a_steps_two_sums_hold_as_shown_and_agree(old, gradient, rate):
    size = Term("", gradient * rate, "")
    sizing, moving = settle(
        Equation.of(Term("", gradient, ""), TIMES, Term("", rate, ""), EQUALS, size),
        Equation.of(Term("", old, ""), MINUS, size, EQUALS, Term("", old - size.value, "")),
    )
    assert holds(str(sizing))
    assert holds(str(moving))
    assert sizing.result.text == moving.terms[1].text
    assert float(read_number(sizing.result.text)) == pytest.approx(size.value, rel=0.005, abs=0)


@pytest.mark.parametrize(
    "shown",
    [
        "0.570 − (−0.228) = 0.799",
        "1.34² = 1.81",
        "6 ÷ 4 + 1 = 1.2",
        "1 − 0.9 = 0",
        "20,000,000 + 60,000 ≈ 20,000,000",
        "20,000,000 + 1 = 20,000,000",
    ],
)
def test_the_check_of_sums_can_fail(shown):
    assert not holds(shown)


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (-5.704, "−5.70"),
        (0.1, "0.1"),
        (-0.0, "0"),
        (-0.000934543, "−0.000935"),
        (1.234e-9, "1.23×10⁻⁹"),
        (1990.0, "1990"),
        (412345.6, "412,346"),
        (52861537.2, "52,900,000"),
        (0.99996, "1.00"),
        (1000, "1,000"),
        (exactly(1e-5), "0.00001"),
        (exactly(0.12345), "0.12345"),
        (rounded_down(0.06199), "0.061"),
    ],
)
def test_numbers_as_shown(value, text):
    assert show(value) == text


def test_a_small_step_shows_in_both_of_the_large_numbers():
    old, step, new = (Term("", value, "") for value in (-612.31, -1.048, -611.262))
    (moving,) = settle(Equation.of(old, MINUS, step, EQUALS, new))
    assert str(moving) == "−612.31 − (−1.05) = −611.3"


def test_a_result_that_falls_on_a_half_shows_the_half():
    values = -7141.4999999999, 35.0, -14282.9999999998, 492763.499999993
    old, rate, gradient, new = (Term("", value, "") for value in values)
    (moving,) = settle(Equation.of(old, MINUS, rate, TIMES, gradient, EQUALS, new))
    assert moving.result.text == "492,763.5"
    assert holds(str(moving))
