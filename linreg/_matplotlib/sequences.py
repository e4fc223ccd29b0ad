"""A figure as a run of pictures: the steps of a build-up, or the frames of a GIF."""

import copy
from collections.abc import Generator, Iterator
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
from linreg.live import Live, slider

#: How far a GIF turns a still figure, in degrees.
_TURNS = slider("", range(-60, 61, 4), 0, text="")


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


def sweep(live: Live) -> Iterator[Figure]:
    """Show each value of the first control or, with none, turn the figure."""
    swept = copy.copy(live)
    if live.controls:
        swept.frames = {k: f for k, f in live.frames.items() if k[1:] == live.start[1:]}
    elif any(scene.dimension == 3 for scene in live.scenes):
        swept.controls, swept.frames = {"turn": _TURNS}, {}
        for at, degrees in enumerate(_TURNS.values):
            swept.frames[at,] = [_turned(scene, degrees) for scene in live.scenes]
    else:
        raise ValueError("A flat figure with no controls needs steps=True for a GIF.")
    drawn, count = draw_frames(swept, list(swept.frames)), len(swept.frames)
    yield from tqdm(drawn, "Drawing", count, unit="frame", delay=1, leave=False)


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
