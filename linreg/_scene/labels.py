"""Put each label beside what it names, clear of lines and of other labels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

import numpy as np

from linreg._data.arrays import Array
from linreg._model.embedding import unit
from linreg._scene.occupancy import OccupancyGrid
from linreg._scene.primitives import Text
from linreg._scene.roles import HANDLE_RADIUS
from linreg._scene.scene import Scene
from linreg._scene.text import font_size
from linreg._scene.window import Window

#: Gives the width in points of one line of text, at a font size.
Measure = Callable[[str, float], float]

#: The height of a line of text, and the drop from its middle to its baseline, in ems.
LINE_HEIGHT, BASELINE = 1.1, 0.27

#: A label this many points or more from its anchor is tied to it by a thin line.
LEADER_GAP = 14.0

_GAPS = np.array([4.0, 8.0, 18.0, 30.0, 46.0])
#: The same, for a point that is ringed as a handle.
_RINGED_GAPS = np.array([HANDLE_RADIUS + 2, LEADER_GAP - 0.5, 22.0, 32.0, 46.0])
_GAP_COSTS = np.array([0.0, 1.2, 6.0, 8.5, 12.0])
_TURNS = np.radians(np.arange(-180, 180, 15))
_SLIDES = np.linspace(0.06, 0.94, 23)


@dataclass(frozen=True, eq=False)
class Placement:
    """Where a label went.

    It lies `gap` points from `anchor`, in the screen direction from `away` to
    `anchor` turned anticlockwise by `turn` radians. So described, it follows a
    turning scene smoothly.

    Attributes
    ----------
    label : Text
        What was placed.
    anchor, away : ndarray
        Points of the scene.
    turn, gap : float
        As above. A centred label has no gap.
    size, centre : ndarray
        Its box on the screen.
    choice : int
        Which of the label's possible places this is.
    cost : float
        How far it falls short of a clear place on the side that it prefers.
    is_backed : bool
        Whether it could not avoid much ink, and needs paper behind it.
    """

    label: Text
    anchor: Array
    away: Array
    turn: float
    gap: float
    size: Array
    centre: Array
    choice: int
    cost: float
    is_backed: bool

    def leader(self, view: Window) -> Array | None:
        """Give the screen ends of the line that ties a far label to its anchor."""
        if self.gap < LEADER_GAP:
            return None
        start = view.screen(self.anchor)
        end = np.clip(start, self.centre - self.size / 2, self.centre + self.size / 2)
        step = unit(end - start)
        return np.array([start + 3 * step, end - 1.5 * step])


@dataclass(frozen=True, eq=False)
class _Options:
    """The places that one label could take, one a row."""

    label: Text
    size: Array
    anchors: Array
    aways: Array
    turns: Array
    gaps: Array
    centres: Array
    #: The middle of the gap between the anchor and the label.
    ties: Array
    costs: Array


def place_labels(
    scene: Scene,
    view: Window,
    measure: Measure,
    *,
    previous: Sequence[Placement] = (),
) -> list[Placement]:
    """Place the labels whose anchors are in view.

    They stay inside the view, and keep the places that they had in the `previous`
    frames of a live figure unless there is much to gain by moving.
    """
    ink = OccupancyGrid(scene, view)
    rings = [view.screen(handle.point) for handle in scene.handles]
    labels = (item for item in scene.items if isinstance(item, Text))
    options = [o for label in labels if (o := _options(label, view, measure, rings))]
    named = [o.anchors[0] for o in options if len(o.label.points) == 1]
    spots = view.screen(np.reshape(named, (-1, scene.dimension)))
    for option in options:
        option.costs[:] += _trouble(option, view, ink, spots)
        namesakes = [o for o in options if o.label.gid == option.label.gid]
        twins = [p for p in previous if p.label.gid == option.label.gid]
        if twins := twins[namesakes.index(option) :: len(namesakes)]:
            option.costs[:] += sum(_leap(option, p, view) for p in twins) / len(twins)
    return [
        Placement(
            o.label,
            o.anchors[i],
            o.aways[i],
            o.turns[i],
            o.gaps[i],
            o.size,
            o.centres[i],
            i,
            o.costs[i],
            bool(ink.under(o.centres[i] - o.size / 2, o.centres[i] + o.size / 2) > 8),
        )
        for o, i in zip(options, _settle(options), strict=True)
    ]


def _leap(option: _Options, before: Placement, view: Window) -> Array:
    """Price each place by how far the label would seem to jump from where it was."""
    offset = before.centre - view.screen(before.anchor)
    moves = np.hypot(*(option.centres - view.screen(option.anchors) - offset).T)
    costs: Array = 0.45 * np.minimum(moves, 20)
    costs[before.choice : before.choice + 1] -= 2
    return costs


def _trouble(option: _Options, view: Window, ink: OccupancyGrid, named: Array) -> Array:
    """Price each place by what it covers, and by what it could be taken to name."""
    low, high = option.centres - option.size / 2, option.centres + option.size / 2
    spill = np.maximum(1 - low, 0) + np.maximum(high + 1 - view.size, 0)
    costs = 300 * spill.any(axis=1) + 20 * spill.sum(axis=1)
    costs += 2.4 * ink.under(low, high) ** 0.8 + 0.05 * ink.under(low - 4, high + 4)
    start, is_loose = view.screen(option.anchors), option.gaps < LEADER_GAP
    if len(option.label.points) > 1:
        costs += 0.22 * ink.under(start - 12, start + 12)
    else:
        # A line between a point and its label parts them.
        between = start + 1.6 * (option.ties - start)
        is_apart = is_loose & (option.gaps == _GAPS[1])
        costs += 1.5 * is_apart * ink.under(between - 2, between + 2)
    if option.label.endless:
        # Another line near the label is as bad as one under it, unless it has a leader.
        a, b = view.screen(option.label.points)
        normal = unit((b - a)[::-1] * (1, -1))
        sides = np.sign((option.centres - a) @ normal)[:, None] * normal
        costs += is_loose * ink.under(low + 13 * sides - 9, high + 13 * sides + 9)
    elif len(named):
        own = np.hypot(*(np.clip(start, low, high) - start).T)
        gaps = np.clip(named[:, None], low, high) - named[:, None]
        nearest = np.hypot(gaps[..., 0], gaps[..., 1]).min(axis=0)
        costs += 4 * is_loose * (nearest < own - 0.5)
    return cast(Array, costs)


def _settle(options: list[_Options]) -> list[int]:
    """Let each label in turn take its best place, until none wants to move."""
    choices = [0] * len(options)
    sizes = np.array([option.size for option in options])
    centres = np.full((len(options), 2), np.inf)
    # A label that can slide along a path has more ways out, so it chooses last.
    queue = sorted(enumerate(options), key=lambda pair: len(pair[1].label.points) > 1)
    for _ in range(4):
        before = list(choices)
        for index, option in queue:
            centres[index] = np.inf
            reach = (sizes + option.size) / 2 + (3, 2.5)
            wide = reach[:, 0] - abs(option.centres[:, :1] - centres[:, 0])
            tall = reach[:, 1] - abs(option.centres[:, 1:] - centres[:, 1])
            depth = np.maximum(np.minimum(wide, tall), 0)
            # Labels close side by side would be read as one.
            is_close = (wide > -8) & (tall > 3)
            clashes = (100 * (depth > 0) + 10 * depth + 4 * is_close).sum(axis=1)
            crossed = abs(option.ties[:, None] - centres) < sizes / 2 + 1
            clashes += 8 * (crossed[..., 0] & crossed[..., 1]).any(axis=1)
            choices[index] = int((option.costs + clashes).argmin())
            centres[index] = option.centres[choices[index]]
        if choices == before:
            break
    return choices


def _options(
    label: Text, view: Window, measure: Measure, rings: list[Array]
) -> _Options | None:
    em, lines = font_size(label.text), label.text.split("\n")
    size = np.array(
        [max(measure(line, em) for line in lines), LINE_HEIGHT * em * len(lines)]
    )
    spots = _along_path(label, view) if len(label.points) > 1 else None
    anchors, aways, turns, costs = spots or _round_point(label)
    start = view.screen(anchors)
    if (abs(start / view.size - 0.5) > 0.501).any() or (label.endless and not spots):
        return None
    is_ringed = not spots and any(abs(ring - start[0]).max() < 2 for ring in rings)
    reach = _RINGED_GAPS if is_ringed else _GAPS
    outward = start - view.screen(aways)
    angle = np.arctan2(outward[:, 1], outward[:, 0]) + turns
    direction = np.column_stack([np.cos(angle), np.sin(angle)])
    # The box presents a corner or the middle of a side to its anchor.
    nearest = start + np.clip(2.5 * direction, -1, 1) * size / 2
    centres = (nearest + reach[:, None, None] * direction).reshape(-1, 2)
    ties = (start + reach[:, None, None] / 2 * direction).reshape(-1, 2)
    costs = (costs + _GAP_COSTS[:, None]).ravel()
    gaps = np.repeat(reach, len(turns))
    if label.centred:
        centres[0], gaps[0], costs[0] = start[0], 0, -10
    rows = np.tile(np.arange(len(turns)), len(reach))
    return _Options(
        label, size, anchors[rows], aways[rows], turns[rows], gaps, centres, ties, costs
    )


def _round_point(label: Text) -> tuple[Array, Array, Array, Array]:
    anchors = np.tile(label.points[0], (len(_TURNS), 1))
    if label.away is None:
        return anchors, anchors, _TURNS, 0.4 * (1 - np.cos(_TURNS - np.pi / 4))
    aways = np.broadcast_to(label.away, anchors.shape)
    return anchors, aways, _TURNS, 1.1 * abs(_TURNS)


def _along_path(label: Text, view: Window) -> tuple[Array, Array, Array, Array] | None:
    starts, ends = view.visible(label)
    spans = np.linalg.norm(view.screen(ends) - view.screen(starts), axis=1)
    if spans.sum() < 1e-6:
        return None
    travelled = np.tile(_SLIDES, 2) * spans.sum()
    piece = np.searchsorted(spans.cumsum(), travelled)
    share = 1 - (spans.cumsum()[piece] - travelled) / spans[piece]
    steps = (ends - starts)[piece]
    anchors = starts[piece] + share[:, None] * steps
    sides = np.repeat([1.0, -1.0], len(_SLIDES))
    ahead = view.screen(anchors + steps) - view.screen(anchors)
    if label.away is None:
        left = ahead[:, 0]
    else:
        out = view.screen(anchors) - view.screen(label.away)
        left = ahead[:, 0] * out[:, 1] - ahead[:, 1] * out[:, 0]
    wrong_side = (sides * left < 0) * (0.3 if label.away is None else 4.0)
    costs = 7 * abs(np.tile(_SLIDES, 2) - label.at) + wrong_side
    return anchors, anchors - steps, sides * np.pi / 2, costs
