"""How people spell a number, a date or a missing value.

The patterns mean the same to Python's `re`, which looks at a few rows to find a table's layout,
and to Arrow's RE2, which reads whole columns.
"""

import re

from gdvid.inputs.tables.reading import DecimalMark

# Compared in lower case. "None" is absent: it is a class as often as a gap.
MISSING = ("", "na", "n/a", "#n/a", "#na", "n.a.", "<na>", "nan", "-nan", "nat", "null", "\\n")
_STARS = tuple("*" * count for count in range(1, 9))
# In a column of numbers or dates these can only be gaps too.
NO_VALUE = (*MISSING, "none", "-", "--", "–", "—", ".", "..", "...", "…", ":", "?", *_STARS)

CURRENCIES = "$€£¥₩₹원"
MINUS_SIGNS = "−–"
GROUP_SPACES = " \u00a0\u202f\u2009'’"


def number_pattern(mark: DecimalMark) -> str:
    """A number with this decimal mark. Thousands must be grouped properly: "1,23" is not 123."""
    other = "," if mark == "." else "."
    whole = f"[0-9]+|[1-9][0-9]{{0,2}}(?:[{other}{GROUP_SPACES}][0-9]{{3}})+"
    if mark == ".":
        whole += "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"  # lakhs and crores
    sign, gap = f"[-+{MINUS_SIGNS}]", "[ \u00a0\u202f]*"
    digits = f"(?:(?:{whole})(?:[{mark}][0-9]*)?|[{mark}][0-9]+)(?:[eE]{sign}?[0-9]+)?"
    before, after = f"(?:[{CURRENCIES}]{gap})?", f"(?:{gap}[{CURRENCIES}%])?"
    signed = f"(?:{sign}?{before}|{before}{sign}){digits}{after}"
    accounting = rf"{before}\({before}{digits}{after}\)|{before}{digits}-"
    return f"^(?:{signed}|{accounting})$"


MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

_YEAR = "(?P<year>[0-9]{4})"
_ANY_YEAR = "(?P<year>[0-9]{4}|[0-9]{2})"
_MONTH = "(?P<month>[0-9]{1,2})"
_DAY = "(?P<day>[0-9]{1,2})"
MONTH_NAME = f"(?P<month_name>{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|t|tember|[oem]*ber)?"
_TIME = (
    "(?:(?:T|,? +)(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})"
    "(?::(?P<second>[0-9]{2}(?:[.][0-9]+)?))?[ \u202f]?(?P<half>[ap]m)?"
    " ?(?:Z|UTC|GMT)?(?:(?P<zone_sign>[-+])(?P<zone_hour>[0-9]{2}):?(?P<zone_minute>[0-9]{2})?)?)?"
)
DATE_PATTERNS = tuple(
    f"(?i)^{date}{_TIME}$"
    for date in (
        f"{_YEAR}[-/.년] ?{_MONTH}[-/.월] ?{_DAY}[.일]?",
        f"{_YEAR}(?:[-/M]|년 ?)(?P<month>0?[1-9]|1[0-2])월?",
        f"(?P<month>0?[1-9]|1[0-2])[-/]{_YEAR}",
        f"{_YEAR}[- ]{MONTH_NAME}",
        f"{_DAY}[.] ?{_MONTH}[.] ?{_YEAR}",
        f"(?P<first>[0-9]{{1,2}})[-/](?P<next>[0-9]{{1,2}})[-/]{_ANY_YEAR}",
        f"{_DAY}[-. ] ?{MONTH_NAME}[.,]?[- ]{_ANY_YEAR}",
        f"{MONTH_NAME}[.]? {_DAY},? {_YEAR}",
        f"{MONTH_NAME}[.]?[- ]{_YEAR}",
    )
)
QUARTER_PATTERNS = (
    f"(?i)^{_YEAR}[-./: ]?Q(?P<quarter>[1-4])$",
    f"(?i)^{_YEAR}(?:년 ?|[-. ])(?P<quarter>[1-4])(?:/4|Q|분기|/4분기)$",
    f"(?i)^Q(?P<quarter>[1-4])[-/ ]?{_YEAR}$",
    f"(?i)^(?P<quarter>[1-4])Q[-/ ]?{_YEAR}$",
)

_NUMBER = re.compile(f"{number_pattern('.')}|{number_pattern(',')}|^[-+]?(?i:inf|infinity)$")


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in NO_VALUE


def is_number(cell: str) -> bool:
    return _NUMBER.match(cell.strip()) is not None


def is_date(cell: str) -> bool:
    cell = cell.strip()
    could_be = len(cell) > 5 and any(map(str.isdigit, cell))  # spares compiling the patterns
    return could_be and any(
        re.match(pattern, cell) for pattern in (*DATE_PATTERNS, *QUARTER_PATTERNS)
    )


def is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)
