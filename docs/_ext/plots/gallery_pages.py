"""Reshape the pages of sphinx-gallery: the picture first, and a plain index."""

import re
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util.docutils import SphinxRole
from sphinx.util.typing import ExtensionMetadata

from plots.scraper import ALT
from support.course import SCRIPTS, chapter_number, first_showings, script_page, scripts

HEADER = "GALLERY_HEADER.rst"

_CARD = """
   .. container:: card

      .. raw:: html

         <img src="../figures/{name}/thumbnail.svg" alt="" loading="lazy"
              width="340" height="255">

      :doc:`/{page}`
"""

_TAKE_AWAY = """
.. rst-class:: take-away

Download :save:`../../figures/{name}/{name}.py` or :save:`{name}.ipynb`, and
:ref:`run it <running-downloads>` with your own numbers. {chapter}
"""


class Save(SphinxRole):
    """A link that downloads a file which the build has put in the site."""

    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        """Build the link."""
        html = f'<a href="{self.text}" download><code>{Path(self.text).name}</code></a>'
        return [nodes.raw("", html, format="html")], []


def _index() -> str:
    order = {name: place for place, name in enumerate(first_showings())}
    text = (SCRIPTS / HEADER).read_text("utf-8")
    for header in sorted(SCRIPTS.glob(f"*/{HEADER}")):
        section = [path for path in scripts().values() if path.parent == header.parent]
        section.sort(key=lambda path: order.get(path.stem, len(order)))
        if section:
            text += f"\n{header.read_text('utf-8')}\n.. container:: cards\n"
            for path in section:
                text += _CARD.format(name=path.stem, page=script_page(path))
            text += "\n.. toctree::\n   :hidden:\n\n"
            text += "".join(f"   /{script_page(path)}\n" for path in section)
    return text


def _lesson(name: str, generated: str) -> str:
    """Drop the notice above the title and the buttons below, and show the figure."""
    text = re.split(r"(?m)^\.\. _sphx_glr_.*:$", generated)[1]
    opening, marker, cells = text.partition(".. GENERATED FROM PYTHON SOURCE")
    chapter = first_showings().get(name)
    take_away = _TAKE_AWAY.format(
        name=name,
        chapter=f"The argument is in :doc:`chapter {chapter_number(chapter)} "
        f"</{chapter}>`."
        if chapter
        else "",
    )
    return f"{ALT.sub('', opening)}\n.. plot:: {name}\n{take_away}\n{marker}{cells}"


def _reshape(_app: Sphinx, page: str, source: list[str]) -> None:
    if page == "gallery/index":
        source[0] = _index()
    elif page.startswith("gallery/"):
        source[0] = _lesson(Path(page).name, source[0])


def _follow_the_course(app: Sphinx, env: BuildEnvironment, *_: object) -> list[str]:
    """Read a gallery page again when its figure moves in the course."""
    now = list(first_showings().items())
    before = vars(env).get("first_showings", [])
    vars(env)["first_showings"] = now
    if now == before:
        return []
    moved = {name for name, _chapter in set(now) ^ set(before)} & scripts().keys()
    return ["gallery/index", *(script_page(scripts()[name]) for name in moved)]


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.add_role("save", Save())
    app.connect("source-read", _reshape)
    app.connect("env-get-outdated", _follow_the_course)
    return {"parallel_read_safe": True}
