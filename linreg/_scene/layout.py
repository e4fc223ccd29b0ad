"""Fit a scene, or every frame of a live one, into a panel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.camera import Camera, choose_camera
from linreg._scene.labels import LINE_HEIGHT, Measure, Placement, place_labels
from linreg._scene.primitives import Path
from linreg._scene.roles import TEXT_SIZES
from linreg._scene.scene import Scene
from linreg._scene.ticks import tick_width, ticks
from linreg._scene.window import Window

#: The width and height of a panel on the site, in points. At this width, the smallest
#: type is over 12 px on a phone.
PANEL = (340.0, 255.0)

#: The length of a tick, the gap to its label, and the gap to an axis name or a title.
TICK, TICK_PAD, NAME_PAD = 3.0, 3.0, 4.0

_LINE = LINE_HEIGHT * TEXT_SIZES["words"]


@dataclass(frozen=True, eq=False)
class Layout:
    """How a scene sits in its panel.

    Attributes
    ----------
    view : Window
        The window, which is the matplotlib Axes.
    camera : Camera or None
        None for a flat scene.
    corner : ndarray
        The window's lower left corner in the panel, in points.
    """

    view: Window
    camera: Camera | None
    corner: Array


def lay_out(
    frames: Sequence[Scene], size: Array, measure: Measure, *, margins: bool = True
) -> Layout:
    """Choose one camera and one window that hold all of `frames`.

    The first frame leads. With `margins`, `size` is the whole panel's, and room is
    left in it for a title, ticks and axis names; without, it is the window's.
    """
    scene = frames[0]
    for words in filter(None, (scene.xlabel, scene.ylabel)):
        # Measuring refuses bad TeX now, and not when the figure is saved.
        for line in words.split("\n"):
            measure(line, TEXT_SIZES["words"])
    camera = choose_camera(scene) if scene.dimension == 3 else None
    projection = camera.projection if camera else np.eye(2)
    low, high = _bounds(frames, projection)
    before, after = np.zeros((2, 2))
    if margins:
        before, after = _margins(frames, Window(projection, low, high, size))
    view = Window(projection, low, high, np.maximum(size - before - after, 20))
    if scene.has_axes or scene.equal is False or scene.xlim or scene.ylim:
        return Layout(_equalised(view) if scene.is_equal else view, camera, before)
    return Layout(_snug(frames, _equalised(view), measure), camera, before)


def axis_ticks(scene: Scene, view: Window, axis: int) -> dict[float, str]:
    """Give the ticks of the horizontal (0) or vertical (1) axis."""
    given = (scene.xticks, scene.yticks)[axis]
    if given is not None:
        return given
    return ticks(view.low[axis], view.high[axis], view.size[axis], across=axis == 0)


def _held(frames: Sequence[Scene], projection: Array) -> Array:
    """Gather the points that must be in view, in data coordinates."""
    points = [
        item.points
        for frame in frames
        for item in frame.items
        if not getattr(item, "endless", False)
    ] or [item.points for item in frames[0].items if isinstance(item, Path)]
    if not points:
        raise ValueError("The scene is empty: add something to it before drawing it.")
    flat = np.vstack(points) @ projection.T
    return flat[~np.isnan(flat[:, 0])]


def _bounds(frames: Sequence[Scene], projection: Array) -> tuple[Array, Array]:
    flat = _held(frames, projection)
    low, high = flat.min(axis=0), flat.max(axis=0)
    span, reach = high - low, np.maximum(abs(low), abs(high))
    if frames[0].has_axes:
        share, spare = 0.08, np.where(reach > 0, reach, 1.0)
    else:
        share, spare = 0.11, np.full(2, span.max() or 1.0)
    pad = np.where(span > 1e-14 * reach, share * span, 0.2 * spare)
    low, high = low - pad, high + pad
    for axis, name in enumerate(("xlim", "ylim")):
        if given := [limits for f in frames if (limits := getattr(f, name))]:
            low[axis], high[axis] = np.min(given), np.max(given)
    return low, high


def _margins(frames: Sequence[Scene], view: Window) -> tuple[Array, Array]:
    scene = frames[0]
    top = max(_height(frame.title or " ") for frame in frames) + 3
    if not scene.has_axes:
        return np.array([2.0, 2.0]), np.array([2.0, top])
    bottom = TICK + TICK_PAD + _LINE + _height(scene.xlabel) + 3
    rough = replace(view, size=np.maximum(view.size - (60, bottom + top), 20))
    rough = _equalised(rough) if scene.equal else rough
    widths = [map(tick_width, axis_ticks(scene, rough, i).values()) for i in (0, 1)]
    across, up = (max(width, default=0) for width in widths)
    left = TICK + TICK_PAD + up + _height(scene.ylabel) + 6
    overhang = across / 2 + 3
    return np.array([max(left, overhang), bottom]), np.array([max(overhang, 8), top])


def _height(text: str | None) -> float:
    return NAME_PAD + _LINE * (text.count("\n") + 1) if text else 0.0


def _equalised(view: Window) -> Window:
    """Widen one pair of limits until both axes have the same scale."""
    half = ((view.high - view.low) / view.size).max() * view.size / 2
    middle = view.low / 2 + view.high / 2
    return replace(view, low=middle - half, high=middle + half)


def _roomy(
    scene: Scene, view: Window, measure: Measure
) -> tuple[Window, list[Placement]]:
    """Place the labels, stepping back first if a wide one is squeezed by the edge."""
    placements = place_labels(scene, view, measure)
    if all(placed.size[0] < 40 or placed.cost < 4 for placed in placements):
        return view, placements
    extra = 0.17 * (view.high - view.low)
    wider = replace(view, low=view.low - extra, high=view.high + extra)
    others = place_labels(scene, wider, measure)
    gain = sum(p.cost for p in placements) - sum(p.cost for p in others)
    return (wider, others) if gain > 2 else (view, placements)


def _snug(frames: Sequence[Scene], view: Window, measure: Measure) -> Window:
    """Zoom until the drawing and its labels just fill the window."""
    view, placements = _roomy(frames[0], view, measure)
    flat = _held(frames, view.projection)
    extremes = np.array([flat.min(axis=0), flat.max(axis=0)])
    spots = [(extremes - view.low) / (view.high - view.low) * view.size]
    # Only the first frame's labels are placed, so the others are left some room.
    pad = 6.0 if len(frames) == 1 else 14.0
    below, above = [np.full((2, 2), pad)], [np.full((2, 2), pad)]
    for placed in placements:
        spots.append(view.screen(placed.anchor))
        below.append(spots[-1] - placed.centre + placed.size / 2 + 3)
        above.append(placed.centre - spots[-1] + placed.size / 2 + 3)
    spot, under, over = map(np.vstack, (spots, below, above))
    # Labels keep their size under zoom: each pair of things limits it on each axis.
    apart = spot[:, None] - spot
    room = view.size - over[:, None] - under
    limits = room[apart > 1e-6] / apart[apart > 1e-6]
    zoom = np.clip(limits.min(initial=2.0), 0.5, 2.0)
    first, last = (zoom * spot - under).min(axis=0), (zoom * spot + over).max(axis=0)
    middle, half = (first + last) / (2 * zoom), view.size / (2 * zoom)
    return replace(view, low=view.data(middle - half), high=view.data(middle + half))
