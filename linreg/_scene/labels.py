"""Put each label beside what it names, clear of lines and of other labels.

Each label has a few hundred candidate places. A place's cost adds up its faults, with
weights found by trial on random figures, and the labels take the cheapest in turn.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from linreg._data.arrays import Array
from linreg._scene.occupancy import OccupancyGrid
from linreg._scene.primitives import Text
from linreg._scene.roles import HANDLE_RADIUS
from linreg._scene.scene import Scene
from linreg._scene.typeset import box_size
from linreg._scene.window import Window
from linreg._solvers.norms import unit

#: A label this many points or more from its anchor is tied to it by a thin line.
LEADER_GAP = 14.0

_GAPS = np.array([4.0, 8.0, 18.0, 30.0, 46.0])
#: The same, for a point that is ringed as a handle.
_RINGED_GAPS = np.array([HANDLE_RADIUS + 2, LEADER_GAP - 0.5, 22.0, 32.0, 46.0])
_GAP_COSTS = np.array([0.0, 1.2, 6.0, 8.5, 12.0])
_TURNS = np.radians(np.arange(-180, 180, 15))
#: Fractions of the way along a path, on its left and then on its right.
_SLIDES = np.tile(np.linspace(0.06, 0.94, 23), 2)
_SIDES = np.repeat([1.0, -1.0], 23)


class Placement(NamedTuple):
    """Where a label went or, with a row for each, the places where it could go.

    Attributes
    ----------
    label : Text
        What is placed.
    size, centre : ndarray
        Its box on the screen.
    anchor, away : ndarray
        Points of the scene: what it names, and what it keeps away from.
    angle, gap : float
        Its direction from the anchor, in radians, and its distance, in points.
    tie : ndarray
        The middle of that gap, on the screen.
    cost : float
        How far it falls short of a clear place on the side that it prefers.
    choice : int
        Which of the label's candidates this is.
    is_backed : bool
        Whether it lies on so many lines that it needs paper behind it.
    """

    label: Text
    size: Array
    centre: Array
    anchor: Array
    away: Array
    angle: Any
    gap: Any
    tie: Array
    cost: Any
    choice: Any
    is_backed: Any

    def leader(self, window: Window) -> Array | None:
        """Give the screen ends of the line that ties a far label to its anchor."""
        if self.gap < LEADER_GAP:
            return None
        start = window.screen(self.anchor)
        end = np.clip(start, self.centre - self.size / 2, self.centre + self.size / 2)
        step = unit(end - start)
        return np.array([start + 3 * step, end - 1.5 * step])


def place_labels(
    scene: Scene, window: Window, previous: Sequence[Placement] = ()
) -> list[Placement]:
    """Place the labels whose anchors are in the window.

    They stay inside it, and keep the places that they had in the `previous` frames of
    a live figure unless there is much to gain by moving.
    """
    grid = OccupancyGrid(scene, window)
    rings = [window.screen(handle.point) for handle in scene.handles]
    labels = (item for item in scene.items if isinstance(item, Text))
    options = [o for label in labels if (o := _candidates(label, window, grid, rings))]
    named = [o.anchor[0] for o in options if len(o.label.points) == 1]
    spots = window.screen(np.reshape(named, (-1, scene.dimension)))
    for option, twins in zip(options, find_twins(options, previous), strict=True):
        option.cost[:] += _confusion(option, window, grid, spots)
        for twin in twins:
            option.cost[:] += _jump(option, twin, window) / len(twins)
    return [
        Placement(option.label, option.size, *(column[row] for column in option[2:]))
        for option, row in zip(options, _choose(options), strict=True)
    ]


def find_twins(
    now: Sequence[Placement], previous: Sequence[Placement]
) -> list[list[Placement]]:
    """Find each label in other frames: by its text or, if that changed, by its gid."""
    kept = {p.label.text for p in now} & {p.label.text for p in previous}
    names, old_names = (
        [p.label.text if p.label.text in kept else p.label.gid for p in placements]
        for placements in (now, previous)
    )
    twins = []
    for index, name in enumerate(names):
        found = [p for p, old in zip(previous, old_names, strict=True) if old == name]
        # Labels that share a name are paired in order.
        twins.append(found[names[:index].count(name) :: names.count(name)])
    return twins


def _candidates(
    label: Text, window: Window, grid: OccupancyGrid, rings: list[Array]
) -> Placement | None:
    """List a label's places, each with the cost of what it covers and of its gap."""
    size = label.size * np.array(box_size(label.text))
    spots = _along_path(label, window) if len(label.points) > 1 else None
    anchor, away, turn, cost = spots or _round_point(label)
    start = window.screen(anchor)
    if (abs(start / window.size - 0.5) > 0.501).any() or (label.endless and not spots):
        return None
    is_ringed = not spots and any(abs(ring - start[0]).max() < 2 for ring in rings)
    angle = np.arctan2(*(start - window.screen(away)).T[::-1]) + turn

    # Each direction is tried at each gap. Positions are stored by column, for speed.
    choice = np.arange(len(_GAPS) * len(turn))
    step, row = np.divmod(choice, len(turn))
    direction = np.array([np.cos(angle), np.sin(angle)]).take(row, axis=1).T
    anchor, away, start = (a.T.take(row, axis=1).T for a in (anchor, away, start))
    angle, gap = angle[row], (_RINGED_GAPS if is_ringed else _GAPS)[step]
    cost = cost[row] + _GAP_COSTS[step]
    tie = start + gap[:, None] / 2 * direction
    # The box presents a corner or the middle of a side to its anchor.
    centre = 2 * tie - start + np.clip(2.5 * direction, -1, 1) * size / 2
    if label.centred:
        centre[0], gap[0], cost[0] = start[0], 0, -10

    low, high = centre - size / 2, centre + size / 2
    spill = np.maximum(1 - low, 0) + np.maximum(high + 1 - window.size, 0)
    covered = grid.under(low, high)
    cost += 300 * spill.any(axis=1) + 20 * spill.sum(axis=1)
    cost += 2.4 * covered**0.8 + 0.05 * grid.under(low - 4, high + 4)
    return Placement(
        label, size, centre, anchor, away, angle, gap, tie, cost, choice, covered > 8
    )


