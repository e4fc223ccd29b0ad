"""A scene's title, axes and ticks, which give way to any choice of the user's."""

from collections.abc import Callable, Sequence
from datetime import tzinfo

import numpy as np
from matplotlib import __version_info__
from matplotlib.axes import Axes
from matplotlib.axis import Axis, XAxis
from matplotlib.text import Text
from matplotlib.ticker import AutoLocator, ScalarFormatter

from linreg._matplotlib.artists import Style, font
from linreg._scene import dates
from linreg._scene.layout import NAME_PAD, TICK, TICK_PAD, Layout, axis_name, note_drop
from linreg._scene.roles import ROLES
from linreg._scene.scene import Scene
from linreg._scene.typeset import LINE_HEIGHT, TITLE_PITCH, WORDS, font_size

#: Matplotlib counts dates in days, and a scene in seconds.
DAY = 86400

#: What `locator_params` and `ticklabel_format` change. Most have no public getter.
_SETTINGS = "nbins steps integer symmetric prune min_n_ticks scientific powerlimits"
_SETTINGS += " useOffset useMathText useLocale"

#: Gives the labels of the scene's ticks as they are now, by position.
Ticks = Callable[[], dict[float, str]]


def contents(ax: Axes) -> set[tuple[str, object]]:
    """List how an Axes differs from a new one: each thing's name, and the thing."""
    blank = {ax.patch, ax.xaxis, ax.yaxis, *ax.spines.values()}
    shown = {*ax.get_children(), ax.xaxis.label, ax.yaxis.label} - blank
    found: set[tuple[str, object]] = {
        (repr(a.get_text()) if isinstance(a, Text) else type(a).__name__, a)
        for a in (*shown, *ax.figure.texts, *ax.figure.legends)
        if a.get_visible() and not (isinstance(a, Text) and not a.get_text())
    }
    if not ax.get_autoscale_on() or ax.xaxis_inverted() or ax.yaxis_inverted():
        found.add(("the limits", None))
    if (ax.get_xscale(), ax.get_yscale()) != ("linear", "linear"):
        found.add(("the scales", None))
    return found


def title_and_axes(ax: Axes, scene: Scene, layout: Layout, style: Style) -> None:
    """Set the title and the note, and style and name any axes."""
    if scene.is_equal:
        ax.set_aspect("equal")
    if scene.title:
        pad = (NAME_PAD + 2) * style.scale
        ax.set_title(scene.title, pad=pad, y=1, gid="title", **style.type(WORDS))
        # Before 3.11, this multiplies each line's own height, powers and all.
        ax.title.set_linespacing(TITLE_PITCH if __version_info__ >= (3, 11) else 1.1)
    if scene.note:
        drop = (0, -note_drop(scene, layout.window) * style.scale)
        look = style.type(WORDS, "guide")
        look.update(ha="center", va="top", linespacing=LINE_HEIGHT, gid="note")
        ax.annotate(scene.note, (0.5, 0), drop, ax.transAxes, "offset points", **look)
    if not scene.has_axes:
        ax.set_axis_off()
        return
    guide, width = style.colour("guide"), ROLES["guide"].width * style.scale
    sides: list[str] = [ax.xaxis.get_label_position(), ax.yaxis.get_label_position()]
    for side, spine in ax.spines.items():
        spine.set(visible=side in sides, color=guide, linewidth=width)
    ax.tick_params(length=TICK * style.scale, width=width)
    ax.tick_params(
        which="both",
        colors=guide,
        pad=TICK_PAD * style.scale,
        labelsize=WORDS * style.scale,
        labelfontfamily=font(WORDS).get_family(),
    )
    ax.tick_params(which="minor", labelsize=0.75 * WORDS * style.scale)
    for index, axis in enumerate((ax.xaxis, ax.yaxis)):
        axis.get_offset_text().set(**style.type(WORDS, "guide"))
        axis.labelpad = NAME_PAD * style.scale
        name = axis_name(scene, layout.window, index) or axis.get_label_text()
        axis.set_label_text(name, **style.type(WORDS))
    if scene.ylabel and font_size(scene.ylabel) > WORDS:
        side = "right" if "left" in sides else "left"
        ax.yaxis.label.set(rotation=0, rotation_mode="default", ha=side, va="center")


def set_ticks(
    axis: Axis, ticks: Ticks, given: dict[float, str] | None, zone: tzinfo | None
) -> None:
    """Tick an axis, unless it has a scale or ticks of its own and none are `given`."""
    locator, formatter = _Locator(ticks), _Formatter(ticks, zone)
    theirs = _settings(axis.get_major_locator()), _settings(axis.get_major_formatter())
    is_default = axis.isDefault_majloc and axis.isDefault_majfmt
    is_plain = theirs == (locator.settings, formatter.settings)
    if given is not None or (is_default and (zone or is_plain)):
        axis.set(major_locator=locator, major_formatter=formatter)
    if zone:
        axis.axis_date(zone)


class _Locator(AutoLocator):
    def __init__(self, ticks: Ticks) -> None:
        super().__init__()
        self.ticks, self.settings = ticks, _settings(self)

    def __call__(self) -> Sequence[float]:
        is_ours = _settings(self) == self.settings
        return list(self.ticks()) if is_ours else super().__call__()


class _Formatter(ScalarFormatter):
    def __init__(self, ticks: Ticks, zone: tzinfo | None) -> None:
        super().__init__()
        self.ticks, self.zone, self.settings = ticks, zone, _settings(self)

    def format_ticks(self, values: list[float]) -> list[str]:
        if isinstance(self.axis, Axis):
            for tick in self.axis.get_major_ticks(len(values)):
                tick.label1.set_math_fontfamily("cm")
        self.set_locs([])  # This clears any offset from the end of the axis.
        labels = self.ticks()
        if list(labels) == list(values) and _settings(self) == self.settings:
            return list(labels.values())
        if self.zone:
            times, across = [DAY * v for v in values], isinstance(self.axis, XAxis)
            return dates.written(times, self.zone, across=across)
        return super().format_ticks(values)


def _settings(ticker: object) -> list[object]:
    values = (vars(ticker).get(f"_{name}") for name in _SETTINGS.split())
    return [np.asarray(value).tolist() for value in values]
