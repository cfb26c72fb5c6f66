"""The largest table that gdvid reads."""

from gdvid.errors import InputError

MAX_ROWS = 20_000_000
MAX_COLUMNS = 2_000
MAX_TEXT_BYTES = 2_000_000_000
MAX_DOCUMENT_BYTES = 100_000_000  # a workbook, JSON or ARFF, which is read whole


def check_shape(source: str, rows: int = 0, columns: int = 0) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{source} has over {MAX_ROWS:,} rows, the limit. Use a sample of them.")
    if columns > MAX_COLUMNS:
        raise InputError(
            f"{source} has {columns:,} columns; the limit is {MAX_COLUMNS:,}. "
            "Save only the columns you need, one variable a column."
        )


def check_size(source: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            f"{source} is larger than {limit / 1e6:,.0f} MB, the limit for its format. "
            "Save only the rows and columns you need, as CSV."
        )
