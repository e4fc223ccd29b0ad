r"""
The closest point of a line
===========================

Grow a circle round the tip of b until it first touches a line. It touches at the foot
of the perpendicular.

:alt: An arrow b points away from the line through an arrow a. A circle centred on the
   tip of b just touches the line. Its radius to that point, the residual, meets the
   line at a right angle, at the tip of the projection of b.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures

a = np.array([2, 1])
b = np.array([3, 4])

# %%
# The residual :math:`b - a\hat{x}` is at right angles to :math:`a` when its dot product
# with :math:`a` is zero. That gives the weight :math:`\hat{x} = a'b / a'a`.
weight = (a @ b) / (a @ a)
foot = weight * a
turns = np.linspace(0, 2 * np.pi, 73)
circle = b + np.linalg.norm(b - foot) * np.column_stack([np.cos(turns), np.sin(turns)])

scene = Scene()
scene.polygon(circle, "residual", tint=0.06, width=0.3)
scene.line(0, a, "predictor", width=0.6, opacity=0.6)
scene.arrow(0, foot, "fitted", label=r"$a\hat{x}$", away=b)
scene.arrow(0, a, "predictor", label="$a$", away=a + b - foot)
scene.arrow(0, b, "data", label="$b$")
scene.arrow(foot, b, "residual", label="$e$", at=0.45, away=0)
scene.right_angle(foot, foot - a, b, size=0.06 * np.linalg.norm(b))
scene.dots(0, label="$O$", away=b)
figures.draw(scene)
plt.show()
