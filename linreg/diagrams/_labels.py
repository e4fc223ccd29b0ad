"""The text of a diagram: its own labels, and those that the caller changes."""

from collections.abc import Mapping
from typing import Literal

from linreg._scene.typeset import WORDS, as_meant, literal, measure, wrap

Labels = Mapping[str, str] | Literal["regression"] | None

#: The room in points for a title, for one that ticks push aside, and for a name.
WIDE, NARROW, BESIDE = 320, 255, 115


def choose_labels(
    defaults: Mapping[str, str], labels: Labels, *late: str
) -> dict[str, str]:
    """Lay a caller's labels over a diagram's own, which are in the chosen notation.

    The keys `late` are those whose own text quotes other labels. They are in the result
    only if the caller gave them, so the diagram fills them in with ``setdefault``.
    """
    chosen, keys = dict(defaults), [*defaults, *late]
    if labels is None or labels == "regression":
        return chosen
    if not isinstance(labels, Mapping):
        raise TypeError(
            f'labels must be "regression" or a dict with keys from {", ".join(keys)}.'
        )
    for key, label in labels.items():
        if key not in keys:
            raise ValueError(f"Unknown label {key!r}; choose from {', '.join(keys)}.")
        chosen[key] = as_meant("" if label is None else str(label))
    return chosen


def symbol_of(label: str) -> str:
    """Give what a sentence calls a labelled thing: its symbol, or else its words."""
    return label.partition("\n")[0] if label[:1] == "$" else label.replace("\n", " ")


def as_text(name: str | None) -> str:
    """Make a column's name show as typed, on one line."""
    return literal(name or "", 200)


def named(symbol: str, name: str) -> str:
    """Put a name under a symbol, in lines short enough to go beside an arrow."""
    return f"{symbol}\n{wrap(name, BESIDE)}".strip()


def lines(*sentences: str, room: float = WIDE) -> str:
    """Stack the sentences of a title or a note, broken to fit a panel."""
    return wrap("\n".join(filter(None, sentences)), room)


def joined(first: str, second: str, room: float = WIDE) -> str:
    """Put two phrases on one line if they fit, and otherwise on a line each."""
    line = f"{first} {second}"
    return line if measure(line, WORDS) <= room else f"{first}\n{second}"
