"""Gather the finished chapters into one page for printing, ``course.html``."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from course import chapter_number, chapters
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

APPENDICES = ["summary", "notation"]


def _anchor(page: str, fragment: str = "") -> str:
    return "-".join(filter(None, [Path(page).name, fragment]))


def _article(app: Sphinx, page: str, pages: list[str]) -> str:
    """Return a page's text, with ids and links that work among the other pages."""

    def relink(link: re.Match[str]) -> str:
        path, _, fragment = link[2].partition("#")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
        name = target.removesuffix(".html") if path else page
        if name in pages:
            return f'{link[1]}#{_anchor(name, fragment)}"'
        return f'{link[1]}{target}{"#" if fragment else ""}{fragment}"'

    html = Path(app.outdir, f"{page}.html").read_text("utf-8")
    html = html.partition("<article>")[2].rpartition("</article>")[0]
    html = re.sub(r'(<a [^>]*?href=")([^":]*)"', relink, html)
    html = re.sub(r' (id|for)="', rf"\g<0>{_anchor(page)}-", html)
    return html.replace("<details ", "<details open ")


def _collect(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    pages = [page for page in chapters() + APPENDICES if page in app.env.found_docs]
    parts = [
        {
            "anchor": _anchor(page),
            "number": chapter_number(page),
            "title": app.env.titles[page].astext(),
            "html": _article(app, page, pages),
        }
        for page in pages
    ]
    context = {
        "title": "The whole course",
        "description": "Every chapter, figure, exercise and solution on one page, "
        "ready to print.",
        "parts": parts,
        "body": "".join(str(part["html"]) for part in parts),
    }
    yield "course", context, "course.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("html-collect-pages", _collect)
    return {"parallel_read_safe": True}
