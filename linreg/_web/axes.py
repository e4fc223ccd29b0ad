"""Axes, ticks and titles as paths and text, where matplotlib would put them."""

from functools import lru_cache

import numpy as np

from linreg._scene import typeset
from linreg._scene.layout import NAME_PAD, TICK, TICK_PAD, Layout, axis_name, note_drop
from linreg._scene.roles import ROLES
from linreg._scene.scene import Scene
from linreg._scene.ticks import axis_ticks, widest
from linreg._scene.typeset import WORDS
from linreg._web.markup import stroke, svg_line, text_mark
from linreg._web.packing import Mark

#: STIX's height above the baseline, and the gap between its lines.
_ASCENT, _LINE_GAP = 0.75 * WORDS, 0.51 * WORDS
_PITCH = WORDS + _LINE_GAP


def edges(layout: Layout) -> list[float]:
    """Give the left, top, right and bottom of a panel's window."""
    return [*layout.on_panel(np.diag(layout.window.size)[::-1]).flat]


def title_and_axes(scene: Scene, layout: Layout) -> list[Mark]:
    """Set the title, and draw any axes with their ticks and names."""
    left, top, right, bottom = edges(layout)
    middle, marks = (left + right) / 2, []
    if title := scene.title:
        pitch = typeset.TITLE_PITCH * WORDS
        words = _lines(title, 0.5, -title.count("\n") * pitch, pitch)
        marks.append(text_mark("title", "data", (middle, top - NAME_PAD - 2), words))
    if scene.note:
        words = _lines(scene.note, 0.5, _ASCENT, typeset.LINE_HEIGHT * WORDS)
        place = (middle, bottom + note_drop(scene, layout.window))
        marks.append(text_mark("note", "guide", place, words))
    if not scene.has_axes:
        return marks

    window, reach = layout.window, TICK + TICK_PAD
    across, up = (axis_ticks(scene, window, axis) for axis in (0, 1))
    lines = [[(left, top), (left, bottom)], [(left, bottom), (right, bottom)]]
    for value, text in across.items():
        x, _ = layout.on_panel(window.screen(np.array([value, 0])))
        lines.append([(x, bottom), (x, bottom + TICK)])
        words = _lines(text, 0.5, _ascent(text))
        marks.append(text_mark("tick", "guide", (x, bottom + reach), words))
    for value, text in up.items():
        _, y = layout.on_panel(window.screen(np.array([0, value])))
        lines.append([(left, y), (left - TICK, y)])
        words = _lines(text, 1, _ascent(text) / 2 - text.count("\n") * _PITCH / 2)
        marks.append(text_mark("tick", "guide", (left - reach, y), words))

    if name := axis_name(scene, layout.window, 0):
        depth = max(map(_height, across.values()), default=-reach)
        place = (middle, bottom + reach + depth + NAME_PAD)
        marks.append(
            text_mark("xlabel", "data", place, _lines(name, 0.5, _ascent(name)))
        )
    if name := axis_name(scene, layout.window, 1):
        place = (left - (reach + widest(up)) * bool(up) - NAME_PAD, (top + bottom) / 2)
        if typeset.font_size(name) > WORDS:
            words = _lines(name, 1, _ascent(name) - _height(name) / 2)
        else:
            words = _lines(name, 0.5, _ascent(name) - _height(name))
            words = f'<g transform="rotate(-90)">{words}</g>'
        marks.append(text_mark("ylabel", "data", place, words))

    css = stroke("guide", ROLES["guide"].width)
    style = {"kind": "path", "gid": "axes", "css": css, "strokes": [2] * len(lines)}
    return [Mark(style, np.array(lines)), *marks]


@lru_cache(maxsize=1024)
def _ascent(text: str) -> float:
    """Measure from the top of a text to its first baseline. A power raises the top."""
    _, top = typeset.extent(typeset.runs(text.partition("\n")[0]))
    # Only a text of several lines has space above and below each.
    return max(_ASCENT, top * WORDS) + _LINE_GAP / 2 * ("\n" in text)


def _height(text: str) -> float:
    bottom, _ = typeset.extent(typeset.runs(text.rpartition("\n")[2]))
    descent = max(WORDS - _ASCENT, -bottom * WORDS) + _LINE_GAP / 2 * ("\n" in text)
    return _ascent(text) + text.count("\n") * _PITCH + descent


def _lines(text: str, align: float, first: float, pitch: float = _PITCH) -> str:
    """Set lines from the baseline `first`, centred (0.5) or flush right (1)."""
    lines = enumerate(text.split("\n"))
    return "".join(svg_line(line, WORDS, align, first + i * pitch) for i, line in lines)
