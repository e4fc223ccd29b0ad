import numpy as np
import pytest
from drawings import SYSTEM_2, A, random_regression
from numpy.testing import assert_allclose
from rational import regress

import linreg


def cosines(vectors):
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    return units @ units.T


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("seed", range(25))
def test_every_length_and_angle_is_true(seed, intercept):
    rng = np.random.default_rng(seed)
    X, y = random_regression(rng)
    focus = rng.integers(X.shape[1])
    drawn = linreg.embed(linreg.fit(X, y, intercept=intercept), focus=focus)

    X, y = X - intercept * X.mean(axis=0), y - intercept * y.mean()
    units = np.linalg.norm(X, axis=0)
    b = np.linalg.lstsq(X / units, y)[0] / units
    others = np.delete(X, focus, axis=1)
    x2 = others[:, 0] if X.shape[1] == 2 else others @ np.delete(b, focus)
    true, drawn = np.array([X[:, focus], x2, y, X @ b, y - X @ b]), np.array(drawn)
    assert_allclose(np.linalg.norm(drawn, axis=1), np.linalg.norm(true, axis=1), 1e-8)
    kept = true.any(axis=1)
    assert_allclose(cosines(drawn[kept]), cosines(true[kept]), atol=1e-8)


def test_system_2_exactly():
    x1, x2, y, fitted, residual = linreg.embed(linreg.fit(A, SYSTEM_2, intercept=False))
    assert_allclose([x1 @ x1, x1 @ x2, x2 @ x2, y @ y], [9, -2, 14, 20])
    assert_allclose([fitted @ fitted, residual @ residual], [882 / 61, 338 / 61])
    assert_allclose(fitted, (-14 * x1 + 59 * x2) / 61)


@pytest.mark.parametrize(("scale", "offset"), [(1e200, 0), (1e-200, 0), (10, 1.7e9)])
def test_units_and_offsets_do_not_bend_the_triangle(scale, offset):
    X = np.array([[1, 4], [2, 1], [3, 7], [4, 2], [5, 9], [6, 5]])
    y = [3, 5, 4, 8, 9, 13]
    plain = linreg.embed(linreg.fit(X, y))
    moved = linreg.embed(linreg.fit(X * scale + offset, y))
    assert_allclose(moved.y, plain.y, rtol=1e-12)
    assert_allclose(moved.x2 / scale, plain.x2, rtol=1e-12)


@pytest.mark.parametrize("degree", [2, 3, 6])
def test_powers_of_timestamps(degree):
    t = 1_700_000_000 + np.arange(60)
    y = np.sin(np.arange(60) / 9) + np.random.default_rng(0).normal(0, 0.2, 60)
    model, true = linreg.fit(t, y, degree=degree), regress(t, y, True, degree)
    for focus in 0, degree - 1:
        x1, _, tip, foot, _ = linreg.embed(model, focus=focus)
        assert_allclose(foot @ foot / (tip @ tip), true.r2, rtol=1e-12)
        alone = regress(t.astype(object) ** (focus + 1), y, True)
        assert_allclose(tip[0] / x1[0], alone.coef[1], rtol=1e-12)


def test_indicators_that_sum_to_one_are_centred():
    X = np.repeat(np.eye(2), 3, axis=0)
    vectors = linreg.embed(linreg.fit(X, [20, 22, 21, 22, 21, 23], intercept=False))
    assert vectors.fitted @ vectors.fitted / (vectors.y @ vectors.y) == pytest.approx(
        3 / 11
    )
    assert_allclose(vectors.x2, -vectors.x1)


@pytest.mark.parametrize("focus", [2, "height", 0.5])
def test_an_unknown_focus_lists_the_choices(focus):
    model = linreg.fit({"age": [1, 2, 3, 5], "dose": [2, 1, 4, 3]}, [1, 3, 2, 5])
    with pytest.raises(ValueError, match="0 to 1 or one of 'age', 'dose'"):
        linreg.embed(model, focus=focus)
