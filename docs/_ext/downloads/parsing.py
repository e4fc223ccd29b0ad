"""Parse a page but for its drawings and formulas, which hold most of its tags."""

import re

from bs4 import BeautifulSoup

_OPAQUE = re.compile(r'<(svg|mrow|span(?= class="katex-html"))\b[^>]*>')
_OPEN, _CLOSE = "<!--unparsed ", " unparsed-->"


def _content_end(html: str, start: int, name: str) -> int:
    """Find the closing tag of the element whose content begins at `start`."""
    depth = 1
    for tag in re.compile(rf"<(/?){name}\b").finditer(html, start):
        depth += -1 if tag[1] else 1
        if depth == 0:
            return tag.start()
    raise ValueError(f"a <{name}> is not closed: {html[start : start + 200]}")


def parse(html: str) -> BeautifulSoup:
    """Parse a page, with a comment that holds the inside of each drawing or formula."""
    pieces, done = [], 0
    while opening := _OPAQUE.search(html, done):
        start = opening.end()
        end = _content_end(html, start, opening[1])
        pieces += [html[done:start], _OPEN, html[start:end], _CLOSE]
        done = end
    return BeautifulSoup("".join(pieces) + html[done:], "html.parser")


def unparse(*nodes: object) -> str:
    """Give the whole HTML of a parsed page, or of some of its nodes."""
    return "".join(map(str, nodes)).replace(_OPEN, "").replace(_CLOSE, "")
