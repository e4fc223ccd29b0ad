"""The look of marks and text, written as SVG and HTML for the viewer."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape

from linreg._scene import glyphs, typeset
from linreg._scene.primitives import Dots, Path
from linreg._scene.roles import DASHES, MARKER_WIDTHS, RING_WIDTH, ROLES

_MINUS = re.compile(r"(?<![\w.])-(?=\.?\d)")
_SIGNED_ZERO = re.compile(r"((?:^\$?|[(\[,=])\s*)[-−](?=0\.0+(?!\d)|0(?![\d.]))")
#: XML cannot hold these, and a user's column name might.
_CONTROL_CODE = re.compile(r"[\x00-\x1f]")

#: The thickness of the line of a root or a fraction, in ems.
_RULE = 0.05


def colour(role: str) -> str:
    """Name a role's colour, which the page's theme sets."""
    return f"var(--role-{role})"


def stroke(role: str, width: float) -> str:
    """Give the CSS of a plain line."""
    return f"fill:none;stroke:{colour(role)};stroke-width:{width:.3g}"


def path_css(path: Path) -> str:
    """Give the CSS of a path. Its arrowhead takes the `color`."""
    css = stroke(path.role, ROLES[path.role].width * path.width)
    if path.tint:
        return f"{css};fill:{colour(path.role)};fill-opacity:{path.tint:.3g}"
    dashes = "stroke-dasharray:{:g} {:g}".format(*DASHES)
    css += ";" + (dashes if path.dashed else "stroke-linecap:round")
    return f"{css};color:{colour(path.role)}{_opacity(path.opacity)}"


def dots_css(dots: Dots) -> str:
    """Give the CSS of some dots."""
    is_ring = dots.marker == "ring"
    paint = stroke(dots.role, RING_WIDTH) if is_ring else f"fill:{colour(dots.role)}"
    return paint + _opacity(dots.opacity)


def _opacity(share: float) -> str:
    return "" if share == 1 else f";stroke-opacity:{share:.3g};fill-opacity:{share:.3g}"


def marker_outline(dots: Dots) -> str:
    """Give the path that draws one of some dots, starting from its centre."""
    half = round(dots.radius * MARKER_WIDTHS[dots.marker], 2)
    wide = 2 * half
    if dots.marker == "square":
        return f"m-{half} -{half}h{wide}v{wide}h-{wide}z"
    if dots.marker == "triangle":
        return f"m0 -{half}l{half} {wide}h-{wide}z"
    arc = f"a{half} {half} 0 0 0"
    return f"m-{half} 0{arc} {wide} 0{arc} -{wide} 0z"


@lru_cache(maxsize=1024)
def svg_line(line: str, em: float, width: float, left: float, baseline: float) -> str:
    """Write one line of text in SVG, fitted to `width` whatever the reader's fonts."""
    return "".join(_svg_runs(line, em, width, left, baseline))


def _svg_runs(
    line: str, em: float, width: float, x: float, baseline: float
) -> Iterator[str]:
    scale = width / (typeset.measure(line, 1) or 1)
    for run in typeset.runs(line):
        # SVG drops the spaces at the ends of a text.
        letters = run.text.strip()
        indent = run.text.removesuffix(run.text.lstrip())
        before, length, whole = (
            scale * run.size * glyphs.width(part, run.face)
            for part in (indent, letters, run.text)
        )
        x += scale * run.lead
        if run.rule:
            y = baseline - em * (run.rise + _RULE / 2)
            box = f'width="{scale * run.rule:.1f}" height="{em * _RULE:.1f}"'
            yield f'<rect x="{x:.1f}" y="{y:.1f}" {box}/>'
        if letters:
            fit = f' textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs"'
            yield (
                f'<text class="face-{run.face}" font-size="{em * run.size:.3g}" '
                f'y="{baseline - em * run.rise:.1f}" x="{x + before:.1f}"'
                f"{fit * (run.face == 'words' and len(letters) > 1)}>"
                f"{_escaped(letters)}</text>"
            )
        x += whole


@lru_cache(maxsize=4096)
def html(text: str) -> str:
    r"""Write a readout or a control's label in HTML, with true minus signs.

    Examples
    --------
    >>> html(r"$b$ < -2")
    '<span class="face-italic">b</span> &lt; −2'
    """
    spans = []
    for run in typeset.runs(_SIGNED_ZERO.sub(r"\1", text)):
        letters = _escaped(_MINUS.sub("−", run.text))
        lengths = {"margin-left": run.lead / run.size, "bottom": run.rise / run.size}
        lengths["font-size"] = run.size * (run.size != 1)
        lengths |= {"width": run.rule, "margin-right": -run.rule}
        css = ";".join(f"{key}:{ems:.3g}em" for key, ems in lengths.items() if ems)
        style = f' style="{css}"' * bool(css)
        kind = "face-rule" if run.rule else f"face-{run.face}"
        span = f'<span class="{kind}"{style}>{letters}</span>'
        spans.append(letters if run.face == "words" and not css else span)
    return "".join(spans)


def _escaped(letters: str) -> str:
    return escape(_CONTROL_CODE.sub(" ", letters), quote=False)
