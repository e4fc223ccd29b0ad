r"""
One summary, three stories
==========================

The coefficients, their standard errors and :math:`R^2` do not depend on the direction
of the residual vector. Turn it, and the data change beyond recognition while the
summary stands still.

:alt: Three scatter plots with the same fitted line. In the first the points scatter
   evenly round it, in the second they follow a smooth arch, and in the third they
   lie on a straight line except for one far above it.
"""

import matplotlib.pyplot as plt
import numpy as np

import linreg
from linreg import diagrams, figures

x = np.arange(1.0, 16)
line = 2 + 0.5 * np.asarray(x)
length = 5.0  # of the residual vector
shapes = {
    "Noise": np.random.default_rng(4).normal(size=len(x)),
    "A curve": -np.square(x),
    "One stray point": np.eye(len(x))[3 * len(x) // 4],
}

x, line = map(np.asarray, (x, line))
if len(set(x)) < 3 or any(len(v) != len(x) for v in (line, *shapes.values())):
    raise ValueError(
        "x needs 3 distinct values, and line and each shape one entry for each x."
    )
if length <= 0 or np.linalg.norm(linreg.fit(x, line).residuals) > 1e-6 * length:
    raise ValueError("line must be straight in x, and length above zero.")
if length < 0.05 * np.ptp(line):
    raise ValueError("To be seen, length must be over a twentieth of the line's rise.")

# %%
# Any vector at right angles to the columns can be the residual. Take from each shape
# its own fit, scale what is left to the same length, and add it to the same line.
responses = {}
for name, shape in shapes.items():
    direction = linreg.fit(x, shape).residuals
    if np.linalg.norm(direction) <= 1e-12 * np.linalg.norm(shape):
        raise ValueError(f"The shape {name!r} is straight, so it leaves no residual.")
    responses[name] = line + length * direction / np.linalg.norm(direction)
    model = linreg.fit(x, responses[name])
    slope, error = model.coef[1], model.stderr[1]
    decimals = max(0, int(np.ceil(1 - np.log10(error))))
    estimate = f"{slope:.{decimals}f} ± {error:.{decimals}f}"
    print(f"{name}:\n  slope {estimate}, R² {model.r2:.3f}")

# %%
# All three panels have the same limits.
heights = np.array([line, *responses.values()])
margin = 0.08 * np.ptp(heights)
scenes = []
for name, y in responses.items():
    scene = diagrams.scatter(x, y, labels={"title": name, "residual": ""})
    scene.ylim = (heights.min() - margin, heights.max() + margin)
    scene.height = 0.8
    scenes.append(scene)
figures.draw(scenes)
plt.show()
