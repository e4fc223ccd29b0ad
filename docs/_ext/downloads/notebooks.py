"""Offer each chapter and gallery page as a notebook that stands alone.

The notebook is made from the finished page, so its numbers are filled in and nothing in
it needs Sphinx. Its code is the page's shown cells and, in each figure's place, the
script that draws it. Hidden cells serve only the prose, and are left out. The outputs
are those that the build already made.
"""

import ast
import json
import re
from pathlib import Path
from typing import Any

import nbformat
from bs4 import Tag
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from downloads import package
from downloads.names import origins
from downloads.parsing import parse
from downloads.prose import markdown
from support import internals
from support.course import DOCS, chapter_number, figure_output, script_page, scripts

logger = logging.getLogger(__name__)

# Marks where a code cell goes while the prose round it is converted.
CELL = "\N{OBJECT REPLACEMENT CHARACTER}"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}

_PYPLOT = "import matplotlib.pyplot as plt"
_PREFACE = """> {source} To install it, run this in a cell:
>
> `%{command}`
>
> The figures move once you have run the notebook, or trusted it. Change any numbers in
> the code and run it again: the figures follow, but the text still quotes the site's.
"""


def _printed(text: str) -> list[NotebookNode]:
    return [v4.new_output("stream", name="stdout", text=text)] if text else []


def _printouts(name: str) -> list[str]:
    generated = DOCS / f"{script_page(scripts()[name])}.rst"
    return internals.example_printouts(generated.read_text("utf-8"))


def _show_figure(cell: NotebookNode, name: str) -> None:
    """End a script's last cell with its live figure, in place of the still one."""
    code = cell.source.removesuffix("plt.show()").rstrip()
    if _PYPLOT not in scripts()[name].read_text("utf-8"):
        code = f"{_PYPLOT}\n{code}"
    cell.source = f"{code}\nfigures.interactive(plt.gcf().axes)"
    shown = json.loads(figure_output(name).read_text("utf-8"))
    cell.outputs.append(v4.new_output("execute_result", shown))


def _script_cell(name: str) -> NotebookNode:
    """Make one cell of a script, without the markup that is meant for its page."""
    script = scripts()[name].read_text("utf-8")
    docstring = ast.parse(script).body[0]
    code = "\n".join(script.splitlines()[docstring.end_lineno :])
    code = re.sub(r"(?m)^# %%\n", "", code).strip()
    code = re.sub(r"(?m)^#.*", lambda c: re.sub(r":\w+:`~?|`", "", c[0]), code)
    cell: NotebookNode = v4.new_code_cell(code)
    cell.outputs = _printed("".join(_printouts(name)))
    _show_figure(cell, name)
    return cell


def _shown_cell(ran: NotebookNode) -> NotebookNode:
    cell: NotebookNode = v4.new_code_cell(ran.source)
    # A warning names a temporary file of the build's.
    cell.outputs = [output for output in ran.outputs if output.get("name") != "stderr"]
    if "remove-input" in ran.metadata.get("tags", []):
        cell.metadata["jupyter"] = {"source_hidden": True}
    return cell


def _chapter_cells(app: Sphinx, page: str, places: list[Tag]) -> list[NotebookNode]:
    """Make a cell for each place, and check that each has what it had on the page."""
    ran: list[tuple[str, str]] = []
    shown: list[tuple[str, NotebookNode]] = []
    if any("cell" in place["class"] for place in places):
        notebook = nbformat.read(internals.executed_notebook(app, page), 4)
        for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
            label = Path(cell.metadata.get("load", "")).stem or "a hidden cell"
            if "hidden" not in cell.metadata.get("tags", []):
                label = f"shown cell {len(shown) + 1}"
                shown.append((label, _shown_cell(cell)))
            ran.append((label, cell.source))
    cells = [
        (name, _script_cell(name))
        if (name := str(place.get("data-script", "")))
        else shown.pop(0)
        for place in places
    ]
    on_page = origins(ran)
    in_notebook = origins((label, cell.source) for label, cell in cells)
    for (label, name), origin in sorted(in_notebook.items()):
        if (wanted := on_page.get((label, name), origin)) != origin:
            logger.warning(
                f"{label} takes {name} from {wanted}, but in the chapter's notebook "
                f"would take it from {origin or 'nowhere'}; set it in the cell",
                location=page,
            )
    return [cell for _label, cell in cells]


def _lesson_cells(name: str, places: list[Tag]) -> list[NotebookNode]:
    cells = [
        v4.new_code_cell(place.get_text().strip(), outputs=_printed(text))
        for place, text in zip(places, _printouts(name), strict=True)
    ]
    _show_figure(cells[-1], name)
    return cells


def _write(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    is_lesson = Path(page).name in scripts() and figure_output(Path(page).name).exists()
    if not (chapter_number(page) or is_lesson):
        return
    soup = parse(context["body"])
    if is_lesson:
        for figure in soup.select("figure.plot"):
            figure.decompose()
        places = list(soup.select("div.highlight-Python"))
        code = _lesson_cells(Path(page).name, places)
    else:
        places = list(soup.select("div.cell, [data-script]"))
        code = _chapter_cells(app, page, places)
    for place in places:
        (place.find_parent(class_="live-figure") or place).replace_with(CELL)

    opening, *passages = (text.strip() for text in markdown(soup).split(CELL))
    title, _, opening = opening.partition("\n")
    command = package.pip_install(app.config, "\n".join(cell.source for cell in code))
    preface = _PREFACE.format(source=package.SOURCE, command=command)
    cells = [v4.new_markdown_cell(f"{title}\n\n{preface}{opening}")]
    for count, (cell, passage) in enumerate(zip(code, passages, strict=True), 1):
        for counted in [cell, *cell.outputs]:
            if "execution_count" in counted:
                counted.execution_count = count
        cells += [cell, v4.new_markdown_cell(passage)] if passage else [cell]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    path = Path(app.outdir, f"{page}.ipynb")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(nbformat.writes(notebook), "utf-8")
    context["notebook"] = path.name


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("html-page-context", _write)
    return {"parallel_read_safe": True}
