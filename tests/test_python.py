from pathlib import Path

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

import gdvid

EXAMPLES = Path(__file__).parents[1] / "examples"
COLUMNS = {"a": [1, 2, 3, 4], "b": [3.1, 4.9, 7.2, 8.8]}


def test_every_kind_of_table_gives_the_same_line():
    import pandas
    import polars

    array = np.column_stack(list(COLUMNS.values()))
    for data in (COLUMNS, array, pandas.DataFrame(COLUMNS), polars.DataFrame(COLUMNS)):
        result = gdvid.trace("surface", data=data, x=1, y=2, start=(0, 1)).result
        assert result == pytest.approx(np.polyfit(*array.T, 1)[::-1], rel=2e-3)


def test_a_misspelt_option_is_refused_with_the_right_name():
    with pytest.raises(gdvid.InputError, match="'max-steps'"):
        gdvid.trace("tangent", max_step=3)


def test_the_example_notebook_shows_a_table_and_a_video(tmp_path):
    notebook = nbformat.read(EXAMPLES / "notebook.ipynb", 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    table, video = (cell.outputs[-1].data["text/html"] for cell in notebook.cells[-2:])
    assert table.startswith("<table>")
    assert 'src="data:video/mp4;base64,' in video
