"""The page's tables, as rows of text. A result comes with its unrounded value."""

import math

import numpy as np

from linreg import Fit, Table
from linreg._model.summary import Report

Cell = str | tuple[str, float]

_ROWS_SHOWN, _COLUMNS_SHOWN, _LETTERS_SHOWN = 5, 50, 40


def number(value: float, digits: int = 6) -> str:
    """Write a result to `digits` significant figures, and a long whole part in full."""
    if not value or 10 ** (digits - 1) <= abs(value) < 1e10:
        text = f"{value + 0.0:,.0f}"
    else:
        text = f"{value:#,.{digits}g}".removesuffix(".")
    return text.replace("-", "−")


def cell(value: float | str | np.datetime64) -> str:
    """Write a cell of the reader's table."""
    if isinstance(value, str):
        return value[:_LETTERS_SHOWN] + "…" * (len(value) > _LETTERS_SHOWN)
    if isinstance(value, np.datetime64):
        return "" if np.isnat(value) else str(value)
    return "" if math.isnan(value) else f"{value + 0.0:.15g}".replace("-", "−")


def first_rows(table: Table) -> list[list[str]]:
    """Show how the top of the table was read, with its header first."""
    names = list(table)[:_COLUMNS_SHOWN]
    return [["Line", *names]] + [
        [str(line), *(cell(table[name][row]) for name in names)]
        for row, line in enumerate(table.lines[:_ROWS_SHOWN])
    ]


def coefficients(report: Report) -> list[list[Cell]]:
    """Write the terms of the package's summary."""
    return [
        [name, _result(coef), _result(stderr, 4), _result(t, 3)]
        for name, coef, stderr, t, *_ in report.terms
    ]


def squares(fit: Fit) -> list[list[Cell]]:
    """Give the squares on the triangle's sides, and their degrees of freedom."""
    explained = fit.rank - fit.centred
    total = "Total, OY²" if fit.centred else "Total about zero, OY²"
    return [
        ["Regression, OD²", _result(fit.ss_regression), f"{explained:,}"],
        ["Residual, DY²", _result(fit.ss_residual), f"{fit.df_residual:,}"],
        [total, _result(fit.ss_total), f"{explained + fit.df_residual:,}"],
    ]


def measures(report: Report) -> list[list[Cell]]:
    """Write the measures of the package's summary."""
    return [[name, _result(value)] for name, value in report.measures().items()]


def _result(value: float, digits: int = 6) -> Cell:
    if np.isnan(value):
        return "undefined"
    if np.isinf(value):
        return "too large"
    return number(value, digits), float(value)
