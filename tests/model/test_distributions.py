"""The tail of F and its inverse, against scipy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import special

from linreg._model.distributions import critical_f, f_tail

DEGREES = [1, 2, 5, 30, 199, 202, 10_000, 1_000_000]


@pytest.mark.parametrize("df1", DEGREES)
def test_the_tail(df1):
    f = np.r_[np.geomspace(1e-12, 1e12, 25), np.geomspace(0.5, 1300, 30), 1e100, 1e250]
    f = np.r_[f, np.linspace(0.99, 1.02, 7)]
    for df2 in DEGREES:
        ours = [f_tail(value, df1, df2) for value in f]
        # Below about 1e-250, scipy's own answer may underflow.
        assert_allclose(ours, special.fdtrc(df1, df2, f), rtol=1e-9, atol=1e-250)


def test_the_far_tail_of_t():
    for t, df in (37, 10**6), (1e140, 2), (1e9, 30):
        assert_allclose(f_tail(t * t, 1, df), 2 * special.stdtr(df, -t), rtol=1e-9)


@pytest.mark.parametrize("df1", DEGREES)
def test_the_inverse(df1):
    for df2 in [*DEGREES, 10**8]:
        for level in 1e-9, 0.01, 0.5, 0.95, 0.999, 1 - 1e-12:
            f = critical_f(level, df1, df2)
            tails = special.fdtr(df1, df2, f), special.fdtrc(df1, df2, f)
            assert_allclose(tails, [level, 1 - level], 1e-8 if df2 < 10**8 else 1e-6)


def test_the_ends():
    assert [f_tail(f, 3, 4) for f in (0, 1e-320, 1e308, np.inf)] == [1, 1, 0, 0]
    assert np.isnan([f_tail(np.nan, 3, 0), critical_f(0.95, 1, 0)]).all()
