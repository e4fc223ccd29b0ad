"""The regression problems that the sections time."""

import numpy as np

#: It draws the shapes. Tune the solver on other shapes than this seed's.
SEED = 30


def typical(n, k, order="C"):
    """Columns with correlation 0.5 and means from 1 to 3, and unit noise in y."""
    rng = np.random.default_rng(k)
    X = (rng.normal(size=(n, k)) + rng.normal(size=(n, 1))) / 2**0.5
    X += rng.uniform(1, 3, size=k)
    return np.asarray(X, order=order), X @ rng.normal(size=k) + rng.normal(size=n)


def ill_conditioned(n, k, order="C"):
    """Columns with a condition number of 1e10."""
    rng = np.random.default_rng(k)
    rotation = np.linalg.qr(rng.normal(size=(k, k)))[0]
    X = rng.normal(size=(n, k)) * np.logspace(0, -10, k) @ rotation
    y = X @ rng.normal(size=k) + 1e-3 * rng.normal(size=n)
    return np.asarray(X, order=order), y


def shapes():
    """Draw a width from each of seven equal ratios between 2 and 300, and add 15.

    BLAS works four or eight columns at a time, so 15 is an awkward width. Each shape
    has 2 to 6 million entries.
    """
    rng = np.random.default_rng(SEED)
    drawn = 2 * 150 ** ((np.arange(7) + rng.random(7)) / 7)
    widths = sorted({15, *map(int, drawn)})
    return [(int(rng.uniform(2e6, 6e6) / k), k) for k in widths]


def tall(make=typical):
    """Yield a label, X and y for each shape in C and in Fortran order."""
    for n, k in shapes():
        for order in "CF":
            yield f"{n:,} × {k}, {order}", *make(n, k, order)
