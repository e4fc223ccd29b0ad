"""Matplotlib artists for the three primitives, styled by role."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import cbook
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import Polygon
from matplotlib.path import Path as Outline
from matplotlib.textpath import text_to_path
from matplotlib.transforms import IdentityTransform

from linreg._data.arrays import Array
from linreg._scene import typeset
from linreg._scene.primitives import Dots, Path
from linreg._scene.roles import (
    ARROWHEAD,
    BACKING,
    DASHES,
    MARKER_WIDTHS,
    RING_WIDTH,
    ROLES,
)
from linreg._scene.text import tex_of

_MARKERS = {"dot": "o", "ring": "o", "square": "s", "triangle": "^"}

# Embedding matplotlib's own maths fonts in a PDF logs two lines about their dates.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").addFilter(
    lambda record: "timestamp seems very low" not in record.getMessage()
)


@dataclass(frozen=True)
class Look:
    """The palette and the scale that suit one Axes under the current style."""

    palette: str
    scale: float
    paper: tuple[float, float, float]

    @classmethod
    def of(cls, ax: Axes, scale: float) -> "Look":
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
        pad, alpha = BACKING
        return {"boxstyle": f"round,{pad=}", "fc": self.paper, "lw": 0, "alpha": alpha}

    def colour(self, role: str) -> str:
        """Give the colour of a role."""
        return str(getattr(ROLES[role], self.palette))

    def type(self, size: float, role: str = "data") -> dict[str, Any]:
        """Give the keywords that set a matplotlib Text in the figures' type."""
        return {
            "fontproperties": font(size * self.scale),
            "color": self.colour(role),
            "usetex": False,
            "parse_math": True,
        }


def font(size: float) -> FontProperties:
    """Give the figures' type; the user's own fonts supply any letters that it lacks."""
    families = ["STIXGeneral", *mpl.rcParams["font.family"]]
    return FontProperties(family=families, size=size, math_fontfamily="cm")


@lru_cache(maxsize=4096)
def measure(line: str, size: float) -> float:
    """Give the width in points of a line of text in the figures' type."""
    is_maths = cbook.is_math_text(line)
    if is_maths and tex_of(line):
        # Matplotlib would parse it now and again to draw it, at several ms a time.
        with suppress(ValueError):
            return typeset.measure(line, size)
    text = line if is_maths else line.replace(r"\$", "$")
    try:
        width, _, _ = text_to_path.get_text_width_height_descent(
            text, font(size), is_maths
        )
    except ValueError as error:
        raise ValueError(f"Cannot typeset the maths in {line!r}:{error}") from None
    return float(width)


class Arrow(Line2D):
    """A line whose data is a vector's two ends, with a head of fixed screen size."""

    def __init__(self, points: Array, head: float, scale: float, **style: Any) -> None:
        super().__init__(points[:, 0], points[:, 1], **style)
        self.head, self.scale = head, scale

    def draw(self, renderer: RendererBase) -> None:
        """Draw the shaft, stopping inside the head so that the point stays sharp."""
        start, end = self.get_transform().transform(self.get_xydata())
        span = np.hypot(*(end - start))
        if not self.get_visible() or span < 1e-6:
            return
        long, wide = np.array(ARROWHEAD) * self.scale * renderer.points_to_pixels(1.0)
        shrink = min(1, 0.6 * self.head * span / long)
        along = (end - start) / span * shrink
        across = np.array([-along[1], along[0]]) * wide
        tip = start + self.head * (end - start)
        base, notch = tip - long * along, tip - 0.8 * long * along
        shaft = Line2D(
            *np.array([start, notch + 0.2 * long * along if self.head == 1 else end]).T
        )
        shaft.update_from(self)
        shaft.set(transform=IdentityTransform(), figure=self.figure)
        renderer.open_group("arrow", self.get_gid())
        shaft.draw(renderer)
        pen = renderer.new_gc()
        pen.set_linewidth(0)
        pen.set_clip_rectangle(self.get_clip_box() if self.get_clip_on() else None)
        outline = Outline([tip, base + across, notch, base - across, tip], closed=True)
        fill = to_rgba(self.get_color(), self.get_alpha())
        renderer.draw_path(pen, outline, IdentityTransform(), fill)
        pen.restore()
        renderer.close_group("arrow")


def path_artist(path: Path, points: Array, look: Look) -> Artist:
    """Make the artist for a path, given its points in data coordinates."""
    role, colour = ROLES[path.role], look.colour(path.role)
    width = role.width * path.width * look.scale
    if path.tint:
        return Polygon(
            points,
            facecolor=to_rgba(colour, path.tint),
            edgecolor=colour if width else "none",
            linewidth=width,
            joinstyle="round",
            gid=path.gid,
            zorder=path.layer,
        )
    dashes: tuple[float, ...] = ()
    if path.dashed:
        dashes = tuple(part * look.scale / (width or 1) for part in DASHES)
    elif look.palette == "grey" and role.width * path.width > 0.9:
        dashes = role.grey_dashes
    style: dict[str, Any] = {
        "color": colour,
        "linewidth": width,
        "linestyle": (0, dashes) if dashes else "-",
        "marker": "none",
        "alpha": None if path.opacity == 1 else path.opacity,
        "solid_capstyle": "round",
        "snap": False,
        "gid": path.gid,
        "zorder": path.layer,
    }
    if path.head:
        return Arrow(points, path.head, look.scale, **style)
    return Line2D(points[:, 0], points[:, 1], **style)


def dots_artist(dots: Dots, points: Array, look: Look) -> Artist:
    """Make the artist for some dots, given their points in data coordinates."""
    marker, widen = _MARKERS[dots.marker], MARKER_WIDTHS[dots.marker]
    is_ring = dots.marker == "ring"
    return Line2D(
        points[:, 0],
        points[:, 1],
        linestyle="none",
        color=look.colour(dots.role),
        marker=marker,
        markersize=2 * dots.radius * widen * look.scale,
        markerfacecolor="none" if is_ring else "auto",
        markeredgecolor="auto",
        markeredgewidth=RING_WIDTH * look.scale if is_ring else 0,
        alpha=None if dots.opacity == 1 else dots.opacity,
        snap=False,
        gid=dots.gid,
        zorder=dots.layer,
    )
