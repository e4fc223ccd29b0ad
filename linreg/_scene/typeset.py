"""All that the package knows of TeX: a label as runs of styled text, and its size.

The spacing follows matplotlib's, so a label looks the same still and live.
"""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from linreg._scene import glyphs
from linreg._scene.glyphs import Face

_DOLLAR = re.compile(r"(?<!\\)\$")
_TOKEN = re.compile(r"\\text\{[^{}]*\}|\\[A-Za-z]+|\\.|\S")
#: What a line may not be broken inside, and a run of those up to where it best is.
_LETTER = re.compile(r"\\\$|\$(?:\\\$|[^$])*\$|.")
_WORD = re.compile(rf"(?>{_LETTER.pattern})+?(?:(?<=[ _/])|(?<=\w-)|$)")
#: Maths that opens at the start of a word and closes at the end of one, so that
#: "$5 to $10" and "cost ($) by income ($)" are not.
_MEANT_AS_MATHS = re.compile(
    r"((?<![\w$\\])\$(?![\s)/])[^$\n]+(?<![\s(\\])\$(?![\w$]))"
)
#: What Python makes of the start of \beta, \theta or \nu in a string with no r.
_LOST_BACKSLASH = re.compile(r"\$[^$]*(?:[\a\x08\f\r\t\v][a-z]|\nu\b)[^$]*\$")

#: The type sizes of short symbols and of all else, in points at a base size of 10.
SYMBOLS, WORDS = 14.0, 12.0

#: The height of a line of text, and the drop from its middle to its baseline, in ems.
LINE_HEIGHT, BASELINE = 1.1, 0.27

#: The height of each line of a title, which leaves room for powers, in ems.
TITLE_PITCH = 1.3

#: The size of a subscript, and the space on each side of an operator, in ems.
_SCRIPT, _OPERATOR_GAP = 0.7, 0.2


@dataclass(frozen=True)
class Run:
    """Letters in one style.

    Attributes
    ----------
    text : str
        The letters, to be shown as they are.
    face : {"words", "roman", "italic", "bold", "boldsymbol", "mathcal"}
        Their typeface. All but the first are for maths.
    size, rise : float
        Their size, and their height above the baseline, in ems of the whole line.
    lead : float
        The space before them, in ems of their own size. It is negative where they go
        over the last run.
    rule : float
        The length of a root's or a fraction's line, in the same ems. Such a run has no
        letters, and takes no room.
    unknown : str
        A command that only matplotlib can set. A letter stands in for its width.
    """

    text: str
    face: Face = "roman"
    size: float = 1.0
    rise: float = 0.0
    lead: float = 0.0
    rule: float = 0.0
    unknown: str = ""


def literal(name: str, width: int = 22) -> str:
    """Make a column's name show as typed, on up to three lines of `width` letters."""
    lines = textwrap.wrap(name, width, max_lines=3, placeholder="…")
    return "\n".join(lines).replace("$", r"\$")


def as_meant(label: str) -> str:
    """Keep the maths in a label that someone typed, and escape other dollar signs."""
    if _LOST_BACKSLASH.search(label):
        raise ValueError(
            f"Python took a backslash in the label {label!r} for a control character. "
            'Put an r before the quotation mark, as in r"$\\beta$".'
        )
    parts = _MEANT_AS_MATHS.split(label)
    parts[::2] = [_DOLLAR.sub(r"\\$", words) for words in parts[::2]]
    return "".join(parts)


def tex_of(label: str) -> str:
    """Give the TeX of a label that is all one piece of maths, and "" of any other."""
    is_maths = label.count("$") == 2 and label[0] == label[-1] == "$"
    return label[1:-1] if is_maths else ""


def font_size(text: str) -> float:
    """Set short symbols large, and words and equations smaller."""
    words = "".join(_DOLLAR.split(text)[::2])
    is_symbol = not words.strip() and len(re.sub(r"\\[a-z]+|[\W_]", "", text)) <= 4
    return SYMBOLS if is_symbol and not re.search(r"= ?-?\d", text) else WORDS


@lru_cache(maxsize=4096)
def box_size(text: str) -> tuple[float, float]:
    """Give the width and height of a label, in points."""
    em = font_size(text)
    return measure(text, em), LINE_HEIGHT * em * (text.count("\n") + 1)


