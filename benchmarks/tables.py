"""Seeded synthetic tables that are unlike the built-in ones: skewed, and far from the origin."""

from pathlib import Path

import numpy as np


def write_table(path: Path, rows: int, *, classes: bool = False) -> Path:
    random = np.random.default_rng(rows)
    area = random.gamma(6, 25, rows)
    rent = 310 + 8.3 * area + random.normal(0, 260, rows)
    columns = np.column_stack([area, rent > 1500 if classes else rent])
    np.savetxt(path, columns, "%.3f", ",", header="area,rent", comments="")
    return path
