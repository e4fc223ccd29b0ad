"""Give the templates what they need to know about a page."""

import posixpath
import re
import textwrap
from functools import partial
from html import escape
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from support.course import chapter_number
from theme.plain_text import plain_text

# What Sphinx and its extensions would add to every page. The site does without.
_UNUSED = re.compile(
    r"_static/(basic|pygments|mystnb|sg[-_]|doctools|documentation_|sphinx_highlight)"
)
_ENTRY = re.compile(r'(<li class=")(toctree-l1[^>]*><a [^>]*href="([^"]*)">.*?</a>)')


def _describe(app: Sphinx, tree: nodes.document) -> None:
    """Describe a page by its opening words, unless its front matter has better."""
    opening = plain_text(next(tree.findall(nodes.paragraph), nodes.paragraph()))
    summary = textwrap.shorten(opening, 200, placeholder="…")
    app.env.metadata[app.env.docname].setdefault("description", summary)


def _mark_chapters(app: Sphinx, page: str, html: str, *, describe: bool = False) -> str:
    """Mark the chapters in tables of contents, for the style sheet to number."""

    def mark(entry: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(page), entry[3]))
        target = page if entry[3] == "#" else path.removesuffix(".html")
        if not chapter_number(target):
            return entry[0]
        about = escape(app.env.metadata[target]["description"])
        note = f' <span class="about">{about}</span>' if describe else ""
        return f"{entry[1]}chapter {entry[2]}{note}"

    # Sphinx calls their captions headings, but gives them no level.
    return _ENTRY.sub(mark, html.replace('"caption" role="heading"', '"caption"'))


def _add_context(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    context["chapter"] = chapter_number(page)
    context.setdefault("description", (context.get("meta") or {}).get("description"))
    context["mark_chapters"] = partial(_mark_chapters, app, page)
    context["body"] = _mark_chapters(app, page, context.get("body", ""), describe=True)
    for kind in ("css_files", "script_files"):
        context[kind] = [
            f for f in context[kind] if not _UNUSED.match(f.filename or "")
        ]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    # After Sphinx has collected the front matter.
    app.connect("doctree-read", _describe, priority=600)
    # After other extensions have added their files.
    app.connect("html-page-context", _add_context, priority=900)
    return {"parallel_read_safe": True}