@lru_cache(maxsize=4096)
def runs(line: str) -> tuple[Run, ...]:
    r"""Set one line of words, with maths between dollar signs.

    Examples
    --------
    >>> [(run.text, run.face) for run in runs(r"$\beta_1$ in \$")]
    [('β', 'italic'), ('1', 'roman'), (' in $', 'words')]
    """
    parts = _DOLLAR.split(line)
    if len(parts) % 2 == 0:
        parts = [line]  # A lone dollar sign opens nothing.
    pieces: list[Run] = []
    for index, part in enumerate(parts):
        if index % 2 == 0:
            pieces += [Run(part.replace(r"\$", "$"), "words")] * bool(part)
            continue
        try:
            pieces += _Maths(part).row(None, closer="")
        except ValueError as error:
            raise ValueError(f"Cannot typeset {line!r}: {error}") from None
    return _joined(pieces)


@lru_cache(maxsize=4096)
def measure(text: str, size: float) -> float:
    """Give the width in points of the widest line of a text, at a font size."""
    return size * max(_width(runs(line)) for line in text.split("\n"))


@lru_cache(maxsize=1024)
def wrap(text: str, room: float) -> str:
    """Break each line of words into at most three that are `room` points wide.

    Maths is never broken, and a word only if it is too long for a line of its own.
    """
    if "\n" in text:
        return "\n".join(wrap(line, room) for line in text.split("\n"))
    if measure(text, WORDS) <= room:
        return text.rstrip()
    lines = [""]
    for word in _WORD.findall(text):
        is_long = measure(word.rstrip(), WORDS) > room
        for piece in _LETTER.findall(word) if is_long else [word]:
            if lines[-1] and measure((lines[-1] + piece).rstrip(), WORDS) > room:
                lines.append("")
            lines[-1] += piece
    if len(lines) > 3:
        # Names that start alike differ at the end, so the middle is what is cut.
        end = _LETTER.findall("".join(lines[-2:]))
        while end and measure("…" + "".join(end), WORDS) > room:
            del end[0]
        lines[2:] = ["…" + "".join(end)]
    return "\n".join(line.rstrip() for line in lines)


def extent(pieces: Sequence[Run]) -> tuple[float, float]:
    """Estimate the bottom and the top of some runs' ink, in ems above the baseline."""
    heights = [
        run.rise + run.size * reach
        for run in pieces
        if run.text.strip()
        for reach in glyphs.reach(run.text)
    ]
    return min(heights, default=0), max(heights, default=0)


def _width(pieces: Sequence[Run]) -> float:
    return sum(
        run.size * (run.lead + glyphs.width(run.text, run.face)) for run in pieces
    )


def _space(ems: float) -> Run:
    return Run("", lead=ems)


def _small(pieces: list[Run], rise: float) -> list[Run]:
    return [
        replace(run, size=run.size * _SCRIPT, rise=run.rise * _SCRIPT + rise)
        for run in pieces
    ]


def _stacked(first: list[Run], second: list[Run], *, centred: bool) -> list[Run]:
    """Set two rows in the room of the wider."""
    widths = _width(first), _width(second)
    one, two = ((max(widths) - width) / 2 * centred for width in widths)
    back, rest = two - one - widths[0], max(widths) - two - widths[1]
    return [_space(one), *first, _space(back), *second, _space(rest)]


def _joined(pieces: list[Run]) -> tuple[Run, ...]:
    """Merge each space into the run after it, and neighbours of one style."""
    joined: list[Run] = []
    for run in pieces:
        last = joined[-1] if joined else None
        if last and not last.text and not last.rule:
            joined[-1] = replace(run, lead=last.lead * last.size / run.size + run.lead)
        elif last and run == replace(last, text=run.text, lead=0.0):
            joined[-1] = replace(last, text=last.text + run.text)
        else:
            joined.append(run)
    return tuple(joined)


