r"""
The lasso's corners
===================

The lasso takes the closest point of a region with corners. A whole wedge of the plane
is closest to each corner, and there one coefficient is exactly zero.

:alt: First, an elliptical contour round the least squares coefficients touches a
   diamond at its corner. Second, in the plane of the columns, a circle round the fit
   touches a rectangle at its corner. A shaded wedge spreads out from every corner, and
   the fit lies in one of them.
"""

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, figures
from linreg.live import Live, choice, slider

angle = 65  # between two columns of length 1, in degrees
budget = 1.0
start = (1.75, 0.5)  # the sliders begin at the stops nearest these b1 and b2

if not 20 <= angle <= 160 or not 0.3 <= budget <= 5:
    raise ValueError("angle must be from 20 to 160, and budget from 0.3 to 5.")

# %%
# The budget allows a diamond of coefficients, or for ridge a disc. :math:`X` carries
# either into the plane of the columns, where we want its closest point to the fit.
X = np.array([[1, np.cos(np.radians(angle))], [0, np.sin(np.radians(angle))]])
diamond = budget * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
turns = np.linspace(0, 2 * np.pi, 41)
circle = np.column_stack([np.cos(turns), np.sin(turns)])


def lasso(b: np.ndarray) -> np.ndarray:
    """Project the fit on each side, stop at the side's ends, and keep the nearest."""
    if abs(b).sum() <= budget:
        return b
    sides = np.roll(diamond, -1, axis=0) - diamond
    gaps, runs = (b - diamond) @ X.T, sides @ X.T
    shares = np.clip((gaps * runs).sum(axis=1) / (runs**2).sum(axis=1), 0, 1)
    feet = diamond + shares[:, None] * sides
    return feet[np.linalg.norm((b - feet) @ X.T, axis=1).argmin()]


def ridge(b: np.ndarray) -> np.ndarray:
    """Find, by halving, the least penalty that keeps within the budget."""
    squares, axes = np.linalg.eigh(X.T @ X)
    low, high = 0.0, squares.max() * np.linalg.norm(b) / budget + 1
    for _ in range(50):
        penalty = (low + high) / 2
        c = axes @ (b @ axes * squares / (squares + penalty))
        low, high = (penalty, high) if c @ c > budget**2 else (low, penalty)
    return c


# %%
# A wedge is bounded by the perpendiculars to the two sides that meet at its corner.
# The disc has one perpendicular at each point, so its wedges close up into rays.
stops = budget * np.arange(-1, 9) / 4, budget * np.arange(-1, 7) / 4
seen = np.array([[u, v] for u in stops[0][[0, -1]] for v in stops[1][[0, -1]]])
seen = np.vstack([seen, budget * circle])
far = 20 * np.linalg.inv(X)


def frame(b1: float, b2: float, method: str) -> list[Scene]:
    b = np.array([b1, b2])
    c, region = (
        (lasso(b), diamond) if method == "lasso" else (ridge(b), budget * circle)
    )
    gap = np.linalg.norm(X @ (b - c))
    contour = b + gap * circle @ np.linalg.inv(X).T
    bowl = Scene(title="In the bowl", xlabel="$c_1$", ylabel="$c_2$", equal=True)
    bowl.segments(-20 * diamond[:2], 20 * diamond[:2], width=0.6)
    plane = Scene(title="In the plane, from above")
    for corner in diamond:
        turn = corner[::-1] * [-1, 1] if method == "lasso" else 0
        wedge = X @ corner + np.array([corner + turn, [0, 0], corner - turn]) @ far
        plane.polygon(wedge, "accent", tint=0.15, width=0.4)
    if method == "lasso":
        plane.label(X @ diamond[0] + 0.5 * diamond[0] @ far / 20, "$c_2 = 0$", "accent")
        plane.label(X @ diamond[1] + 0.3 * diamond[1] @ far / 20, "$c_1 = 0$", "accent")
    for scene, to, best, name in [
        (bowl, np.eye(2), "$b$", "$c$"),
        (plane, X.T, r"$\hat y$", "$Xc$"),
    ]:
        view, pad = seen @ to, 0.3 * budget
        scene.xlim, scene.ylim = zip(view.min(0) - pad, view.max(0) + pad, strict=True)
        scene.polygon(region @ to, "rival", tint=0.1, width=0.7)
        scene.path(contour @ to, "residual", width=0.6)
        scene.dots(c @ to, "rival", label=name, away=b @ to, radius=3.5)
        scene.dots(b @ to, "fitted", label=best, away=0, radius=3.5)
        scene.handle(b @ to, "b1", "b2", role="fitted")
    plane.path([X @ b, X @ c], "residual")
    plane.arrow(0, X[:, 0], "predictor", label="$x_1$", at=0.4, away=X[:, 1])
    plane.arrow(0, X[:, 1], "predictor", label="$x_2$", at=0.4, away=X[:, 0])
    bowl.readout("$c$", f"({c[0]:z.2f}, {c[1]:z.2f})", "rival")
    return [bowl, plane]


live = Live(
    frame,
    "Drag the least squares fit in and out of the wedges. Then switch to ridge.",
    b1=slider("$b_1$", stops[0], start[0], "{:z.2f}"),
    b2=slider("$b_2$", stops[1], start[1], "{:z.2f}"),
    method=choice("Method", {"lasso": "lasso", "ridge": "ridge"}),
)
figures.draw(live)
plt.show()
