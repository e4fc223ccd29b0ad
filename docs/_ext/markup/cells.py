"""A page's code: cells that load gallery scripts, hidden cells, and ``{eval}``."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.typing import ExtensionMetadata

from support import internals
from support.course import scripts

logger = logging.getLogger(__name__)

_DRAWING = re.compile(r"(?m)^figures\.\w+\((.*|\n( .*\n)+)\)\nplt\.show\(\)\n")
_DRAWING_USE = re.compile(r"(?<![\w.`])(figures|plt)\.\w")
_DRAWING_IMPORTS = re.compile(
    r"(?m)^import matplotlib\.pyplot as plt\n|^from linreg import figures\n"
    r"|^(from linreg import .*), figures$"
)


class Eval(SphinxRole):
    """The value of a Python expression, as text or, between dollars, as maths."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Ask the page's kernel for the value."""
        try:
            value = internals.evaluate(self.inliner.document, self.text)
        except ValueError as error:
            where = self.get_location()
            logger.warning("cannot evaluate %s: %s", self.text, error, location=where)
            return [], []
        node: nodes.Element
        if maths := re.fullmatch(r"(\$\$?)([^$]+)\1", value):
            classes = ["display"] if maths[1] == "$$" else []
            node = nodes.math(maths[2], maths[2], classes=classes)
        else:
            text = re.sub(r"(?<!\w)-(?=\.?\d)", "\N{MINUS SIGN}", value)
            node = nodes.inline(text, text, classes=["value"])
        self.set_source_info(node)
        return [node], []


def _without_drawing(script: str) -> str:
    """Leave out a script's closing call, which would make every frame for no one.

    A page loads a script for its variables, and has the figure from the gallery.
    """
    code = _DRAWING.sub("", script)
    # Importing matplotlib takes longer than the rest of most scripts.
    return code if _DRAWING_USE.search(code) else _DRAWING_IMPORTS.sub(r"\1", code)


def _prepare_cells(app: Sphinx, _page: str, source: list[str]) -> None:
    """Find the scripts that cells load by name, and take over the hiding of cells."""

    def locate(option: re.Match[str]) -> str:
        script = scripts().get(option[1])
        if script is None:
            return option[0]
        app.env.note_dependency(script)
        return f":load: {script}"

    if internals.is_notebook(source[0]):
        source[0] = re.sub(r"(?m)^:load: +(plot_\w+)$", locate, source[0])
        # MyST-NB puts off a removed cell until the next shown one, which is too late
        # for {eval}, and never runs those at the end of a page.
        source[0] = re.sub(r"(?m)^(:?tags:.*)remove-cell", r"\1hidden", source[0])


def _balance_reading(app: Sphinx, _env: object, pages: list[str]) -> None:
    """Spread the slow pages, since Sphinx gives each process a run of neighbours."""
    piles = 2 * max(app.parallel, 1)
    pages[:] = [page for pile in range(piles) for page in pages[pile::piles]]


def _remove_hidden_cells(_app: Sphinx, tree: nodes.document) -> None:
    for cell in list(tree.findall(nodes.container)):
        if "tag_hidden" in cell["classes"]:
            cell.parent.remove(cell)


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    internals.configure_kernels()
    internals.load_scripts_through(_without_drawing)
    app.add_role("eval", Eval(), override=True)
    app.connect("source-read", _prepare_cells)
    app.connect("env-before-read-docs", _balance_reading, priority=900)
    app.connect("doctree-read", _remove_hidden_cells, priority=100)
    return {"parallel_read_safe": True}
