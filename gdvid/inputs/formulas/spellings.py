"""The ways in which print, LaTeX and Python spell one piece of arithmetic."""

import re
import unicodedata

from gdvid.errors import InputError

GREEK_NAMES = (  # noqa: SIM905
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi rho sigma tau phi "
    "chi psi omega"
).split()
GREEK = {
    name: unicodedata.lookup(f"GREEK SMALL LETTER {name.replace('lambda', 'lamda')}")
    for name in GREEK_NAMES
}
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ᵃᵇᶜᵏⁿᵗʷˣʸ", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢₖₗₘₙₒₚₛₜₓ"
SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("×·⋅∙∗•", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("[{", "(")
    | dict.fromkeys("]}", ")")
    | {"∣": "|"}
)
LATEX = {"cdot": "*", "times": "*", "div": "/", "pi": "π", "dfrac": "frac", "tfrac": "frac"}
LATEX |= dict.fromkeys(["vert", "lvert", "rvert"], "|") | GREEK
LATEX |= {f"var{name}": GREEK[name] for name in ("epsilon", "theta", "phi")}
LATEX |= dict.fromkeys(["left", "right", "big", "Big", "displaystyle", "quad"], "")
LEFT_SIDE = re.compile(r"\s*(?P<name>[^\W\d]\w*)\s*(\([\w\s,;]*\))?\s*")


def in_plain_spelling(text: str) -> str:
    text = re.sub(r"\b(?:np|numpy|math|torch|jnp)\.", "", text).replace("**", "^")
    text = _without_latex(text)
    text = re.sub(f"[{RAISED}]+", lambda run: f"^({_exponent(run[0])})", text)
    text = re.sub(f"[{LOWERED}]+", lambda run: f"_{run[0]}\u200b", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    return unicodedata.normalize("NFKC", text).translate(SIGNS)


def right_side(text: str, functions: set[str]) -> str:
    """Of "f(x) = ...". Any other left side would change the meaning, so it cannot be left out."""
    left, equals, right = text.partition("=")
    match = LEFT_SIDE.fullmatch(left.replace("\u200b", ""))
    if equals and not (match and match["name"] not in functions):
        raise InputError(f"its left side, {left.strip()!r}, is not a name; write it as y = ...")
    return right if equals else text


def _exponent(raised: str) -> str:
    return re.sub(r"(?<=[a-z])(?=\d)", "^", unicodedata.normalize("NFKC", raised))


def _without_latex(text: str) -> str:
    text = re.sub(r"^\s*\$+|\$+\s*$|\\[()\[\]!]", "", text)
    text = re.sub(r"\\[,;: ]", " ", text).replace("\\{", "(").replace("\\}", ")")
    text = re.sub(r"\\(?:mathrm|mathit|text|operatorname|hat)\s*\{(\w+)\}", r"\1", text)
    text = re.sub(r"(\\[dt]?frac)\s*(\d)\s*(\w)", r"\1{\2}{\3}", text)
    text = re.sub(r"\\sqrt\[(\d+)\]\{([^{}]*)\}", r"(\2)^(1/\1)", text)
    # A space of no width ends a name without parting it from what follows.
    text = re.sub(r"\\([A-Za-z]+)", lambda word: LATEX.get(word[1], f"\u200b{word[1]}"), text)
    return re.sub(r"_\{(\w+)\}", "_\\1\u200b", text)
