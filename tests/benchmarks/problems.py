"""The regression problems that the sections time."""

import numpy as np

SHAPES = [(1_000_000, 3), (500_000, 10), (200_000, 30), (50_000, 100), (20_000, 300)]


def typical(n, k, order="C"):
    """Columns with correlation 0.5 and means from 1 to 3, and unit noise in y."""
    rng = np.random.default_rng(k)
    X = (rng.normal(size=(n, k)) + rng.normal(size=(n, 1))) / 2**0.5
    X += rng.uniform(1, 3, size=k)
    return np.asarray(X, order=order), X @ rng.normal(size=k) + rng.normal(size=n)


def ill_conditioned(n, k):
    """Columns with a condition number of 1e10."""
    rng = np.random.default_rng(k)
    rotation = np.linalg.qr(rng.normal(size=(k, k)))[0]
    X = rng.normal(size=(n, k)) * np.logspace(0, -10, k) @ rotation
    return X, X @ rng.normal(size=k) + 1e-3 * rng.normal(size=n)


def tall():
    """Yield a label, X and y for each shape in C and in Fortran order."""
    for n, k in SHAPES:
        for order in "CF":
            yield f"{n:,} × {k}, {order}", *typical(n, k, order)
