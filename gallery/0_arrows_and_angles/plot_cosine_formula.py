r"""
A dot product is a length times a shadow
========================================

Two arrows and their difference make a triangle. Measure its third side in two ways, and
the dot product turns out to hold the cosine of the angle.

:alt: Arrows u and v make an angle theta, and a third arrow, v minus u, joins their
   tips. A dashed perpendicular of height h drops from the tip of v on to the line of u,
   where it marks off the shadow s.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

u_length = 5
v_length = 4
start = 60  # the angle between them, in degrees

if min(u_length, v_length) <= 0 or not 1 / 3 <= u_length / v_length <= 3:
    raise ValueError("The lengths must be positive, and within a factor of 3.")
if not 0 <= start <= 180:
    raise ValueError("start must be from 0 to 180 degrees.")

# %%
# The readouts work out the dot product twice: from the length of the third side, and
# from the shadow. They agree at every angle.
u = np.array([u_length, 0])
angles = np.union1d(np.arange(0, 181, 5), start)
decimals = max(0, int(np.ceil(2.5 - np.log10(v_length))))
# A product has no more digits than the rounded shadow can account for.
dot_decimals = max(0, decimals - int(np.ceil(np.log10(u_length))))


def frame(angle: float) -> Scene:
    """Draw the triangle of u and v when they are `angle` degrees apart."""
    cosine, sine = np.round([np.cos(np.radians(angle)), np.sin(np.radians(angle))], 15)
    v = v_length * np.array([cosine, sine])
    foot = v * [1, 0]
    scene = Scene(height=0.8)
    scene.line(0, u, opacity=0.5)
    scene.arc(0, u, v, label=r"$\theta$", radius=0.16 * v_length)
    scene.path([0, foot], "fitted", label="$s$" if cosine else "", away=v, width=1.7)
    scene.arrow(0, u, "predictor", label="$u$")
    scene.arrow(0, v, "data", label="$v$")
    if sine:
        side = 0 if cosine > 0 else u
        scene.path([foot, v], dashed=True, label="$h$" if cosine else "", away=side)
        scene.right_angle(foot, foot + u, v, size=0.06 * v_length)
        scene.arrow(u, v, "rival", label="$v - u$", at=0.5, away=0)
    scene.dots(0, label="$O$", away=v)
    scene.handle(v, "angle")
    dot = (u @ u + v @ v - (v - u) @ (v - u)) / 2
    scene.readout(r"$\cos\theta$", f"{cosine:z.2f}")
    scene.readout("Shadow $s$", f"{foot[0]:z.{decimals}f}", "fitted")
    scene.readout(
        rf"${u_length:g} \times s$", f"{u_length * foot[0]:z.{dot_decimals}f}"
    )
    scene.readout("$u'v$", f"{dot:z.{dot_decimals}f}")
    return scene


hint = "Swing v past the upright, and watch its shadow."
figures.draw(Live(frame, hint, angle=slider(r"$\theta$", angles, start, "{:g}°")))
plt.show()
