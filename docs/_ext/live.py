"""The two points at which a figure comes alive: when it is saved, and when shown."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata


def record(figure: Figure, name: str, folder: Path) -> dict[str, Any] | None:
    """Write a figure's frames into `folder`, and return the JSON that `wrap` needs.

    Returns None for a figure that stays still.
    """
    return None


def wrap(panels: str, recorded: dict[str, Any], name: str, root: str) -> str:
    """Return the HTML of a figure's panels with its controls.

    `root` leads from the page to the top of the site, and the files that `record`
    wrote are in ``{root}figures/{name}/``.
    """
    return panels


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    return {"parallel_read_safe": True}
