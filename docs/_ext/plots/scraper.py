"""Save what a gallery script drew: panels for the pages, and files to download.

sphinx-gallery calls `reset` before a script and `scrape` after each of its cells.
"""

import ast
import base64
import io
import json
import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image

from linreg._matplotlib.edits import live_of
from linreg._matplotlib.fonts import font_css
from linreg._matplotlib.render import scene_artists
from linreg._scene.layout import PANEL
from linreg._scene.roles import PAPER
from linreg._web.assets import colours
from linreg._web.page import Page, frame_style, notebook_html
from linreg.live import Live
from plots import svg, viewer
from support.course import ALT, FIGURES, figure_output, figure_record

# It remarks on the dates inside matplotlib's own fonts, at every PDF.
logging.getLogger("fontTools.ttLib.tables._h_e_a_d").setLevel(logging.ERROR)

# Dates would make two builds differ.
DOWNLOADS: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
    "png": {"dpi": 200},
}


def reset(_settings: object, script: str) -> None:
    """Start from matplotlib's defaults, with a figure the size of one panel."""
    figure_record(Path(script).stem).unlink(missing_ok=True)
    plt.close("all")
    plt.rcdefaults()
    plt.rcParams.update(
        {
            "figure.figsize": (PANEL[0] / 72, PANEL[1] / 72),
            "font.size": 10,
            "pdf.fonttype": 42,
            "svg.hashsalt": "linreg",
        }
    )


def scrape(_cell: object, block_vars: dict[str, Any], _settings: object) -> str:
    """Save the figure, if this cell drew it. Pages embed it later, by name."""
    for number in plt.get_fignums():
        script = Path(block_vars["src_file"])
        if figure_record(script.stem).exists():
            raise ValueError(f"{script.name} must draw one figure, in one cell")
        _save(plt.figure(number), script)
        plt.close(number)
    return ""


def _save(figure: Figure, script: Path) -> None:
    name, code = script.stem, script.read_text("utf-8")
    alt = ALT.search(code)
    if not alt:
        raise ValueError(f"{script.name} needs an ':alt:' paragraph in its docstring")
    if not scene_artists(figure):
        raise ValueError(f"{script.name} drew no linreg.Scene")
    live, description = live_of(figure.axes), " ".join(alt[1].split())
    page = Page(live, alt=description)
    html = page.html(font_css)
    folder = FIGURES / name
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, options in DOWNLOADS.items():
        figure.savefig(folder / f"{name}.{suffix}", **options)
    (folder / f"{name}.html").write_text(html, "utf-8")
    output = _notebook_output(live, html, folder / f"{name}.png")
    figure_output(name).write_text(json.dumps(output), "utf-8")
    panels = _panels(figure)
    dimensions = [drawn.scene.dimension for drawn in scene_artists(figure)]
    cover = panels[dimensions.index(max(dimensions))]
    for scheme in PAPER:
        thumbnail = _thumbnail(cover, scheme)
        (folder / f"thumbnail-{scheme}.svg").write_text(thumbnail, "utf-8")
    record = {
        "title": (ast.get_docstring(ast.parse(code)) or name).splitlines()[0],
        "alt": description,
        "frame_style": frame_style(live),
        "columns": round(figure.get_figwidth() * 72 / PANEL[0]),
        "panels": [asdict(panel) for panel in panels],
        "live": viewer.record(figure, page.payload, name, folder),
    }
    figure_record(name).write_text(json.dumps(record), "utf-8")


def _notebook_output(live: Live, html: str, picture: Path) -> dict[str, str]:
    """Give what `figures.interactive` shows, from files that are already made."""
    png = io.BytesIO()
    with Image.open(picture) as image:
        image.convert("RGB").reduce(2).save(png, "png")
    return {
        "text/html": notebook_html(live, html, png.getvalue()),
        "image/png": base64.b64encode(png.getvalue()).decode(),
        "text/plain": "<Figure>",
    }


def _panels(figure: Figure) -> list[svg.Drawing]:
    """Draw each panel by itself, so that panels can stack on a phone."""
    figure.set_layout_engine("none")
    for caption in figure.texts:  # A page has its own readouts.
        caption.set_visible(False)
    drawings = []
    for drawn in scene_artists(figure):
        for axes in figure.axes:
            axes.set_visible(axes is drawn.axes)
        file = io.StringIO()
        corner = drawn.axes.bbox.get_points()[0] / figure.dpi - drawn.layout.corner / 72
        cell = Bbox([corner, corner + drawn.layout.size / 72])
        figure.savefig(file, format="svg", bbox_inches=cell, transparent=True)
        drawings.append(svg.compact(file.getvalue()))
    for axes in figure.axes:
        axes.set_visible(True)
    return drawings


def _thumbnail(panel: svg.Drawing, scheme: str) -> str:
    """Return a panel as a file. WebKit does not tell an image its page's scheme."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{panel.view_box}" '
        'stroke-linejoin="round" style="background:var(--paper)">'
        f"<style>:root{{{colours(scheme)}}}</style>"
        f"<defs>{''.join(panel.definitions.values())}</defs>{panel.shapes}</svg>"
    )
