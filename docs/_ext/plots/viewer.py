"""Bring figures to life: save their frames, and give them controls and the viewer."""

import gzip
import re
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from linreg._matplotlib.render import scene_artists
from linreg._web import assets, controls
from support import npm

#: The most that one figure's frames may weigh, gzipped, in bytes.
FRAMES_BUDGET = 60_000


def record(
    figure: Figure, payload: str, name: str, folder: Path
) -> dict[str, Any] | None:
    """Write a figure's frames into `folder`, and return the JSON that `wrap` needs.

    They are slow to lay out, so they are the `payload` of the figure's own page.
    Returns None for a figure that stays still.
    """
    drawn = scene_artists(figure)
    live = drawn[0].live
    if not payload:
        return None
    if any(panel.live is not live for panel in drawn):
        raise ValueError(f"{name}.py must draw all its panels in one call")
    script = b"linreg.receive(%b)" % payload.encode()
    (folder / "frames.js").write_bytes(script)
    if (weight := len(gzip.compress(script, 6))) > FRAMES_BUDGET:
        raise ValueError(
            f"The frames of {name}.py are {weight:,} bytes gzipped and the limit is "
            f"{FRAMES_BUDGET:,}; give its controls fewer values, or move fewer points."
        )
    return {
        "viewports": [
            controls.viewport("{}", live, i, p.layout) for i, p in enumerate(drawn)
        ],
        "controls": controls.form(live),
        # For a check to say which frames meet its goal. An option goes by its name.
        "settings": {
            name: np.asarray(c.texts if c.kind == "choice" else c.values).tolist()
            for name, c in live.controls.items()
        },
        "start": list(live.frames).index(live.start),
    }


def wrap(panels: str, recorded: dict[str, Any], name: str, root: str) -> str:
    """Return the HTML of a figure's panels with its controls.

    `root` leads from the page to the top of the site, and the files that `record`
    wrote are in ``{root}figures/{name}/``.
    """
    viewports = iter(recorded["viewports"])
    wrapped = re.sub(
        r"(?s)<svg .*?</svg>", lambda svg: next(viewports).format(svg[0]), panels
    )
    return (
        f'<div class="live-figure" data-frames="{root}figures/{name}/frames.js">'
        f"{wrapped}{recorded['controls']}</div>"
    )


def _write_viewer(app: Sphinx) -> None:
    static = Path(app.outdir, "_static")
    static.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder, "viewer.js")
        joined.write_text(assets.script(for_site=True), "utf-8")
        npm.bundle(joined, static / "viewer.js")
    (static / "viewer.css").write_text(assets.read("viewer.css"), "utf-8")


def _add_viewer(
    app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    if re.search(r'class="[^"]*\blive-figure\b', context.get("body", "")):
        app.add_css_file("viewer.css")
        app.add_js_file("viewer.js", loading_method="defer")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("builder-inited", _write_viewer)
    app.connect("html-page-context", _add_viewer)
    return {"parallel_read_safe": True}
