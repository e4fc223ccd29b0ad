"""Draw scenes on ordinary matplotlib Axes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backend_bases import RendererBase
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import Formatter, Locator
from matplotlib.transforms import Bbox

from linreg._data.arrays import Array
from linreg._matplotlib.artists import Look, dots_artist, font, measure, path_artist
from linreg._scene.labels import BASELINE, LINE_HEIGHT, Placement, place_labels
from linreg._scene.layout import NAME_PAD, TICK, TICK_PAD, Layout, axis_ticks, lay_out
from linreg._scene.primitives import Dots, Path, Text
from linreg._scene.roles import LEADER_WIDTH, ROLES, TEXT_SIZES
from linreg._scene.scene import Scene
from linreg._scene.text import font_size
from linreg._scene.window import Window
from linreg.live import Live


class SceneArtist(Artist):
    """A scene on an Axes. It places the labels afresh if the Axes is resized.

    Attributes
    ----------
    scene : Scene
        What was drawn.
    live : Live or None
        The live figure whose starting frame that is.
    layout : Layout
        The camera and the window that were chosen.
    cell : Bbox
        The part of the figure that the panel takes, in fractions of it.
    placements : list of Placement
        Where the labels are.
    """

    axes: Axes
    zorder = -math.inf

    def __init__(
        self,
        ax: Axes,
        scene: Scene,
        live: Live | None,
        layout: Layout,
        cell: Bbox,
        scale: float,
    ) -> None:
        super().__init__()
        self.scene, self.live, self.layout, self.cell = scene, live, layout, cell
        self.look = Look.of(ax, scale)
        self.placements: list[Placement] = []
        self._placed_for = np.zeros(6)
        self.set_in_layout(False)
        ax.add_artist(self)
        self._frame_axes()
        self._add_marks()
        self._labels = {
            item: ax.text(
                0,
                0,
                item.text,
                ha="center",
                va="baseline",
                linespacing=LINE_HEIGHT,
                gid=item.gid,
                in_layout=False,
                **self.look.type(font_size(item.text), item.role),
            )
            for item in scene.items
            if isinstance(item, Text)
        }
        self._leaders = Line2D(
            [],
            [],
            color=self.look.colour("guide"),
            linewidth=LEADER_WIDTH * scale,
            gid="leaders",
        )
        ax.add_artist(self._leaders)
        self._place()

    @property
    def view(self) -> Window:
        """The window as it is now."""
        low, high = self.axes.viewLim.get_points()
        size = _size(self.axes) / self.look.scale
        return replace(self.layout.view, low=low.copy(), high=high.copy(), size=size)

    def draw(self, renderer: RendererBase) -> None:
        """Bring the labels up to date, before they are drawn."""
        self._place()

    def _frame_axes(self) -> None:
        ax, scene, view, look = self.axes, self.scene, self.layout.view, self.look
        ax.set_xlim(view.low[0], view.high[0])
        ax.set_ylim(view.low[1], view.high[1])
        if scene.is_equal:
            ax.set_aspect("equal", adjustable="box")
        words = TEXT_SIZES["words"]
        if scene.title:
            pad = (NAME_PAD + 2) * look.scale
            ax.set_title(scene.title, pad=pad, y=1, gid="title", **look.type(words))
        if not scene.has_axes:
            ax.set_axis_off()
            return
        guide = look.colour("guide")
        ax.spines[["top", "right"]].set_visible(False)
        for side in "left", "bottom":
            ax.spines[side].set(
                color=guide, linewidth=ROLES["guide"].width * look.scale
            )
        ax.tick_params(
            colors=guide,
            length=TICK * look.scale,
            width=ROLES["guide"].width * look.scale,
            pad=TICK_PAD * look.scale,
            labelsize=words * look.scale,
            labelfontfamily=font(words).get_family(),
        )
        for index, axis in enumerate((ax.xaxis, ax.yaxis)):
            axis.set_major_locator(_Ticks(self, index))
            axis.set_major_formatter(_TickLabels(self, index))
            axis.labelpad = NAME_PAD * look.scale
            name = (scene.xlabel, scene.ylabel)[index] or ""
            axis.set_label_text(name, **look.type(words))
        if scene.ylabel and font_size(scene.ylabel) > words:
            ax.yaxis.label.set(
                rotation=0, rotation_mode="default", ha="right", va="center"
            )

    def _add_marks(self) -> None:
        view = self.layout.view
        for item in self.scene.items:
            if isinstance(item, Path):
                artist = path_artist(
                    item, view.drawn(item) @ view.projection.T, self.look
                )
            elif isinstance(item, Dots):
                artist = dots_artist(item, item.points @ view.projection.T, self.look)
            else:
                continue
            artist.set_in_layout(False)
            self.axes.add_artist(artist)

    def _place(self) -> None:
        view = self.view
        state = np.concatenate([view.low, view.high, view.size.round(2)])
        if np.array_equal(state, self._placed_for):
            return
        self._placed_for = state
        self.placements = place_labels(self.scene, view, measure)
        for artist in self._labels.values():
            artist.set_visible(False)
        leaders = [np.zeros((0, 2))]
        for placed in self.placements:
            em = font_size(placed.label.text)
            drop = placed.size[1] / 2 - (LINE_HEIGHT / 2 - BASELINE) * em
            position = tuple(view.data(placed.centre - (0, drop)))
            backing = self.look.backing if placed.is_backed else None
            self._labels[placed.label].set(
                position=position, visible=True, bbox=backing
            )
            if (leader := placed.leader(view)) is not None:
                leaders += [view.data(leader), np.full((1, 2), np.nan)]
        self._leaders.set_data(*np.vstack(leaders).T)


class _Ticks(Locator):
    def __init__(self, drawn: SceneArtist, index: int) -> None:
        self.drawn, self.index = drawn, index

    def __call__(self) -> Sequence[float]:
        return list(axis_ticks(self.drawn.scene, self.drawn.view, self.index))


class _TickLabels(Formatter):
    def __init__(self, drawn: SceneArtist, index: int) -> None:
        self.drawn, self.index = drawn, index

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:g}".replace("-", "−")

    def format_ticks(self, values: list[float]) -> list[str]:
        labels = axis_ticks(self.drawn.scene, self.drawn.view, self.index)
        if isinstance(self.axis, Axis):
            for tick in self.axis.get_major_ticks(len(values)):
                tick.label1.set_math_fontfamily("cm")
        # The user may have set ticks of their own.
        ours = list(labels) == list(values)
        return list(labels.values()) if ours else [self(value) for value in values]


def scene_artists(figure: Figure) -> list[SceneArtist]:
    """List the scenes drawn on a figure, in reading order."""
    return [a for ax in figure.axes for a in ax.artists if isinstance(a, SceneArtist)]


def draw_on(ax: Axes, frames: Sequence[Scene], live: Live | None) -> None:
    """Draw the first of some frames on a caller's Axes, leaving it where it is."""
    if not isinstance(ax, Axes) or ax.name != "rectilinear":
        raise TypeError(
            "ax must be an ordinary 2-D Axes, as plt.subplots() makes: "
            f"3-D scenes are projected onto it. Got {type(ax).__name__}."
        )
    size = _size(ax)
    # Type that suits a whole figure would swamp one small panel of it.
    scale = _scale() * float(np.clip(size[0] / (_scale() * 260), 0.65, 1))
    layout = lay_out(frames, size / scale, measure, margins=False)
    SceneArtist(ax, frames[0], live, layout, ax.get_position(), scale)


