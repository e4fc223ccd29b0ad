"""The HTML round a live figure: handles, readouts, controls, the hint and the views.

It is all in the page from the start, with room for the widest value of each readout,
so that nothing moves when the figure is used.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import zip_longest

from linreg._scene import typeset
from linreg._scene.layout import Layout
from linreg._scene.primitives import Readout
from linreg._scene.roles import HANDLE_RADIUS
from linreg._scene.scene import Scene
from linreg._web.markup import html, plain
from linreg.live import Control, Live

#: The width of a phone, in the ems of a readout.
_PHONE = 20

_HOW_TO_TURN = (
    '<span class="by-mouse">Drag or use the arrow keys to turn</span>'
    '<span class="by-touch">Swipe sideways to turn</span>'
)


def viewport(panel: str, live: Live, index: int, layout: Layout) -> str:
    """Put the SVG of a still panel in the element that takes gestures, with handles."""
    # A cqw is a hundredth of the panel's width, however wide that is shown.
    cqw = 100 / layout.size[0]
    for handle in live.scenes[index].handles if live.controls else []:
        x, y = cqw * layout.on_panel(layout.window.screen(handle.point))
        place = f"translate:{x:.2f}cqw {y:.2f}cqw"
        panel += f'<span class="handle role-{handle.role}" style="{place}"></span>'
    classes = "viewport turns" if layout.camera else "viewport"
    ring = f"--ring:{HANDLE_RADIUS * cqw:.2f}cqw"
    return f'<div class="{classes}" style="{ring}">{panel}</div>'


def form(live: Live) -> str:
    """Write all that goes under the panels."""
    scenes = live.scenes
    turning = [scene for scene in scenes if scene.dimension == 3]
    buttons = "".join(
        f'<button type="button" data-view="{escape(name)}">{html(name)}</button>'
        for name in dict.fromkeys(name for scene in turning for name in scene.views)
    )
    buttons += '<button type="reset">reset</button>'
    parts = []
    if live.controls:
        inputs = (_control(escape(name), c) for name, c in live.controls.items())
        sticky = ' class="in-reach"' if len(scenes) > 2 else ""
        reset = "" if turning else f' <span class="views">{buttons}</span>'
        parts += [
            f'<div{sticky}><div class="readouts" role="status">',
            f"{''.join(_readouts(live))}</div>",
            f'<div class="controls">{"".join(inputs)}</div></div>',
            f'<p class="hint">{html(live.hint)}{reset}</p>',
        ]
    if turning:
        parts.append(f'<p class="views">{_HOW_TO_TURN}<span>{buttons}</span></p>')
    parts.append('<p class="failure" role="alert"></p>')
    # A browser must not restore the controls of a figure that is back at its start.
    return f'<form autocomplete="off">{"".join(parts)}</form>'


def readouts(panels: Sequence[Scene]) -> list[Readout]:
    """List the readouts of one frame, in the order of its panels."""
    return [readout for scene in panels for readout in scene.readouts]


def _room(texts: Iterable[str]) -> str:
    """Give the CSS that makes room for the widest text, with some for other fonts."""
    widths = (typeset.measure(text.replace("-", "−"), 1) for text in set(texts))
    ems = 1.08 * max(widths) + 0.1
    lines = math.ceil(ems / _PHONE)
    wrapping = f";min-height:{lines}lh;white-space:normal" * (lines > 1)
    return f"width:{min(ems, _PHONE):.1f}em{wrapping}"


def _readouts(live: Live) -> Iterator[str]:
    frames = live.scenes, *live.frames.values()
    for first, *slot in zip_longest(*map(readouts, frames)):
        present = [readout for readout in slot if readout]
        label, value = (html(first.label), html(first.value)) if first else ("", "")
        yield (
            f'<p class="role-{(first or present[0]).role}">'
            f'<span style="{_room(r.label for r in present)}">{label}</span> '
            f'<span style="{_room(r.value for r in present)}">{value}</span></p>'
        )


def _control(name: str, control: Control) -> str:
    label = f"<span>{html(control.label)}</span>"
    if control.kind == "toggle":
        box = f'<input type="checkbox" name="{name}"{" checked" * control.start}>'
        return f'<label class="control toggle">{box}{label}</label>'
    if control.kind == "choice":
        options = "".join(
            f'<label><input type="radio" name="{name}"'
            f"{' checked' * (index == control.start)}><span>{html(text)}</span></label>"
            for index, text in enumerate(control.texts)
        )
        legend = f"<legend>{html(control.label)}</legend>"
        return f'<fieldset class="control">{legend}{options}</fieldset>'
    start, room = control.texts[control.start], _room(control.texts)
    return (
        f'<label class="control slider">{label}<input type="range" name="{name}" '
        f'max="{len(control.values) - 1}" value="{control.start}" '
        f'aria-valuetext="{escape(plain(start))}"><span class="setting" '
        f'aria-hidden="true" style="{room}">{html(start)}</span></label>'
    )
