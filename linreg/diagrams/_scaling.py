"""Round factors that make a short or hidden arrow show, and a note of them."""

import math
from collections.abc import Sequence
from numbers import Real
from typing import Literal

from linreg._data.arrays import Array
from linreg._scene.numbers import in_words, round_step
from linreg._solvers.norms import length, unit
from linreg.diagrams._labels import lines, symbol_of

Stretch = float | Literal["auto"]

#: Arrows less than 10° apart run together, once their plane is seen at a slant.
_ALONGSIDE = math.cos(math.radians(10))

_FINE_STEPS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)


def stretch_factor(stretch: Stretch, base: float, height: float) -> float:
    """Check a caller's factor for a triangle's height, or choose one if it is flat."""
    if stretch == "auto":
        return round_step(0.3 * base / height) if 0 < height < 0.25 * base else 1.0
    if not isinstance(stretch, Real) or not 0 < stretch < math.inf:
        raise ValueError(f'stretch must be "auto" or above zero, not {stretch!r}.')
    return float(stretch) if height else 1.0


def arrow_factors(
    vectors: Sequence[Array], reach: float, cover: Array, marks: Sequence[Array] = ()
) -> list[float]:
    """Scale arrows to suit a picture of size `reach`, so that every head shows.

    Each runs on past the arrow `cover` if that would hide it, and stops clear of the
    other tips. One that is scaled also avoids the points `marks`, lest it seem to
    end at one.
    """
    factors: list[float] = []
    tips: list[Array] = []
    for vector in vectors:
        size = length(vector) or reach
        is_covered = unit(vector) @ unit(cover) > _ALONGSIDE
        least = max(1.12 * length(cover) if is_covered else 0, 0.3 * reach)
        factor = 1.0
        if not least <= size <= 1.5 * reach:
            # The roundest factor that does not overshoot by much.
            wanted = max(least, 0.5 * reach) / size
            factor = round_step(wanted)
            if factor * size > max(0.9 * reach, 1.2 * least):
                factor = round_step(wanted, _FINE_STEPS)
        while vector.any():
            # At true size, a coincidence needs no room: the two share a label.
            points, shared = (tips, 1e-9) if factor == 1 else ([*tips, *marks], 0)
            gaps = (length(factor * vector - point) / reach for point in points)
            if not any(shared <= gap < 0.1 for gap in gaps):
                break
            factor = round_step(1.01 * factor, _FINE_STEPS)
        factors.append(factor)
        tips.append(factor * vector)
    return factors


def scale_note(labels: Sequence[str], factors: Sequence[float], stretch: float) -> str:
    """List the arrows that are not drawn at their true size, and any stretch."""
    parts = [
        f"{symbol_of(label)} × {in_words(factor, 6)}"
        for label, factor in [*zip(labels, factors, strict=True), ("height", stretch)]
        if label and factor != 1
    ]
    return lines("Scaled to be seen: " + ", ".join(parts)) if parts else ""