def draw_new(panels: Sequence[Sequence[Scene]], live: Live | None) -> list[Axes]:
    """Make a figure with a cell of the usual figure size for each panel."""
    columns = 2 if len(panels) == 4 else min(len(panels), 3)
    grid = np.array([columns, math.ceil(len(panels) / columns)])
    height = max(frames[0].height for frames in panels)
    inches = np.array(mpl.rcParams["figure.figsize"]) * (1, height)
    size = inches * 72 / _scale()
    # Laid out first, so that a scene that cannot be drawn leaves no empty figure.
    layouts = [lay_out(frames, size, measure) for frames in panels]
    figure, cells = plt.subplots(
        grid[1], columns, figsize=inches * grid, squeeze=False, layout="none"
    )
    for spare in cells.flat[len(panels) :]:
        spare.remove()
    for index, (frames, layout) in enumerate(zip(panels, layouts, strict=True)):
        ax = cells.flat[index]
        place = np.array([index % columns, grid[1] - 1 - index // columns])
        window = np.array([layout.corner, layout.corner + layout.view.size]) / size
        ax.set_position(Bbox((place + window) / grid))
        ax.set_in_layout(True)
        cell = Bbox(np.array([place, place + 1]) / grid)
        SceneArtist(ax, frames[0], live, layout, cell, _scale())
    return figure.axes


def _scale() -> float:
    return float(mpl.rcParams["font.size"]) / 10


def _size(ax: Axes) -> Array:
    """Measure an Axes in points."""
    return np.asarray(np.multiply(ax.bbox.size, 72 / ax.figure.dpi))
