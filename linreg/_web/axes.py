"""Axes, ticks and titles as paths and text, where matplotlib would put them."""

import numpy as np

from linreg._data.arrays import Array
from linreg._scene import typeset
from linreg._scene.labels import Measure
from linreg._scene.layout import NAME_PAD, TICK, TICK_PAD, axis_ticks
from linreg._scene.roles import ROLES, TEXT_SIZES
from linreg._scene.scene import Scene
from linreg._scene.text import font_size
from linreg._scene.window import Window
from linreg._web.markup import colour, stroke, svg_line
from linreg._web.packing import Mark

_EM = TEXT_SIZES["words"]

#: STIX's height above the baseline, and the gap between its lines.
_ASCENT, _LINE_GAP = 0.75 * _EM, 0.51 * _EM


def title(text: str, window: Array, measure: Measure) -> list[Mark]:
    """Set a title over a window, which is given by its left, top, right and bottom."""
    left, top, right, _ = window
    words = _words(text, measure, 0.5, -text.count("\n") * (_EM + _LINE_GAP))
    place = ((left + right) / 2, top - NAME_PAD - 2)
    return [_text("title", "data", place, words)] if text else []


def axes(scene: Scene, view: Window, window: Array, measure: Measure) -> list[Mark]:
    """Draw both axes of a flat scene, with their ticks and names."""
    left, top, right, bottom = window
    reach = TICK + TICK_PAD
    across, up = (_ticks(scene, view, axis) for axis in (0, 1))
    lines = [[(left, top), (left, bottom)], [(left, bottom), (right, bottom)]]
    marks = []
    for along, text in across.items():
        x = left + along
        lines.append([(x, bottom), (x, bottom + TICK)])
        words = _words(text, measure, 0.5, _ascent(text))
        marks.append(_text("tick", "guide", (x, bottom + reach), words))
    for along, text in up.items():
        y = bottom - along
        lines.append([(left, y), (left - TICK, y)])
        words = _words(text, measure, 1, _ascent(text) / 2)
        marks.append(_text("tick", "guide", (left - reach, y), words))

    if name := scene.xlabel:
        depth = max(map(_height, across.values()), default=-reach)
        place = ((left + right) / 2, bottom + reach + depth + NAME_PAD)
        words = _words(name, measure, 0.5, _ascent(name))
        marks.append(_text("xlabel", "data", place, words))
    if name := scene.ylabel:
        rows = (line for text in up.values() for line in text.split("\n"))
        widest = max((measure(line, _EM) for line in rows), default=-reach)
        place = (left - reach - widest - NAME_PAD, (top + bottom) / 2)
        first = _ascent(name)
        if font_size(name) > _EM:
            words = _words(name, measure, 1, first - _height(name) / 2)
        else:
            words = _words(name, measure, 0.5, first - _height(name))
            words = f'<g transform="rotate(-90)">{words}</g>'
        marks.append(_text("ylabel", "data", place, words))

    css = stroke("guide", ROLES["guide"].width)
    style = {"kind": "path", "gid": "axes", "css": css, "strokes": [2] * len(lines)}
    return [Mark(style, np.array(lines)), *marks]


def _ticks(scene: Scene, view: Window, axis: int) -> dict[float, str]:
    """Give the text of the ticks in view, by their distance along the axis."""
    low, span = view.low[axis], view.high[axis] - view.low[axis]
    shares = {(at - low) / span: t for at, t in axis_ticks(scene, view, axis).items()}
    return {s * view.size[axis]: t for s, t in shares.items() if abs(s - 0.5) < 0.50001}


def _margin(text: str) -> float:
    """Give the space above and below each line, of which one line alone has none."""
    return _LINE_GAP / 2 * ("\n" in text)


def _ascent(text: str) -> float:
    """Measure from the top of a text to its first baseline. A power raises the top."""
    _, top = typeset.extent(typeset.runs(text.partition("\n")[0]))
    return max(_ASCENT, top * _EM) + _margin(text)


def _height(text: str) -> float:
    bottom, _ = typeset.extent(typeset.runs(text.rpartition("\n")[2]))
    descent = max(_EM - _ASCENT, -bottom * _EM) + _margin(text)
    return _ascent(text) + text.count("\n") * (_EM + _LINE_GAP) + descent


def _words(text: str, measure: Measure, align: float, first: float) -> str:
    """Set lines from the baseline `first`, centred (0.5) or flush right (1)."""
    widths = ((line, measure(line, _EM)) for line in text.split("\n"))
    return "".join(
        svg_line(line, _EM, width, -align * width, first + row * (_EM + _LINE_GAP))
        for row, (line, width) in enumerate(widths)
    )


def _text(gid: str, role: str, place: tuple[float, float], words: str) -> Mark:
    style = {"kind": "text", "gid": gid, "css": f"fill:{colour(role)}"}
    return Mark(style, place, (words,))
