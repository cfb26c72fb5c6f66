"""The TOML files that users write: courses and themes."""

import tomllib
from pathlib import Path
from typing import Any

from gdvid.errors import InputError

FORMAT = 1
MAX_BYTES = 1_000_000


def read_toml(path: Path, kind: str) -> dict[str, Any]:
    """The file's settings, less its `format`. `kind` names it in messages: "theme", "course"."""
    name = f"The {kind} file {str(path)!r}"
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"{name} is over 1 MB, the limit. Check that it is the right file.")
        settings = tomllib.loads(content.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(f"{name} is not in UTF-8, as TOML must be. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{name} is not valid TOML: {error}. Correct it there.") from None

    version = settings.pop("format", FORMAT)
    if type(version) is not int or version < 1:
        raise InputError(f"{name} has format = {version!r}. Write format = {FORMAT}.")
    if version > FORMAT:
        raise InputError(
            f"{name} has format {version}, and this gdvid reads up to {FORMAT}. Upgrade gdvid."
        )
    return settings
