"""The TeX commands that a label on the site may use, and the widths of letters."""

import unicodedata
from typing import Literal

Face = Literal["words", "roman", "italic", "bold", "boldsymbol", "mathcal"]


def _named(names: str, letters: str) -> dict[str, str]:
    return dict(zip((f"\\{name}" for name in names.split()), letters, strict=True))


SYMBOLS = {
    **_named("alpha beta gamma delta epsilon varepsilon zeta eta theta", "αβγδϵεζηθ"),
    **_named("iota kappa lambda mu nu xi pi rho sigma tau", "ικλμνξπρστ"),
    **_named("upsilon phi varphi chi psi omega ell", "υϕφχψωℓ"),
    **_named("Gamma Delta Theta Lambda Pi Sigma Phi Psi Omega", "ΓΔΘΛΠΣΦΨΩ"),
    **_named("times cdot pm div circ ast", "×⋅±÷∘∗"),
    **_named("approx ne neq leq geq sim propto equiv in", "≈≠≠≤≥∼∝≡∈"),
    **_named("perp parallel mid to rightarrow leftarrow", "⊥∥∣→→←"),
    **_named("| Vert vert langle rangle { } % $ # _", "∥∥∣⟨⟩{}%$#_"),
    **_named("top prime infty angle partial nabla ldots dots cdots", "⊤′∞∠∂∇……⋯"),
    **{"-": "−", "*": "∗", "|": "∣"},
}
#: These have space on both sides, unless an operator is used as a sign.
OPERATORS = set("+−×⋅±÷∘∗")
RELATIONS = {*"=<>:≈≠≤≥∼∝≡∈→←⊥⊤", r"\parallel", r"\mid"}
FUNCTIONS = {"sin", "cos", "tan", "cot", "log", "ln", "exp", "min", "max", "det", "dim"}
ACCENTS = _named("hat widehat bar overline tilde widetilde dot", "ˆˆˉˉ˜˜˙")
#: None leaves the face as it was.
FACES: dict[str, Face | None] = {
    **dict.fromkeys([r"\left", r"\right"]),
    r"\mathrm": "roman",
    r"\operatorname": "roman",
    r"\mathit": "italic",
    r"\mathbf": "bold",
    r"\boldsymbol": "boldsymbol",
    r"\mathcal": "mathcal",
}
#: In ems.
SPACES = {
    r"\!": -3 / 18,
    r"\,": 3 / 18,
    r"\:": 4 / 18,
    r"\;": 5 / 18,
    "\\ ": 6 / 18,
    "~": 6 / 18,
    r"\quad": 1.0,
    r"\qquad": 2.0,
}


def _by_letter(groups: dict[float, str]) -> dict[str, float]:
    return {letter: ems for ems, letters in groups.items() for letter in letters}


# Computer Modern for maths, and STIX for words.
_ROMAN = _by_letter(
    {
        0.28: "il!',.:;[]⋅∣′˙",
        0.32: " fj",
        0.39: "Irst()⟨⟩",
        0.44: "cez",
        0.50: "0123456789ago$/_{}∥∘∗ˆˉ˜°",
        0.55: "kqvxyJbdhnpuS",
        0.66: "ZFLEP∈",
        0.73: "wBCRTΣ∠AHNUVXY",
        0.78: "DGKOQ+<=>−×÷⊥≈≠≡∝≤≥±⊤∼",
        0.84: "mM#%√Δ",
        1.00: "W∞→←…⋯",
    }
)
_ITALIC = _by_letter(
    {
        0.33: "litι",
        0.43: "jϵbcqrIδζξτℓ",
        0.48: "efgosvyzεηθν",
        0.52: "adkpγρ",
        0.58: "huxJβκπσυnSTVYλμϕ",
        0.65: "FPαφχψωLUZ",
        0.75: "wCEABOR",
        0.82: "GNQDHKX",
        0.92: "mMW",
    }
)
_WORDS = _by_letter(
    {
        0.25: "'|,. ",
        0.28: "ijlt/:;\\",
        0.33: "frI!()-[]²’",
        0.39: 'Js"°',
        0.44: "acez?",
        0.50: "0123456789bdghknopquvxy#$*^_{}–",
        0.58: "FPSELTZ",
        0.68: "BCR+<=>−",
        0.73: "wADGHKNOQUVXYm%&",
        0.91: "MW@…",
    }
)
_WIDTHS = {"words": _WORDS, "roman": _ROMAN, "bold": _ROMAN}


def width(text: str, face: Face) -> float:
    """Estimate the width of some letters, in ems."""
    known = _WIDTHS.get(face, _ITALIC)
    return sum(known.get(letter) or _guess(letter) for letter in text)


def is_tall(text: str) -> bool:
    """Tell whether any letter rises above an x."""
    return not set(text) <= set("acegmnopqrsuvwxyzαγεϵηκμνπρστφχω ,.=")


def reach(text: str) -> tuple[float, float]:
    """Estimate the bottom and the top of some letters' ink, in ems."""
    if text == "√":
        return -0.2, 0.8
    hangs = set(text) & set("gjpqyQ,;()[]∥∣βγζημξρϕφχψ")
    return -0.21 * bool(hangs), 0.68 if is_tall(text) else 0.45


def _guess(letter: str) -> float:
    if unicodedata.combining(letter):
        return 0.0
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.7 if letter.isupper() else 0.52
