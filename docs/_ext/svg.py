"""Turn matplotlib's SVG into small markup that can share a page and follow its theme."""

import hashlib
import re
from dataclasses import dataclass
from xml.etree import ElementTree

from linreg.roles import PAPER, ROLES

VARIABLES = {role.light: f"var(--role-{name})" for name, role in ROLES.items()}
VARIABLES[PAPER["light"]] = "var(--paper)"

_NUMBER = re.compile(r"-?\d+\.\d+(?:e-?\d+)?")
_LENGTHS = {"d", "x", "y", "width", "height"}


@dataclass(frozen=True)
class Drawing:
    """One panel: its view box, its shapes, and the glyphs and markers that they use."""

    view_box: str
    shapes: str
    definitions: dict[str, str]


def _rounded(text: str, places: int) -> str:
    def shorten(number: re.Match[str]) -> str:
        return re.sub(r"^(-?)0\.", r"\1.", f"{round(float(number[0]), places) + 0:g}")

    return _NUMBER.sub(shorten, text)


def _minify(name: str, value: str) -> str:
    if name in _LENGTHS:
        value = " ".join(_rounded(value, 1).split())
        return re.sub(r" ?([A-Za-z]) ?", r"\1", value).replace(" -", "-")
    if name == "transform":
        return re.sub(r"translate\(.*?\)", lambda move: _rounded(move[0], 1), value)
    if name == "style":
        value = re.sub(r"(?<=[:;]) ", "", _rounded(value, 2))
        return re.sub(r"#[0-9a-f]{6}", lambda c: VARIABLES.get(c[0], c[0]), value)
    return value


def _markup(node: ElementTree.Element, ids: dict[str, str]) -> str:
    """Write a node without ids of its own, using `ids` for those that it refers to."""
    tag = node.tag.rpartition("}")[2]
    if tag in {"defs", "metadata"}:
        return ""
    attributes = ""
    for key, value in node.items():
        name = key.rpartition("}")[2]
        if name in {"href", "clip-path"}:
            value = re.sub(r"#([^)]+)", lambda old: f"#{ids[old[1]]}", value)
        if name != "id":
            attributes += f' {name}="{_minify(name, value)}"'
    inner = "".join(_markup(child, ids) for child in node)
    if tag in {"g", "svg"} and not (attributes and inner):
        return inner
    return f"<{tag}{attributes}>{inner}</{tag}>" if inner else f"<{tag}{attributes}/>"


def compact(source: str) -> Drawing:
    """Read a file that matplotlib wrote.

    A definition is named after its content, so a page needs each glyph only once
    however many panels use it.
    """
    root = ElementTree.fromstring(source)
    ids, definitions = {}, {}
    for node in root.iterfind(".//{*}defs/*[@id]"):
        markup = _markup(node, {})
        name = "d" + hashlib.sha256(markup.encode()).hexdigest()[:7]
        ids[node.attrib["id"]] = name
        definitions[name] = re.sub(r"^<\w+", rf'\g<0> id="{name}"', markup)
    shapes = "".join(_markup(child, ids) for child in root)
    return Drawing(_rounded(root.attrib["viewBox"], 1), shapes, definitions)
