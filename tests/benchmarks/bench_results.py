"""predict, leverage and summary against statsmodels."""

import copy

import problems
import statsmodels.api as sm
from timing import best_times, ms, print_table

import linreg

ROWS = 1_000_000
PREDICTORS = 10
ROUNDS = 3


def main():
    X, y = problems.typical(ROWS, PREDICTORS)
    with_ones = sm.add_constant(X)
    ours, theirs = linreg.fit(X, y), sm.OLS(y, with_ones).fit()

    def unread():
        """statsmodels' results with nothing cached; a copy does the same for ours."""
        theirs._results._cache = {}
        return theirs

    tasks = {
        "predict": (lambda: ours.predict(X), lambda: theirs.predict(with_ones)),
        "leverage": (
            lambda: copy.copy(untouched).leverage,
            lambda: unread().get_influence().hat_matrix_diag,
        ),
        "summary": (
            lambda: str(copy.copy(untouched).summary()),
            lambda: str(unread().summary()),
        ),
    }
    untouched = linreg.fit(X, y)
    rows = [
        [task, *map(ms, best_times(dict(enumerate(pair)), ROUNDS).values())]
        for task, pair in tasks.items()
    ]
    print_table(["call", "linreg", "statsmodels"], rows)
