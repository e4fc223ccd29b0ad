"""Save what a gallery script drew: panels for the pages, and files to download.

sphinx-gallery calls `reset` before a script and `scrape` after each of its cells.
"""

import io
import json
import logging
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from linreg._matplotlib.render import scene_artists
from linreg._scene.layout import PANEL
from linreg._web.assets import palette_css
from plots import svg, viewer
from support.course import ALT, FIGURES, figure_record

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
    name = script.stem
    alt = ALT.search(script.read_text("utf-8"))
    if not alt:
        raise ValueError(f"{script.name} needs an ':alt:' paragraph in its docstring")
    if not scene_artists(figure):
        raise ValueError(f"{script.name} drew no linreg.Scene")
    folder = FIGURES / name
    folder.mkdir(parents=True, exist_ok=True)
    shutil.copy(script, folder)
    for suffix, options in DOWNLOADS.items():
        figure.savefig(folder / f"{name}.{suffix}", **options)
    panels = _panels(figure)
    dimensions = [drawn.scene.dimension for drawn in scene_artists(figure)]
    cover = panels[dimensions.index(max(dimensions))]
    (folder / "thumbnail.svg").write_text(_thumbnail(cover), "utf-8")
    record = {
        "alt": " ".join(alt[1].split()),
        "columns": round(figure.get_figwidth() * 72 / PANEL[0]),
        "panels": [asdict(panel) for panel in panels],
        "live": viewer.record(figure, name, folder),
    }
    figure_record(name).write_text(json.dumps(record), "utf-8")


def _panels(figure: Figure) -> list[svg.Drawing]:
    """Draw each panel by itself, so that panels can stack on a phone."""
    figure.set_layout_engine("none")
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


def _thumbnail(panel: svg.Drawing) -> str:
    """Return a panel as a file that follows the light or dark of the page it is on."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{panel.view_box}" '
        'stroke-linejoin="round" style="background:var(--paper)">'
        f"<style>{palette_css()}</style>"
        f"<defs>{''.join(panel.definitions.values())}</defs>{panel.shapes}</svg>"
    )
