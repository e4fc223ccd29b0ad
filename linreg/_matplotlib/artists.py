"""Matplotlib artists for the three primitives, styled by role."""

import logging
import weakref
from dataclasses import dataclass, replace
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path as Outline
from matplotlib.text import Text as Words
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform

from linreg._data.arrays import Array
from linreg._scene import roles, typeset
from linreg._scene.arrows import arrow
from linreg._scene.primitives import Dots, Path, Text
from linreg._scene.window import Window

_MARKERS = {"dot": "o", "ring": "o", "square": "s", "triangle": "^"}


@dataclass(frozen=True)
class Style:
    """The palette and the scale that suit one Axes under the current style."""

    palette: str
    scale: float
    paper: tuple[float, float, float]

    @classmethod
    def of(cls, ax: Axes, scale: float) -> "Style":
        """Use dark colours on dark paper, and greys if the style has no colour."""
        papers = (ax.get_facecolor(), ax.figure.get_facecolor(), "white")
        paper = next(to_rgb(colour) for colour in papers if to_rgba(colour)[3] > 0)
        cycle = mpl.rcParams["axes.prop_cycle"].by_key().get("color", ["red"])
        is_grey = all(len(set(to_rgb(colour))) == 1 for colour in cycle)
        palette = "dark" if sum(paper) < 1.3 else "grey" if is_grey else "light"
        return cls(palette, scale, paper)

    @property
    def backing(self) -> dict[str, Any]:
        """The box of paper that goes behind a label on a busy ground."""
        pad, alpha = roles.BACKING
        return {"boxstyle": f"round,{pad=}", "fc": self.paper, "lw": 0, "alpha": alpha}

    def colour(self, role: str) -> str:
        """Give the colour of a role."""
        return str(getattr(roles.ROLES[role], self.palette))

    def type(self, size: float, role: str = "data") -> dict[str, Any]:
        """Give the keywords that set a matplotlib Text in the figures' type."""
        return {
            "fontproperties": font(size * self.scale),
            "color": self.colour(role),
            "usetex": False,
            "parse_math": True,
        }

    def shape(self, item: Path | Dots, window: Window) -> Line2D | Polygon:
        """Make the artist for a path or for some dots."""
        if isinstance(item, Path):
            artist = _path(item, window.drawn(item) @ window.projection.T, self)
        else:
            artist = _dots(item, item.points @ window.projection.T, self)
        alpha = None if item.opacity == 1 else item.opacity
        artist.set(gid=item.gid, zorder=item.layer, alpha=alpha, snap=False)
        artist.set_in_layout(False)
        return artist


def font(size: float) -> FontProperties:
    """Give the figures' type; the user's own fonts supply any letters that it lacks."""
    families = ["STIXGeneral", *mpl.rcParams["font.family"]]
    return FontProperties(family=families, size=size, math_fontfamily="cm")


def check_maths(text: str) -> None:
    """Refuse bad TeX now, and not when the figure is saved."""
    for line in text.split("\n"):
        # Matplotlib's parser takes several ms a line, so it sees only what is in doubt.
        if any(run.unknown for run in typeset.runs(line)):
            try:
                text_to_path.get_text_width_height_descent(line, font(10), True)
            except ValueError as error:
                raise ValueError(f"Cannot typeset {line!r}:{error}") from None


def quieten_fonts(renderer: RendererBase) -> None:
    """Drop the log lines on the dates in matplotlib's fonts, while a file is made."""
    if isinstance(renderer, MixedModeRenderer):
        logger = logging.getLogger("fontTools.ttLib.tables._h_e_a_d")
        logger.addFilter(keep := lambda record: "seems very low" not in record.msg)
        # Fonts are embedded after all drawing, but before the renderer is let go.
        weakref.finalize(renderer, logger.removeFilter, keep)


