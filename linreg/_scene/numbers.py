"""Numbers, written as one would by hand."""

import math
import re
from collections.abc import Iterable

_MINUS = re.compile(r"(?<![\w.])-(?=\.?\d)")
_SIGNED_ZERO = re.compile(r"((?:^\$?|[(\[,=])\s*)[-−](?=0\.0+(?!\d)|0(?![\d.]))")


def number(value: float, digits: int = 3) -> str:
    r"""Write a number in TeX, to about `digits` significant figures.

    Examples
    --------
    >>> number(-14 / 61), number(1234.5), number(2.5e-7)
    ('-0.23', '1234', '2.5{\\times}10^{-7}')
    """
    mantissa, exponent = f"{value + 0.0:.{digits - 1}e}".split("e")
    power = int(exponent)
    if -5 < power < max(6, digits):
        return _trimmed(f"{value + 0.0:.{max(digits - 1 - power, 0)}f}")
    front = _trimmed(mantissa) + r"{\times}"
    return re.sub(r"^(-?)1\{\\times\}", r"\1", front) + f"10^{{{power}}}"


def in_words(value: float, digits: int = 3) -> str:
    """Write a number for a sentence, as maths only if it needs a power of ten."""
    tex = number(value, digits)
    return f"${tex}$" if "^" in tex else tex.replace("-", "−")


def true_signs(text: str) -> str:
    """Give a formatted value true minus signs, and none where it rounded to zero."""
    return _MINUS.sub("−", _SIGNED_ZERO.sub(r"\1", text))


def combination(factors: Iterable[float], symbols: list[str], digits: int = 3) -> str:
    """Write a sum of multiples of symbols in TeX, as one would by hand."""
    written = ""
    for factor, symbol in zip(factors, symbols, strict=True):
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
