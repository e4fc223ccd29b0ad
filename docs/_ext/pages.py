"""Give the templates what they need to know about a page."""

import re
import textwrap
from typing import Any

from course import chapter_number
from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

# What Sphinx and its extensions would add to every page. The site does without.
_UNUSED = re.compile(
    r"_static/(basic|pygments|mystnb|sg[-_]|doctools|documentation_|sphinx_highlight)"
)


def _describe(app: Sphinx, tree: nodes.document) -> None:
    """Describe a page by its opening words, unless its front matter has better."""
    opening = next(tree.findall(nodes.paragraph), nodes.paragraph()).deepcopy()
    for maths in list(opening.findall(nodes.math)):
        maths.replace_self(nodes.Text(re.sub(r"\\\w+ ?|[{}_^]", "", maths.astext())))
    summary = textwrap.shorten(opening.astext(), 200, placeholder="…")
    app.env.metadata[app.env.docname].setdefault("description", summary)


def _annotate_contents(app: Sphinx, tree: nodes.document, _page: str) -> None:
    """In a table of contents, say under each chapter what it is about."""
    for contents in tree.findall(addnodes.compact_paragraph):
        link = contents.next_node(nodes.reference)
        if link is not None and link.parent is contents and not link.get("anchorname"):
            page = link["refuri"].removesuffix(".html")
            if chapter_number(page):
                text = app.env.metadata[page]["description"]
                contents += nodes.inline(text, f" {text}", classes=["about"])


def _number_chapters(contents: str, page: str) -> str:
    """Mark the chapters in a table of contents, which the style sheet then numbers."""
    here = "|#" if chapter_number(page) else ""
    entry = rf'(<li class=")(toctree-l1[^>]*><a [^>]*href="(?:[./]*(?:chapters/)?\d\d-{here}))'
    return re.sub(entry, r"\1chapter \2", contents)


def _add_context(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    context["chapter"] = chapter_number(page)
    context.setdefault("description", (context.get("meta") or {}).get("description"))
    context["number_chapters"] = _number_chapters
    if "body" in context:
        context["body"] = _number_chapters(context["body"], page)
    for kind in ("css_files", "script_files"):
        files = context[kind]
        context[kind] = [
            file for file in files if not _UNUSED.match(file.filename or "")
        ]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    # After Sphinx has collected the front matter.
    app.connect("doctree-read", _describe, priority=600)
    app.connect("doctree-resolved", _annotate_contents)
    # After other extensions have added their files.
    app.connect("html-page-context", _add_context, priority=900)
    return {"parallel_read_safe": True}
