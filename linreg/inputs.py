"""Turn the caller's data into float64 arrays, or say exactly what is wrong with it."""

import datetime
import decimal
import numbers
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Names = tuple[str, ...] | None


def as_matrix(values: Any, name: str) -> tuple[Array, Names]:
    """Return finite numbers as a 2-D array, with their column names if they have any.

    Lists, arrays, frames, series and mappings of columns are accepted; 1-D input is
    one column. Dates, times and durations become seconds (since 1970, in UTC). A
    float64 array is not copied. `name` is what errors call the argument.
    """
    matrix, names = unchecked_matrix(values, name)
    check_finite(matrix, name, names)
    return matrix, names


def as_vector(values: Any, name: str) -> tuple[Array, str | None]:
    """Return one column of finite numbers as a 1-D array, with its name if any."""
    matrix, names = as_matrix(values, name)
    if matrix.shape[1] != 1:
        raise ValueError(f"{name} must be one column, but has shape {matrix.shape}")
    return matrix[:, 0], names[0] if names else None


def check_rows(X: Any, y: Any, x_name: str, y_name: str) -> None:
    """Raise unless two arguments have the same number of rows and the same labels."""
    parts = _parts(X, x_name) + _parts(y, y_name)
    _check_aligned(parts)


def unchecked_matrix(values: Any, name: str) -> tuple[Array, Names]:
    """Do as `as_matrix`, but leave `check_finite`, a pass over the data, for later."""
    names = _names(values)
    if isinstance(values, Mapping):
        _check_aligned(_parts(values, name))
        columns = list(values.values())
    elif hasattr(values, "columns"):
        columns = _frame_columns(values)
    else:
        columns = None
    if columns is None:
        matrix = _floats(values, name, names)
    else:
        matrix = _stack(columns, name, names or tuple(map(str, range(len(columns)))))
    if matrix.size == 0:
        raise ValueError(f"{name} is empty: it has shape {matrix.shape}")
    return matrix, names


def check_finite(matrix: Array, name: str, names: Names) -> None:
    """Raise if a value is missing or infinite, naming the first."""
    finite = np.isfinite(matrix)
    if not finite.all():
        row, column = divmod(int(finite.argmin()), matrix.shape[1])
        what = "a missing" if np.isnan(matrix[row, column]) else "an infinite"
        others = finite.size - np.count_nonzero(finite) - 1
        raise ValueError(
            f"{name} has {what} value at {_place(row, column, names)}"
            + (f", and {others} more missing or infinite" if others else "")
            + "; drop or fill such rows first"
        )


def _place(row: int, column: int, names: Names) -> str:
    label = repr(names[column]) if names else column
    return f"row {row}, column {label} (counting from 0)"


def _names(values: Any) -> Names:
    if isinstance(values, Mapping):
        return tuple(map(str, values))
    if hasattr(values, "columns"):
        return tuple(map(str, values.columns))
    label = getattr(values, "name", None)
    return None if label is None or label == "" else (str(label),)


def _frame_columns(frame: Any) -> list[Any] | None:
    """Split a frame into columns, unless it can be read whole with no copy."""
    if not hasattr(frame, "iloc"):
        return [frame[label] for label in frame.columns]
    if all(dtype == np.float64 for dtype in frame.dtypes):
        return None
    return [column for _, column in frame.items()]


def _stack(columns: list[Any], name: str, names: tuple[str, ...]) -> Array:
    matrix = np.empty((len(columns[0]) if columns else 0, len(columns)), order="F")
    for j, (label, column) in enumerate(zip(names, columns, strict=True)):
        floats = _floats(column, name, (label,))
        if floats.shape[1] != 1:
            raise ValueError(f"{name}[{label!r}] must be one column of numbers")
        matrix[:, j] = floats[:, 0]
    return matrix


def _parts(values: Any, name: str) -> list[tuple[str, Any]]:
    """List the pieces of an argument whose rows must line up."""
    if isinstance(values, Mapping):
        return [(f"{name}[{key!r}]", column) for key, column in values.items()]
    return [(name, values)]


def _check_aligned(parts: list[tuple[str, Any]]) -> None:
    for name, part in parts:
        if not hasattr(part, "__len__") or getattr(part, "ndim", 1) == 0:
            raise TypeError(f"{name} must be a list or array, not {part!r}")
        if len(part) != len(parts[0][1]):
            raise ValueError(
                f"{parts[0][0]} has {len(parts[0][1])} rows but {name} has {len(part)}"
            )
    labelled = [(name, part.index) for name, part in parts if hasattr(part, "iloc")]
    for name, labels in labelled[1:]:
        first, expected = labelled[0]
        if labels.equals(expected):
            continue
        for row, (ours, theirs) in enumerate(zip(expected, labels, strict=True)):
            if repr(ours) != repr(theirs):
                raise ValueError(
                    f"the row labels of {first} and {name} differ: row {row} is "
                    f"{ours!r} in {first} but {theirs!r} in {name}; align them first"
                )


def _floats(values: Any, name: str, names: Names) -> Array:
    """Convert anything shaped like an array. Missing and masked values become NaN."""
    try:
        array = np.asarray(values)
    except ValueError:
        lengths = [np.size(np.asarray(row, dtype=object)) for row in values]
        row = next((i for i, size in enumerate(lengths) if size != lengths[0]), 0)
        raise ValueError(
            f"{name} is not a table of numbers: its rows differ in shape at row {row}"
        ) from None
    if array.ndim == 0:
        kind = type(values).__name__
        raise TypeError(f"{name} must be a list, array or frame of numbers, not {kind}")
    if array.ndim > 2:
        raise ValueError(f"{name} must be 1-D or 2-D, but has shape {array.shape}")
    if array.dtype.kind in "biuf":
        floats = array.astype(np.float64, copy=False)
    elif array.dtype.kind in "mM":
        floats = _seconds(array)
    else:
        # As objects, the numbers in a mixed list stay numbers and the culprit shows.
        cells = np.asarray(values, dtype=object)
        floats = np.empty(cells.shape)
        for place, cell in np.ndenumerate(cells):
            number = _number(cell)
            if number is None:
                what = "text" if isinstance(cell, str | bytes) else type(cell).__name__
                raise TypeError(
                    f"{name} must hold real numbers, but has {what} {cell!r} at "
                    + _place(place[0], sum(place[1:]), names)
                )
            floats[place] = number
    if hasattr(values, "recordmask"):  # numpy.ma is slow to import
        floats = np.where(values.mask, np.nan, floats)
    return floats[:, None] if floats.ndim == 1 else floats


def _seconds(times: NDArray[Any]) -> Array:
    if times.dtype.kind == "M":
        times = times - np.datetime64(0, "s")
    seconds: Array = times / np.timedelta64(1, "s")
    return seconds


def _number(cell: Any) -> float | None:
    """Convert one Python object; None if it is not a real number."""
    if cell is None or type(cell).__name__ in ("NAType", "NaTType", "MaskedConstant"):
        return np.nan
    if isinstance(cell, datetime.datetime) and cell.tzinfo:
        return cell.timestamp()
    if isinstance(cell, datetime.date | np.datetime64):
        return float(_seconds(np.asarray(np.datetime64(cell))))
    if isinstance(cell, datetime.timedelta | np.timedelta64):
        return float(_seconds(np.asarray(np.timedelta64(cell))))
    if isinstance(cell, numbers.Real | decimal.Decimal | np.bool_):
        return float(cell)
    return None
