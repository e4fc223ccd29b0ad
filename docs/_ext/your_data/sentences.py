"""What the pictures say, in words that stay true in the awkward cases."""

import math
from collections.abc import Sequence

import numpy as np

import linreg
from linreg._model.embedding import length
from linreg.diagrams._report import precise
from your_data.analysis import Analysis
from your_data.tables import number

_MOST_LISTED = 12


def size(table: linreg.Table) -> str:
    """Count a table's rows and columns."""
    return f"{_count(len(table.lines), 'row')} and {_count(len(table), 'column')}"


def rows_used(analysis: Analysis) -> str:
    """Say how many rows were used, and name the first few that were not."""
    data = analysis.data
    text = f"The fit uses {_count(len(data.y), 'row')}"
    if dropped := len(data.dropped):
        lines = [str(analysis.table.lines[row]) for row in data.dropped]
        text += (
            f", leaving out {dropped:,} with a missing value in a chosen column: "
            f"line{'s' * (dropped > 1)} {_list(lines)}"
        )
    if moved := len(analysis.choices.moves):
        text += f". You have moved {_count(moved, 'point')}"
    return f"{text}."


def lines_left_out(analysis: Analysis) -> str:
    """Name every line left out, if they are too many for `rows_used`."""
    lines = [str(analysis.table.lines[row]) for row in analysis.data.dropped]
    return ", ".join(lines) if len(lines) > _MOST_LISTED else ""


def reading(analysis: Analysis) -> list[str]:
    """Read the triangle, and then the focus's coefficient."""
    if not analysis.has_triangle:
        kind = "the same" if analysis.fit.centred else "zero"
        return [
            f"Every value of {analysis.data.response} is {kind}. There is nothing to "
            "explain, so y has no length and there is no triangle."
        ]
    return [_angle(analysis), _coefficient(analysis)]


def _angle(analysis: Analysis) -> str:
    fit, response = analysis.fit, analysis.data.response
    names = analysis.choices.predictors
    source = _list(names) if len(names) <= 3 else f"the {len(names)} predictors"
    whole = f"the variation in {response}"
    if not fit.centred:
        whole = f"the sum of squares of {response} about zero"
    vectors = linreg.embed(fit)
    adjacent, opposite = length(vectors.fitted), length(vectors.residual)
    opening = f"The fit on {source} accounts for"
    if not opposite:
        return (
            f"{opening} all of {whole}. The data y and the fit ŷ are the same "
            "vector, so there is no residual and the triangle closes to a line."
        )
    if not adjacent:
        return (
            f"{opening} none of {whole}. The data y is at a right angle to every "
            "predictor, so it casts no shadow and is all residual."
        )
    angle = math.atan2(opposite, adjacent)
    share = precise(100 * math.cos(angle) ** 2, 100, 1)
    return (
        f"{opening} {share}% of {whole}. That share is cos²θ, where θ = "
        f"{precise(math.degrees(angle), 90, 1)}° is the angle between the data y "
        "and its shadow, the fit ŷ."
    )


def _coefficient(analysis: Analysis) -> str:
    fit, data, focus = analysis.fit, analysis.data, analysis.focus
    place = list(data.X).index(focus)
    if fit.rank < len(fit.coef) and not np.isfinite(fit.vif[place]):
        return f"Nothing can be read from the coefficient of {focus} alone."
    coef = fit.coef[fit.intercept + place]
    has_others = len(analysis.choices.predictors) > 1
    subject = "With the other predictors held fixed, the" if has_others else "The"
    subject += f" fitted {data.response}"
    amount = number(abs(coef), 3)
    for name, levels in data.levels.items():
        for level in levels:
            if focus != f"{name}: {level}" or level == data.base.get(name):
                continue
            if name not in data.base:
                rest = " and the other predictors are zero or at their base"
                return (
                    f"The fitted {data.response} is {number(coef, 3)} where {name} is "
                    f"{level}{rest * has_others}."
                )
            gap = (
                f"{amount} {'higher' if coef > 0 else 'lower'}" if coef else "no higher"
            )
            base = data.base[name]
            return (
                f"{subject} is {gap} where {name} is {level} than where it is {base}."
            )
    if not coef:
        return f"{subject} does not change with {focus}."
    way = "rises" if coef > 0 else "falls"
    return f"{subject} {way} by {amount} for each unit of {focus}."


def _count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _list(items: Sequence[str]) -> str:
    if len(items) > _MOST_LISTED:
        items = [*items[:_MOST_LISTED], f"{len(items) - _MOST_LISTED:,} more"]
    *most, last = items
    return f"{', '.join(most)} and {last}" if most else last
