"""Shorten matplotlib's SVG into markup that can share a page and follow its theme."""

import hashlib
import re
from dataclasses import dataclass
from xml.etree import ElementTree

import numpy as np

from linreg._scene.roles import PAPER, ROLES

VARIABLES = {role.light: f"var(--role-{name})" for name, role in ROLES.items()}
VARIABLES[PAPER["light"]] = "var(--paper)"

_NUMBER = re.compile(r"-?\d+\.\d+(?:e-?\d+)?")


@dataclass(frozen=True)
class Drawing:
    """One panel: its view box, its shapes, and the glyphs and markers that they use."""

    view_box: str
    shapes: str
    definitions: dict[str, str]


def _short(number: float, places: int) -> str:
    return re.sub(r"^(-?)0\.", r"\1.", f"{round(number, places) + 0.0:.12g}")


def _rounded(text: str, places: int) -> str:
    return _NUMBER.sub(lambda number: _short(float(number[0]), places), text)


def _outline(path: str, shrink: int, places: int) -> str:
    """Rewrite a path in steps from point to point, whose numbers are far shorter.

    Points are rounded before steps are taken, so that errors do not add up.
    """
    text, pen, start = "", np.zeros(2), np.zeros(2)
    for command, numbers in re.findall(r"([MLQCz])([^MLQCz]*)", path):
        points = (np.array(numbers.split(), float).reshape(-1, 2) / shrink).round(
            places
        )
        steps = " ".join(_short(step, places) for step in (points - pen).flat)
        text += command.lower() + steps.replace(" -", "-")
        pen = start if command == "z" else points[-1]
        start = pen if command == "M" else start
    return text


def _attributes(node: ElementTree.Element, ids: dict[str, str]) -> dict[str, str]:
    """Shorten a node's attributes, using `ids` for the nodes that it refers to."""
    found = {
        key.rpartition("}")[2]: value for key, value in node.items() if key != "id"
    }
    is_glyph = found.get("transform") == "scale(0.015625)"
    for name, value in found.items():
        if name == "d":
            # At 200 units to the em, no point of a label moves a twentieth of a pixel.
            value = _outline(value, 32, 0) if is_glyph else _outline(value, 1, 1)
        elif name == "transform":
            value = re.sub(
                r"translate\(.*?\)", lambda move: _rounded(move[0], 1), value
            )
            value = "scale(.5)" if is_glyph else value
        elif name == "style":
            value = re.sub(r"(?<=[:;]) ", "", _rounded(value, 2))
            value = re.sub(r"#[0-9a-f]{6}", lambda c: VARIABLES.get(c[0], c[0]), value)
        elif name in {"href", "clip-path"}:
            value = re.sub(r"#([^)]+)", lambda old: f"#{ids[old[1]]}", value)
        else:
            value = _rounded(value, 1)
        found[name] = value
    return found


def _markup(node: ElementTree.Element, ids: dict[str, str]) -> str:
    """Write a node, leaving out groups that do nothing and shapes that do not show."""
    tag = node.tag.rpartition("}")[2]
    if tag in {"defs", "metadata"} or node.get("style") == "fill: none":
        return ""
    attributes = "".join(f' {k}="{v}"' for k, v in _attributes(node, ids).items())
    inner = "".join(_markup(child, ids) for child in node)
    if tag == "g" and not (attributes and inner):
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