class _Maths:
    """A reader of the TeX between two dollar signs."""

    def __init__(self, tex: str) -> None:
        self.tokens = _TOKEN.findall(tex)
        self.position = 0

    def row(self, face: Face | None, closer: str) -> list[Run]:
        pieces: list[Run] = []
        while self._ahead() != closer:
            token = self._ahead()
            base = [] if token in {"^", "_", "'"} else self._atom(face)
            pieces += base + self._scripts(base, face)
            if token[1:] in glyphs.FUNCTIONS and self._ahead() not in {"(", "[", "|"}:
                pieces.append(_space(glyphs.SPACES[r"\,"]))
        self.position += 1
        return pieces

    def _ahead(self) -> str:
        return "".join(self.tokens[self.position : self.position + 1])

    def _atom(self, face: Face | None) -> list[Run]:
        token = self._ahead()
        self.position += 1
        if token in {"", "}"}:
            raise ValueError("its braces do not match, or an argument is missing.")
        if token == "{":
            return self.row(face, closer="}")
        if token.startswith(r"\text{"):
            return [Run(token[6:-1])]
        if token in glyphs.FACES:
            return self._atom(glyphs.FACES[token] or face)
        if token in glyphs.SPACES:
            return [_space(glyphs.SPACES[token])]
        if token in glyphs.ACCENTS:
            return _accented(self._atom(face), glyphs.ACCENTS[token])
        if token == r"\sqrt":
            return _root(self._atom(face))
        if token == r"\frac":
            return _fraction(self._atom(face), self._atom(face))
        if token == r"\sum":
            return [Run("Σ", size=1.8, rise=-0.35), _space(0.13)]
        if token[1:] in glyphs.FUNCTIONS:
            return [Run(token[1:])]
        return self._symbol(token, face)

    def _symbol(self, token: str, face: Face | None) -> list[Run]:
        letter = glyphs.SYMBOLS.get(token, token)
        if len(letter) > 1:
            return [Run("x", unknown=token)]
        before = self.tokens[self.position - 2] if self.position > 1 else "{"
        before, after = glyphs.SYMBOLS.get(before, before), self._ahead()
        is_capital_greek = letter.isupper() and not letter.isascii()
        slants = unicodedata.category(letter) in {"Ll", "Lu"} and not is_capital_greek
        if face == "boldsymbol" and not slants:
            face = "bold"
        run, gap = Run(letter, face or ("italic" if slants else "roman")), _OPERATOR_GAP
        is_sign = letter in glyphs.OPERATORS and before in {*"{([<", *glyphs.RELATIONS}
        if {token, letter} & (glyphs.OPERATORS | glyphs.RELATIONS) and not is_sign:
            return [_space(gap), run, _space(gap)]
        is_in_number = (before, after) == ("{", "}") or (
            letter == "." and before.isdigit() and after.isdigit()
        )
        return [run, _space(gap)] if letter in ",;.!" and not is_in_number else [run]

    def _scripts(self, base: list[Run], face: Face | None) -> list[Run]:
        below: list[Run] = []
        above: list[Run] = []
        while (mark := self._ahead()) in {"^", "_", "'"}:
            self.position += 1
            script = [Run("′")] if mark == "'" else self._atom(face)
            (below if mark == "_" else above).extend(script)
        if not below and not above:
            return []
        last = base[-1] if base else Run("")
        lean = (0.08 + 0.06 * glyphs.is_tall(last.text)) * (last.face == "italic")
        above = _small([_space(0.06 + lean), *above] if above else [], 0.41)
        below = _small(below, -0.25 if above else -0.15)
        return [*_stacked(below, above, centred=False), _space(0.057)]


def _accented(base: list[Run], accent: str) -> list[Run]:
    is_tall = any(glyphs.is_tall(run.text) for run in base)
    mark = Run(accent, rise=0.27 if is_tall else 0.03)
    wide, own = _width(base), _width([mark])
    # An accent sits right of centre, as the letter under it slants.
    back = 3 / 8 * wide + own / 2
    return [*base, replace(mark, lead=-back), _space(back - own)]


def _root(base: list[Run]) -> list[Run]:
    bottom, top = extent(base)
    size, bar = top - bottom + 0.4, top + 0.35
    sign = Run("√", size=size, rise=bar - 0.78 * size)
    line = Run("", rise=bar, rule=_width(base) + 0.2)
    return [sign, line, _space(0.08), *base, _space(0.12)]


def _fraction(top: list[Run], bottom: list[Run]) -> list[Run]:
    above = _small(top, 0.35 - _SCRIPT * extent(top)[0])
    below = _small(bottom, -0.3 if extent(bottom)[1] > 0.5 else -0.24)
    rows = _stacked(above, below, centred=True)
    return [Run("", rise=0.26, lead=0.06, rule=_width(rows)), *rows, _space(0.06)]
