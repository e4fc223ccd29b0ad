"""Gather the finished chapters into one page for printing, ``course.html``.

Its figures stand still, its hints and answers are at the back, and no link leads out.
"""

import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from downloads.parsing import parse, unparse
from plots.directive import panels
from support.course import chapter_number, chapters
from support.files import digest, write_atomically

APPENDICES = ["summary", "notation"]

_PICTURE = re.compile(
    r'(<figure [^>]*>).*?data-script="(\w+)".*?(<figcaption>)', re.DOTALL
)
_READOUTS = re.compile(r'<div class="readouts" role="status">(<p .*?)</div>')


@dataclass
class Part:
    """One entry of the handout's table of contents, with its text."""

    anchor: str
    number: str
    title: str
    html: str


def _still(plot: re.Match[str]) -> str:
    """Keep a figure's panels and its readouts, which the text may refer to."""
    readouts = _READOUTS.search(plot[0])
    numbers = f'<div class="readouts">{readouts[1]}</div>' if readouts else ""
    return plot[1] + panels(plot[2]) + numbers + plot[3]


def _article(app: Sphinx, page: str, pages: list[str]) -> str:
    """Return a page's text, with ids and links that work among the other pages."""

    def relink(link: re.Match[str]) -> str:
        path, _, fragment = link[2].partition("#")
        target = posixpath.normpath(posixpath.join(posixpath.dirname(page), path))
        name = target.removesuffix(".html") if path else page
        if name not in pages:
            return link[3]
        anchor = "-".join(filter(None, [Path(name).name, fragment]))
        number = chapter_number(name)
        chapter = f' data-chapter="{number}"' if number else ""
        return f'{link[1]}href="#{anchor}"{chapter}>{link[3]}</a>'

    html = Path(app.outdir, f"{page}.html").read_text("utf-8")
    html = html.partition("<article>")[2].rpartition("</article>")[0]
    html = re.sub(r'<p class="files">.*?</p>|<a class="headerlink".*?</a>', "", html)
    html = re.sub(r'(?s)(<a [^>]*?)href="([^":]*)"[^>]*>(.*?)</a>', relink, html)
    html = re.sub(r'(<\w+ (?:[^>]* )?id=")', rf"\g<1>{Path(page).name}-", html)
    return _PICTURE.sub(_still, html)


def _take_folds(html: str) -> tuple[str, dict[str, str]]:
    """Part a text from its hints and solutions, and link each to its question."""
    moved = {"hint": "", "solution": ""}
    page = parse(html)
    for question in page.select(".exercise, .check"):
        (label,) = question.select(".heading > .label", limit=1)
        anchor = "-".join(label.get_text().lower().split())
        number = anchor.removeprefix("exercise-")
        label.name = "a"
        label.attrs |= {"id": anchor, "href": f"#solution-{number}"}
        for fold in question.select("details"):
            (kind,) = fold.get_attribute_list("class")
            _summary, *body = fold.extract().contents
            link = f'id="{kind}-{number}" href="#{anchor}"'
            moved[kind] += (
                f'<div class="answer"><p class="heading"><a class="label" {link}>'
                f"{label.get_text()}</a></p>{unparse(*body)}</div>"
            )
    for control in page.select(".reply, .verdict"):
        control.decompose()
    for button in page.select(".options button"):
        button.unwrap()
    return unparse(page), moved


def _move_folds(parts: list[Part], cache: Path) -> list[Part]:
    """Move the hints and solutions of `parts` into parts of their own."""
    moved = {"hint": "", "solution": ""}
    for part in parts:
        # Parsing every chapter would take longer than the rest of a rebuild.
        cached = cache / digest(part.html)
        if not cached.exists():
            write_atomically(cached, json.dumps(_take_folds(part.html)))
        part.html, folds = json.loads(cached.read_text("utf-8"))
        moved = {kind: moved[kind] + folds[kind] for kind in moved}
    return [
        Part(f"{kind}s", "", title, f"<h1>{title}</h1>{moved[kind]}")
        for kind, title in {"hint": "Hints", "solution": "Solutions"}.items()
        if moved[kind]
    ]


def _collect(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    pages = [page for page in chapters() + APPENDICES if page in app.env.found_docs]
    parts = [
        Part(
            Path(page).name,
            chapter_number(page),
            app.env.titles[page].astext(),
            _article(app, page, pages),
        )
        for page in pages
    ]
    parts += _move_folds(parts, Path(app.doctreedir, "handout", app.config.code_digest))
    context = {
        "title": "The whole course",
        "course_title": app.env.titles["index"].astext(),
        "description": "Every chapter and exercise, with solutions at the back.",
        "parts": parts,
        "body": "\n".join(
            f'<article id="{p.anchor}">{p.html}</article>' for p in parts
        ),
    }
    yield "course", context, "course.html"


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("html-collect-pages", _collect)
    return {"parallel_read_safe": True}
