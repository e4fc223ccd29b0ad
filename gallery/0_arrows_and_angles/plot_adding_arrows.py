r"""
Scaling and adding arrows
=========================

A multiple of an arrow stays on its line. To add two arrows, start the second at the
tip of the first.

:alt: An arrow v and its multiple kv lie along one line through the origin. A copy of kv
   starts at the tip of an arrow u, and their sum runs from the origin to where that
   copy ends.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, slider

u = [1, 3]
v = [2, -1]

u, v = map(np.asarray, (u, v))
if not u.shape == v.shape == (2,) or np.linalg.matrix_rank([u, v]) < 2:
    raise ValueError("u and v must have 2 entries each, and not lie along one line.")
lengths = np.linalg.norm([u, v], axis=1)
if lengths.max() > 5 * lengths.min():
    raise ValueError("Rescale u and v to lengths within a factor of 5.")


# %%
# The multiple :math:`kv` is drawn twice: from the origin, and from the tip of
# :math:`u`. It is the same vector in both places.
def frame(k: float) -> Scene:
    """Scale v by `k`, and add the result to u."""
    total = u + k * v
    total[abs(total) < 1e-12 * lengths.max()] = 0  # rounding error
    scene = Scene(xlabel="", ylabel="", equal=True, height=1.1)
    scene.line([0, 0], v, dashed=True, opacity=0.6)
    scene.arrow(0, u, "predictor", label="$u$", at=0.6, away=total)
    scene.arrow(0, k * v, "accent", label="$kv$", away=k * v + u, width=1.4)
    scene.arrow(0, v, "data", label="$v$", at=0.6, away=u, width=0.8)
    scene.arrow(u, total, "accent", label="$kv$" if k else "", at=0.5, away=0)
    scene.arrow(0, total, "rival")
    scene.label(total, "$u + kv$", "rival", away=0)
    scene.dots(0)
    scene.handle(k * v, "k", role="accent")
    scene.handle(total, "k", role="rival")
    for name, tip, role in ("$kv$", k * v, "accent"), ("$u + kv$", total, "rival"):
        scene.readout(name, ", ".join(f"{entry:z.4g}" for entry in tip), role)
    return scene


factors = np.linspace(-2, 2, 9)
hint = "Drag the tip of kv back through zero."
figures.draw(Live(frame, hint, k=slider("$k$", factors, 2)))
plt.show()
