"""The text of a diagram: its own labels, and those that the caller changes."""

from collections.abc import Mapping

from linreg._scene.typeset import as_meant

Labels = Mapping[str, str] | None


def choose_labels(defaults: Mapping[str, str], labels: Labels) -> dict[str, str]:
    """Lay a caller's labels over a diagram's own."""
    if labels is not None and not isinstance(labels, Mapping):
        raise TypeError(f"labels must be a dict with keys from {', '.join(defaults)}.")
    chosen = dict(defaults)
    for key, label in (labels or {}).items():
        if key not in defaults:
            raise ValueError(
                f"Unknown label {key!r}; choose from {', '.join(defaults)}."
            )
        chosen[key] = as_meant("" if label is None else str(label))
    return chosen
