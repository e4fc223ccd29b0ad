"""Scenes as compact data for the site's viewer, made with numpy alone."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg._scene import typeset
from linreg._scene.labels import Measure, place_labels
from linreg._scene.layout import PANEL, lay_out
from linreg._scene.scene import Scene
from linreg._web.controls import readouts
from linreg._web.markup import html
from linreg._web.packing import Mark, pack
from linreg._web.panel import Panel, Start
from linreg.live import Live

__all__ = ["Start", "export", "readouts"]


def export(
    subject: Scene | Sequence[Scene] | Live,
    *,
    starts: Sequence[Start] | None = None,
    measure: Measure = typeset.measure,
) -> dict[str, Any]:
    """Describe a figure, with all its frames, in data that JSON can hold.

    Parameters
    ----------
    subject : linreg.Scene, list of linreg.Scene, or linreg.live.Live
        What `linreg.figures.draw` would draw.
    starts : list of Start, optional
        Each panel's layout, size and first labels, to match a figure already drawn.
        By default they are chosen as on the site.
    measure : callable
        Gives the width of a line of text at a font size.

    Returns
    -------
    dict
        The payload that the viewer shows.

    Examples
    --------
    >>> from linreg import diagrams, frames
    >>> scene = diagrams.projection([[1, 2], [2, 1], [2, -3]], [0, 2, -4])
    >>> (panel,) = frames.export(scene)["panels"]
    >>> list(panel["camera"]["views"])
    ['edge on', 'from above']
    """
    if isinstance(subject, Live):
        frames, start, controls = subject.frames, subject.start, subject.controls
    else:
        scenes = [subject] if isinstance(subject, Scene) else list(subject)
        frames, start, controls = {(): scenes}, (), {}
    size = np.array(PANEL) * (1, max(scene.height for scene in frames[start]))
    panels = []
    for index, first in enumerate(frames[start]):
        own = {key: scenes[index] for key, scenes in frames.items()}
        if any(scene.dimension != first.dimension for scene in own.values()):
            raise ValueError(f"Panel {index + 1} is flat in some frames but not all.")
        if starts is None:
            others = (scene for key, scene in own.items() if key != start)
            layout = lay_out([first, *others], size, measure)
            drawn = Start(layout, size, place_labels(first, layout.view, measure))
        else:
            drawn = starts[index]
        panels.append(Panel(own, start, list(controls), drawn, measure).export())
    return {
        "controls": [list(map(html, control.texts)) for control in controls.values()],
        "start": list(start),
        "panels": panels,
        "readouts": pack(
            [Mark({}, (), (html(r.label), html(r.value), r.role)) for r in readouts(f)]
            for f in frames.values()
        ),
    }
