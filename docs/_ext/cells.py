"""A page's code: cells that load gallery scripts, hidden cells, and ``{eval}``."""

import ast
import re

from course import scripts
from docutils import nodes
from jupyter_client.manager import KernelManager
from myst_nb.core.variables import RetrievalError
from myst_nb.ext.eval import retrieve_eval_data
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxRole
from sphinx.util.typing import ExtensionMetadata

logger = logging.getLogger(__name__)


class Eval(SphinxRole):
    """The value of a Python expression, as text or, between dollars, as maths."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Ask the page's kernel for the value."""
        try:
            *_, output = retrieve_eval_data(self.inliner.document, f"str({self.text})")
        except RetrievalError as error:
            where = self.get_location()
            logger.warning("cannot evaluate %s: %s", self.text, error, location=where)
            return [], []
        value = ast.literal_eval(output.data["text/plain"])
        node: nodes.Element
        if maths := re.fullmatch(r"(\$\$?)([^$]+)\1", value):
            classes = ["display"] if maths[1] == "$$" else []
            node = nodes.math(maths[2], maths[2], classes=classes)
        else:
            text = re.sub(r"(?<!\w)-(?=\.?\d)", "\N{MINUS SIGN}", value)
            node = nodes.inline(text, text, classes=["value"])
        self.set_source_info(node)
        return [node], []


def _load_scripts(app: Sphinx, _page: str, source: list[str]) -> None:
    """Let a cell say ``:load: plot_scatter``, and read its page again after an edit."""

    def locate(option: re.Match[str]) -> str:
        script = scripts().get(option[1])
        if script is None:
            return option[0]
        app.env.note_dependency(script)
        return f":load: {script}"

    source[0] = re.sub(r"(?m)^:load: +(plot_\w+)$", locate, source[0])


def _run_hidden_cells(_app: Sphinx, _page: str, source: list[str]) -> None:
    """Hide ``remove-cell`` cells ourselves.

    MyST-NB puts them off until the next shown cell, which is too late for ``{eval}``,
    and never runs those at the end of a page.
    """
    source[0] = re.sub(r"(?m)^(:?tags:.*)remove-cell", r"\1hidden", source[0])


def _empty_hidden_cells(_app: Sphinx, tree: nodes.document) -> None:
    """Leave only a marker, which tells the page's notebook where the cell goes."""
    for cell in tree.findall(nodes.container):
        if "tag_hidden" in cell["classes"]:
            cell.clear()


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    # MyST-NB passes no settings to its kernels, which warn when talked to in the clear.
    KernelManager.transport_encryption.default_value = "auto"
    app.add_role("eval", Eval(), override=True)
    app.connect("source-read", _load_scripts)
    app.connect("source-read", _run_hidden_cells)
    app.connect("doctree-read", _empty_hidden_cells, priority=100)
    return {"parallel_read_safe": True}
