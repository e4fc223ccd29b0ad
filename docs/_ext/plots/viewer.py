"""Bring figures to life: save their frames, and give them controls and the viewer."""

import gzip
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.text import Text
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from linreg import frames
from linreg._data.arrays import Array
from linreg._matplotlib import artists
from linreg._matplotlib.render import SceneArtist, scene_artists
from linreg._scene import typeset
from linreg._scene.roles import HANDLE_RADIUS
from linreg._web import controls
from support import npm
from support.course import DOCS

#: The folder of the viewer's JavaScript and CSS.
VIEWER = Path(controls.__file__).parent

#: The most that one figure's frames may weigh, gzipped, in bytes.
FRAMES_BUDGET = 60_000


def record(figure: Figure, name: str, folder: Path) -> dict[str, Any] | None:
    """Write a figure's frames into `folder`, and return the JSON that `wrap` needs.

    Returns None for a figure that stays still.
    """
    drawn = scene_artists(figure)
    live, scenes = drawn[0].live, [plate.scene for plate in drawn]
    if not any(plate.live or plate.layout.camera for plate in drawn):
        return None
    if any(plate.live is not live for plate in drawn):
        raise ValueError(f"{name}.py must draw all its panels from one Live")

    # Matplotlib is slow to measure maths, and only the start has to match its figure.
    shown = {text.get_text() for text in figure.findobj(Text)}
    lines = {line for text in shown for line in text.split("\n")}

    def measure(line: str, size: float) -> float:
        return (artists.measure if line in lines else typeset.measure)(line, size)

    starts = [frames.Start(p.layout, _size(figure, p), p.placements) for p in drawn]
    payload = frames.export(live or scenes, starts=starts, measure=measure)
    data = json.dumps(payload, separators=(",", ":"), ensure_ascii=False)
    script = f"linreg.receive({data})".encode()
    (folder / "frames.js").write_bytes(script)
    if (weight := len(gzip.compress(script, 6))) > FRAMES_BUDGET:
        raise ValueError(
            f"The frames of {name}.py are {weight:,} bytes gzipped and the limit is "
            f"{FRAMES_BUDGET:,}; give its controls fewer values, or move fewer points."
        )
    return {
        "viewports": [_viewport(plate, _size(figure, plate)) for plate in drawn],
        "controls": controls.form(live, scenes),
    }


def _size(figure: Figure, plate: SceneArtist) -> Array:
    """Measure a panel in the points of its layout."""
    inches = np.array(plate.cell.size) * figure.get_size_inches()
    return np.asarray(inches * 72 / plate.look.scale)


def _viewport(plate: SceneArtist, size: Array) -> tuple[str, str]:
    """Write the HTML before and after a still panel, with the first frame's handles."""
    # A cqw is a hundredth of the panel's width, however wide that is shown.
    cqw = 100 / size[0]
    handles = ""
    for handle in plate.scene.handles if plate.live else []:
        x, y = plate.layout.corner + plate.layout.view.screen(handle.point)
        place = f"translate:{x * cqw:.2f}cqw {(size[1] - y) * cqw:.2f}cqw"
        handles += f'<span class="handle role-{handle.role}" style="{place}"></span>'
    classes = "viewport turns" if plate.layout.camera else "viewport"
    ring = f"--ring:{HANDLE_RADIUS * cqw:.2f}cqw"
    return f'<div class="{classes}" style="{ring}">', f"{handles}</div>"


def wrap(panels: str, recorded: dict[str, Any], name: str, root: str) -> str:
    """Return the HTML of a figure's panels with its controls.

    `root` leads from the page to the top of the site, and the files that `record`
    wrote are in ``{root}figures/{name}/``.
    """
    viewports = iter(recorded["viewports"])
    staged = re.sub(
        r"(?s)<svg .*?</svg>", lambda svg: svg[0].join(next(viewports)), panels
    )
    return (
        f'<div class="live-figure" data-frames="{root}figures/{name}/frames.js">'
        f"{staged}{recorded['controls']}</div>"
    )


def bundle(target: Path) -> None:
    """Join the viewer's modules into one classic script, which ``file://`` allows."""
    npm.install()
    options = ["--quiet", "--minify", "--format=iife", "--platform=browser"]
    command = [npm.DENO, "bundle", *options, "-o", target, VIEWER / "viewer/main.js"]
    subprocess.run(command, cwd=DOCS, env=npm.ENVIRONMENT, check=True)


def _write_viewer(app: Sphinx) -> None:
    bundle(Path(app.outdir, "_static", "viewer.js"))
    shutil.copy(VIEWER / "viewer.css", Path(app.outdir, "_static"))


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
