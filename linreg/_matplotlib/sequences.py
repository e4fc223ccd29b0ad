"""A figure as a run of pictures: the steps of a build-up, or the frames of a GIF."""

import copy
from collections.abc import Generator
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from tqdm import tqdm

from linreg._matplotlib.panels import draw_frames
from linreg._matplotlib.render import scene_artists
from linreg._scene.camera import choose_camera
from linreg._scene.layout import held_points
from linreg._scene.scene import Scene
from linreg.live import Live, as_live, slider

#: How far a GIF turns a still figure, in degrees.
_TURNS = slider("", range(-60, 61, 4), 0)


def build_up(figure: Figure) -> Generator[Figure, None, None]:
    """Show a figure step by step. Nothing moves, as all is laid out from the first."""
    steps = {
        artist: drawn.scene.step_of(item)
        for drawn in scene_artists(figure)
        for item, artist in drawn.parts.items()
        if artist.get_visible()
    }
    if not steps:
        raise ValueError("An Axes here holds no figure of linreg's to build up.")
    try:
        for shown in sorted(set(steps.values())):
            for artist, step in steps.items():
                artist.set_visible(step <= shown)
            yield figure
    finally:
        for artist in steps:
            artist.set_visible(True)


def sweep(live: Live) -> Generator[Figure, None, None]:
    """Show each value of the first control or, with none, turn the figure."""
    if not (live.controls or any(scene.dimension == 3 for scene in live.scenes)):
        raise ValueError("A flat figure with no controls needs steps=True for a GIF.")
    control = next(iter(live.controls.values()), _TURNS)

    def frame(at: int) -> list[Scene]:
        if not live.controls:
            return [_turned(scene, control.values[at]) for scene in live.scenes]
        scenes = list(map(copy.copy, live.frames[at, *live.start[1:]]))
        for scene in scenes:
            values = [f"{control.label}: {control.texts[at]}"] * (scene is scenes[0])
            values += [f"{label}: {value}" for label, value, _ in scene.readouts]
            scene.note = "\n".join([scene.note, *values]).strip().replace(": -", ": −")
        return scenes

    swept = copy.copy(live)
    swept.controls = {"": control}
    swept.frames = {(at,): frame(at) for at in range(len(control.values))}
    frames = tqdm(swept.frames.values(), "Drawing", unit="frame", delay=1, leave=False)
    yield from draw_frames(swept, map(as_live, frames))


def _turned(scene: Scene, degrees: float) -> Scene:
    """Turn a scene about the upright line through its middle."""
    if scene.dimension == 2:
        return scene
    basis, middle = choose_camera(scene).basis, held_points([scene]).mean(axis=0)
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = basis.T @ np.array([[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]]) @ basis

    def moved(item: Any) -> Any:
        if getattr(item, "away", None) is not None:
            item = replace(item, away=(item.away - middle) @ turn + middle)
        return replace(item, points=(item.points - middle) @ turn + middle)

    turned = copy.copy(scene)
    turned.items = list(map(moved, scene.items))
    return turned
