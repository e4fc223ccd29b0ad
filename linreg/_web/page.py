"""A figure as one HTML file that needs nothing else, made with numpy alone."""

import gzip
import json
import math
from base64 import b64encode
from collections.abc import Callable
from html import escape

from linreg._scene.layout import PANEL
from linreg._scene.primitives import Text
from linreg._web import assets, controls, markup, still
from linreg._web.panel import Panel, payload
from linreg.live import Live


def page(
    live: Live, fonts: Callable[[str], str], *, steps: bool = False, alt: str = ""
) -> str:
    """Write a figure's page.

    `fonts` takes the figure's markup, and gives the CSS of the fonts that page.css
    names. `alt` describes the figure, and by default is its titles and labels.
    """
    panels = [Panel(live, index, steps=steps) for index in range(len(live.scenes))]
    stills = "".join(
        controls.viewport(still.svg(p), live, p.index, p.layout) for p in panels
    )
    rest, data, script = assets.read("steps.html") * steps + controls.form(live), "", ""
    if steps or live.controls or any(panel.camera for panel in panels):
        data = json.dumps(payload(panels), separators=(",", ":"), ensure_ascii=False)
        frames = b64encode(gzip.compress(data.encode(), mtime=0)).decode()
        script = f'<script type="text/plain">{frames}</script>'
        script += f"<script>{assets.script()}</script>"
    css = assets.theme_css() + assets.read("viewer.css", "page.css")
    count, shape = len(panels), PANEL[1] * live.height / PANEL[0]
    grids = ((n, shape * math.ceil(count / n)) for n in range(1, count + 1))
    return assets.read("page.html").format(
        alt=escape(alt or description(live)),
        style=f"<style>{css}{fonts(stills + rest + data)}</style>",
        widths=",".join(f"min(100cqw/{wide},100cqh/{tall:g})" for wide, tall in grids),
        stack=count * shape,
        panels=stills,
        rest=rest,
        script=script,
    )


def description(live: Live) -> str:
    """Describe a figure by its titles and labels, for someone who cannot see it."""
    texts = [t for s in live.scenes for t in (s.title, s.xlabel, s.ylabel) if t]
    texts += [i.text for s in live.scenes for i in s.items if isinstance(i, Text)]
    return "Figure: " + ", ".join(map(markup.plain, texts))


def frame_style(live: Live) -> str:
    """Give the CSS of an iframe in which a figure's page has its usual size."""
    n, form = len(live.scenes), 150 + 40 * len(live.controls) if live.controls else 70
    # A column of text has room for two panels across, and a phone for one.
    two, one = (round((80 + 280 * r) * live.height + form) for r in ((n + 1) // 2, n))
    height = f"height:{two}px;height:clamp({two}px,(480px - 100vw)*999,{one}px)"
    return f"width:100%;max-width:{200 + 480 * min(n, 2)}px;{height};border:0"


def notebook_html(live: Live, html: str, png: bytes) -> str:
    """Put a page in an iframe. A host that strips iframes leaves the picture in it."""
    alt, source = escape(description(live)), b64encode(png).decode()
    return (
        f'<iframe title="{alt}" sandbox="allow-scripts" style="{frame_style(live)}" '
        f'srcdoc="{escape(html)}"><img alt="{alt}" '
        f'src="data:image/png;base64,{source}"></iframe>'
    )
