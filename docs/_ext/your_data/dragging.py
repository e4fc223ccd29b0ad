"""What the page needs to let a reader move points, by pointer or by slider."""

from typing import Any

from linreg.diagrams._scatter import sample_rows
from your_data.analysis import Analysis
from your_data.tables import cell


def controls(analysis: Analysis) -> dict[str, Any] | None:
    """Give the point behind each dot, and sliders for a point, its x and its y."""
    if analysis.axes is None:
        return None
    data, point = analysis.data, analysis.choices.point
    ((name, x),) = data.X.items()
    line = analysis.table.lines[int(analysis.rows[point])]
    sliders = [_slider("Ringed point", (0, len(x) - 1, 1), point, f"line {line}")]
    for label, axis, values in zip(
        (name, data.response), analysis.axes, (x, data.y), strict=True
    ):
        sliders.append(_slider(label, axis, values[point], cell(values[point])))
    # An indicator is 0 or 1, so its points move only up and down.
    sliders[1]["disabled"] = bool(data.levels)
    points = sample_rows(x, data.y, analysis.fit.residuals)
    return {"points": points.tolist(), "sliders": sliders}


def _slider(
    label: str, scale: tuple[float, float, float], value: float, text: str
) -> dict[str, Any]:
    limits = dict(zip(("min", "max", "step"), scale, strict=True))
    return limits | {"label": label, "value": value, "text": text, "disabled": False}
