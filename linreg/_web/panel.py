"""One panel's scenes as the viewer's marks.

Positions are in points, right and down from the panel's top left corner. In a panel
that turns, they are along the camera's right, depth and up, from a pivot.
"""

import copy
import itertools
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from linreg._data.arrays import Array
from linreg._model.embedding import unit
from linreg._scene import typeset
from linreg._scene.camera import Camera, screen_axes
from linreg._scene.labels import (
    BASELINE,
    LEADER_GAP,
    LINE_HEIGHT,
    Measure,
    Placement,
    place_labels,
)
from linreg._scene.layout import Layout
from linreg._scene.primitives import Dots, Path, Text
from linreg._scene.roles import ARROWHEAD, BACKING, LEADER_WIDTH, ROLES
from linreg._scene.scene import Scene
from linreg._scene.text import font_size
from linreg._scene.window import Window
from linreg._web import axes, markup
from linreg._web.packing import Mark, pack, rounded

#: The position of each control.
Key = tuple[int, ...]

_LEADER = markup.stroke("guide", LEADER_WIDTH)


class Start(NamedTuple):
    """A panel's layout, its size in points, and the labels of its first frame."""

    layout: Layout
    size: Array
    placements: list[Placement]


class Panel:
    """Turns the frames of one panel, which share a layout, into data."""

    def __init__(
        self,
        frames: Mapping[Key, Scene],
        start: Key,
        controls: Sequence[str],
        drawn: Start,
        measure: Measure,
    ) -> None:
        layout, size, self.first_labels = drawn
        self.frames, self.start, self.controls = frames, start, controls
        self.view, self.camera, self.size = layout.view, layout.camera, size
        self.measure = measure
        left, bottom = layout.corner[0], size[1] - layout.corner[1]
        wide, tall = self.view.size
        self.window = np.array([left, bottom - tall, left + wide, bottom])
        self.scale = self.view.size / (self.view.high - self.view.low)
        self.held = _outermost(list(frames.values())) if self.camera else np.eye(2)
        self.pivot = (self.held.min(axis=0) + self.held.max(axis=0)) / 2
        self._furniture: dict[str, list[Mark]] = {}

    def export(self) -> dict[str, Any]:
        """Give the panel's data."""
        placements = self._place_labels()
        marks = [self._marks(self.frames[key], placements[key]) for key in self.frames]
        data: dict[str, Any] = pack(marks) | {
            "size": rounded(self.size),
            "window": rounded(self.window),
            "arrowhead": list(ARROWHEAD),
        }
        if self.camera is None:
            return data | {"limits": [self.view.low.tolist(), self.view.high.tolist()]}
        cast = data["casts"][data["frames"][list(self.frames).index(self.start)]]
        labels = [i for i in cast if data["tracks"][i]["style"]["kind"] == "label"]
        placed = dict(zip(labels, placements[self.start], strict=True))
        return data | {"camera": self._camera(self.camera, placed)}

    def _place_labels(self) -> dict[Key, list[Placement]]:
        """Work outwards from the start, so that labels stay where they were."""
        placements = {self.start: self.first_labels}
        steps = {key: np.subtract(key, self.start) for key in self.frames}
        for key in sorted(steps, key=lambda key: abs(steps[key]).sum())[1:]:
            # A reader may come from one step nearer the start on any control.
            nearer = np.subtract(key, np.diag(np.sign(steps[key])))[steps[key] != 0]
            previous = [p for other in nearer for p in placements[tuple(other)]]
            placements[key] = place_labels(
                self.frames[key], self.view, self.measure, previous=previous
            )
        return placements

    def _marks(self, scene: Scene, placements: Sequence[Placement]) -> list[Mark]:
        marks = list(self._furnish(scene))
        shapes = (item for item in scene.items if not isinstance(item, Text))
        marks += map(self._shape, sorted(shapes, key=lambda item: item.layer))
        for placed in placements:
            marks += [self._tethered(placed)] if self.camera else self._flat(placed)
        for handle in scene.handles:
            moves = [self.controls.index(name) for name in handle.controls]
            style = {"kind": "handle", "controls": moves}
            marks.append(Mark(style, self._position(handle.point), (handle.role,)))
        return marks

    def _furnish(self, scene: Scene) -> list[Mark]:
        """Make the title and the axes, which most frames share."""
        look = repr([scene.xlabel, scene.ylabel, scene.xticks, scene.yticks])
        if look not in self._furniture and scene.has_axes:
            marks = axes.axes(scene, self.view, self.window, self.measure)
            self._furniture[look] = marks
        title = axes.title(scene.title, self.window, self.measure)
        return title + self._furniture.get(look, [])

    def _on_panel(self, screen: Array) -> Array:
        position: Array = screen * (1, -1) + (self.window[0], self.window[3])
        return position

    def _position(self, points: Array) -> Array:
        if self.camera is None:
            return self._on_panel(self.view.screen(points))
        position: Array = (points - self.pivot) @ self.camera.basis.T * self.scale[0]
        return position

    def _shape(self, item: Path | Dots) -> Mark:
        style: dict[str, Any] = {"gid": item.gid, "inside": True}
        if isinstance(item, Dots):
            style |= {"kind": "dots", "css": markup.dots_css(item)}
            style["outline"] = markup.marker_outline(item)
            return Mark(style, self._position(item.points))
        points = self.view.drawn(item)
        style |= {"kind": "path", "css": markup.path_css(item)}
        if item.tint and not item.width and self.camera:
            style["edge"] = ROLES["guide"].width
        if item.head:
            style["head"] = item.head
        if (lifts := np.isnan(points[:, 0])).any():
            ends = np.append(np.flatnonzero(lifts), len(points))
            style["strokes"] = (np.diff(ends, prepend=-1) - 1).tolist()
            points = points[~lifts]
        return Mark(style, self._position(points))

    def _flat(self, placed: Placement) -> list[Mark]:
        centre = self._on_panel(placed.centre)
        marks = [Mark(_label_style(placed, "text"), centre, (self._words(placed),))]
        if (leader := placed.leader(self.view)) is not None:
            style = {"kind": "path", "gid": "leaders", "css": _LEADER}
            marks.insert(0, Mark(style, self._on_panel(leader)))
        return marks

    def _tethered(self, placed: Placement) -> Mark:
        """Describe a label so that the viewer can keep it by its anchor."""
        assert self.camera
        anchor = self._position(placed.anchor)
        outward = anchor - self._position(placed.away)
        outward = np.array(rounded(50 * unit(outward)))
        across, up = screen_axes(self.camera.elev, self.camera.azim) @ outward
        if np.hypot(across, up) < 1:
            # Seen end on, it gives no direction to go by.
            outward, across, up = np.zeros(3), 0.0, 0.0
        aim = np.degrees(np.arctan2(up * self.scale[1], across * self.scale[0]))
        turn = (_bearing(placed, self.view) - aim + 180) % 360 - 180
        numbers = [*anchor, *outward, turn, placed.gap, *placed.size]
        return Mark(_label_style(placed, "label"), numbers, (self._words(placed),))

    def _words(self, placed: Placement) -> str:
        text = placed.label.text
        widths = (self.measure(line, font_size(text)) for line in text.split("\n"))
        return _centred(text, tuple(widths), placed.is_backed)

    def _camera(self, camera: Camera, labels: dict[int, Placement]) -> dict[str, Any]:
        views = {}
        for name, (elev, azim) in self.frames[self.start].views.items():
            places = self._places_from(Camera(camera.basis, elev, azim), labels)
            views[name] = {"elev": float(elev), "azim": float(azim), "labels": places}
        return {
            "elev": camera.elev,
            "azim": camera.azim,
            "pivot": rounded(self._on_panel(self.view.screen(self.pivot))),
            "stretch": round(float(self.scale[1] / self.scale[0]), 5),
            "hull": rounded(self._position(self.held)),
            "leader": {"gap": LEADER_GAP, "css": _LEADER},
            "views": views,
        }

    def _places_from(
        self, camera: Camera, labels: dict[int, Placement]
    ) -> dict[str, list[float]]:
        """Find each label's best bearing and gap in a named view, by its track."""
        flat = self.held @ camera.projection.T
        usual = self.view.high - self.view.low
        half = usual * max(1.2 * (np.ptp(flat, axis=0) / usual).max(), 1) / 2
        middle = (flat.min(axis=0) + flat.max(axis=0)) / 2
        view = Window(camera.projection, middle - half, middle + half, self.view.size)
        pinned = {
            replace(placed.label, points=placed.anchor[None]): track
            for track, placed in labels.items()
        }
        scene = copy.copy(self.frames[self.start])
        scene.items = [item for item in scene.items if not isinstance(item, Text)]
        scene.items += pinned
        return {
            str(pinned[placed.label]): rounded([_bearing(placed, view), placed.gap])
            for placed in place_labels(scene, view, self.measure)
        }


