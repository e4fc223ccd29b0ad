"""Take a model that was fitted here or by statsmodels, if it is a projection."""

from typing import Any

import numpy as np

from linreg._data.arrays import Array, as_vector, read_matrix
from linreg._model.fit import Fit, fit_matrices
from linreg._model.fitting import read_weights
from linreg._solvers.norms import length


def as_fit(model: Any, *, inference: bool = False) -> Fit:
    """Return a `Fit` as it is, or fit statsmodels' OLS or WLS results again.

    A column of ones becomes the intercept, and so comes first. `inference` says that a
    test or an interval will be shown, which a robust covariance would contradict.
    """
    if isinstance(model, Fit):
        return model
    inner: Any = getattr(model, "model", model)
    # Of statsmodels' models, only OLS and WLS both have weights and whiten by them.
    if not (hasattr(inner, "wexog") and hasattr(inner, "weights")):
        raise TypeError(
            "the model must be a least squares projection, from linreg.fit or from "
            f"statsmodels' OLS or WLS, and {type(inner).__name__} is neither"
        )
    if inner is model:
        raise TypeError("the model has not been fitted; pass what its fit() returns")
    if inference and getattr(model, "cov_type", "nonrobust") != "nonrobust":
        raise ValueError(
            f"the model has a robust covariance ({model.cov_type}), but these tests "
            "and intervals are those of least squares; fit it without cov_type"
        )
    if inner.exog is None:
        raise ValueError("the model's data was removed by remove_data(); fit it again")
    X, names = inner.exog, list(map(str, inner.exog_names))
    ones = [j for j in np.flatnonzero(X[0] == 1) if (X[:, j] == 1).all()]
    ones = ones[:1] if len(names) > 1 else []  # The mean alone keeps its one column.
    # With the ones first, as a formula puts them, the rest need not be copied twice.
    predictors = read_matrix(X[:, 1:] if ones == [0] else np.delete(X, ones, 1), "exog")
    predictors = predictors._replace(names=tuple(np.delete(names, ones).tolist()))
    y = read_matrix(as_vector(inner.endog, "endog"), "endog")
    y = y._replace(names=(str(inner.endog_names),))
    weights = None if np.all(inner.weights == 1) else read_weights(inner.weights, X)
    fit = fit_matrices(predictors, y, weights, bool(ones))
    residuals = inner.wendog - inner.wexog @ np.asarray(model.params)
    if not (hasattr(model, "cov_type") and _has_residuals(fit, residuals)):
        raise ValueError(
            "the model is not a least squares projection: its coefficients were "
            "penalised, constrained or spoilt by rounding; use linreg.fit on its data"
        )
    return fit


def _has_residuals(fit: Fit, weighted: Array) -> bool:
    """Tell whether these are a fit's, to within statsmodels' rounding (empirical)."""
    squares = fit._squares
    gap = length(weighted / squares.unit - fit._on_all_rows(squares.e))
    return bool(gap <= 1e-6 * squares.total**0.5 + 1e-9 * squares.y_length)
