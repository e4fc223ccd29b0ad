"""Scenes: diagrams as plain data, in the coordinates of the maths."""

from dataclasses import dataclass, field
from typing import get_args

import numpy as np
from numpy.typing import ArrayLike

from linreg._data.arrays import Array
from linreg._model.embedding import length, unit
from linreg._scene.primitives import Dots, Handle, Marker, Path, Readout, Text
from linreg._scene.roles import ROLES


@dataclass(kw_only=True, eq=False)
class Scene:
    """A diagram in two or three dimensions, drawn by `linreg.figures.draw`.

    Give points in the coordinates of the maths, and each thing a role: "data",
    "fitted", "residual", "predictor", "rival", "accent" or "guide". The role sets
    the colour and the line. The camera, the limits and the exact places of the
    labels are chosen when the scene is drawn. Text takes maths between dollar signs.

    Parameters
    ----------
    title : str
        A line above the diagram.
    xlabel, ylabel : str, optional
        Either one gives a flat scene axes and ticks.
    xlim, ylim : (float, float), optional
        The limits of a flat scene. By default they hold all that is in it.
    xticks, yticks : dict, optional
        Text by position, in place of round numbers.
    equal : bool, optional
        Whether both axes have one scale, so that angles look true. By default,
        only when there are no axes.
    up, right : array_like, optional
        In three dimensions, the direction to draw upwards (such as the normal of a
        plane that should lie flat), and the one to show from left to right.
    elev, azim : float, optional
        The camera, in degrees: its height above the plane normal to `up`, and its
        bearing, where -90 has `right` pointing exactly to the right.
    views : dict
        Named (elev, azim) pairs that the site offers as buttons.
    height : float
        The height of a new figure, as a multiple of the usual one.

    Examples
    --------
    >>> from linreg import Scene
    >>> scene = Scene()
    >>> scene.arrow([0, 0], [3, 2], "data", label="$y$")
    >>> scene.arrow([0, 0], [3, 0], "fitted")
    >>> scene.right_angle([3, 0], [0, 0], [3, 2])
    >>> [item.role for item in scene.items]
    ['data', 'data', 'fitted', 'guide']
    """

    title: str = ""
    xlabel: str | None = None
    ylabel: str | None = None
    xlim: tuple[float, float] | None = None
    ylim: tuple[float, float] | None = None
    xticks: dict[float, str] | None = None
    yticks: dict[float, str] | None = None
    equal: bool | None = None
    up: ArrayLike | None = None
    right: ArrayLike | None = None
    elev: float | None = None
    azim: float | None = None
    views: dict[str, tuple[float, float]] = field(default_factory=dict)
    height: float = 1.0
    items: list[Path | Dots | Text] = field(default_factory=list, init=False)
    handles: list[Handle] = field(default_factory=list, init=False)
    readouts: list[Readout] = field(default_factory=list, init=False)

    @property
    def dimension(self) -> int:
        """The number of coordinates of its points, 2 or 3."""
        return int(self.items[0].points.shape[1]) if self.items else 2

    @property
    def has_axes(self) -> bool:
        """Whether it is drawn with axes and ticks."""
        return self.dimension == 2 and (self.xlabel, self.ylabel) != (None, None)

    @property
    def is_equal(self) -> bool:
        """Whether both axes have one scale."""
        return not self.has_axes if self.equal is None else self.equal

    def path(
        self,
        points: ArrayLike,
        role: str = "guide",
        *,
        label: str = "",
        at: float = 0.5,
        away: ArrayLike | None = None,
        dashed: bool = False,
        width: float = 1.0,
        opacity: float = 1.0,
        gid: str = "",
    ) -> None:
        """Join points by straight lines: a segment, or a curve if there are many.

        The label sits near the fraction `at` of the way along, on the side far
        from the point `away`. `width` multiplies the role's line width, and `gid`
        names the matplotlib artist.
        """
        rows = self._points(points)
        self._add(Path(rows, role, gid or role, width, dashed, opacity))
        self.label(rows, label, role, away=away, at=at, gid=gid)

    def segments(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        role: str = "guide",
        *,
        dashed: bool = False,
        width: float = 1.0,
        opacity: float = 1.0,
        gid: str = "",
    ) -> None:
        """Join each row of `starts` to the same row of `ends`."""
        first, last = np.broadcast_arrays(self._points(starts), self._points(ends))
        strokes = np.stack([first, last, np.full(first.shape, np.nan)], axis=1)
        rows = strokes.reshape(-1, first.shape[1])[:-1]
        self._add(Path(rows, role, gid or role, width, dashed, opacity))

    def line(
        self,
        point: ArrayLike,
        direction: ArrayLike,
        role: str = "guide",
        *,
        label: str = "",
        at: float = 0.85,
        dashed: bool = False,
        width: float = 1.0,
        opacity: float = 1.0,
        gid: str = "",
    ) -> None:
        """Draw a whole line across a flat scene. It has no say in the limits."""
        start, step = self._point(point), self._point(direction)
        if len(start) != 2 or not step.any():
            raise ValueError(
                "A whole line needs a flat scene and a direction that is not zero; "
                "in three dimensions, join two points with path()."
            )
        rows, gid = np.array([start, start + step]), gid or role
        self._add(Path(rows, role, gid, width, dashed, opacity, endless=True))
        if label:
            self._add(Text(rows, role, f"{gid}-label", label, at=at, endless=True))

    def arrow(
        self,
        start: ArrayLike,
        tip: ArrayLike,
        role: str = "data",
        *,
        label: str = "",
        at: float = 1.0,
        away: ArrayLike | None = None,
        dashed: bool = False,
        width: float = 1.0,
        gid: str = "",
    ) -> None:
        """Draw a vector, labelled at its tip, or beside it if `at` is below 1.

        If an earlier arrow ends at the same point, this one's head is set back
        along its shaft so that the two do not collide.
        """
        rows = np.array([self._point(start), self._point(tip)])
        near = 1e-6 * length(rows[1] - rows[0])
        shares_tip = any(
            isinstance(item, Path)
            and item.head == 1
            and length(item.points[-1] - rows[1]) <= near
            for item in self.items
        )
        head = 0.62 if shares_tip else 1.0
        self._add(Path(rows, role, gid or role, width, dashed, head=head))
        if at == 1:
            away = rows[0] if away is None else away
            self.label(rows[1], label, role, away=away, gid=gid)
        else:
            self.label(rows, label, role, away=away, at=at, gid=gid)

    def polygon(
        self,
        corners: ArrayLike,
        role: str = "fitted",
        *,
        label: str = "",
        tint: float = 0.12,
        width: float = 0.0,
        gid: str = "",
    ) -> None:
        """Tint a flat shape, with its label in the middle; `width` outlines it."""
        rows = self._points(corners)
        self._add(
            Path(np.vstack([rows, rows[:1]]), role, gid or role, width, tint=tint)
        )
        self.label(rows.mean(axis=0), label, role, centred=True, gid=gid)

    def plane(
        self,
        u: ArrayLike,
        v: ArrayLike,
        around: ArrayLike,
        role: str = "predictor",
        *,
        label: str = "",
        gid: str = "plane",
    ) -> None:
        """Tint the plane through the origin that `u` and `v` span.

        It is drawn as a parallelogram with sides along `u` and `v`, a little larger
        than needed to hold the origin and the shadows of the points `around`.
        """
        basis = np.array([unit(self._point(u)), unit(self._point(v))])
        if np.linalg.matrix_rank(basis) < 2:
            raise ValueError("u and v are parallel, so they span no plane.")
        shadows = np.vstack([self._points(around) @ np.linalg.pinv(basis), [0, 0]])
        low, high = shadows.min(axis=0), shadows.max(axis=0)
        longest = (high - low).max()
        pad = np.maximum(0.09 * longest, (0.55 * longest - (high - low)) / 2)
        (x0, y0), (x1, y1) = low - pad, high + pad
        corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]) @ basis
        self.polygon(corners, role, tint=0.1, gid=gid)
        rim = np.vstack([corners, corners[:1]])
        self.label(rim, label, role, away=corners.mean(axis=0), at=0.15, gid=gid)

    def arc(
        self,
        vertex: ArrayLike,
        p: ArrayLike,
        q: ArrayLike,
        role: str = "data",
        *,
        label: str = "",
        radius: float | None = None,
        gid: str = "angle",
    ) -> None:
        """Mark the angle at `vertex` between the points `p` and `q`.

        Nothing is drawn where the angle is zero, straight or undefined.
        """
        centre = self._point(vertex)
        legs = np.array([self._point(p), self._point(q)]) - centre
        first, second = unit(legs[0]), unit(legs[1])
        across = second - (first @ second) * first
        if not first.any() or length(across) < 1e-12:
            return
        angle = float(np.arctan2(length(across), first @ second))
        if radius is None:
            # A narrow angle is marked further out, where there is room for its name.
            shorter, longer = sorted(map(length, legs))
            radius = min(min(max(0.1 / angle, 0.17), 0.4) * longer, 0.6 * shorter)
        turns = np.linspace(0, angle, 13)[:, None]
        rim = centre + radius * (np.cos(turns) * first + np.sin(turns) * unit(across))
        self._add(Path(rim, role, gid, width=0.9 / ROLES[_known(role)].width))
        self.label(rim[6], label, role, away=centre, gid=gid)

    def right_angle(
        self,
        corner: ArrayLike,
        p: ArrayLike,
        q: ArrayLike,
        role: str = "guide",
        *,
        size: float | None = None,
        gid: str = "right-angle",
    ) -> None:
        """Mark the right angle at `corner` between the points `p` and `q`.

        Nothing is drawn if a leg has no length, and a false mark is refused.
        """
        centre = self._point(corner)
        legs = np.array([self._point(p), self._point(q)]) - centre
        shorter, longer = sorted(map(length, legs))
        if shorter <= 1e-9 * longer:
            return
        first, second = unit(legs[0]), unit(legs[1])
        if abs(first @ second) > 1e-4:
            degrees = np.degrees(np.arccos(np.clip(first @ second, -1, 1)))
            raise ValueError(f"The angle at {centre} is {degrees:.2f}°, not 90°.")
        side = min(0.07 * longer, 0.6 * shorter) if size is None else size
        mark = centre + side * np.array([first, first + second, second])
        self._add(Path(mark, role, gid, width=0.9 / ROLES[_known(role)].width))

    def dots(
        self,
        points: ArrayLike,
        role: str = "data",
        *,
        label: str = "",
        away: ArrayLike | None = None,
        radius: float = 2.5,
        marker: Marker = "dot",
        opacity: float = 1.0,
        gid: str = "",
    ) -> None:
        """Mark one point or many with a "dot", "ring", "square" or "triangle".

        The label goes by their mean.
        """
        if marker not in get_args(Marker):
            raise ValueError(f"marker must be one of {get_args(Marker)}: {marker!r}.")
        rows = self._points(points)
        if len(rows):
            self._add(Dots(rows, role, gid or role, radius, marker, opacity))
            self.label(rows.mean(axis=0), label, role, away=away, gid=gid)

    def label(
        self,
        anchor: ArrayLike,
        text: str,
        role: str = "data",
        *,
        away: ArrayLike | None = None,
        at: float = 0.5,
        centred: bool = False,
        gid: str = "",
    ) -> None:
        """Name a point, or a path, keeping clear of lines and other labels.

        The text prefers the side far from the point `away`, or sits on the anchor
        itself if `centred`. Its artist's gid is `gid` followed by "-label".
        """
        if text:
            far = None if away is None else self._point(away)
            name = f"{gid or role}-label"
            rows = self._points(anchor)
            self._add(Text(rows, role, name, text, far, at, centred=centred))

    def handle(self, point: ArrayLike, *controls: str, role: str = "data") -> None:
        """Let the reader of a live figure drag `point` to move the named controls."""
        self.handles.append(Handle(self._point(point), controls, _known(role)))

    def readout(self, label: str, value: str, role: str = "data") -> None:
        """Show a formatted value under a live figure, in the colour of its role."""
        self.readouts.append(Readout(label, value, _known(role)))

    def _add(self, item: Path | Dots | Text) -> None:
        _known(item.role)
        self.items.append(item)

    def _points(self, points: ArrayLike) -> Array:
        rows = np.array(points, dtype=float, ndmin=2)
        sizes = (self.dimension,) if self.items else (2, 3)
        if rows.ndim != 2 or rows.shape[1] not in sizes:
            raise ValueError(
                f"Points in this scene are rows of {' or '.join(map(str, sizes))} "
                f"coordinates, but these have shape {np.shape(points)}."
            )
        if not np.isfinite(rows).all():
            row = np.flatnonzero(~np.isfinite(rows).all(axis=1))[0]
            raise ValueError(f"Point {row} is missing or infinite: {rows[row]}.")
        return rows

    def _point(self, point: ArrayLike) -> Array:
        rows = self._points(point)
        if len(rows) != 1:
            raise ValueError(f"Expected one point, but got {len(rows)}.")
        return rows.ravel()


def _known(role: str) -> str:
    if role not in ROLES:
        raise ValueError(f"Unknown role {role!r}; choose from {', '.join(ROLES)}.")
    return role
