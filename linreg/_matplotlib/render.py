"""Draw scenes on ordinary matplotlib Axes."""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.transforms import Affine2D, Bbox
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._matplotlib import artists, scales
from linreg._matplotlib.axes import DAY, set_ticks, title_and_axes
from linreg._scene.labels import Placement, place_labels
from linreg._scene.layout import MARGIN, PANEL, Layout, held_points, lay_out
from linreg._scene.primitives import Item, Path, Text
from linreg._scene.roles import LEADER_WIDTH
from linreg._scene.ticks import axis_ticks
from linreg._scene.typeset import BASELINE, LINE_HEIGHT, WORDS, font_size, measure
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

    @property
    def window(self) -> Window:
        """The window as it is now."""
        low, high = self.axes.viewLim.get_points().copy()
        size = _size(self.axes) / self.style.scale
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
        # Limits that are the points and a margin are left for matplotlib to work out.
        is_free = (
            abs(np.ptp(points, axis=0) * (1 + 2 * MARGIN) / window.span - 1) < 1e-3
        )
        is_free &= [not scene.xlim, not scene.ylim]
        corners = np.array([window.low, window.high])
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


def draw_on(axes: Sequence[Axes], live: Live) -> None:
    """Draw a figure's panels on a caller's Axes, leaving those where they are."""
    if len(axes) != (count := len(live.scenes)):
        raise ValueError(f"ax must hold {count} Axes, one a panel: got {len(axes)}.")
    for index, ax in enumerate(axes):
        if not isinstance(ax, Axes) or ax.name != "rectilinear":
            raise TypeError(
                "ax must be an ordinary 2-D Axes, as plt.subplots() makes: "
                f"3-D scenes are projected onto it. Got {type(ax).__name__}."
            )
        # Type that suits a whole figure would swamp one small panel of it.
        scale = float(np.clip(_size(ax)[0] / 260, 0.65 * _scale(), _scale()))
        layout = _lay_out(live, index, _size(ax) / scale, margins=False)
        SceneArtist(ax, live, index, layout, scale)


def draw_frames(live: Live, frames: Iterable[Live]) -> Iterator[Figure]:
    """Make a figure that holds all of `live`, and show each of some frames on it."""
    count, (grid, inches, scale) = len(live.scenes), _cells(live)
    # Laid out first, so that a scene that cannot be drawn leaves no empty figure.
    layouts = [_lay_out(live, i, inches * 72 / scale) for i in range(count)]
    figure, columns = plt.figure(figsize=tuple(inches * grid), layout="none"), grid[0]
    for frame in frames:
        previous = [drawn.placements for drawn in scene_artists(figure)] or [[]] * count
        figure.clear()
        cells = figure.add_gridspec(grid[1], columns)
        for index, layout in enumerate(layouts):
            ax = figure.add_subplot(cells[index])
            place = np.array([index % columns, grid[1] - 1 - index // columns])
            box = np.array([layout.corner, layout.corner + layout.window.size])
            ax.set_position(Bbox((place + box / layout.size) / grid))
            ax.set_in_layout(True)
            SceneArtist(ax, frame, index, layout, scale, previous[index])
        yield figure


def _cells(live: Live) -> tuple[NDArray[np.intp], Array, float]:
    """Choose a new figure's columns and rows, a cell's inches, and the type's scale.

    Each panel has the usual size of a figure, unless that is a slide, which they share.
    """
    count, usual = len(live.scenes), np.array(mpl.rcParams["figure.figsize"])
    grids = np.array([(n, math.ceil(count / n)) for n in range(1, count + 1)])
    if not math.isclose(usual[0] / usual[1], 16 / 9, rel_tol=0.01):
        columns = 2 if count == 4 else min(count, 3)
        return grids[columns - 1], usual * (1, live.height), _scale()
    # A panel needs room for its title, which ticks may push to the right.
    words = (measure(f"{s.title}\n{s.note}", WORDS) for s in live.scenes)
    least = np.clip(max(words) + 55, 270, PANEL[0]), 180 * live.height
    fits = (72 * usual / grids / least).min(axis=1)
    best = fits.argmax()
    return grids[best], usual / grids[best], min(fits[best], _scale())


def _lay_out(live: Live, index: int, size: Array, *, margins: bool = True) -> Layout:
    scene = live.scenes[index]
    labels = [item.text for item in scene.items if isinstance(item, Text)]
    labels += [scene.title, scene.note]
    for text in filter(None, [scene.xlabel, scene.ylabel, *labels]):
        artists.check_maths(text)
    return lay_out(live.panel(index), size, margins=margins)


def _scale() -> float:
    return float(mpl.rcParams["font.size"]) / 10


def _size(ax: Axes) -> Array:
    """Measure an Axes in points."""
    return np.asarray(np.multiply(ax.bbox.size, 72 / ax.figure.dpi))
