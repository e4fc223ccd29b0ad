"""Put a figure's panels on a caller's Axes, or arrange them on a new figure."""

import math
from collections.abc import Callable, Iterator, Sequence

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from linreg._data.arrays import Array
from linreg._matplotlib import artists
from linreg._matplotlib.axes import contents
from linreg._matplotlib.caption import caption
from linreg._matplotlib.render import SceneArtist, scene_artists, size_of
from linreg._scene.layout import PANEL, Layout, lay_out
from linreg._scene.primitives import Text
from linreg._scene.typeset import TITLE_PITCH, WORDS, measure
from linreg.live import Live, as_live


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
        scale = float(np.clip(size_of(ax)[0] / 260, 0.65 * _scale(), _scale()))
        layout = _lay_out(live, index, size_of(ax) / scale, margins=False)
        SceneArtist(ax, live, index, layout, scale)


def draw_frames(
    live: Live, keys: Sequence[tuple[int, ...]], new: Callable[..., Figure] = Figure
) -> Iterator[Figure]:
    """Make a `new` figure that holds all of `live`, and show some frames in turn."""
    count, (grid, inches, scale) = len(live.scenes), _cells(live)
    captions = [caption(live, key, inches[0] * 72 / scale - 12) for key in keys]
    lines = max(len(text.splitlines()) for text in captions)
    strip = (lines + 0.5) * TITLE_PITCH * WORDS * scale / 72 if lines else 0
    inches[1] += 0 if _is_slide() else strip
    # The cells share what is above the caption. These are shares of the figure.
    corner = np.array([0, strip / inches[1]])
    cell = (1 - corner) / grid
    # Laid out first, so that a scene that cannot be drawn leaves no empty figure.
    layouts = [_lay_out(live, i, inches * cell * 72 / scale) for i in range(count)]
    figure, columns = new(figsize=tuple(inches), layout="none"), grid[0]
    boxes = np.array(
        [np.cumsum([p.corner, p.window.size], 0) / p.size for p in layouts]
    )
    for key, text in zip(keys, captions, strict=True):
        previous = [drawn.placements for drawn in scene_artists(figure)] or [[]] * count
        frame = live if len(keys) == 1 else as_live(live.frames[key])
        figure.clear()
        _match_subplots(figure, boxes, corner, cell)
        cells = figure.add_gridspec(grid[1], columns)
        for index, layout in enumerate(layouts):
            ax = figure.add_subplot(cells[index])
            place = np.array([index % columns, grid[1] - 1 - index // columns])
            ax.set_position(Bbox(corner + (place + boxes[index]) * cell))
            ax.set_in_layout(True)
            if text:
                look = artists.Style.of(ax, scale).type(WORDS)
                look.update(va="center", linespacing=TITLE_PITCH, gid="readouts")
                figure.supxlabel(text, y=corner[1] / 2, **look)
            drawn = SceneArtist(ax, frame, index, layout, scale, previous[index])
            drawn.as_drawn = contents(ax)  # On a new figure, nothing is the user's.
        yield figure


def _match_subplots(figure: Figure, boxes: Array, corner: Array, cell: Array) -> None:
    """Put the subplots within the Axes' boxes, as `tight_layout` measures from them."""
    low, high = boxes[:, 0].max(0).clip(max=0.49), boxes[:, 1].min(0).clip(min=0.51)
    gaps = 1 / (high - low) - 1
    figure.subplots_adjust(*corner + low * cell, *1 - (1 - high) * cell, *gaps)


def _cells(live: Live) -> tuple[NDArray[np.intp], Array, float]:
    """Choose a new figure's columns and rows, its inches, and the type's scale.

    Each panel has the usual size of a figure, unless that is a slide, which they share.
    """
    count, usual = len(live.scenes), np.array(mpl.rcParams["figure.figsize"])
    grids = np.array([(n, math.ceil(count / n)) for n in range(1, count + 1)])
    if not _is_slide():
        grid = grids[1 if count == 4 else min(count, 3) - 1]
        return grid, grid * usual * (1, live.height), _scale()
    # A panel needs room for its title, which ticks may push to the right.
    words = (measure(f"{s.title}\n{s.note}", WORDS) for s in live.scenes)
    least = np.clip(max(words) + 55, 270, PANEL[0]), 180 * live.height
    fits = (72 * usual / grids / least).min(axis=1)
    best = fits.argmax()
    return grids[best], usual, min(fits[best], _scale())


def _lay_out(live: Live, index: int, size: Array, *, margins: bool = True) -> Layout:
    scene = live.scenes[index]
    labels = [item.text for item in scene.items if isinstance(item, Text)]
    labels += [scene.title, scene.note]
    for text in filter(None, [scene.xlabel, scene.ylabel, *labels]):
        artists.check_maths(text)
    return lay_out(live.panel(index), size, margins=margins)


def _is_slide() -> bool:
    width, height = mpl.rcParams["figure.figsize"]
    return math.isclose(width / height, 16 / 9, rel_tol=0.01)


def _scale() -> float:
    return float(mpl.rcParams["font.size"]) / 10
