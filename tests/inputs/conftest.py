import pytest

from gdvid.inputs.tables import read_table


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Save text or bytes as a file, and read that as a table."""
    path = tmp_path_factory.mktemp("tables") / "자료 1.csv"

    def read(text, saved_as="utf-8", **settled):
        path.write_bytes(text.encode(saved_as) if isinstance(text, str) else text)
        return read_table(path, **settled)

    return read
