"""A figure as one HTML file that needs nothing else, made with numpy alone."""

import json
import math
import re
from collections.abc import Callable
from html import escape

from linreg._scene.layout import PANEL
from linreg._scene.primitives import Text
from linreg._web import assets, controls, markup, still
from linreg._web.panel import Panel, payload
from linreg.live import Live


def page(live: Live, fonts: Callable[[str], str], alt: str = "") -> str:
    """Write a figure's page.

    `fonts` takes the figure's markup, and gives the CSS of the fonts that page.css
    names. `alt` describes the figure, and by default is its titles and labels.
    """
    panels = [Panel(live, index) for index in range(len(live.scenes))]
    stills = "".join(
        controls.viewport(still.svg(p), live, p.index, p.layout) for p in panels
    )
    rest, script = controls.form(live), ""
    if live.controls or any(panel.camera for panel in panels):
        data = json.dumps(payload(panels), separators=(",", ":"), ensure_ascii=False)
        # Either of these could end the element early, or keep it from ending.
        data = re.sub("<(?=/script|!--)", r"\\u003c", data, flags=re.IGNORECASE)
        rest += f'<script type="application/json">{data}</script>'
        script = f"<script>{assets.script()}</script>"
    css = assets.theme_css() + assets.read("viewer.css", "page.css")
    count, shape = len(panels), PANEL[1] * live.height / PANEL[0]
    grids = ((n, shape * math.ceil(count / n)) for n in range(1, count + 1))
    return assets.read("page.html").format(
        alt=escape(alt or description(live)),
        style=f"<style>{css}{fonts(stills + rest)}</style>",
        widths=",".join(f"min(100cqw/{wide},100cqh/{tall:g})" for wide, tall in grids),
        stack=count * shape,
        panels=stills,
        rest=rest,
        script=script,
    )


def description(live: Live) -> str:
    """List the titles and labels of a figure, for someone who cannot see it."""
    texts = []
    for scene in live.scenes:
        texts += [scene.title, scene.xlabel, scene.ylabel]
        texts += [item.text for item in scene.items if isinstance(item, Text)]
    return "Figure: " + ", ".join(markup.plain(text) for text in texts if text)


def frame_style(live: Live) -> str:
    """Give the CSS of an iframe in which a figure's page has its usual size."""
    count = len(live.scenes)
    rows = math.ceil(count / 3)
    height = (
        rows * 350 * live.height
        + 50
        + (40 * len(live.controls) + 90) * bool(live.controls)
    )
    width = 200 + 480 * math.ceil(count / rows)
    return f"width:100%;max-width:{width}px;height:{height:.0f}px;border:0"
