"""Store many frames in little room, as each differs little from the last."""

from collections import Counter
from collections.abc import Iterable, Sequence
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
    return (
        np.round(np.asarray(numbers) / RESOLUTION) / (1 / RESOLUTION) + 0.0
    ).tolist()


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
    tracks: dict[tuple[str, int, int], int] = {}
    members: list[list[Mark]] = []
    track_lists: dict[tuple[int, ...], int] = {}
    order = []
    for marks in frames:
        seen: Counter[tuple[str, int]] = Counter()
        shown = []
        for mark in marks:
            kind = (repr(mark.style), np.size(mark.numbers))
            seen[kind] += 1
            track = tracks.setdefault((*kind, seen[kind]), len(tracks))
            if track == len(members):
                members.append([])
            members[track].append(mark)
            shown.append(track)
        order.append(track_lists.setdefault(tuple(shown), len(track_lists)))

    strings: dict[str, int] = {}
    packed = []
    for track_marks in members:
        numbers = np.array([np.ravel(mark.numbers) for mark in track_marks])
        places = [
            [strings.setdefault(string, len(strings)) for string in mark.strings]
            for mark in track_marks
        ]
        packed.append(
            {
                "style": track_marks[0].style,
                "numbers": _changes(np.round(numbers.clip(-1e8, 1e8) / RESOLUTION)),
                "strings": _changes(places),
            }
        )
    return {
        "resolution": RESOLUTION,
        "strings": list(strings),
        "tracks": packed,
        "trackLists": [list(shown) for shown in track_lists],
        "frames": order,
    }


def _changes(rows: ArrayLike) -> list[list[int]]:
    steps = np.diff(np.asarray(rows, dtype=np.int64), axis=0, prepend=0).T
    ends = ((steps != 0) * np.arange(1, steps.shape[1] + 1)).max(axis=1)
    return [column[:end] for column, end in zip(steps.tolist(), ends, strict=True)]
