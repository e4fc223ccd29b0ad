"""Fit a scene, or every frame of a live one, into a panel."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.camera import Camera, choose_camera
from linreg._scene.labels import place_labels
from linreg._scene.primitives import Path
from linreg._scene.scene import Scene
from linreg._scene.ticks import axis_ticks, widest
from linreg._scene.typeset import LINE_HEIGHT, TITLE_PITCH, WORDS, wrap
from linreg._scene.window import Window

#: The width and height of a panel on the site, in points. At this width, the smallest
#: type is over 12 px on a phone.
PANEL = (340.0, 255.0)

#: The length of a tick, the gap to its label, and the gap to an axis name or a title.
TICK, TICK_PAD, NAME_PAD = 3.0, 3.0, 4.0

#: The room at each end of an axis, as a share of the range of its points.
MARGIN = 0.08

#: The height that matplotlib gives each of several lines of STIX, in ems.
_LOOSE = 1.5


@dataclass(frozen=True, eq=False)
class Layout:
    """How a scene sits in its panel.

    Attributes
    ----------
    window : Window
        The part that shows the scene, which is the matplotlib Axes.
    camera : Camera or None
        None for a flat scene.
    corner, size : ndarray
        The window's lower left corner in the panel, and the panel's size, in points.
    """

    window: Window
    camera: Camera | None
    corner: Array
    size: Array

    def on_panel(self, screen: Array) -> Array:
        """Measure screen positions right and down from the panel's top left."""
        return np.asarray((screen + self.corner) * (1, -1) + (0, self.size[1]))


def lay_out(frames: Sequence[Scene], size: Array, *, margins: bool = True) -> Layout:
    """Choose one camera and one window that hold all of `frames`.

    The first frame leads. With `margins`, `size` is the whole panel's, and room is
    left in it for a title, ticks and axis names; without, it is the window's.
    """
    scene = frames[0]
    camera = choose_camera(scene) if scene.dimension == 3 else None
    projection = camera.projection if camera else np.eye(2)
    flat = held_points(frames) @ projection.T
    window = Window(projection, *_limits(frames, flat), size)
    before, after = _margins(frames, window) if margins else np.zeros((2, 2))
    window = _resized(window, size - before - after, scene)
    if scene.is_equal and not (scene.has_axes or scene.xlim or scene.ylim):
        # Only the first frame's labels are placed, so the others are left some room.
        window = _filled(scene, window, flat, pad=6.0 if len(frames) == 1 else 14.0)
    return Layout(window, camera, before, size)


def held_points(frames: Sequence[Scene]) -> Array:
    """Gather the points that must be in the window."""
    points = [
        item.points
        for frame in frames
        for item in frame.items
        if not getattr(item, "endless", False)
    ] or [item.points for item in frames[0].items if isinstance(item, Path)]
    if not points:
        raise ValueError("The scene is empty: add something to it before drawing it.")
    rows = np.vstack(points)
    return rows[~np.isnan(rows[:, 0])]


def _limits(frames: Sequence[Scene], flat: Array) -> tuple[Array, Array]:
    low, high = flat.min(axis=0), flat.max(axis=0)
    span, largest = high - low, np.maximum(abs(low), abs(high))
    if frames[0].has_axes:
        share, spare = MARGIN, np.where(largest > 0, largest, 1.0)
    else:
        share, spare = 0.11, np.full(2, span.max() or 1.0)
    pad = np.where(span > 1e-14 * largest, share * span, 0.2 * spare)
    low, high = low - pad, high + pad
    for axis, name in enumerate(("xlim", "ylim")):
        if given := [limits for f in frames if (limits := getattr(f, name))]:
            low[axis], high[axis] = np.min(given), np.max(given)
    return low, high