def _bearing(placed: Placement, view: Window) -> float:
    """Give the direction from a label's anchor to it, in degrees anticlockwise."""
    across, up = view.screen(placed.anchor) - view.screen(placed.away)
    return float(np.degrees(np.arctan2(up, across) + placed.turn))


def _label_style(placed: Placement, kind: str) -> dict[str, Any]:
    label = placed.label
    return {"kind": kind, "gid": label.gid, "css": f"fill:{markup.colour(label.role)}"}


@lru_cache(maxsize=1024)
def _centred(text: str, widths: tuple[float, ...], is_backed: bool) -> str:
    """Write a label in SVG, about the middle of its box."""
    em, lines = font_size(text), text.split("\n")
    wide, tall = max(widths), LINE_HEIGHT * em * len(lines)
    baseline = tall / 2 - (LINE_HEIGHT / 2 - BASELINE) * em
    # Matplotlib centres the ink of each line in that line's share of the box.
    middles = [em * sum(typeset.extent(typeset.runs(line))) / 2 for line in lines]
    words = ""
    for row, (line, width) in enumerate(zip(lines, widths, strict=True)):
        rise = LINE_HEIGHT * em * (len(lines) - 1 - row) + middles[-1] - middles[row]
        words += markup.svg_line(line, em, width, -width / 2, baseline - rise)
    if not is_backed:
        return words
    pad, opacity = BACKING[0] * em, BACKING[1]
    top = baseline - middles[-1] + LINE_HEIGHT * em / 2 - tall
    return (
        f'<rect x="{-wide / 2 - pad:.1f}" y="{top - pad:.1f}" rx="{pad:.1f}" '
        f'width="{wide + 2 * pad:.1f}" height="{tall + 2 * pad:.1f}" '
        f'style="fill:var(--paper);fill-opacity:{opacity}"/>{words}'
    )


def _outermost(scenes: Sequence[Scene]) -> Array:
    """Pick the few points of all frames that bound the rest from every side."""
    points = np.vstack([item.points for scene in scenes for item in scene.items])
    points = points[~np.isnan(points[:, 0])]
    sides = np.array(list(itertools.product(range(-2, 3), repeat=3)))
    furthest = {int((points @ side).argmax()) for side in sides}
    return points[sorted(furthest)]
