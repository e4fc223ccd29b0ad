"""Random regressions with an analyst's column names, fitted by statsmodels."""

import numpy as np
import pandas as pd
import statsmodels.api as sm

WORDS = [
    ["", "", "log_", "mean_", "annual_", "baseline_", "Share of "],
    ["age", "dose", "income", "rainfall", "blood_pressure", "years_of_schooling"],
    ["", "", "_usd", "_2019", "_per_capita", " (mm)", "_at_first_visit"],
]
NAMES = sorted({a + b + c for a in WORDS[0] for b in WORDS[1] for c in WORDS[2]})


def random_models(seed):
    """Give a model, one with fewer of its columns, and one that it alone has.

    It has 1 to 30 correlated columns in units from 1e-3 to 1e4, and an R² from 0.01 to
    0.999. Every fourth has weights.
    """
    rng = np.random.default_rng(seed)
    width = int(31 ** rng.uniform())
    count = width + int(10 ** rng.uniform(0.7, 3.3))
    *names, response = rng.choice(NAMES, width + 1, replace=False).tolist()
    Z = rng.normal(size=(count, width))
    Z += rng.normal(size=(count, 1)) * rng.normal(size=width) * rng.choice([0.3, 1, 5])
    X = (Z + rng.normal(size=width)) * 10 ** rng.uniform(-3, 4, width)
    X = sm.add_constant(pd.DataFrame(X, columns=names))
    weights = rng.uniform(0.2, 5, count) if seed % 4 == 3 else np.ones(count)

    signal = Z @ rng.normal(size=width)
    signal -= np.average(signal, weights=weights)
    noise = sm.WLS(rng.normal(size=count), X, weights).fit().resid.to_numpy()
    odds = np.exp(rng.uniform(np.log(0.01 / 0.99), np.log(999)))
    noise = noise * np.sqrt(weights @ signal**2 / (weights @ noise**2) / odds)
    y = pd.Series((signal + noise + 3) * 10 ** rng.uniform(-3, 4), name=response)
    kept = X.columns[: rng.integers(1, width + 1)]
    big, small = (sm.WLS(y, X[c], weights).fit(method="qr") for c in (X.columns, kept))
    return big, small, names[-1]