def _margins(frames: Sequence[Scene], window: Window) -> Array:
    """Give the room to the left and below, and then to the right and above."""
    scene = frames[0]
    top = max(_height(frame.title or " ", TITLE_PITCH) for frame in frames) + 3
    note = max(_height(frame.note) for frame in frames)
    if not scene.has_axes:
        return np.array([[2, note_drop(scene, window) + note], [2, top]])
    margins = np.array([[52, 40 + note], [8, top]])
    # Ticks and names depend on the room that they leave, so the guess is refined.
    for is_guess in True, False, False:
        rough = _resized(window, window.size - margins.sum(axis=0), scene)
        across, up = (widest(axis_ticks(scene, rough, axis)) for axis in (0, 1))
        left = TICK + TICK_PAD + up + _height(axis_name(scene, rough, 1), _LOOSE) + 6
        bottom, overhang = note_drop(scene, rough) + note, across / 2 + 3
        needed = np.array([[max(left, overhang), bottom], [max(overhang, 8), top]])
        margins = needed if is_guess else np.maximum(needed, margins)
    return margins


def axis_name(scene: Scene, window: Window, axis: int) -> str:
    """Wrap the name of an axis, which may reach a little into the margins."""
    name = (scene.xlabel, scene.ylabel)[axis] or ""
    return wrap(name, window.size[axis] + (6, 24)[axis])


def note_drop(scene: Scene, window: Window) -> float:
    """Measure from the bottom of the window, past any axis, to the top of the note."""
    if not scene.has_axes:
        return 2.0
    labels = ["0", *axis_ticks(scene, window, 0).values()]
    depth = max(_height(text, _LOOSE) for text in labels) - NAME_PAD
    return TICK + TICK_PAD + depth + _height(axis_name(scene, window, 0), _LOOSE) + 3


def _height(text: str, pitch: float = LINE_HEIGHT) -> float:
    ems = pitch * (text.count("\n") + 1) if "\n" in text else LINE_HEIGHT
    return NAME_PAD + WORDS * ems if text else 0.0


def _resized(window: Window, size: Array, scene: Scene) -> Window:
    """Resize a window, widening a pair of limits if both axes share a scale."""
    window = replace(window, size=np.maximum(size, 20))
    if not scene.is_equal:
        return window
    half = ((window.high - window.low) / window.size).max() * window.size / 2
    return window.around(window.low / 2 + window.high / 2, half)


def _filled(scene: Scene, window: Window, flat: Array, pad: float) -> Window:
    """Zoom until the points `flat` and the scene's labels just fill the window."""
    # With no edge near, each label takes the side that it prefers.
    wide = window.around(window.data(window.size / 2), window.span)
    roomy = _zoomed(scene, replace(wide, size=2 * window.size), window.size, flat, pad)
    if roomy.span[0] <= window.span[0]:
        return roomy
    # Wide labels have shrunk the drawing, so see if they can do with less room.
    snug = _zoomed(scene, window, window.size, flat, pad)
    trials = (place_labels(scene, w) for w in (snug, roomy))
    costs = [sum(p.cost + 20 * p.is_backed for p in trial) for trial in trials]
    return roomy if costs[0] > costs[1] + 2 else snug


def _zoomed(
    scene: Scene, window: Window, size: Array, flat: Array, pad: float
) -> Window:
    """Find the window of a `size` that just holds a scene as labelled in another."""
    extremes = np.array([flat.min(axis=0), flat.max(axis=0)])
    spots = [(extremes - window.low) / window.span * window.size]
    below, above = [np.full((2, 2), pad)], [np.full((2, 2), pad)]
    for placed in place_labels(scene, window):
        spots.append(window.screen(placed.anchor))
        below.append(spots[-1] - placed.centre + placed.size / 2 + 3)
        above.append(placed.centre - spots[-1] + placed.size / 2 + 3)
    spot, under, over = map(np.vstack, (spots, below, above))
    # Labels keep their size under zoom: each pair of things limits it on each axis.
    apart, room = spot[:, None] - spot, size - over[:, None] - under
    zoom = max((room[apart > 1e-6] / apart[apart > 1e-6]).min(initial=2.0), 0.5)
    first, last = (zoom * spot - under).min(axis=0), (zoom * spot + over).max(axis=0)
    middle = window.data((first + last) / (2 * zoom))
    half = window.span / window.size * size / (2 * zoom)
    return replace(window, size=size).around(middle, half)
