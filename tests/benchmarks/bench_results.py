"""predict, leverage and summary against statsmodels, at two sizes."""

import copy

import problems
import statsmodels.api as sm
from timing import best_times, ms, print_table, times

import linreg

SIZES = 100_000, 1_000_000
PREDICTORS = 10
ROUNDS = 3


def measure(n):
    X, y = problems.typical(n, PREDICTORS)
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
    return {
        task: list(best_times(dict(enumerate(pair)), ROUNDS).values())
        for task, pair in tasks.items()
    }


def main():
    usual, large = map(measure, SIZES)
    rows = []
    for task in usual:
        row = [task]
        for ours, theirs in usual[task], large[task]:
            row += [ms(ours), ms(theirs)]
        rows.append([*row, times(large[task][0] / usual[task][0])])
    names = [f"{name}, {n:,} rows" for n in SIZES for name in ("linreg", "statsmodels")]
    print_table(["call", *names, "linreg's growth"], rows)
