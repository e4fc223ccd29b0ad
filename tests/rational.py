"""Least squares in exact arithmetic: the truth that the solvers are tested against."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np

fractions = np.frompyfunc(Fraction, 1, 1)


def design(X, intercept=False, degree=1):
    """Return the exact design matrix, with its ones and powers."""
    columns = fractions(np.asarray(X, dtype=object).reshape(len(X), -1)).T
    ones = [np.full(len(X), Fraction(1))] * intercept
    return np.array(ones + [x**d for x in columns for d in range(1, degree + 1)]).T


def inverse(matrix):
    """Invert a positive definite matrix by Gauss-Jordan elimination."""
    size = len(matrix)
    rows = np.hstack([matrix, fractions(np.eye(size))])
    for j in range(size):
        pivot = rows[j] / rows[j, j]
        rows = rows - np.outer(rows[:, j], pivot)
        rows[j] = pivot
    return rows[:, size:]


def regress(X, y, intercept=False, degree=1, weights=None):
    """Return the results for independent columns, each rounded only at the end."""
    A, y = design(X, intercept, degree), design(y)[:, 0]
    w = design(np.ones(len(y)) if weights is None else weights)[:, 0]
    covariance = inverse(A.T * w @ A)
    coef = covariance @ (A.T @ (w * y))
    e = y - A @ coef
    variance = w * e @ e / max(1, len(y) - len(coef))
    total = y - intercept * (w @ y) / w.sum()

    def leverage():
        return w * ((A @ covariance) * A).sum(axis=1)

    def cooks_distance():
        h = leverage()
        return w * (e / (1 - h)) ** 2 * h / (len(coef) * variance)

    return SimpleNamespace(
        coef=coef.astype(float),
        residuals=e.astype(float),
        stderr=(variance * covariance.diagonal()).astype(float) ** 0.5,
        sigma=float(variance) ** 0.5,
        r2=float(1 - w * e @ e / (w * total @ total)),
        leverage=leverage,
        cooks_distance=cooks_distance,
        predict=lambda new: (design(new, intercept, degree) @ coef).astype(float),
    )


def digits(found, true):
    """Return the fewest correct digits in any entry; absolute where it should be 0."""
    true = np.asarray(true, dtype=float)
    error = np.max(abs(found - true) / np.where(true == 0, 1, abs(true)))
    return -np.log10(np.maximum(error, 1e-16))


def conditioned(rng, n, p, condition):
    """Return a random matrix with the given condition number."""
    U, V = (np.linalg.qr(rng.normal(size=(rows, p)))[0] for rows in (n, p))
    return U * np.geomspace(1, 1 / condition, p) @ V.T
