"""Totals are known by their arithmetic."""

import numpy as np
import pytest

from gdvid.inputs.tables import read_table

HEAD, NORTH, SOUTH = "town,x,y\n", "A,2,7\nB,5,3\n", "C,4,9\nD,8,6\n"
TOWNS = HEAD + NORTH + SOUTH
POINTS = [[2, 7], [5, 3], [4, 9], [8, 6]]

SUMMED = {
    "labelled": TOWNS + "Total,19,25\n",
    "unlabelled": TOWNS + ",19,25\n",
    "in another language": TOWNS + "Yhteensä,19,25\n",
    "after an empty line": TOWNS + "\nAll towns,19,25\n",
    "on top": HEAD + "Ruritania,19,25\n" + NORTH + SOUTH,
    "label last": "x,y,town\n2,7,A\n5,3,B\n4,9,C\n8,6,D\n19,25,Total\n",
    "no labels at all": "x,y\n2,7\n5,3\n4,9\n8,6\n19,25\n",
    "label among the numbers": "x,y\n2,7\n5,3\n4,9\n8,6\nRazem,25\n",
    "label among the years": "year,x,y\n2020,2,7\n2021,5,3\n2022,4,9\n2023,8,6\nRazem,19,25\n",
    "statistics": TOWNS + "Total,19,25\nMean,4.75,6.25\nSD,2.5,2.5\nCount,4,4\nMax,8,9\n",
    "what follows a total": TOWNS + "Total,19,25\nof which urban,9,11\n",
    "what follows a mean": TOWNS + "Mean,4.75,6.25\nCV (%),52.6,40\n",
    "a mean in a ranking": HEAD + NORTH + "OECD average,4.75,6.25\n" + SOUTH,
    "a mean alone": TOWNS + "Average,4.75,6.25\n",
    "a mean with no label": TOWNS + ",4.75,6.25\n",
    "subtotals": HEAD + NORTH + "Subtotal,7,10\n" + SOUTH + "Subtotal,12,15\nTotal,19,25\n",
    "named subtotals": HEAD + NORTH + "North total,7,10\n" + SOUTH + "South total,12,15\n",
    "subtotals on top": HEAD + "전국,19,25\n소계,7,10\n" + NORTH + "소계,12,15\n" + SOUTH,
    "total on top, subtotals below": f"{HEAD}All,19,25\n{NORTH}Sum,7,10\n{SOUTH}Sum,12,15\n",
    "a mean for each group": HEAD + NORTH + "Mean,3.5,5\n" + SOUTH + "Mean,6,7.5\n",
    "a group of one": HEAD + "A,2,7\nTotal,2,7\nB,5,3\n" + SOUTH + "Total,17,18\n",
    "of a longer list": TOWNS + "World,120,340\n",
    "beside a rate": "town,x,y,rate\nA,2,7,.3\nB,5,3,.5\nC,4,9,.2\nD,8,6,.6\nTotal,19,25,.4\n",
}


@pytest.mark.parametrize("text", SUMMED.values(), ids=SUMMED)
def test_summaries_are_left_out_with_a_note(read, text):
    table = read(text)

    data = table.dataset(["x"], "y")

    assert np.column_stack([data.x, data.y]).tolist() == POINTS
    assert data.rows_dropped == 0
    assert "--keep-totals" in table.notes[-1]


@pytest.mark.parametrize(
    "rows",
    [
        "Alder,90,380\nBirch,67,240\nCedar,32,130\nTotal,101,260",
        "Poor,1,2\nGood,2,3\nGreat,3,5\nAverage,4,4",
        "Total Recall,65,261\nGhost,22,505\nHome Alone,18,476\nMisery,20,61",
        "A,100,2.0\nB,200,4.1\nC,300,5.9\nD,400,8.0\nE,1000,20.0",
        "a,1,2\nb,2,3\nc,3,5",
        "a,1,2\nb,2,4\nc,3,6\nd,6,12",
        "a,10,100\nb,20,200\nc,30,300",
        "a,1,1\nb,1,2\nc,2,3\nd,3,5\ne,5,8",
        "a,-1,3\nb,1,7\nc,-1,3.5\nd,1,6.5\ne,0,5.1",
        "\n".join(f"t,{k},{2**k}" for k in range(14)),
        "\n".join(f"All ages,{k},{k * k}" for k in range(6)),
    ],
    ids=lambda rows: rows[-12:],
)
def test_real_rows_are_kept(read, rows):
    assert read(HEAD + rows).dataset().rows == len(rows.splitlines())


def test_a_company_named_total_is_pointed_out(read):
    table = read(TOWNS + "Total,6,4\n")
    table.dataset()

    assert table.notes[0].startswith('Kept as data "Total" (line 6), which is not the sum')


def test_totals_are_kept_on_request(read):
    assert read(SUMMED["labelled"], keep_totals=True).dataset().rows == 5


def random_table(random):
    rows, columns = random.integers(4, 40), random.integers(2, 6)
    values = random.lognormal(0, 0.8, (rows, columns)) * 10.0 ** random.integers(1, 5, columns)
    return values, int(random.integers(0, 3))


def named(values, last="Zeta"):
    names = [*(f"r{n}" for n in range(len(values) - 1)), last]
    return read_table({"name": names} | {f"c{i}": c for i, c in enumerate(values.T)})


def test_random_tables_lose_no_row_and_keep_no_total():
    random = np.random.default_rng(0)
    for _ in range(150):
        values, decimals = random_table(random)
        centred = values - values.mean(axis=0) * random.integers(2)
        # Summed before rounding, as agencies do.
        summed = np.vstack([values, values.sum(axis=0)])

        assert named(centred.round(decimals)).dataset(["c0"], "c1").rows == len(values)
        assert named(summed.round(decimals)).dataset(["c0"], "c1").rows == len(values)


def test_the_total_of_a_long_table_is_found():
    values = np.random.default_rng(0).random((150_000, 2)).round(3)

    assert read_table(np.vstack([values, values.sum(axis=0)])).dataset().rows == len(values)


def test_subtotals_all_down_a_long_table_are_found():
    groups = np.random.default_rng(0).integers(1, 999, (300, 9, 2))
    rows = np.concatenate([groups, groups.sum(axis=1, keepdims=True)], axis=1).reshape(-1, 2)
    names = ([f"shop {n}" for n in range(9)] + ["Subtotal"]) * 300

    data = read_table({"name": names, "x": rows[:, 0], "y": rows[:, 1]}).dataset()

    assert data.y.tolist() == groups[:, :, 1].ravel().tolist()
