"""A panel's marks as plain SVG, which shows before any script runs, or without one."""

from itertools import groupby
from zlib import crc32

import numpy as np

from linreg._scene.arrows import arrow
from linreg._web.axes import edges
from linreg._web.packing import Mark
from linreg._web.panel import Panel

_DOTS = """<marker id="{name}" markerUnits="userSpaceOnUse" overflow="visible">
<path d="M0 0{outline}"/></marker>
<path style="fill:none;stroke:none;marker:url(#{name})" d="M{points}"/>"""


def svg(panel: Panel) -> str:
    """Draw a panel's starting frame, as the viewer would."""
    (left, top, right, bottom), size = edges(panel.layout), panel.layout.size
    window = f"clip-path:rect({top:g}px {right:g}px {bottom:g}px {left:g}px) view-box"
    layers = {True: "", False: ""}
    runs = groupby(panel.flat_marks(), lambda m: ("inside" in m.style, m.style["css"]))
    for (is_inside, css), marks in runs:
        layers[is_inside] += f'<g style="{css}">{"".join(map(_shape, marks))}</g>'
    body = f'<g style="{window}">{layers[True]}</g>{layers[False]}'
    return f'<svg class="panel" viewBox="0 0 {_pairs(size)}">{body}</svg>'


def _shape(mark: Mark) -> str:
    style, points = mark.style, np.reshape(mark.numbers, (-1, 2))
    if style["kind"] == "text":
        return f'<g transform="translate({_pairs(points)})">{mark.strings[0]}</g>'
    if style["kind"] == "dots":
        # Dots that look alike have one name, and may share whichever marker is first.
        name = crc32(repr(style).encode())
        return _DOTS.format(name=name, outline=style["outline"], points=_pairs(points))
    if "head" in style:
        shaft, head = map(_pairs, arrow(points, style["head"]))
        return f'<path d="M{shaft}"/><path class="head" d="M{head}"/>'
    strokes = np.split(points, np.cumsum(style.get("strokes", [len(points)]))[:-1])
    return f'<path d="{"".join(f"M{_pairs(s)}" for s in strokes if len(s))}"/>'


def _pairs(points: np.ndarray) -> str:
    return " ".join(f"{number:.1f}".removesuffix(".0") for number in points.flat)