def _round_point(label: Text) -> tuple[Array, Array, Array, Array]:
    """Give anchors, points to keep from, turns away from those, and their costs."""
    anchors = np.tile(label.points[0], (len(_TURNS), 1))
    if label.away is None:
        return anchors, anchors, _TURNS, 0.4 * (1 - np.cos(_TURNS - np.pi / 4))
    aways = np.broadcast_to(label.away, anchors.shape)
    return anchors, aways, _TURNS, 1.1 * abs(_TURNS)


def _along_path(label: Text, window: Window) -> tuple[Array, ...] | None:
    """Do as `_round_point`, on both sides of the part of a path that shows."""
    starts, ends, _ = window.visible(label)
    spans = np.linalg.norm(window.screen(ends) - window.screen(starts), axis=1)
    if spans.sum() < 1e-6:
        return None
    travelled = _SLIDES * spans.sum()
    piece = np.searchsorted(spans.cumsum(), travelled)
    share = 1 - (spans.cumsum()[piece] - travelled) / spans[piece]
    steps = (ends - starts)[piece]
    anchors = starts[piece] + share[:, None] * steps
    ahead = window.screen(anchors + steps) - window.screen(anchors)
    if label.away is None:
        wrong_side = 0.3 * (_SIDES * ahead[:, 0] < 0)
    else:
        out = window.screen(anchors) - window.screen(label.away)
        left = ahead[:, 0] * out[:, 1] - ahead[:, 1] * out[:, 0]
        wrong_side = 4.0 * (_SIDES * left < 0)
    costs = 7 * abs(_SLIDES - label.at) + wrong_side
    return anchors, anchors - steps, _SIDES * np.pi / 2, costs


def _confusion(
    option: Placement, window: Window, grid: OccupancyGrid, named: Array
) -> Any:
    """Give the cost of each place where a label could seem to name something else."""
    low, high = option.centre - option.size / 2, option.centre + option.size / 2
    start, has_no_leader = window.screen(option.anchor), option.gap < LEADER_GAP
    if len(option.label.points) > 1:
        # Other lines cross the path here.
        cost = 0.22 * grid.under(start - 12, start + 12)
    else:
        # A line runs between the point and its label.
        between = start + 1.6 * (option.tie - start)
        cost = 1.5 * (option.gap == _GAPS[1]) * grid.under(between - 2, between + 2)
    if option.label.endless:
        # Another line passes just beyond the label.
        beyond = 13 * np.column_stack([np.cos(option.angle), np.sin(option.angle)])
        cost += has_no_leader * grid.under(low + beyond - 9, high + beyond + 9)
    elif len(named):
        # Another named point is nearer than its own.
        own, others = _apart(start.T, low, high), _apart(named[..., None], low, high)
        cost += 4 * has_no_leader * (others.min(axis=0) < own - 0.5)
    return cost


def _apart(spots: Array, low: Array, high: Array) -> Any:
    """Measure to each of some boxes from spots, whose coordinates are rows."""
    outside = np.maximum(np.maximum(low.T - spots, spots - high.T), 0)
    return np.sqrt((outside**2).sum(axis=-2))


def _jump(option: Placement, before: Placement, window: Window) -> Any:
    """Give the cost of moving to each place, from where it was in the last frame."""
    offset = before.centre - window.screen(before.anchor)
    moves = np.hypot(*(option.centre - window.screen(option.anchor) - offset).T)
    return 0.45 * np.minimum(moves, 20) - 2 * (option.choice == before.choice)


def _choose(options: list[Placement]) -> list[int]:
    """Let each label in turn take its best place, until none wants to move."""
    choices = [-1] * len(options)
    halves = np.array([option.size / 2 for option in options]).T[..., None]
    centres = np.full((2, len(options), 1), np.inf)
    # A label that can slide along a path has more ways out, so it chooses last.
    queue = sorted(enumerate(options), key=lambda pair: len(pair[1].label.points) > 1)
    unmoved = 0
    for index, option in queue * 4:
        centres[:, index] = np.inf
        # These have a row for each other label, and a column for each place.
        reach = halves + (option.size / 2 + (3, 2.5))[:, None, None]
        wide, tall = reach - abs(option.centre.T[:, None] - centres)
        depth = np.maximum(np.minimum(wide, tall), 0)
        clashes = 100 * (depth > 0).sum(axis=0) + 10 * depth.sum(axis=0)
        # Labels close side by side would be read as one.
        clashes += 4 * ((wide > -8) & (tall > 3)).sum(axis=0)
        crossed = abs(option.tie.T[:, None] - centres) < halves + 1
        clashes += 8 * crossed.all(axis=0).any(axis=0)
        best = int((option.cost + clashes).argmin())
        unmoved = unmoved + 1 if best == choices[index] else 1
        choices[index], centres[:, index, 0] = best, option.centre[best]
        if unmoved == len(options):
            break
    return choices
