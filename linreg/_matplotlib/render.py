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
from linreg._matplotlib import artists
from linreg._scene.labels import place_labels
from linreg._scene.layout import NAME_PAD, TICK, TICK_PAD, Layout, lay_out, note_drop
from linreg._scene.primitives import Text
from linreg._scene.roles import LEADER_WIDTH, ROLES
from linreg._scene.ticks import axis_ticks
from linreg._scene.typeset import BASELINE, LINE_HEIGHT, WORDS, font_size
from linreg._scene.window import Window
from linreg.live import Live


class SceneArtist(Artist):
    """A scene on an Axes. It places the labels afresh if the Axes is resized.

    Attributes
    ----------
    live : Live
        The whole figure. A still one has no controls.
    scene : Scene
        This panel of its starting frame.
    layout : Layout
        The camera and the window that were chosen.
    """

    axes: Axes
    zorder = -math.inf

    def __init__(
        self, ax: Axes, live: Live, index: int, layout: Layout, scale: float
    ) -> None:
        super().__init__()
        self.live, self.scene, self.layout = live, live.scenes[index], layout
        self.style = artists.Style.of(ax, scale)
        self.set_in_layout(False)
        ax.add_artist(self)
        self._frame_axes()
        self._labels = {}
        for item in self.scene.items:
            if isinstance(item, Text):
                self._labels[item] = ax.text(0, 0, item.text, **self.style.label(item))
            else:
                ax.add_artist(self.style.shape(item, layout.window))
        guide, width = self.style.colour("guide"), LEADER_WIDTH * scale
        self._leaders = Line2D([], [], color=guide, linewidth=width, gid="leaders")
        ax.add_artist(self._leaders)
        self._place(layout.window)

    @property
    def window(self) -> Window:
        """The window as it is now."""
        low, high = self.axes.viewLim.get_points().copy()
        size = _size(self.axes) / self.style.scale
        return replace(self.layout.window, low=low, high=high, size=size)

    def draw(self, renderer: RendererBase) -> None:
        """Bring the labels up to date, before they are drawn."""
        now, before = self.window, self._placed_in
        is_same = np.array_equal([now.low, now.high], [before.low, before.high])
        if not is_same or abs(now.size - before.size).max() > 0.01:
            self._place(now)

    def _frame_axes(self) -> None:
        ax, scene, window, style = self.axes, self.scene, self.layout.window, self.style
        ax.set_xlim(window.low[0], window.high[0])
        ax.set_ylim(window.low[1], window.high[1])
        if scene.is_equal:
            ax.set_aspect("equal", adjustable="box")
        if scene.title:
            pad = (NAME_PAD + 2) * style.scale
            ax.set_title(scene.title, pad=pad, y=1, gid="title", **style.type(WORDS))
        if scene.note:
            drop = (0, -note_drop(scene) * style.scale)
            look = style.type(WORDS, "guide")
            look.update(ha="center", va="top", linespacing=LINE_HEIGHT, gid="note")
            ax.annotate(
                scene.note, (0.5, 0), drop, ax.transAxes, "offset points", **look
            )
        if not scene.has_axes:
            ax.set_axis_off()
            return
        guide, width = style.colour("guide"), ROLES["guide"].width * style.scale
        ax.spines[["top", "right"]].set_visible(False)
        ax.spines[["left", "bottom"]].set(color=guide, linewidth=width)
        ax.tick_params(
            colors=guide,
            length=TICK * style.scale,
            width=width,
            pad=TICK_PAD * style.scale,
            labelsize=WORDS * style.scale,
            labelfontfamily=artists.font(WORDS).get_family(),
        )
        for index, axis in enumerate((ax.xaxis, ax.yaxis)):
            axis.set_major_locator(_Ticks(self, index))
            axis.set_major_formatter(_TickLabels(self, index))
            axis.labelpad = NAME_PAD * style.scale
            name = (scene.xlabel, scene.ylabel)[index] or ""
            axis.set_label_text(name, **style.type(WORDS))
        if scene.ylabel and font_size(scene.ylabel) > WORDS:
            ax.yaxis.label.set(
                rotation=0, rotation_mode="default", ha="right", va="center"
            )

    def _place(self, window: Window) -> None:
        self._placed_in = window
        for artist in self._labels.values():
            artist.set_visible(False)
        leaders = [np.zeros((0, 2))]
        for placed in place_labels(self.scene, window):
            em = font_size(placed.label.text)
            drop = placed.size[1] / 2 - (LINE_HEIGHT / 2 - BASELINE) * em
            position = tuple(window.data(placed.centre - (0, drop)))
            box = self.style.backing if placed.is_backed else None
            self._labels[placed.label].set(position=position, visible=True, bbox=box)
            if (leader := placed.leader(window)) is not None:
                leaders += [window.data(leader), np.full((1, 2), np.nan)]
        self._leaders.set_data(*np.vstack(leaders).T)


class _Ticks(Locator):
    def __init__(self, drawn: SceneArtist, index: int) -> None:
        self.drawn, self.index = drawn, index

    def __call__(self) -> Sequence[float]:
        return list(axis_ticks(self.drawn.scene, self.drawn.window, self.index))


class _TickLabels(Formatter):
    def __init__(self, drawn: SceneArtist, index: int) -> None:
        self.drawn, self.index = drawn, index

    def __call__(self, x: float, pos: int | None = None) -> str:
        return f"{x:g}".replace("-", "−")

    def format_ticks(self, values: list[float]) -> list[str]:
        labels = axis_ticks(self.drawn.scene, self.drawn.window, self.index)
        if isinstance(self.axis, Axis):
            for tick in self.axis.get_major_ticks(len(values)):
                tick.label1.set_math_fontfamily("cm")
        # The user may have set ticks of their own.
        ours = list(labels) == list(values)
        return list(labels.values()) if ours else [self(value) for value in values]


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


def draw_new(live: Live) -> list[Axes]:
    """Make a figure with a cell of the usual figure size for each panel."""
    count = len(live.scenes)
    columns = 2 if count == 4 else min(count, 3)
    grid = np.array([columns, math.ceil(count / columns)])
    inches = np.array(mpl.rcParams["figure.figsize"]) * (1, live.height)
    # Laid out first, so that a scene that cannot be drawn leaves no empty figure.
    layouts = [_lay_out(live, i, inches * 72 / _scale()) for i in range(count)]
    figure = plt.figure(figsize=tuple(inches * grid), layout="none")
    cells = figure.add_gridspec(grid[1], columns)
    for index, layout in enumerate(layouts):
        ax = figure.add_subplot(cells[index])
        place = np.array([index % columns, grid[1] - 1 - index // columns])
        box = np.array([layout.corner, layout.corner + layout.window.size])
        ax.set_position(Bbox((place + box / layout.size) / grid))
        ax.set_in_layout(True)
        SceneArtist(ax, live, index, layout, _scale())
    return figure.axes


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
