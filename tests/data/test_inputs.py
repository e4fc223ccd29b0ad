import datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose
from rational import digits, regress

import linreg
from linreg._data.arrays import as_matrix, as_vector, read_matrix

X, Y = [1, 2, 3, 4, 5, 6], [3, 5, 4, 8, 9, 13]
FORMS = {
    "tuple": tuple,
    "column": lambda v: np.c_[v],
    "uint8": lambda v: np.array(v, np.uint8),
    "float16": lambda v: np.array(v, np.float16),
    "long double": lambda v: np.array(v, np.longdouble),
    "big-endian": lambda v: np.array(v, ">f8"),
    "strided": lambda v: np.repeat(v, 2).astype(float)[::2],
    "objects": lambda v: [Decimal(v[0]), *v[1:]],
    "unmasked": np.ma.array,
    "records": lambda v: np.array([(a,) for a in v], [("a", int)]),
    "mapping": lambda v: {"a": v},
    "pandas": pd.Series,
    "pandas frame": pd.DataFrame,
    "pandas nullable": lambda v: pd.Series(v, dtype="Int64", name="a"),
    "polars": pl.Series,
    "polars frame": lambda v: pl.DataFrame({"a": v}),
}


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_fit(form):
    fit = linreg.fit(form(X), form(Y))
    assert fit.coef.tolist() == [2 / 5, 66 / 35]
    assert fit.residuals.shape == (6,)
    assert_allclose(fit.predict(form(X)), fit.fitted, rtol=1e-14)
    assert linreg.solve(form(X), form(Y)).ravel().tolist() == [180 / 91]


def test_int32_does_not_overflow():
    salaries = np.array([41000, 52000, 58000, 67000, 75000, 93000], np.int32)
    for method in "auto", "normal":
        coef = linreg.fit(salaries, Y, method=method).coef
        assert_allclose(coef, [-5.7568479555379115, 0.0001982929734021437], rtol=1e-12)


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_bool_column_beside_floats(frame):
    flags = [True, False, False, True, False, True]
    fit = linreg.fit(frame({"x": [1.5, 2, 3.5, 4, 5.5, 6.0], "flag": flags}), Y)
    assert_allclose(fit.coef, np.array([-36, 90, 83]) / 49, rtol=1e-15)


START = datetime.datetime(2024, 3, 1)
MOMENTS = [START + datetime.timedelta(microseconds=v) for v in X]
DAYS = [START.date() + datetime.timedelta(days=v) for v in X]


@pytest.mark.parametrize(
    ("times", "seconds"),
    [
        (DAYS, 86400),
        (np.array(DAYS, "datetime64[D]"), 86400),
        (pl.DataFrame({"t": DAYS}), 86400),
        (MOMENTS, 1e-6),
        ([moment.replace(tzinfo=datetime.UTC) for moment in MOMENTS], 1e-6),
        (pd.DataFrame({"t": MOMENTS}), 1e-6),
        (pd.DatetimeIndex(MOMENTS, tz="Asia/Tokyo", name="t"), 1e-6),
        (pd.Series(MOMENTS).dt.tz_localize("Asia/Tokyo"), 1e-6),
        (pl.Series(MOMENTS), 1e-6),
        (np.datetime64(START, "ns") + np.array(X, "timedelta64[ns]"), 1e-9),
        (np.array(X, "timedelta64[h]"), 3600),
        ([datetime.timedelta(minutes=v) for v in X], 60),
    ],
)
def test_times_are_seconds_and_lose_nothing(times, seconds):
    fit = linreg.fit(times, Y)
    assert digits(fit.coef[1] * seconds, 66 / 35) >= 9
    assert_allclose(fit.predict(times), fit.fitted, rtol=1e-12)


def test_integers_beyond_float64_lose_nothing():
    powers = [[year**power for power in (1, 7)] for year in range(2015, 2021)]
    assert digits(linreg.fit(powers, Y).coef, regress(powers, Y, True).coef) >= 14


def test_names_and_no_copy():
    array = np.ones((3, 2))
    assert as_matrix(array, "X") is array
    assert read_matrix(pd.DataFrame(array, columns=["a", "a"]), "X").names == ("a", "a")
    assert read_matrix(pl.Series("a", X), "X").names == ("a",)
    assert read_matrix(pl.Series(X), "y").names is None
    assert as_vector(np.float32(X), "y").dtype == np.float64
    with pytest.raises(ValueError, match="y must be one column"):
        as_vector(array, "y")


