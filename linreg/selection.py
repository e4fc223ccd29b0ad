"""From a table's columns to the X and y of a regression."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from linreg.tables import Table
from linreg.tables.cells import MISSING_LABELS, is_number, quote

#: The most levels that :func:`linreg.select` accepts in a text predictor.
MAX_LEVELS = 100


@dataclass(frozen=True, eq=False)
class Selection:
    """The complete rows of some columns, ready for :func:`linreg.fit`.

    Attributes
    ----------
    X : dict of str to ndarray
        The predictors. An indicator is named like ``"species: Gentoo"``.
    y : ndarray
        The response.
    response : str
        The name of the response.
    dropped : tuple of int
        The rows left out for missing values, counting from 0. For a table that
        was read from a file, ``table.lines[row]`` is the line.
    base : dict of str to str
        For each text predictor, the level with which the others are compared.
    levels : dict of str to tuple of str
        For each text predictor, all its levels in order.
    """

    X: dict[str, NDArray[np.float64]]
    y: NDArray[np.float64]
    response: str
    dropped: tuple[int, ...]
    base: dict[str, str]
    levels: dict[str, tuple[str, ...]]


def select(
    table: Mapping[str, ArrayLike],
    response: str,
    predictors: str | Sequence[str],
    *,
    base: Mapping[str, str] | None = None,
    intercept: bool = True,
) -> Selection:
    """Choose a regression's columns, drop incomplete rows and code text as 0 or 1.

    Parameters
    ----------
    table : mapping of str to array
        Columns by name, as from :func:`linreg.read_table`, or a pandas DataFrame.
    response : str
        The numeric column to explain.
    predictors : str or sequence of str
        The columns to explain it with. A text column, of at most 100 levels, gives
        an indicator for each level but its base.
    base : mapping of str to str, optional
        Base levels by column. The default is the first in alphabetical order.
    intercept : bool, default True
        Whether the fit will have an intercept. Without one, nothing stands for
        the base, so the first text predictor keeps all its levels, as in R.

    Returns
    -------
    Selection

    Examples
    --------
    >>> import linreg
    >>> table = {"height": [21, 18, None, 25], "tree": ["oak", "ash", "ash", "oak"]}
    >>> data = linreg.select(table, "height", ["tree"])
    >>> data.X, data.base, data.dropped
    ({'tree: oak': array([1., 0., 1.])}, {'tree': 'ash'}, (2,))
    >>> linreg.fit(data.X, data.y).coef.round(6)
    array([18.,  5.])
    """
    names = [response, *([predictors] if isinstance(predictors, str) else predictors)]
    base = base or {}
    columns = _take(table, names)
    for name in base:
        if name not in columns or columns[name].dtype != object:
            raise ValueError(f"{quote(name)} has a base but is not a text predictor.")
    for name, column in columns.items():
        _check_cells(table, name, column, name == response, name in base)

    missing = [c == "" if c.dtype == object else np.isnan(c) for c in columns.values()]
    keep = ~np.any(missing, axis=0)
    if not keep.any():
        raise ValueError(f"No row has a value in all of {_list(names)}.")

    X: list[tuple[str, NDArray[np.float64]]] = []
    bases, levels = {}, {}
    for name in names[1:]:
        column = columns[name][keep]
        if column.dtype != object:
            X.append((name, column))
            continue
        levels[name] = _levels(name, column)
        chosen = base.get(name, levels[name][0])
        if chosen not in levels[name]:
            raise ValueError(
                f"Column {quote(name)} has no level {quote(str(chosen))} in the rows "
                f"used. Its levels are {_list(levels[name])}."
            )
        if intercept or len(levels) > 1:
            bases[name] = chosen
        X += [
            (f"{name}: {level}", (column == level).astype(np.float64))
            for level in levels[name]
            if level != bases.get(name)
        ]
    _refuse_repeats(name for name, _ in X)
    dropped = tuple(np.flatnonzero(~keep).tolist())
    return Selection(dict(X), columns[response][keep], response, dropped, bases, levels)


def _take(table: Mapping[str, ArrayLike], names: list[str]) -> dict[str, NDArray[Any]]:
    """Fetch columns as floats with NaN for missing, or as text with ""."""
    if len(names) == 1:
        raise ValueError("Choose at least one predictor.")
    _refuse_repeats(names)
    columns: dict[str, NDArray[Any]] = {}
    for name in names:
        if name not in table:
            raise ValueError(
                f"There is no column {quote(str(name))}. "
                f"The columns are {_list(table)}."
            )
        given = table[name]
        column = np.asarray(given, object if isinstance(given, list | tuple) else None)
        if column.ndim != 1 or column.dtype.kind not in "biufOUT":
            raise TypeError(f"Column {quote(name)} must be a list of numbers or text.")
        if column.dtype.kind in "OUT" and any(isinstance(c, str) for c in column):
            # pandas writes its missing value as <NA>.
            labels = ("" if cell is None else str(cell) for cell in column)
            absent = MISSING_LABELS | {"<NA>"}
            column = np.array(["" if c in absent else c for c in labels], dtype=object)
        else:
            column = np.ma.filled(np.ma.array(given, dtype=np.float64), np.nan)
        columns[name] = column
        if len(column) != len(columns[names[0]]):
            raise ValueError(
                f"Column {quote(name)} has {len(column)} rows, but "
                f"{quote(names[0])} has {len(columns[names[0]])}."
            )
    return columns


def _check_cells(
    table: object, name: str, column: NDArray[Any], is_response: bool, has_base: bool
) -> None:
    """Refuse infinities, a text response, and measurements that pass for levels."""

    def point_at(row: int) -> str:
        place = f"Line {table.lines[row]}" if isinstance(table, Table) else f"Row {row}"
        return f"{place}, column {quote(name)} has {quote(str(column[row]))}"

    if column.dtype != object:
        if (infinite := np.flatnonzero(np.isinf(column))).size:
            raise ValueError(f"{point_at(infinite[0])}, which no line can fit.")
        return
    rows = np.flatnonzero(column != "")[:1000]
    words = [row for row in rows if not is_number(column[row])]
    if is_response and rows.size:
        row = words[0] if words else rows[0]
        raise ValueError(
            f"{point_at(row)}, which is text. The response must be numbers."
        )
    if not has_base and 0 < 2 * len(words) <= len(rows):
        raise ValueError(
            f"{point_at(words[0])} among its numbers. Correct such cells or, if the "
            "column holds categories, name its base level."
        )


def _levels(name: str, column: NDArray[Any]) -> tuple[str, ...]:
    levels = set(column)
    if len(levels) == 1:
        raise ValueError(
            f"Column {quote(name)} is {_list(levels)} in every row used, so it "
            "cannot be a predictor."
        )
    if len(levels) > MAX_LEVELS or len(levels) == len(column):
        raise ValueError(
            f"Column {quote(name)} is text with {len(levels):,} different values in "
            f"{len(column):,} rows. A text predictor needs values that repeat, and "
            f"can have at most {MAX_LEVELS}."
        )
    # Dictionary order, like R's in most locales: "apple", "Élan", "Zebra".
    return tuple(
        sorted(
            levels,
            key=lambda s: (unicodedata.normalize("NFD", s.casefold()), s.swapcase()),
        )
    )


def _refuse_repeats(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name in seen:
            raise ValueError(f"Column {quote(name)} is chosen twice.")
        seen.add(name)


def _list(names: Iterable[str]) -> str:
    return ", ".join(quote(str(name)) for name in names)
