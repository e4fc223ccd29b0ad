"""The ``plot`` directive, which shows a gallery script's figure on any page."""

import re
import shutil
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective
from sphinx.util.typing import ExtensionMetadata, OptionSpec
from sphinx.writers.html5 import HTML5Translator

from editor.offers import offer
from markup.passages import element, next_number
from plots import viewer
from support.course import (
    FIGURES,
    chapter_number,
    figure_record,
    read_record,
    script_page,
    scripts,
)


class picture(nodes.General, nodes.Element):
    """The panels that ``script`` draws. ``root`` leads to the top of the site."""


class Plot(SphinxDirective):
    """A gallery script's figure, with a caption and links to its script and files."""

    required_arguments = 1
    has_content = True
    option_spec: ClassVar[OptionSpec] = {"name": directives.unchanged_required}

    def run(self) -> Sequence[nodes.Node]:
        """Build the figure."""
        (name,) = self.arguments
        # Noted first, so that the page is read again once a missing figure exists.
        self.env.note_dependency(figure_record(name))
        if name not in scripts():
            raise self.error(f"there is no script gallery/*/{name}.py")
        if not figure_record(name).exists():
            raise self.error(f"{name}.py failed, or drew no figure")
        # A check asks whether its figure stands above it.
        self.env.current_document[name] = True
        root = "../" * self.env.docname.count("/")
        drawn = picture(script=name, root=root)
        figure = element("", drawn, tag="figure", classes=["plot"])
        self.set_source_info(figure)
        caption = element(tag="figcaption")
        caption += self.parse_content_to_nodes()
        if chapter_number(self.env.docname):
            self.assert_has_content()
            number = figure["link_text"] = next_number(self, "Figure")
            label = nodes.inline(number, number, classes=["label"])
            next(caption.findall(nodes.paragraph))[:0] = [label, nodes.Text(" ")]
            self.options.setdefault("name", "fig" + name[4:].replace("_", "-"))
        caption += self._links(name, root)
        figure += caption
        self.add_name(figure)
        return [figure]

    def _links(self, name: str, root: str) -> nodes.Element:
        page = script_page(scripts()[name])
        stem, record = f"{root}figures/{name}/{name}", read_record(name)
        links = [
            f'<a href="{stem}.html" data-embed="{record["frame_style"]}" '
            f'data-title="{escape(record["title"])}">Embed</a>'
        ]
        for kind in ("html", "svg", "png", "pdf"):
            is_fixed = record["live"] and kind in ("html", "pdf")
            caveat = ' title="From the starting view"' if is_fixed else ""
            links.append(f'<a href="{stem}.{kind}" download{caveat}>{kind.upper()}</a>')
        if page != self.env.docname:
            links.insert(0, f'<a href="{root}{page}.html">Script</a>')
        links.insert(0, offer(self.env.srcdir, name))
        html = f'<p class="files">{" ".join(links).strip()}</p>'
        return nodes.raw("", html, format="html")


def panels(name: str) -> str:
    """Return the HTML of a script's figure, standing still."""
    record = read_record(name)
    drawings = "".join(
        f'<svg class="panel" viewBox="{panel["view_box"]}">{panel["shapes"]}</svg>'
        for panel in record["panels"]
    )
    return (
        f'<div class="panels" role="img" aria-label="{escape(record["alt"])}" '
        f'data-script="{name}" data-columns="{record["columns"]}">{drawings}</div>'
    )


def _visit_picture(writer: HTML5Translator, node: picture) -> None:
    name = node["script"]
    html = panels(name)
    if (recorded := read_record(name)["live"]) is not None:
        html = viewer.wrap(html, recorded, name, node["root"])
    writer.body.append(html)
    raise nodes.SkipNode


def definitions(names: Iterable[str]) -> str:
    """Return, once each, the glyphs and markers that these scripts' figures use."""
    shared: dict[str, str] = {}
    for name in names:
        for panel in read_record(name)["panels"]:
            shared |= panel["definitions"]
    return "".join(shared.values())


def _share_definitions(
    _app: Sphinx, _page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    names = re.findall(r'data-script="(\w+)"', context.get("body", ""))
    context["svg_definitions"] = definitions(names)


def _copy_files(app: Sphinx, error: Exception | None) -> None:
    target = Path(app.outdir, "figures")
    if error is None:
        shutil.rmtree(target, ignore_errors=True)
        shutil.copytree(FIGURES, target, ignore=shutil.ignore_patterns("*.json"))


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.add_node(picture, html=(_visit_picture, None))
    app.add_directive("plot", Plot)
    app.connect("html-page-context", _share_definitions)
    app.connect("build-finished", _copy_files)
    return {"parallel_read_safe": True}
