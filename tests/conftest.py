from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

PUBLIC_TABLES = Path(__file__).parents[2] / "shared" / "data"


@pytest.fixture(scope="session")
def tables():
    """The folder of public tables with published answers, which is not part of the project."""
    if not PUBLIC_TABLES.is_dir():
        pytest.skip("the public tables are not beside this checkout")
    return PUBLIC_TABLES


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GDVID_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("XDG_STATE_HOME", str(tmp_path_factory.mktemp("state")))
        yield
