"""Fit a linear regression."""

import warnings
from types import SimpleNamespace
from typing import Any

import numpy as np

from linreg.inputs import as_matrix, as_vector, check_rows
from linreg.solvers import RankWarning


class Fit(SimpleNamespace):
    """A fitted regression."""


def fit(
    X: Any, y: Any, *, intercept: bool = True, degree: int = 1, method: str = "auto"
) -> Fit:
    """Regress y on the columns of X."""
    columns, given = as_matrix(X, "X")
    target, response = as_vector(y, "y")
    check_rows(X, y, "X", "y")
    n, k = columns.shape
    powers = range(1, degree + 1)
    names = ("intercept",) * intercept + tuple(
        name if d == 1 else f"{name}^{d}"
        for name in given or [f"x{j + 1}" for j in range(k)]
        for d in powers
    )
    columns = np.column_stack([x**d for x in columns.T for d in powers])
    A = np.column_stack([np.ones(n)] * intercept + [columns])
    scale = np.linalg.norm(A, axis=0)
    scale[scale == 0] = 1
    U, s, Vt = np.linalg.svd(A / scale, full_matrices=False)
    rank = int(np.sum(s > 1e-14 * s[0]))
    U, W = U[:, :rank], Vt[:rank].T / s[:rank] / scale[:, None]
    free = np.sum(Vt[:rank] ** 2, axis=0) < 1 - 1e-10
    if free.any():
        which = ", ".join(np.array(names)[free])
        warnings.warn(f"dependent columns: {which}", RankWarning, stacklevel=2)
    coef, e = W @ (U.T @ target), target - U @ (U.T @ target)
    if np.linalg.norm(e) < 1e-14 * np.linalg.norm(target):
        e = np.zeros(n)
    centred = bool(np.sum(U.sum(axis=0) ** 2) > n * (1 - 1e-12))
    tss, rss, df = np.sum((target - centred * target.mean()) ** 2), e @ e, n - rank
    with np.errstate(all="ignore"):
        sigma = np.sqrt(rss / df)
        stderr = np.where(free, np.nan, sigma * np.linalg.norm(W, axis=1))
        return Fit(
            coef=coef, names=names, stderr=stderr, fitted=target - e, residuals=e,
            t=coef / np.where(stderr > 0, stderr, np.nan), rank=rank, df_residual=df,
            ss_total=tss, ss_regression=tss - rss, ss_residual=rss, r2=1 - rss / tss,
            adj_r2=1 - rss / tss * (n - centred) / df, sigma=sigma, X=columns,
            f=(tss - rss) / (rank - centred) / sigma**2, y=target.copy(),
            leverage=np.sum(U**2, axis=1), intercept=intercept, response=response,
            centred=centred, named=given is not None,
        )  # fmt: skip
