"""Live figures: a function from parameters to scenes, and the values to try."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from linreg._scene.scene import Scene

#: More frames than this make a figure too heavy for a page.
MAX_FRAMES = 2500


@dataclass(frozen=True)
class Control:
    """One parameter of a live figure, made by `slider`, `toggle` or `choice`."""

    kind: Literal["slider", "toggle", "choice"]
    label: str
    values: tuple[Any, ...]
    texts: tuple[str, ...]
    start: int


def slider(
    label: str,
    values: Iterable[float],
    start: float,
    text: str | Callable[[float], str] = "{:g}",
) -> Control:
    """Make a control that slides over `values`, from the one nearest `start`.

    `text` is a format string or a function, and writes a value for the reader.
    """
    stops = tuple(values)
    if len(stops) < 2:
        raise ValueError(f"The slider {label!r} needs at least two values.")
    write = text.format if isinstance(text, str) else text
    nearest = min(range(len(stops)), key=lambda index: abs(stops[index] - start))
    return Control("slider", label, stops, tuple(map(write, stops)), nearest)


def toggle(label: str, start: bool = True) -> Control:
    """Make a control that is on or off."""
    return Control("toggle", label, (False, True), ("off", "on"), int(start))


def choice(label: str, options: Mapping[str, Any]) -> Control:
    """Make a control that picks one of some named values, the first to begin with."""
    return Control("choice", label, tuple(options.values()), tuple(options), 0)


class Live:
    """A figure that answers to controls on the site.

    `linreg.figures.draw` draws its starting frame, in a view that holds them all.

    Parameters
    ----------
    frame : callable
        Takes one keyword for each control, and returns a scene or a list of
        scenes, one a panel.
    hint : str
        One line that tells the reader what to try.
    **controls : Control
        The controls, by the name of their keyword.

    Examples
    --------
    >>> from linreg import Scene
    >>> from linreg.live import Live, slider
    >>> def frame(height):
    ...     scene = Scene()
    ...     scene.arrow([0, 0], [2, height], label="$y$")
    ...     scene.handle([2, height], "height")
    ...     return scene
    >>> live = Live(frame, "Drag the tip.", height=slider("Height", [1, 2, 3], 2))
    >>> len(live.frames), live.start
    (3, (1,))
    """

    def __init__(
        self,
        frame: Callable[..., Scene | Sequence[Scene]],
        hint: str,
        **controls: Control,
    ) -> None:
        self.frame, self.hint, self.controls = frame, hint, controls
        count = math.prod(len(control.values) for control in controls.values())
        if count > MAX_FRAMES:
            raise ValueError(
                f"These controls make {count} frames and the limit is {MAX_FRAMES}; "
                "give them fewer values."
            )

    @property
    def start(self) -> tuple[int, ...]:
        """The position of each control in the frame that is shown first."""
        return tuple(control.start for control in self.controls.values())

    @cached_property
    def frames(self) -> dict[tuple[int, ...], list[Scene]]:
        """The panels of every frame, by the positions of the controls."""
        positions = (range(len(control.values)) for control in self.controls.values())
        frames = {key: self._panels(key) for key in itertools.product(*positions)}
        if len({len(panels) for panels in frames.values()}) > 1:
            raise ValueError("Every frame must have the same number of panels.")
        return frames

    @property
    def scenes(self) -> list[Scene]:
        """The panels of the frame that is shown first."""
        return self.frames[self.start]

    @property
    def height(self) -> float:
        """The height of every panel, as a multiple of the usual one."""
        return max(scene.height for scene in self.scenes)

    def panel(self, index: int) -> list[Scene]:
        """List one panel's scene in every frame, the starting frame first."""
        keys = sorted(self.frames, key=lambda key: key != self.start)
        return [self.frames[key][index] for key in keys]

    def __getstate__(self) -> dict[str, Any]:
        # A figure that shows it can then be pickled, though a lambda cannot.
        return vars(self) | {"frames": self.frames, "frame": None}

    def _panels(self, key: tuple[int, ...]) -> list[Scene]:
        settings = zip(self.controls.items(), key, strict=True)
        made = self.frame(**{name: c.values[i] for (name, c), i in settings})
        panels = list(made) if isinstance(made, Iterable) else [made]
        if not panels or not all(isinstance(panel, Scene) for panel in panels):
            raise TypeError(f"Expected a Scene or a list of scenes: got {made!r:.80}.")
        dragged = {name for p in panels for h in p.handles for name in h.controls}
        if self.controls and (unknown := dragged - set(self.controls)):
            raise ValueError(
                f"A handle moves {', '.join(sorted(unknown))}, but the controls "
                f"are {', '.join(self.controls)}."
            )
        return panels


def as_live(subject: Scene | Sequence[Scene] | Live) -> Live:
    """Take one scene or several as a live figure with no controls."""
    return subject if isinstance(subject, Live) else Live(lambda: subject, "")
