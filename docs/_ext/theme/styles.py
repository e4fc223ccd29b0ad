"""Write the theme's computed files: colours and fonts, their licences, the icon."""

import json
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
    faces = fonts.css(Path(app.outdir), cache=Path(app.doctreedir, "fonts"))
    sheets = [
        theme_css(),
        f"@media screen{{{chosen}}}",
        re.sub(r"@font-face\{.*?\}", "", katex),
        faces,
    ]
    Path(app.outdir, "_static", "computed.css").write_text("\n".join(sheets), "utf-8")
    # From file:// a page cannot read its style sheets, and a saved figure needs these.
    unused = json.dumps(f'<style media="not all">{faces}</style>')
    script = f'document.head.insertAdjacentHTML("beforeend", {unused});'
    Path(app.outdir, "_static", "fonts.js").write_text(script, "utf-8")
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
