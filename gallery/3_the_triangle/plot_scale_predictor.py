r"""
Scaling a predictor
===================

Multiply a predictor by k, and its arrow slides along its own line. The plane, the
triangle and the point A stay where they are, so its coefficient is divided by k.

:alt: The triangle OYD over the plane of two predictors. The first predictor has been
   stretched beyond a square that marks its old tip. The point A on it has not moved.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

x1 = np.array([2, 3, 5, 5, 7, 8])
x2 = np.array([6, 4, 10, 7, 7, 8])
y = np.array([2, 2, 7, 1, 4, 8])
factors = [tenths / 10 for tenths in range(-5, 16) if tenths]  # zero loses the plane
start = 1.5

factors = sorted({*factors, start})
x1, x2, y = map(np.asarray, (x1, x2, y))
if not len(x1) == len(x2) == len(y) >= 3 or np.isnan([x1, x2, y]).any():
    raise ValueError("x1, x2 and y must be equally long: 3 or more, none missing.")
centred = np.array([v - np.mean(v) for v in (x1, x2, y)])
if np.linalg.matrix_rank(centred[:2]) < 2 or np.ptp(y) == 0:
    raise ValueError("x1, x2 and y must vary, and x2 cannot be a line in x1.")
if 0 in factors or max(np.abs(factors)) > 5:
    raise ValueError("factors must be from -5 to 5, and not 0.")
lengths = np.linalg.norm(centred, axis=1)
if lengths.max() > 8 * lengths.min():
    raise ValueError("Rescale x1, x2 and y to spreads within a factor of 8.")

# %%
# Take coordinates once, so that every frame has the same axes. Each frame then fits
# the regression afresh, and builds A, B and D from the coefficients that it finds.
vectors = linreg.embed(linreg.fit(np.column_stack([x1, x2]), y))
X2, Y = vectors.x2, vectors.y
track = np.outer([min(*factors, 0), max(*factors, 0)], vectors.x1)


def frame(k: float) -> Scene:
    """Regress y on k times x1, and on x2."""
    model = linreg.fit(np.column_stack([k * x1, x2]), y)
    _, b1, b2 = model.coef
    X1 = k * vectors.x1
    A, B = b1 * X1, b2 * X2
    D = A + B

    scene = Scene(up=[0, 0, 1], elev=28, azim=-62)
    scene.title = f"$k = {k:g}$,   $b_1 = {b1:.3g}$"
    scene.plane([1, 0, 0], [0, 1, 0], [*track, X2, A, B, D])
    scene.path(track, "predictor", width=0.6, opacity=0.5)
    if not (min(factors) <= k * b1 <= max(factors) and 0 <= b2 <= 1):
        scene.path([A, 0, B], "predictor", width=0.6, opacity=0.5)
    scene.polygon([0, D, Y], tint=0.1)
    scene.path([A, D, B], dashed=True)
    scene.arrow(0, X1, "predictor", label="$kX_1$", away=X1 + X2)
    scene.arrow(0, X2, "predictor", label="$X_2$")
    scene.dots(vectors.x1, "guide", label="$X_1$", away=D, marker="square")
    scene.arrow(0, Y, "data", label="$Y$")
    scene.arrow(0, D, "fitted", label="$D$")
    if model.residuals.any():
        scene.arrow(D, Y, "residual")
    scene.right_angle(D, 0, Y)
    scene.dots(0, label="$O$", away=D)
    scene.dots(A, "predictor", label="$A$", away=D, radius=3)
    scene.dots(B, "predictor", label="$B$", away=D, radius=3)
    scene.handle(X1, "k", role="predictor")
    scene.readout("$b_1$", f"{b1:.3f}", "predictor")
    scene.readout("$k b_1$", f"{k * b1:.3f}", "predictor")
    scene.readout("$b_2$", f"{b2:.3f}", "predictor")
    scene.readout("$R^2$", f"{model.r2:.3f}")
    return scene


live = Live(
    frame,
    "Drag the tip of the first predictor in past A, and on through O.",
    k=slider("Factor $k$", factors, start),
)
figures.draw(live)
plt.show()
