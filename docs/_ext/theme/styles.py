"""Write the theme's computed files: colours and fonts, their licences, the icon."""

import re
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from linreg._scene.roles import PAPER
from linreg._web.assets import colours, palette_css, theme_css
from support import npm
from support.course import DOCS
from theme import fonts


def _write(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    chosen = "".join(
        f":root[data-theme={scheme}]{{color-scheme:{scheme};{colours(scheme)}}}"
        for scheme in PAPER
    )
    katex = (npm.install() / "katex/dist/katex.min.css").read_text("utf-8")
    sheets = [
        theme_css(),
        f"@media screen{{{chosen}}}",
        re.sub(r"@font-face\{.*?\}", "", katex),
        fonts.css(Path(app.outdir), cache=Path(app.doctreedir, "fonts")),
    ]
    Path(app.outdir, "_static", "computed.css").write_text("\n".join(sheets), "utf-8")
    shipped = ["katex", "minisearch", "@fontsource/stix-two-text"]
    licences = [next((npm.install() / name).glob("LICENSE*")) for name in shipped]
    notices = [f"{path.parent.name}\n\n{path.read_text('utf-8')}" for path in licences]
    Path(app.outdir, "_static", "licences.txt").write_text(
        "\n\n".join(notices), "utf-8"
    )
    icon = (DOCS / "_templates/icon.svg").read_text("utf-8")
    icon = icon.replace("</svg>", f"<style>{palette_css()}</style></svg>")
    Path(app.outdir, "_static", "icon.svg").write_text(icon, "utf-8")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("build-finished", _write)
    return {"parallel_read_safe": True}
