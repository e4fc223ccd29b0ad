"""Offer each chapter and gallery page as a notebook that stands alone.

The notebook is made from the finished page, so its numbers are filled in, its links
resolved and its figures attached, and nothing in it needs Sphinx.
"""

import base64
import re
from pathlib import Path
from typing import Any

import nbformat
from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter
from nbformat import NotebookNode, v4
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from linreg._scene.roles import ROLES
from support import internals
from support.course import FIGURES, chapter_number

# Marks where a code cell goes while the prose round it is converted.
CELL = "\N{OBJECT REPLACEMENT CHARACTER}"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_SITE_ONLY = (
    "a.headerlink, .files, .script-downloads, .sphx-glr-script-out, .katex-html"
)


def _portable(tex: str) -> str:
    """Spell out the colour macros. Data keeps the notebook's own ink, light or dark."""

    def colour(macro: re.Match[str]) -> str:
        return "" if macro[1] == "data" else rf"\textcolor{{{ROLES[macro[1]].light}}}"

    return re.sub(rf"\\({'|'.join(ROLES)})(?![A-Za-z])", colour, " ".join(tex.split()))


class _Markdown(MarkdownConverter):
    """Writes the site's own markup in the Markdown that Jupyter shows."""

    def convert_span(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        classes = el.get_attribute_list("class")
        if "katex-display" in classes:
            return f"\n\n${text}$\n\n"
        if "katex" in classes and el.annotation:
            return f"${_portable(el.annotation.get_text())}$"
        return f"**{text}**" if "label" in classes else text

    def convert_p(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "heading" in el.get_attribute_list("class"):
            text = f"**{text.replace('**', '').strip()}**"
        return f" {text} " if "_inline" in parent_tags else f"\n\n{text.strip()}\n\n"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The notebook does not know where the site is.
        return f"[{text}]({el['href']})" if "://" in str(el["href"]) else text

    def convert_details(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"\n\n<details>\n{text.strip()}\n\n</details>\n\n"

    def convert_summary(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"<summary>{text}</summary>\n\n"


def _prose_cell(markdown: str) -> NotebookNode:
    cell: NotebookNode = v4.new_markdown_cell(markdown.strip())
    for name in re.findall(r"\(attachment:(\w+)\.png\)", markdown):
        png = base64.b64encode((FIGURES / name / f"{name}.png").read_bytes()).decode()
        cell.setdefault("attachments", {})[f"{name}.png"] = {"image/png": png}
    return cell


def _chapter_code(app: Sphinx, page: str) -> list[NotebookNode]:
    """Return all of a chapter's code, with the cells that the page hides folded."""
    cells = []
    for cell in nbformat.read(internals.executed_notebook(app, page), 4).cells:
        if cell.cell_type == "code":
            # A loaded script's figure is already attached to the prose.
            quiet = "%%capture\n" if "load" in cell.metadata else ""
            cells.append(v4.new_code_cell(quiet + cell.source))
            if {"hidden", "remove-input"} & set(cell.metadata.get("tags", [])):
                cells[-1].metadata["jupyter"] = {"source_hidden": True}
    return cells


def _write(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    if not (chapter_number(page) or Path(page).name.startswith("plot_")):
        return
    soup = BeautifulSoup(context["body"], "html.parser")
    for tag in soup.select(_SITE_ONLY):
        tag.decompose()
    if chapter_number(page):
        places = soup.select("div.cell")
        code = _chapter_code(app, page) if places else []
    else:
        places = soup.select("div.highlight-Python")
        code = [v4.new_code_cell(place.get_text().strip()) for place in places]
    for place in places:
        place.replace_with(CELL)
    for panels in soup.select("[data-script]"):
        source = f"attachment:{panels['data-script']}.png"
        alt = re.sub(r"[][]", r"\\\g<0>", str(panels["aria-label"]))
        figure = panels.find_parent(class_="live-figure") or panels
        figure.replace_with(soup.new_tag("img", src=source, alt=alt))

    markdown = _Markdown(heading_style="ATX").convert_soup(soup)
    opening, *passages = map(_prose_cell, markdown.split(CELL))
    pairs = zip(code, passages, strict=True)
    cells = [opening, *(cell for pair in pairs for cell in pair if cell.source)]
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
