"""A figure's hint asks only for a move that the figure allows."""

import numpy as np
from live_figures import run_script


def test_the_lifted_point_moves_sideways_as_its_hint_says():
    live = run_script("plot_leverage_angle")[0].live
    places = [scenes[0].handles[0].point for scenes in live.frames.values()]
    across, up = np.ptp(places, axis=0)
    assert across > up == 0
    assert live.hint.startswith("Drag sideways")
