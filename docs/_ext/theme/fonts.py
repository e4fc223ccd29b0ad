"""Cut the fonts down to the characters that the site uses.

They go inside the style sheet, so text is set once, in its own face, and never moves.
"""

import base64
import html
import io
import re
import string
from collections.abc import Iterator
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

from support import npm
from support.course import FIGURES
from support.files import digest, write_atomically

ASCII = set(string.printable)
#: What scripts may put on a page besides ASCII: the viewer's labels, and readouts.
SET_BY_SCRIPTS = ASCII | set(
    "αβγδεθκλμρσφψΔΣ−×·±°²³′‖∣≈≠≤≥⊥√∞ˆˉ˜ŷ–’…\N{NO-BREAK SPACE}"
)

#: KaTeX's faces, each with the classes of the spans that are set in it.
KATEX_FACES = {
    "Main-Regular": "",
    "Math-Italic": "",
    "Main-Bold": "mathbf|textbf|face-bold",
    "Main-Italic": "mathit|textit",
    "Math-BoldItalic": "boldsymbol",
    "AMS-Regular": "amsrm|mathbb|textbb",
    "Caligraphic-Regular": "mathcal",
    "SansSerif-Regular": "mathsf|textsf",
    "Typewriter-Regular": "mathtt|texttt",
    "Size1-Regular": "size1|small-op",
    "Size2-Regular": "size2|large-op",
    "Size3-Regular": "size3",
    "Size4-Regular": "size4",
}
TEXT_FACES = [("400", "normal"), ("400", "italic"), ("600", "normal")]

_SPAN = re.compile(r'<(?:span|text) class=\\?"([^"]*)"[^>]*>(?:<span>)?([^<]+)')


def _faces(site: Path) -> Iterator[tuple[str, Path, set[str]]]:
    """Yield each face's CSS descriptors, its file and the characters wanted from it."""
    spans, characters = set(), set(SET_BY_SCRIPTS)
    # A figure's own page has its own fonts.
    pages = set(site.rglob("*.html")) - set(site.glob("figures/*/*.html"))
    for path in [*pages, *FIGURES.glob("*/frames.js")]:
        page = path.read_text("utf-8")
        spans.update(_SPAN.findall(page))
        characters.update(html.unescape(page))

    packages = npm.install()
    for face, classes in KATEX_FACES.items():
        family, variant = face.split("-")
        style = "italic" if "Italic" in variant else "normal"
        weight = "700" if "Bold" in variant else "400"
        texts = [text for names, text in spans if re.search(classes, names)]
        yield (
            f"font-family:KaTeX_{family};font-weight:{weight};font-style:{style}",
            packages / f"katex/dist/fonts/KaTeX_{face}.woff2",
            set(html.unescape("".join(texts))) if classes else characters,
        )
    for weight, style in TEXT_FACES:
        # Of faces that share a character, the browser takes the last.
        for part in ("greek", "latin-ext", "latin"):
            file = f"stix-two-text-{part}-{weight}-{style}.woff2"
            yield (
                f"font-family:STIX Two Text;font-weight:{weight};font-style:{style}",
                packages / "@fontsource/stix-two-text/files" / file,
                characters if part == "latin" else characters - ASCII,
            )


def _rule(descriptors: str, file: Path, characters: set[str]) -> str:
    font = TTFont(file, recalcTimestamp=False)
    codes = sorted(font.getBestCmap().keys() & map(ord, characters))
    if not codes:
        return ""
    options = subset.Options(
        hinting=False, desubroutinize=True, name_IDs=[0, 1, 2, 4, 6, 13, 14]
    )
    options.layout_features = ["kern", "liga", "tnum"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    woff2 = io.BytesIO()
    font.save(woff2)
    data = base64.b64encode(woff2.getvalue()).decode()
    return f"@font-face{{{descriptors};src:url(data:font/woff2;base64,{data})}}\n"


def css(site: Path, *, cache: Path) -> str:
    """Return the font rules for the pages under `site`, keeping each in `cache`."""
    rules = []
    for descriptors, file, characters in _faces(site):
        inputs = Path(__file__).read_bytes(), file.read_bytes(), sorted(characters)
        cached = cache / digest(inputs)
        if not cached.exists():
            write_atomically(cached, _rule(descriptors, file, characters))
        rules.append(cached.read_text("utf-8"))
    return "".join(rules)
