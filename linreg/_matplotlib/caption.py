"""What a still picture of a live figure says in place of its controls and readouts."""

from linreg._scene.numbers import true_signs
from linreg._scene.typeset import WORDS, measure, wrap
from linreg.live import Live


def caption(live: Live, key: tuple[int, ...], room: float) -> str:
    """Write a frame's settings and readouts, as many to a line as there is room for."""
    controls = zip(live.controls.values(), key, strict=True)
    pairs = [(control.label, control.texts[at]) for control, at in controls]
    if live.controls:
        pairs += [(r.label, r.value) for s in live.frames[key] for r in s.readouts]
    lines: list[str] = []
    for pair in filter(any, pairs):
        text = wrap(": ".join(map(_part, filter(None, pair))), room)
        if lines and measure(longer := f"{lines[-1]}      {text}", WORDS) <= room:
            lines[-1] = longer
        else:
            lines.append(text)
    return "\n".join(lines)


def _part(text: str) -> str:
    """Escape a lone dollar sign, which would open maths with the next on its line."""
    is_lone = (text.count("$") - text.count(r"\$")) % 2
    return true_signs(text.replace(r"\$", "$").replace("$", r"\$") if is_lone else text)