class Label(Words):
    """A label that is placed for the user, by its last baseline, until they move it."""

    def __init__(self, item: Text, style: Style) -> None:
        letters = style.type(typeset.font_size(item.text), item.role)
        letters.update(ha="center", va="baseline", linespacing=typeset.LINE_HEIGHT)
        super().__init__(text=item.text, gid=item.gid, clip_on=False, **letters)
        self.set_in_layout(False)
        self.item, self.style, self._in_view = item, style, True
        self._placed_at, self._backing = self.get_position(), self.get_bbox_patch()

    @property
    def is_moved(self) -> bool:
        """Whether the user has chosen its place."""
        return self.get_position() != self._placed_at

    def get_visible(self) -> bool:
        """Tell whether it shows: it is not hidden, and what it names is in view."""
        return super().get_visible() and (self._in_view or self.is_moved)

    def as_edited(self) -> Text:
        """Give its item, with the words and the size that it has now."""
        usual = typeset.font_size(self.get_text()) * self.style.scale
        size = float(self.get_fontsize()) / usual
        return replace(self.item, text=self.get_text(), size=size)

    def place(self, position: Array | None, *, backed: bool = False) -> None:
        """Put it at a data position, or out of sight, sparing what the user has set."""
        self._in_view = position is not None
        if position is not None and not self.is_moved:
            self.set_position(tuple(position))
            self._placed_at = self.get_position()
        if self.get_bbox_patch() is self._backing:
            self.set(bbox=self.style.backing if backed else None)
            self._backing = self.get_bbox_patch()


class Arrow(Line2D):
    """A line whose data is a vector's two ends, with a head of fixed screen size."""

    def __init__(self, points: Array, head: float, scale: float) -> None:
        super().__init__(*points.T)
        self.head, self.scale = head, scale

    def draw(self, renderer: RendererBase) -> None:
        """Draw the shaft and the head."""
        ends = self.get_transform().transform(self.get_xydata())
        if not self.get_visible() or np.hypot(*(ends[1] - ends[0])) < 1e-6:
            return
        scale = np.multiply(self.scale, renderer.points_to_pixels(1.0)).item()
        line, head = arrow(ends, self.head, scale)
        shaft = Line2D(*line.T)
        shaft.update_from(self)
        shaft.set(transform=IdentityTransform(), figure=self.figure)
        renderer.open_group("arrow", self.get_gid())
        shaft.draw(renderer)
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_clip_rectangle(self.get_clip_box() if self.get_clip_on() else None)
        fill = to_rgba(self.get_color(), self.get_alpha())
        renderer.draw_path(pen, Outline(head, closed=True), IdentityTransform(), fill)
        pen.restore()
        renderer.close_group("arrow")


def _path(path: Path, points: Array, style: Style) -> Line2D | Polygon:
    role, colour = roles.ROLES[path.role], style.colour(path.role)
    width = role.width * path.width * style.scale
    if path.tint:
        fill, edge = to_rgba(colour, path.tint), colour if width else "none"
        return Polygon(points, fc=fill, ec=edge, linewidth=width, joinstyle="round")
    dashes: tuple[float, ...] = ()
    if path.dashed:
        dashes = tuple(part * style.scale / (width or 1) for part in roles.DASHES)
    elif style.palette == "grey" and role.width * path.width > 0.9:
        dashes = role.grey_dashes
    line = Arrow(points, path.head, style.scale) if path.head else Line2D(*points.T)
    line.set(color=colour, linewidth=width, marker="none", solid_capstyle="round")
    line.set_linestyle((0, dashes) if dashes else "-")
    return line


def _dots(dots: Dots, points: Array, style: Style) -> Line2D:
    is_ring = dots.marker == "ring"
    return Line2D(
        *points.T,
        linestyle="none",
        color=style.colour(dots.role),
        marker=_MARKERS[dots.marker],
        markersize=2 * dots.radius * roles.MARKER_WIDTHS[dots.marker] * style.scale,
        markerfacecolor="none" if is_ring else "auto",
        markeredgecolor="auto",
        markeredgewidth=roles.RING_WIDTH * style.scale if is_ring else 0,
    )