GAP = [1, 2, None, 4, 5, 6]
HERE = "at row 2, column 0"
BAD = [
    (GAP, ValueError, f"missing value {HERE}"),
    (np.array(GAP, float), ValueError, f"missing value {HERE}"),
    (np.ma.masked_equal(X, 3), ValueError, f"missing value {HERE}"),
    (pd.Series(GAP, dtype="Int64"), ValueError, f"missing value {HERE}"),
    (pd.Series([1, 2, pd.NA, 4, 5, 6]), ValueError, f"missing value {HERE}"),
    (pl.DataFrame({"a": GAP}), ValueError, "missing value at row 2, column 'a'"),
    (np.array(GAP, "datetime64[s]"), ValueError, f"missing value {HERE}"),
    ([START, START, pd.NaT, *[START] * 3], ValueError, f"missing value {HERE}"),
    ([1, 2, -np.inf, 4, np.nan, 6], ValueError, f"infinite value {HERE}.*1 more"),
    ([1, 2, 10**400, 4, 5, 6], ValueError, f"infinite value {HERE}"),
    ([1, 2, "3", 4, 5, 6], TypeError, f"text '3' {HERE}"),
    ({"a": [1, 2, "n/a", 4, 5, 6]}, TypeError, "text 'n/a' at row 2, column 'a'"),
    (pl.Series(list("abcdef")), TypeError, "text 'a' at row 0"),
    ([1, 2, 3j, 4, 5, 6], TypeError, f"complex 3j {HERE}"),
    ([[1], [2], [3, 3], [4], [5], [6]], ValueError, "differ in shape at row 2"),
    ([], ValueError, "is empty"),
    ({}, ValueError, "is empty"),
    (pd.DataFrame(), ValueError, "is empty"),
    (np.empty((6, 0)), ValueError, "is empty"),
    (np.ones((6, 1, 1)), ValueError, "must be 1-D or 2-D"),
    (None, TypeError, "not NoneType"),
    ("data.csv", TypeError, "not str"),
    (Path("data.csv"), TypeError, "not .*Path"),
    (set(X), TypeError, "not set"),
    ({"a": 1}, TypeError, "must be a list or array"),
]


@pytest.mark.parametrize(("bad", "error", "message"), BAD)
def test_errors_name_the_argument_and_the_place(bad, error, message):
    calls = {
        "X": lambda: linreg.fit(bad, Y),
        "y": lambda: linreg.fit(X, bad),
        "A": lambda: linreg.solve(bad, Y),
        "b": lambda: linreg.solve(X, bad, method="qr"),
        "z": lambda: as_matrix(bad, "z"),
    }
    for name, call in calls.items():
        with pytest.raises(error, match=f"^{name}.*{message}"):
            call()


@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_bad_value_in_a_large_matrix(bad):
    A = np.random.default_rng(0).normal(size=(50_000, 6))
    A[43_210, 4] = bad
    for function in linreg.solve, linreg.fit:
        with pytest.raises(ValueError, match="at row 43210, column 4"):
            function(A, A[:, 0])


def test_rows_must_line_up():
    with pytest.raises(ValueError, match="X has 6 rows but y has 5"):
        linreg.fit(X, Y[:5])
    with pytest.raises(ValueError, match=r"X\['a'\] has 6 rows but X\['b'\] has 5"):
        linreg.fit({"a": X, "b": X[:5]}, Y)
    shuffled = pd.Series([13, 3, 8, 5, 9, 4], index=[5, 0, 3, 1, 4, 2])
    with pytest.raises(ValueError, match="row labels of X and y differ: row 0"):
        linreg.fit(pd.DataFrame(X), shuffled)
    with pytest.raises(ValueError, match=r"row labels of X\['a'\] and y differ"):
        linreg.fit({"a": pd.Series(X)}, shuffled)


def test_several_responses_are_sent_to_solve():
    with pytest.raises(ValueError, match=r"multivariate regression: use linreg\.solve"):
        linreg.fit(X, np.c_[Y, Y])
