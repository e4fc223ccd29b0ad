"""Matplotlib's own fonts, cut down to the letters of one saved page."""

import base64
import io
import re
from html import unescape

import matplotlib as mpl
from fontTools import agl, subset
from fontTools.fontBuilder import FontBuilder
from fontTools.misc.loggingTools import CapturingLogHandler
from fontTools.ttLib import TTFont

#: Each family in page.css: its file, and a pattern for the faces that use it.
_FAMILIES = {
    "words": ("STIXGeneral", None),
    "roman": ("cmr10", "roman"),
    "signs": ("cmsy10", "roman|bold"),
    "italic": ("cmmi10", "italic"),
    "bold": ("cmb10", "bold"),
    "boldsymbol": ("STIXGeneralBolIta", "boldsymbol"),
    "mathcal": ("cmsy10", "mathcal"),
}

#: Computer Modern is in TeX's own order, so its letters are found by name. These are
#: the names that are not Adobe's. Its root sign hangs below the line, and is not used.
_NAMES = {"ε": "epsilon", "ϵ": "epsilon1", "ϕ": "phi", "φ": "phi1", "μ": "mu"}
_NAMES |= {"Δ": "Delta", "Ω": "Omega", "ˉ": "macron", "′": "prime", "ℓ": "lscript"}
_NAMES |= {"⋅": "periodcentered", "⊤": "latticetop", "∥": "bardbl", "∣": "bar", "√": ""}


def font_css(markup: str) -> str:
    """Give the CSS that embeds the letters of some markup, in their faces."""
    css = ""
    for family, (file, faces) in _FAMILIES.items():
        pattern = rf'"face-(?:{faces})\\?"[^>]*>([^<]*)' if faces else ">([^<]*)"
        if letters := set(unescape("".join(re.findall(pattern, markup)))):
            # fontTools would remark on the dates inside these fonts.
            with CapturingLogHandler("fontTools", "ERROR"):
                source = f"url(data:font/woff;base64,{_woff(file, letters)})"
            css += f"@font-face{{font-family:{family};src:{source}}}"
    return css


def _woff(file: str, letters: set[str]) -> str:
    path = f"{mpl.get_data_path()}/fonts/ttf/{file}.ttf"
    font = TTFont(path, recalcTimestamp=False)
    names = font.getBestCmap()
    if file.startswith("cm"):
        names = {ord(c): _NAMES.get(c, agl.UV2AGL.get(ord(c))) for c in letters}
    glyphs = set(font.getGlyphOrder())
    kept = {ord(c): name for c in letters if (name := names.get(ord(c))) in glyphs}
    # A changed font may not use STIX's name, so only its copyright and licence stay.
    options = subset.Options(hinting=False, name_IDs=[0, 14])
    options.drop_tables += ["GSUB", "GPOS", "GDEF", "FFTM"]
    cutter = subset.Subsetter(options)
    cutter.populate(glyphs=kept.values())
    cutter.subset(font)
    FontBuilder(font=font).setupCharacterMap(kept)
    font.flavor, woff = "woff", io.BytesIO()
    font.save(woff)
    return base64.b64encode(woff.getvalue()).decode()
