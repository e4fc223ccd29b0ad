"""Store many frames in little room, as each differs little from the last."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

#: Numbers are stored as whole multiples of this. Positions are in points.
RESOLUTION = 0.1


class Mark(NamedTuple):
    """One thing in one frame: how it looks, and its numbers and strings there."""

    style: dict[str, Any]
    numbers: ArrayLike = ()
    strings: tuple[str, ...] = ()


def rounded(numbers: ArrayLike) -> Any:
    """Round positions for JSON, as finely as `pack` does."""
    steps = np.round(np.asarray(numbers) / RESOLUTION)
    return (steps / (1 / RESOLUTION) + 0.0).tolist()


def track_keys(marks: Iterable[Mark]) -> Iterator[tuple[str, int, int]]:
    """Know a frame's marks in other frames: by look, size, and turn among the like."""
    seen: Counter[tuple[str, int]] = Counter()
    for mark in marks:
        kind = repr(mark.style), np.size(mark.numbers)
        seen[kind] += 1
        yield *kind, seen[kind]


def pack(frames: Iterable[Sequence[Mark]]) -> dict[str, Any]:
    """Gather the marks of all frames into tracks.

    A track follows one mark through the frames that it is in. Each of its numbers,
    and each of its strings' places in a shared list, is a column of changes from
    frame to frame, without the zeros at its end. A frame is a list of tracks.

    Examples
    --------
    >>> frames = [[Mark({"kind": "dots"}, [5, y])] for y in (1, 2, 2)]
    >>> pack(frames)["tracks"]
    [{'style': {'kind': 'dots'}, 'numbers': [[50], [10, 10]], 'strings': []}]
    """
    tracks: dict[object, list[Mark]] = {}
    lists: dict[tuple[object, ...], int] = {}
    order = []
    for marks in frames:
        keys = tuple(track_keys(marks))
        order.append(lists.setdefault(keys, len(lists)))
        for key, mark in zip(keys, marks, strict=True):
            tracks.setdefault(key, []).append(mark)
    numbered = {key: number for number, key in enumerate(tracks)}
    strings: dict[str, int] = {}
    return {
        "resolution": RESOLUTION,
        "tracks": [_track(marks, strings) for marks in tracks.values()],
        "strings": list(strings),
        "trackLists": [[numbered[key] for key in keys] for keys in lists],
        "frames": order,
    }


def _track(marks: list[Mark], strings: dict[str, int]) -> dict[str, Any]:
    """Store one mark through its frames, adding any new strings to the shared list."""
    numbers = np.array([np.ravel(mark.numbers) for mark in marks]).clip(-1e8, 1e8)
    places = [[strings.setdefault(s, len(strings)) for s in m.strings] for m in marks]
    steps = _changes(np.round(numbers / RESOLUTION))
    return {"style": marks[0].style, "numbers": steps, "strings": _changes(places)}


def _changes(rows: ArrayLike) -> list[list[int]]:
    steps = np.diff(np.asarray(rows, dtype=np.int64), axis=0, prepend=0).T
    ends = ((steps != 0) * np.arange(1, steps.shape[1] + 1)).max(axis=1)
    return [column[:end] for column, end in zip(steps.tolist(), ends, strict=True)]
