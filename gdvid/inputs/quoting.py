"""The user's own words, made fit for a one-line message."""

import difflib
from collections.abc import Sequence

LONGEST_QUOTE = 60
LONGEST_LIST = 20


def quoted(text: str) -> str:
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    return '"' + "".join(c if c.isprintable() else repr(c)[1:-1] for c in text) + '"'


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - LONGEST_LIST:,} more" if len(names) > LONGEST_LIST else ""
    return ", ".join(map(quoted, names[:LONGEST_LIST])) + more


def suggestion(wanted: str, names: Sequence[str]) -> str:
    """A sentence that offers the closest name, or nothing if none is close."""
    folded = {name.casefold(): name for name in names}
    close = difflib.get_close_matches(wanted.casefold(), folded, n=1)
    close = close or [name for name in folded if wanted and wanted.casefold() in name]
    return f" Did you mean {quoted(folded[close[0]])}?" if close else ""
