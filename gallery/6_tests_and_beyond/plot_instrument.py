r"""
An instrument is an oblique projection
======================================

When the errors lean towards the predictor, the right angle misses the truth.
Instrumental variables projects at right angles to another vector instead.

:alt: First, the data vector above the line of the predictor. The least squares
   perpendicular lands beyond the true point, while a slanting path, perpendicular to
   the instrument, lands near it. Second, histograms of both estimates. That of least
   squares is narrow but off the truth, and the instrument's is wide but around it.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import Scene, figures
from linreg.live import Live, slider

n, samples = 200, 2000
beta = 1.0  # the true slope
confounding = 1.0  # how strongly the hidden cause moves y
strengths = np.arange(3, 21) / 10  # how strongly the instrument moves x
start_strength = 0.8

if n < 20 or samples < 100 or 0 in strengths:
    raise ValueError("This needs n >= 20, samples >= 100, and no strength of 0.")
if abs(beta) > 5 * max(1, abs(confounding)):
    raise ValueError(
        "The errors would be too small to see: beta must be nearer to zero."
    )

# %%
# A hidden cause moves both the predictor and the errors. The instrument moves only
# the predictor. Each row is one sample, centred to allow for an intercept.
draws = np.random.default_rng(0).normal(size=(3, samples, n))
z, hidden, noise = draws - draws.mean(axis=2, keepdims=True)
errors = confounding * hidden + noise


def simulate(strength: float) -> tuple[np.ndarray, np.ndarray]:
    x = strength * z + hidden
    return x, beta * x + errors


def slopes(x: np.ndarray, y: np.ndarray, along: np.ndarray) -> np.ndarray:
    """Find each sample's slope, with a residual perpendicular to `along`."""
    return (along * y).sum(axis=1) / (along * x).sum(axis=1)


# %%
# Both estimates depend only on the shadow of :math:`y` in the plane of :math:`x` and
# :math:`z`, so that plane shows one sample exactly.
shown = (z * errors).sum(axis=1).argsort()[samples // 6]  # a typical miss
edges = beta + max(1, abs(confounding)) * np.linspace(-1.2, 1.2, 49)


def frame(strength: float) -> list[Scene]:
    x, y = simulate(strength)
    ordinary, instrumental = slopes(x, y, x), slopes(x, y, z)

    vectors = linreg.embed(linreg.fit(np.column_stack([x[shown], z[shown]]), y[shown]))
    # Lengths are in units of x, and z is drawn below it.
    tip = vectors.fitted[:2] * [1, -1] / vectors.x1[0]
    towards = vectors.x2[:2] * [1, -1] / np.linalg.norm(vectors.x2)
    foot, landing = np.outer([ordinary[shown], instrumental[shown]], [1, 0])
    corner = (tip @ towards) * towards
    plane = Scene(title="One sample, in the plane of $x$ and $z$")
    # Each line reaches a little way forwards, so that its name is on the right side.
    ahead = np.linalg.norm(tip) / 4
    marks = [0, ahead, beta, foot[0], landing[0]]
    along_z = [0, ahead, tip @ towards]
    span = np.outer([1.15 * min(marks), 1.15 * max(marks)], [1, 0])
    z_span = np.outer([1.2 * min(along_z), 1.2 * max(along_z)], towards)
    ray = sorted([tip, corner, landing], key=lambda point: point[1])
    plane.path(span, "predictor", label="$x$", at=1)
    plane.path(z_span, "predictor", label="$z$", at=1)
    plane.arrow(0, tip, label="shadow of $y$")
    plane.path([tip, foot], "fitted", width=0.6)
    plane.path([ray[0], ray[-1]], "rival", dashed=True)
    plane.path([[beta, 0], tip], "accent", label=r"$\varepsilon$", away=0, width=0.8)
    plane.right_angle(foot, 0, tip)
    plane.right_angle(corner, 0, tip)
    plane.dots(
        [beta, 0], "accent", label=r"$x\beta$", away=tip, radius=4, marker="square"
    )
    plane.dots(foot, "fitted", label="LS", away=tip, radius=3.5)
    plane.dots(landing, "rival", label="IV", away=[tip[0], -tip[1]], radius=3)

    chart = Scene(title=f"{samples:,} samples", xlabel="estimated slope", yticks={})
    for estimates, role, name in [
        (ordinary, "fitted", "LS"),
        (instrumental, "rival", "IV"),
    ]:
        counts = np.histogram(estimates, edges)[0]
        steps = np.column_stack([edges.repeat(2), np.pad(counts.repeat(2), 1)])
        chart.polygon(steps, role, tint=0.18, width=0.6)
        peak = steps[steps[:, 1].argmax()]
        chart.label(peak, name, role, away=[beta + confounding / 8, 0])
        chart.readout(f"{name} median", f"{np.median(estimates):.2f}", role)
    chart.line([beta, 0], [0, 1], "accent", label=r"$\beta$", at=0.92, dashed=True)
    angle = np.degrees(np.arccos(towards[0]))
    chart.readout("angle from $x$ to $z$", f"{angle:.0f}°", "predictor")
    return [plane, chart]


live = Live(
    frame,
    "Weaken the instrument: z swings away from x, and its estimates scatter.",
    strength=slider("Strength of $z$", strengths, start_strength),
)
figures.draw(live)
plt.show()
