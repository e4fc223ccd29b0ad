r"""
Scaling and adding arrows
=========================

A multiple of an arrow stays on its line. To add two arrows, start the second at the
tip of the first.

:alt: Two panels. In the first, an arrow v and its multiple kv lie along one line. In
   the second, kv starts at the tip of an arrow u, and their sum runs from the origin to
   where kv ends.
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
# Both panels have the same limits, so that :math:`kv` is the same arrow in each.
factors = np.linspace(-2, 2, 9)
held = np.array([2 * v, -2 * v, u + 2 * v, u - 2 * v])
margin = 0.12 * np.ptp(held, axis=0).max()
xlim, ylim = zip(held.min(axis=0) - margin, held.max(axis=0) + margin, strict=True)


def panel(name: str, tip: np.ndarray) -> Scene:
    """Start a panel whose title gives a vector's entries."""
    title = rf"${name} = ({tip[0]:z.4g},\ {tip[1]:z.4g})$"
    scene = Scene(title=title, xlim=xlim, ylim=ylim, equal=True)
    scene.xlabel, scene.ylabel = "first entry", "second entry"
    scene.line([0, 0], [1, 0], opacity=0.35)
    scene.line([0, 0], [0, 1], opacity=0.35)
    return scene


def frame(k: float) -> list[Scene]:
    """Scale v by `k`, and add the result to u."""
    scaling = panel("kv", k * v)
    scaling.line(0, v, dashed=True)
    scaling.arrow(0, k * v, "accent", label="$kv$", away=k * v - u, width=1.4)
    scaling.arrow(0, v, "data", label="$v$", away=v + u, width=0.8)
    scaling.dots(0)
    scaling.handle(k * v, "k", role="accent")

    total = u + k * v
    adding = panel("u + kv", total)
    adding.arrow(0, u, "predictor", label="$u$", at=0.5, away=total)
    adding.arrow(0, total, "rival", label="$u + kv$", at=0.6, away=u)
    adding.arrow(u, total, "accent", label="$kv$", at=0.5, away=0, width=1.4)
    adding.dots(0)
    adding.handle(total, "k", role="accent")
    return [scaling, adding]


hint = "Drag the tip of kv, in either panel, back through zero."
figures.draw(Live(frame, hint, k=slider("$k$", factors, 2)))
plt.show()
