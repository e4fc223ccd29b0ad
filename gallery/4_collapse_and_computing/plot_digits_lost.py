r"""
Digits lost
===========

Four ways to solve the same least squares problems, marked against answers worked out
in exact fractions. The normal equations lose digits twice as fast as QR.

:alt: Correct digits against the condition number. The normal equations fall
   steeply. QR and the SVD fall together, half as steeply. Each stops where a row of
   rings shows it refusing. The automatic method stays level along the top.
"""

import warnings
from fractions import Fraction

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, choice

n, p = 12, 4
powers = range(14)  # the condition numbers are 10 to these powers
repeats = 5
misfits = {"none": 0.0, "small": 1e-4, "large": 1.0}  # ‖e‖ over ‖ŷ‖

if not n > p >= 2 or repeats < 1 or not 0 <= min(powers) < max(powers) <= 16:
    raise ValueError(
        "This needs n > p >= 2, a repeat, and several powers from 0 to 16."
    )


# %%
# Every float is a fraction, so each problem has an exact answer. With no rounding to
# fear, elimination on the normal equations finds it.
def exact(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    table = np.vectorize(Fraction)(np.column_stack([X, y]))
    rows = table[:, :-1].T @ table
    for j in range(len(rows)):
        pivot = rows[j] / rows[j, j]
        rows -= np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, -1].astype(float)


def digits(X: np.ndarray, y: np.ndarray, answer: np.ndarray, method: str) -> float:
    """Count a method's correct digits, or give NaN if it will not answer."""
    try:
        with warnings.catch_warnings(action="error", category=linreg.RankWarning):
            b = linreg.solve(X, y, method=method)
    except (ValueError, linreg.RankWarning):
        return np.nan
    error = np.linalg.norm(b - answer) / np.linalg.norm(answer)
    return float(-np.log10(np.clip(error, 1e-16, 1)))


# %%
# Build each design from its singular value decomposition, so that its condition
# number is known, and add a residual of a chosen length.
def problem(power: int, misfit: float, seed: int) -> tuple[np.ndarray, np.ndarray]:
    rng = np.random.default_rng([power, seed])
    U = np.linalg.qr(rng.normal(size=(n, p + 1)))[0]
    V = np.linalg.qr(rng.normal(size=(p, p)))[0]
    X = U[:, :p] * np.logspace(0, -power, p) @ V.T
    fitted = X @ rng.normal(size=p)
    return X, fitted + misfit * np.linalg.norm(fitted) * U[:, p]


looks = {  # each method's role, its marker, and the side for its name
    "normal": ("rival", "square", (-1, -1)),
    "svd": ("accent", "triangle", (1, 2)),
    "qr": ("predictor", "dot", (1, -1)),
    "auto": ("fitted", "dot", (0, -1)),
}


def measure(misfit: float) -> dict[str, np.ndarray]:
    """Give each method's median digits at each power: NaN if it ever refuses."""
    scores = np.empty((len(looks), len(powers), repeats))
    for k, seed in np.ndindex(len(powers), repeats):
        X, y = problem(powers[k], misfit, seed)
        answer = exact(X, y)
        scores[:, k, seed] = [digits(X, y, answer, method) for method in looks]
    return dict(zip(looks, np.median(scores, axis=2), strict=True))


results = {misfit: measure(misfit) for misfit in misfits.values()}


# %%
# A method refuses when fewer than about four digits would be right. That leaves the
# foot of the chart free for a row of rings that marks its refusals.
def frame(misfit: float) -> Scene:
    scene = Scene(xlabel=r"condition number $\kappa$", ylabel="correct digits")
    scene.height = 1.2
    scene.xticks = {power: f"$10^{{{power}}}$" for power in powers[::2]}
    scene.yticks = {count: str(count) for count in range(4, 17, 4)}
    for place, (method, (role, marker, side)) in enumerate(looks.items()):
        points = np.column_stack([powers, results[misfit][method]])
        refused = np.isnan(points[:, 1])
        kept = points[~refused]
        if len(kept):
            scene.path(kept, role, width=0.7)
            scene.dots(kept, role, marker=marker)
            scene.label(kept[-1], method, role, away=kept[-1] - side)
        if refused.any():
            points[:, 1] = 3 - 1.5 * place
            scene.dots(points[refused], role, marker="ring")
            first, note = points[refused][0], f"{method} refuses"
            scene.label(first - [0.2, 0], note, role, away=first)
    return scene


hint = "Give the problems a residual, and QR loses its lead."
figures.draw(Live(frame, hint, misfit=choice("Residual", misfits)))
plt.show()
