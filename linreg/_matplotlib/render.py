"""Draw scenes on ordinary matplotlib Axes."""

import copy
import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D

from linreg._data.arrays import Array
from linreg._matplotlib import artists, scales
from linreg._matplotlib.axes import DAY, contents, set_ticks, title_and_axes
from linreg._scene.labels import Placement, place_labels
from linreg._scene.layout import MARGIN, Layout, held_points
from linreg._scene.primitives import Item, Path, Text
from linreg._scene.roles import LEADER_WIDTH
from linreg._scene.ticks import axis_ticks
from linreg._scene.typeset import BASELINE, LINE_HEIGHT, font_size
from linreg._scene.window import Window
from linreg.live import Live


class SceneArtist(Artist):
    """A scene on an Axes. Its lines and labels follow the limits, scales and size.

    Attributes
    ----------
    live : Live
        The whole figure. A still one has no controls.
    scene : Scene
        This panel of its starting frame.
    layout : Layout
        The camera and the window that were chosen.
    parts : dict
        The artist of each item.
    placements : list of Placement
        Where the labels are. Given as `previous`, they steady the next frame's.
    as_drawn : set
        What it put on the Axes. Any other `contents` are the user's.
    limits : tuple
        The bounds of the Axes' data limits just after that.
    """

    axes: Axes
    zorder = -math.inf

    def __init__(
        self,
        ax: Axes,
        live: Live,
        index: int,
        layout: Layout,
        scale: float,
        previous: Sequence[Placement] = (),
    ) -> None:
        super().__init__()
        self.live, scene = live, live.scenes[index]
        self.scene, self._previous = scene, previous
        self.style = style = artists.Style.of(ax, scale)
        self._units = np.array([DAY if z else 1 for z in (scene.xzone, scene.yzone)])
        window = layout.window.divided(self._units)
        self.layout = replace(layout, window=window)
        self.set_in_layout(False)
        before = contents(ax)
        ax.add_artist(self)
        title_and_axes(ax, scene, layout, style)
        if scene.has_axes:
            kinds = (scene.xticks, scene.xzone), (scene.yticks, scene.yzone)
            for which, axis in enumerate((ax.xaxis, ax.yaxis)):
                set_ticks(axis, partial(self._ticks, which), *kinds[which])
        self._hold(held_points(live.panel(index)) @ window.projection.T)

        guide, width = style.colour("guide"), LEADER_WIDTH * scale
        self._leaders = Line2D([], [], color=guide, linewidth=width, gid="leaders")
        # Lines that follow the limits have this transform, which autoscaling ignores.
        follower = ax.transData + Affine2D()
        self._labels: list[artists.Label] = []
        self._paths: dict[Path, Line2D | Polygon] = {}
        self.parts: dict[Item, Artist] = {}
        for item in scene.items:
            if isinstance(item, Text):
                self._labels.append(artists.Label(item, style))
                self.parts[item] = ax.add_artist(self._labels[-1])
                continue
            shape = self.parts[item] = style.shape(item, window)
            if isinstance(item, Path):
                self._paths[item] = shape
                shape.set_transform(follower if item.endless else ax.transData)
            if scene.xlim or scene.ylim:
                ax.add_artist(shape)  # What is cropped must not widen the limits.
            elif isinstance(shape, Line2D):
                ax.add_line(shape)
            else:
                ax.add_patch(shape)
        ax.add_artist(self._leaders).set(transform=follower, in_layout=False)
        self._is_bent = False
        self._place(window if self._shows(window) else self.window)
        self.as_drawn, self.limits = contents(ax) - before, ax.viewLim.bounds

    @property
    def window(self) -> Window:
        """The window as it is now."""
        low, high = self.axes.viewLim.get_points().copy()
        size = size_of(self.axes) / self.style.scale
        return replace(self.layout.window, low=low, high=high, size=size)

    def draw(self, renderer: RendererBase) -> None:
        """Bring the lines and labels up to date, before they are drawn."""
        artists.quieten_fonts(renderer)
        if not self._shows(self._placed_in) or self._edits() != self._placed_with:
            self._place(self.window)

    def _shows(self, window: Window) -> bool:
        now = self.window
        shift = np.array([now.low - window.low, now.high - window.high]) / window.span
        return bool(
            abs(shift).max() < 1e-6 and abs(now.size - window.size).max() < 0.01
        )

    def _edits(self) -> list[Any]:
        """List all else that the places of lines and labels depend on."""
        return [self.axes.xaxis.get_transform(), self.axes.yaxis.get_transform()] + [
            (w.get_text(), w.get_fontsize(), w.is_moved, w.get_visible(), w.axes)
            for w in self._labels
        ]

    def _hold(self, points: Array) -> None:
        """Have autoscaling find the window, unless there is more for it to hold."""
        ax, scene, window = self.axes, self.scene, self.layout.window
        corners, pad = np.array([window.low, window.high]), MARGIN * np.ptp(points, 0)
        # Limits that are the points and a margin are left for matplotlib to work out.
        usual = np.array([points.min(axis=0) - pad, points.max(axis=0) + pad])
        is_free = (abs(usual - corners) < 1e-4 * window.span).all(axis=0)
        is_free &= [not scene.xlim, not scene.ylim]
        ax.update_datalim(points.clip(*corners))
        ax.update_datalim(corners, *~is_free)
        for edges, limits, free in zip(
            self.sticky_edges, corners.T, is_free, strict=True
        ):
            edges[:] = [] if free else limits
        ax.margins(MARGIN, tight=None)

    def _ticks(self, axis: int) -> dict[float, str]:
        ticks = axis_ticks(self.scene, self.window.divided(1 / self._units), axis)
        return {value / self._units[axis]: text for value, text in ticks.items()}

    def _place(self, window: Window) -> None:
        ax, was_bent = self.axes, self._is_bent
        self._placed_in, self._is_bent = window, not ax.transScale.is_affine
        for path, shape in self._paths.items():
            if path.endless or self._is_bent or was_bent:
                points = scales.traced(path, window, ax)
                shape.set(**{"xy": points} if path.tint else {"data": points.T})

        # A label that is moved or hidden keeps its place, so that no other shifts.
        scene, labels = copy.copy(self.scene), iter(self._labels)
        scene.items = [
            next(labels).as_edited() if isinstance(item, Text) else item
            for item in scene.items
        ]
        if self._is_bent:
            scene.items = [scales.scaled(item, window, ax) for item in scene.items]
            scene.handles = []
            low, high = ax.transScale.transform([window.low, window.high])
            window = Window(np.eye(2), low, high, window.size)
        texts = (item for item in scene.items if isinstance(item, Text))
        unplaced = dict(zip(texts, self._labels, strict=True))
        scene.items = [item for item in scene.items if len(item.points)]
        unscaled, leaders = ax.transScale.inverted().transform, [np.zeros((0, 2))]
        self.placements = place_labels(scene, window, self._previous)
        for placed in self.placements:
            label = unplaced.pop(placed.label)
            em = font_size(placed.label.text) * placed.label.size
            drop = placed.size[1] / 2 - (LINE_HEIGHT / 2 - BASELINE) * em
            position = unscaled(window.data(placed.centre - (0, drop)))
            label.place(position, backed=placed.is_backed)
            is_tied = label.axes and label.get_visible() and not label.is_moved
            if is_tied and (leader := placed.leader(window)) is not None:
                leaders += [unscaled(window.data(leader)), np.full((1, 2), np.nan)]
        for label in unplaced.values():
            label.place(None)
        self._leaders.set_data(*np.vstack(leaders).T)
        self._placed_with = self._edits()


def scene_artists(figure: Figure) -> list[SceneArtist]:
    """List the scenes drawn on a figure, in reading order."""
    return [a for ax in figure.axes for a in ax.artists if isinstance(a, SceneArtist)]


def size_of(ax: Axes) -> Array:
    """Measure an Axes in points."""
    return np.asarray(np.multiply(ax.bbox.size, 72 / ax.figure.dpi))
