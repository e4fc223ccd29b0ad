"""The look of marks and text, written as SVG and HTML for the viewer."""

import re
from functools import lru_cache
from html import escape

from numpy.typing import ArrayLike

from linreg._scene import glyphs, typeset
from linreg._scene.numbers import true_signs
from linreg._scene.primitives import Dots, Path
from linreg._scene.roles import BACKING, DASHES, MARKER_WIDTHS, RING_WIDTH, ROLES
from linreg._scene.typeset import BASELINE, LINE_HEIGHT
from linreg._web.packing import Mark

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


def dots_style(dots: Dots) -> dict[str, str]:
    """Give the CSS of some dots, and the path that draws one from its centre."""
    half = round(dots.radius * MARKER_WIDTHS[dots.marker], 2)
    wide, arc = 2 * half, f"a{half} {half} 0 0 0"
    outline = {
        "square": f"m-{half} -{half}h{wide}v{wide}h-{wide}z",
        "triangle": f"m0 -{half}l{half} {wide}h-{wide}z",
    }.get(dots.marker, f"m-{half} 0{arc} {wide} 0{arc} -{wide} 0z")
    is_ring = dots.marker == "ring"
    paint = stroke(dots.role, RING_WIDTH) if is_ring else f"fill:{colour(dots.role)}"
    return {"kind": "dots", "css": paint + _opacity(dots.opacity), "outline": outline}


def _opacity(share: float) -> str:
    return "" if share == 1 else f";stroke-opacity:{share:.3g};fill-opacity:{share:.3g}"


def text_mark(gid: str, role: str, at: ArrayLike, svg: str, kind: str = "text") -> Mark:
    """Make the mark that shows some SVG text in the colour of a role."""
    return Mark({"kind": kind, "gid": gid, "css": f"fill:{colour(role)}"}, at, (svg,))


@lru_cache(maxsize=1024)
def label(text: str, is_backed: bool) -> str:
    """Write a label in SVG, about the middle of its box."""
    em, (wide, tall) = typeset.font_size(text), typeset.box_size(text)
    lines = text.split("\n")
    # Matplotlib centres the letters of each line in that line's share of the box.
    middles = [em * sum(typeset.extent(typeset.runs(line))) / 2 for line in lines]
    top = BASELINE * em - middles[-1] - tall / 2
    words = "".join(
        svg_line(line, em, 0.5, top + LINE_HEIGHT * em * (row + 0.5) + middles[row])
        for row, line in enumerate(lines)
    )
    pad, opacity = BACKING[0] * em, BACKING[1]
    paper = (
        f'<rect x="{-wide / 2 - pad:.1f}" y="{top - pad:.1f}" rx="{pad:.1f}" '
        f'width="{wide + 2 * pad:.1f}" height="{tall + 2 * pad:.1f}" '
        f'style="fill:var(--paper);fill-opacity:{opacity}"/>'
    )
    return paper + words if is_backed else words


@lru_cache(maxsize=1024)
def svg_line(line: str, em: float, align: float, baseline: float) -> str:
    """Write a line of text in SVG, as wide as it was measured whatever the fonts.

    The fraction `align` of it lies to the left of zero.
    """
    x, svg = -align * typeset.measure(line, em), ""
    for run in _runs(line):
        # SVG drops the spaces at the ends of a text.
        letters = run.text.strip()
        indent = run.text.removesuffix(run.text.lstrip())
        before, length, whole = (
            em * run.size * glyphs.width(part, run.face)
            for part in (indent, letters, run.text)
        )
        x += em * run.size * run.lead
        if run.rule:
            y = baseline - em * (run.rise + _RULE / 2)
            box = f'width="{em * run.size * run.rule:.1f}" height="{em * _RULE:.1f}"'
            svg += f'<rect x="{x:.1f}" y="{y:.1f}" {box}/>'
        if letters:
            fit = f' textLength="{length:.1f}" lengthAdjust="spacingAndGlyphs"'
            svg += (
                f'<text class="face-{run.face}" font-size="{em * run.size:.3g}" '
                f'y="{baseline - em * run.rise:.1f}" x="{x + before:.1f}"'
                f"{fit * (run.face == 'words' and len(letters) > 1)}>"
                f"{_escaped(letters)}</text>"
            )
        x += whole
    return svg


@lru_cache(maxsize=4096)
def html(text: str) -> str:
    r"""Write a readout or a control's label in HTML, with true minus signs.

    Examples
    --------
    >>> html(r"$b$ < -2")
    '<span class="face-italic">b</span> &lt; −2'
    """
    spans = []
    for run in _runs(true_signs(text)):
        letters = _escaped(run.text)
        lengths = {"margin-left": run.lead, "bottom": run.rise / run.size}
        lengths["font-size"] = run.size * (run.size != 1)
        lengths |= {"width": run.rule, "margin-right": -run.rule}
        css = ";".join(f"{key}:{ems:.3g}em" for key, ems in lengths.items() if ems)
        style = f' style="{css}"' * bool(css)
        kind = "face-rule" if run.rule else f"face-{run.face}"
        span = f'<span class="{kind}"{style}>{letters}</span>'
        spans.append(letters if run.face == "words" and not css else span)
    return "".join(spans)


def plain(text: str) -> str:
    """Give the letters of a text, with no styles, to be read aloud."""
    return "".join(run.text for run in typeset.runs(text.replace("\n", " ")))


def _runs(line: str) -> tuple[typeset.Run, ...]:
    for run in typeset.runs(line):
        if run.unknown:
            raise ValueError(f"Cannot typeset {run.unknown} in {line!r} for the web.")
    return typeset.runs(line)


def _escaped(letters: str) -> str:
    return escape(_CONTROL_CODE.sub(" ", letters), quote=False)
