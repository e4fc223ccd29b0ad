"""Numbers and users' words, made fit to set in a figure."""

import math
import re
import textwrap
from collections.abc import Mapping

from linreg._scene.roles import TEXT_SIZES

#: Maths is opened at the start of a word and closed at the end of one, so that
#: "$5 to $10" and "cost ($) by income ($)" stay words.
_MATHS = re.compile(r"((?<![\w$\\])\$(?![\s)/])[^$\n]+(?<![\s(\\])\$(?![\w$]))")
#: What Python makes of the start of \beta, \theta or \nu in a string with no r.
_LOST_BACKSLASH = re.compile(r"\$[^$]*(?:[\a\x08\f\r\t\v][a-z]|\nu\b)[^$]*\$")
_DOLLAR = re.compile(r"(?<!\\)\$")


def literal(name: str, width: int = 22) -> str:
    """Make a column's name show as typed, on up to three lines of `width` letters."""
    lines = textwrap.wrap(name, width)
    if len(lines) > 3:
        lines[2:] = [lines[2] + "…"]
    return "\n".join(lines).replace("$", r"\$")


def choose_labels(
    defaults: Mapping[str, str], labels: Mapping[str, str] | None
) -> dict[str, str]:
    """Lay a caller's labels over a diagram's own, keeping stray dollar signs."""
    if labels is not None and not isinstance(labels, Mapping):
        raise TypeError(f"labels must be a dict with keys from {', '.join(defaults)}.")
    chosen = dict(defaults)
    for key, label in (labels or {}).items():
        if key not in defaults:
            raise ValueError(
                f"Unknown label {key!r}; choose from {', '.join(defaults)}."
            )
        if _LOST_BACKSLASH.search(str(label)):
            raise ValueError(
                f"Python took a backslash in label {key!r} for a control character. "
                'Put an r before the quotation mark, as in r"$\\beta$".'
            )
        parts = _MATHS.split("" if label is None else str(label))
        parts[::2] = [_DOLLAR.sub(r"\\$", words) for words in parts[::2]]
        chosen[key] = "".join(parts)
    return chosen


def tex_of(label: str) -> str:
    """Give the TeX of a label that is all one piece of maths, and "" of any other."""
    is_maths = label.count("$") == 2 and label[0] == label[-1] == "$"
    return label[1:-1] if is_maths else ""


def font_size(text: str) -> float:
    """Set short symbols large, and words and equations smaller."""
    words = "".join(_DOLLAR.split(text)[::2])
    is_symbol = not words.strip() and len(re.sub(r"\\[a-z]+|[\W_]", "", text)) <= 4
    is_equation = re.search(r"= ?-?\d", text)
    return TEXT_SIZES["symbol" if is_symbol and not is_equation else "words"]


def number(value: float, digits: int = 3) -> str:
    r"""Write a number in TeX, to about `digits` significant figures.

    Examples
    --------
    >>> from linreg._scene.text import number
    >>> number(-14 / 61), number(1234.5), number(2.5e-7)
    ('-0.23', '1234', '2.5{\\times}10^{-7}')
    """
    mantissa, exponent = f"{value + 0.0:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -5 < power < max(6, digits):
        return _trimmed(f"{value + 0.0:.{max(digits - 1 - power, 0)}f}")
    front = _trimmed(mantissa) + r"{\times}"
    return re.sub(r"^(-?)1\{\\times\}", r"\1", front) + f"10^{{{power}}}"


def combination(terms: list[tuple[float, str]], digits: int = 3) -> str:
    """Write a sum of multiples of symbols in TeX, as one would by hand."""
    written = ""
    for factor, symbol in terms:
        if factor:
            size = number(abs(factor), digits)
            size = "" if symbol and math.isclose(abs(factor), 1) else size
            written += ("-" if factor < 0 else "+") + size + symbol
    return written.removeprefix("+") or "0"


def round_step(value: float, leads: tuple[float, ...] = (1, 2, 5)) -> float:
    """Round `value` up to one of `leads` times a power of ten."""
    power = math.floor(math.log10(value))
    steps = (float(f"{lead}e{power}") for lead in (*leads, 10))
    return next(step for step in steps if step >= value * (1 - 1e-9))


def _trimmed(decimal: str) -> str:
    return decimal.rstrip("0").rstrip(".") if "." in decimal else decimal
