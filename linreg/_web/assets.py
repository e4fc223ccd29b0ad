"""The script and the style sheets that the site and a saved page share."""

import re
from pathlib import Path

from linreg._scene.roles import PAPER, ROLES

FOLDER = Path(__file__).parent

#: The modules that a saved page does without.
_SITE_ONLY = {"site", "show", "saving", "caption"}


def read(*names: str) -> str:
    """Join some of this folder's files, without their comments and indentation."""
    text = "".join((FOLDER / name).read_text("utf-8") for name in names)
    text = re.sub(r"(?m)/\*(?s:.*?)\*/|^ *//.*", "", text)
    return re.sub(r"\s*\n\s*", "\n", text)


def script(*, for_site: bool = False) -> str:
    """Join the viewer's modules into one classic script, which ``file://`` allows.

    They then share one scope, so no two may declare the same name.
    """
    names = {path.stem for path in FOLDER.glob("viewer/*.js")} - {"main"}
    names = names if for_site else names - _SITE_ONLY
    modules = read(*(f"viewer/{name}.js" for name in [*sorted(names), "main"]))
    code = re.sub(r"(?m)^import [^;]*;\n|^export ", "", modules)
    return f'(() => {{"use strict";{code}}})();'


def colours(scheme: str) -> str:
    """Declare a CSS variable for each colour of the "light" or the "dark" scheme."""
    roles = (f"--role-{name}:{getattr(role, scheme)};" for name, role in ROLES.items())
    return f"{''.join(roles)}--paper:{PAPER[scheme]};"


def palette_css() -> str:
    """Set the colours' variables to follow the reader's system."""
    light, dark = (f":root{{{colours(scheme)}}}" for scheme in ("light", "dark"))
    return f"{light}@media screen and (prefers-color-scheme:dark){{{dark}}}"


def theme_css() -> str:
    """Give all that the viewer's style sheet needs of the page round it."""
    roles = "".join(f".role-{name}{{color:var(--role-{name})}}" for name in ROLES)
    return palette_css() + roles + read("theme.css")
