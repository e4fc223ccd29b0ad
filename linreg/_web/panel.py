"""One panel's scenes as the viewer's marks.

Positions are in points, right and down from the panel's top left corner. In a panel
that turns, they are along the camera's right, depth and up, from a pivot.
"""

import copy
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby, product
from typing import Any

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.camera import Camera, screen_axes
from linreg._scene.labels import LEADER_GAP, Placement, find_twins, place_labels
from linreg._scene.layout import PANEL, held_points, lay_out
from linreg._scene.primitives import Dots, Item, Path, Text
from linreg._scene.roles import ARROWHEAD, LEADER_WIDTH, ROLES
from linreg._scene.scene import Scene
from linreg._solvers.norms import unit
from linreg._web import axes, markup
from linreg._web.controls import readouts
from linreg._web.markup import html
from linreg._web.packing import Mark, pack, rounded
from linreg.live import Live

_LEADER = markup.stroke("guide", LEADER_WIDTH)

#: Enough directions that the points furthest along them bound a scene from any side.
_SIDES = np.array(list(product(range(-2, 3), repeat=3)))

#: More straight lines of one look than this are a crowd, in which none is told apart.
_CROWD = 300


class Panel:
    """Turns the frames of one panel, which share a layout, into data."""

    def __init__(self, live: Live, index: int, *, steps: bool = False) -> None:
        self.live, self.index, self.steps = live, index, steps
        scenes = live.panel(index)
        if any(scene.dimension != scenes[0].dimension for scene in scenes):
            raise ValueError(f"Panel {index + 1} is flat in some frames but not all.")
        self.layout = lay_out(scenes, np.array(PANEL) * (1, live.height))
        self.first, self.window = scenes[0], self.layout.window
        self.camera = self.layout.camera
        self.scale = self.window.size / self.window.span
        if self.camera:
            points = held_points(scenes)
            self.hull = points[np.unique([(points @ side).argmax() for side in _SIDES])]
            self.pivot = (self.hull.min(axis=0) + self.hull.max(axis=0)) / 2

    def export(self) -> dict[str, Any]:
        """Give the panel's data."""
        scenes = {key: panels[self.index] for key, panels in self.live.frames.items()}
        placements, start = self._place_labels(scenes), self.live.start
        first = placements[start]
        data = pack(self._marks(scenes[key], placements[key], first) for key in scenes)
        data["size"], data["arrowhead"] = rounded(self.layout.size), list(ARROWHEAD)
        data["window"] = rounded(axes.edges(self.layout))
        if self.camera is None:
            data["limits"] = [self.window.low.tolist(), self.window.high.tolist()]
            return data
        tracks = data["trackLists"][data["frames"][list(scenes).index(start)]]
        labels = [i for i in tracks if data["tracks"][i]["style"]["kind"] == "label"]
        placed = dict(zip(labels, first, strict=True))
        return data | {"camera": self._camera(self.camera, placed)}

    def flat_marks(self) -> list[Mark]:
        """List what is drawn in the starting frame, as it lies on the screen."""
        flat = copy.copy(self)
        flat.camera = None
        placements = place_labels(self.first, self.window)
        marks = flat._marks(self.first, placements, placements)
        return [mark for mark in marks if mark.style["kind"] != "handle"]

    def _place_labels(self, scenes: dict[Any, Scene]) -> dict[Any, list[Placement]]:
        """Work outwards from the start, so that labels stay where they were."""
        placements: dict[Any, list[Placement]] = {}
        start = np.array(self.live.start)
        for key in sorted(scenes, key=lambda key: abs(key - start).sum()):
            previous = [p for near in self._nearer_start(key) for p in placements[near]]
            placements[key] = place_labels(scenes[key], self.window, previous)
        return placements

    def _nearer_start(self, key: tuple[int, ...]) -> list[tuple[int, ...]]:
        """List the frames that a reader may come from: one step in, on any control."""
        steps = np.subtract(key, self.live.start)
        return list(map(tuple, np.subtract(key, np.diag(np.sign(steps)))[steps != 0]))

    def _marks(
        self, scene: Scene, placements: list[Placement], first: list[Placement]
    ) -> list[Mark]:
        marks = axes.title_and_axes(scene, self.layout)
        shapes = (item for item in scene.items if not isinstance(item, Text))
        layers = sorted(shapes, key=lambda item: item.layer)
        marks += _bunched(self._staged(self._shape(i), scene, i) for i in layers)
        all_twins = find_twins(placements, first)
        for placed, twins in zip(placements, all_twins, strict=True):
            marks += [self._staged(m, scene, placed.label) for m in self._label(placed)]
            if self.camera and twins:
                # Named views place labels by track, so each must keep its own.
                marks[-1].style["twin"] = [p.label for p in first].index(twins[0].label)
        return [*marks, *self._handles(scene)]

    def _handles(self, scene: Scene) -> Iterator[Mark]:
        for handle in scene.handles if self.live.controls else []:
            moves = [list(self.live.controls).index(name) for name in handle.controls]
            style = {"kind": "handle", "controls": moves}
            yield Mark(style, self._position(handle.point), (handle.role,))

    def _staged(self, mark: Mark, scene: Scene, item: Item) -> Mark:
        if self.steps:
            mark.style["step"] = scene.step_of(item)
        return mark

    def _position(self, points: Array) -> Array:
        if self.camera is None:
            return self.layout.on_panel(self.window.screen(points))
        return np.asarray((points - self.pivot) @ self.camera.basis.T * self.scale[0])

    def _shape(self, item: Path | Dots) -> Mark:
        style: dict[str, Any] = {"gid": item.gid, "inside": True}
        if isinstance(item, Dots):
            return Mark(style | markup.dots_style(item), self._position(item.points))
        points = self.window.drawn(item)
        style |= {"kind": "path", "css": markup.path_css(item)}
        if item.tint and not item.width and self.camera:
            style["edge"] = ROLES["guide"].width
        if item.head:
            style["head"] = item.head
        if (lifts := np.isnan(points[:, 0])).any():
            ends = np.append(np.flatnonzero(lifts), len(points))
            style["strokes"] = (np.diff(ends, prepend=-1) - 1).tolist()
        return Mark(style, self._position(points[~lifts]))

    def _label(self, placed: Placement) -> list[Mark]:
        label = placed.label
        words = markup.label(label.text, bool(placed.is_backed))
        if self.camera:
            numbers = self._tether(placed, self.camera)
            return [markup.text_mark(label.gid, label.role, numbers, words, "label")]
        centre = self.layout.on_panel(placed.centre)
        text = markup.text_mark(label.gid, label.role, centre, words)
        if (leader := placed.leader(self.window)) is None:
            return [text]
        style = {"kind": "path", "gid": "leaders", "css": _LEADER}
        return [Mark(style, self.layout.on_panel(leader)), text]

    def _tether(self, placed: Placement, camera: Camera) -> list[float]:
        """Say where a label is from its anchor, in a way that turns with the scene."""
        anchor = self._position(placed.anchor)
        outward = np.array(rounded(50 * unit(anchor - self._position(placed.away))))
        seen = screen_axes(camera.elev, camera.azim) @ outward
        if np.hypot(*seen) < 1:
            # Seen end on, it gives no direction to go by.
            outward, seen = np.zeros(3), np.zeros(2)
        turn = np.degrees(placed.angle - np.arctan2(*(seen * self.scale)[::-1]))
        return [*anchor, *outward, (turn + 180) % 360 - 180, placed.gap, *placed.size]

    def _camera(self, camera: Camera, labels: dict[int, Placement]) -> dict[str, Any]:
        views = {}
        for name, (elev, azim) in self.first.views.items():
            places = self._places_from(Camera(camera.basis, elev, azim), labels)
            views[name] = {"elev": float(elev), "azim": float(azim), "labels": places}
        return {
            "elev": camera.elev,
            "azim": camera.azim,
            "pivot": rounded(self.layout.on_panel(self.window.screen(self.pivot))),
            "stretch": round(float(self.scale[1] / self.scale[0]), 5),
            "hull": rounded(self._position(self.hull)),
            "leader": {"gap": LEADER_GAP, "css": _LEADER},
            "views": views,
        }

    def _places_from(self, camera: Camera, labels: dict[int, Placement]) -> Any:
        """Find each label's best bearing and gap in a named view, by its track."""
        flat, span = self.hull @ camera.projection.T, self.window.span
        half = span * max(1.2 * (np.ptp(flat, axis=0) / span).max(), 1) / 2
        window = replace(self.window, projection=camera.projection)
        window = window.around((flat.min(axis=0) + flat.max(axis=0)) / 2, half)
        pinned = {replace(p.label, points=p.anchor[None]): i for i, p in labels.items()}
        scene = copy.copy(self.first)
        scene.items = [*(i for i in scene.items if not isinstance(i, Text)), *pinned]
        return {
            str(pinned[placed.label]): rounded([np.degrees(placed.angle), placed.gap])
            for placed in place_labels(scene, window)
        }


def _bunched(marks: Iterable[Mark]) -> Iterator[Mark]:
    """Write a crowd of lines as a few paths, to whole points, to keep a page light."""
    runs = groupby(marks, lambda m: (m.style | {"gid": ""}, np.shape(m.numbers)))
    for (style, shape), run in runs:
        like = list(run)
        if len(like) <= _CROWD or shape != (2, 2) or {"head", "outline"} & set(style):
            yield from like
            continue
        # Faint lines darken where they cross only if they are in different paths.
        for ends in np.array_split(np.array([m.numbers for m in like]).round(), 50):
            yield Mark(style | {"strokes": [2] * len(ends)}, ends.reshape(-1, 2))


def payload(panels: list[Panel]) -> dict[str, Any]:
    """Gather all the panels of a figure, and its controls, into the viewer's data."""
    live = panels[0].live
    return {
        "controls": [list(map(html, c.texts)) for c in live.controls.values()],
        "start": list(live.start),
        "panels": [panel.export() for panel in panels],
        "readouts": pack(
            [Mark({}, (), (html(r.label), html(r.value), r.role)) for r in readouts(f)]
            for f in live.frames.values()
        ),
    }
