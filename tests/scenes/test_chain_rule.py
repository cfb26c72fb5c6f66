"""SymPy reads the formulas from the screen, and differentiates for itself."""

import re

import numpy as np
import pytest
import sympy
from rehearsing import ODD_TABLES, board_of, read_number
from sympy.parsing.sympy_parser import (
    convert_xor,
    implicit_multiplication,
    parse_expr,
    standard_transformations,
)

N = 3
c, m, x, y, e = sympy.symbols("c m x y e")
RESIDUAL = y - m * x - c
ROWS = [{x: sympy.Symbol(f"x{row}"), y: sympy.Symbol(f"y{row}")} for row in range(N)]


def total(term):
    return sum(term.subs(e, RESIDUAL).subs(row) for row in ROWS)


def derivative(of, by):
    return of.diff(e) if by == e else of.subs(e, RESIDUAL).diff(by)


SSR = total(e**2)
NAMES = {"SSR": SSR, "MSE": SSR / N, "HALF": SSR / (2 * N), "N": N, "e": e}


def read(side):
    side = side.replace("half-MSE", "HALF").replace("times", "*").replace("dot", "*")
    side = re.sub(r"\(partial (\S+)\) / \(partial (\w)\)", r"derivative(\1, \2)", side)
    side = re.sub(r"sum (.+)", r"* total(\1)", side).removeprefix("* ")
    rules = (*standard_transformations, implicit_multiplication, convert_xor)
    names = NAMES | {"total": total, "derivative": derivative}
    return parse_expr(side, names, rules).subs(e, RESIDUAL)


def is_true(line):
    first, *others = map(read, line.split(" = "))
    return all(sympy.expand(first - other) == 0 for other in others)


@pytest.mark.parametrize("loss, name", [("ssr", "MSE"), ("mse", "MSE"), ("half-mse", "half-MSE")])
def test_every_line_on_screen_is_true_and_the_data_goes_into_the_loss_in_use(loss, name):
    beats = board_of("chain-rule", loss=loss).beats
    lines = {text for beat in beats for text in beat.texts if "partial" in text}

    assert len(lines) >= 9
    assert [line for line in lines if not is_true(line)] == []
    assert any(line.startswith(f"(partial {name}) / (partial c)") for line in lines)
    slope = {"ssr": "−5.704", "mse": "−1.901", "half-mse": "−0.9507"}[loss]
    assert [shown for beat in beats for shown in beat.sums][-1].endswith(f"= {slope}")


def test_the_right_answer_is_how_far_the_nudge_moves_the_square():
    residual, nudge = 3.2 - 0.64 * 2.9, 0.01
    beats = board_of("chain-rule").beats
    (question,) = (beat.question for beat in beats if beat.question)

    ratio = ((residual - nudge) ** 2 - residual**2) / nudge
    assert float(read_number(question.choices[question.answer])) == round(ratio, 2)
    assert any("−1 × 2.68 = −2.68" in beat.texts for beat in beats)


@pytest.mark.parametrize(
    "line",
    [
        "(partial e) / (partial m) = -x^2",
        "(partial SSR) / (partial c) = -2/N sum e",
        "(partial SSR) / (partial m) = sum 2 e times (-x) = -2 sum e",
    ],
)
def test_the_usual_slips_would_be_caught(line):
    assert not is_true(line)


def test_a_big_table_is_a_few_rows_and_the_rest():
    table = ODD_TABLES["prices"]
    beats = board_of("chain-rule", data=table, slope=100, start="0").beats
    adding, landing = (beat for beat in beats if beat.sums)
    size, price = table.values()

    assert adding.sums[-1].count(" + ") == 3
    shown = float(read_number(landing.sums[-1].split(" = ")[1]))
    assert shown == pytest.approx(-2 * np.mean(price - 100 * size), rel=1e-3)
