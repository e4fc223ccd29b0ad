"""The pictures of fitted models have the lengths and angles that statsmodels gives."""

import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from drawings import label_faults, noted, points, words
from matrix import sampled
from numpy.testing import assert_allclose
from random_models import random_models
from scipy import stats

import linreg
from linreg import diagrams, figures

pytestmark = pytest.mark.usefixtures("pyplot")

SEEDS = sampled(range(40), always=range(4))


@pytest.fixture
def table():
    rng = np.random.default_rng(1)
    group = np.repeat([0, 1, 2], 10)
    x, z, noise = rng.normal(size=(3, 30))
    x += 2 * group
    columns = {"x": x, "z": z, "g": np.array([*"abc"])[group]}
    return pd.DataFrame(columns | {"y": x - 4 * group + z + noise})


def refit(model, y, columns):
    """Regress y on some of a model's columns, with its weights."""
    X = model.model.data.orig_exog
    return sm.WLS(y, X[columns], model.model.weights).fit(method="qr")


def printed(text):
    """Read the numbers out of some text."""
    text = re.sub(r"(\{\\times\})?10\^\{(-?\d+)\}", r"\1e\2", text).replace("−", "-")
    text = text.replace(r"{\times}", "").replace("$e", "$1e").replace("$-e", "$-1e")
    found = re.findall(r"(?<![\w^.])-?\d[\d,]*\.?\d*(?:e-?\d+)?", text)
    return [float(number.replace(",", "")) for number in found]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_triangle_of_a_model(seed):
    model, _, focus = random_models(seed)
    ax = figures.oyd_triangle(model, focus=focus, elev=0, azim=-90)
    assert_allclose(points(ax, "y")[1] ** 2, [model.ess, model.ssr], rtol=1e-7)
    assert printed(ax.get_title().split("\n")[0])[-1] == model.nobs
    slope, _, *interval = printed(ax.get_title())[-4:]
    expected = [model.params[focus], *model.conf_int().loc[focus]]
    assert_allclose([slope, *interval], expected, rtol=6e-3)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_and_p_are_the_two_slopes(seed):
    model, _, focus = random_models(seed)
    plane, _ = figures.coefficient(model, focus=focus)
    X, y = model.model.data.orig_exog, model.model.endog
    alone = refit(model, y, ["const", focus])
    x1 = points(plane, "x1")[1] / noted(plane, "$X_1$")
    assert_allclose(x1**2, [refit(model, X[focus], ["const"]).ssr, 0], rtol=1e-7)
    for point, slope in ("A", model.params[focus]), ("P", alone.params[focus]):
        assert_allclose(points(plane, point)[0], slope * x1, rtol=1e-6)
        assert pytest.approx(slope, rel=6e-3) in printed(plane.get_title())
    across, up = points(plane, "fitted")[1] / (1, noted(plane, "height"))
    assert across**2 == pytest.approx(alone.ess, rel=1e-6)
    assert across**2 + up**2 == pytest.approx(model.ess, rel=1e-6)
    if up:
        side = points(plane, "fitted")[1] - points(plane, "A")[0]
        scale = noted(plane, words(plane, "x2").split("\n")[0])
        assert_allclose(points(plane, "x2")[1], scale * side)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_added_variable_plot(seed):
    model, _, focus = random_models(seed)
    _, cloud = figures.coefficient(model, focus=focus)
    X, root = model.model.data.orig_exog, np.sqrt(model.model.weights)
    others = X.columns.drop(focus)
    left = [root * refit(model, v, others).resid for v in (X[focus], model.model.endog)]
    sizes = np.std(left, axis=1)
    gaps = points(cloud, "data")[:, None] / sizes - np.transpose(left) / sizes
    assert len(gaps) == min(model.nobs, 1000)
    assert abs(gaps).max(axis=2).min(axis=1).max() < 1e-6
    run, rise = points(cloud, "fitted").T
    assert_allclose(rise, model.params[focus] * run, rtol=1e-6)
    t = model.tvalues[focus]
    partial = t / np.sqrt(t**2 + model.df_resid)
    assert printed(cloud.get_title())[0] == pytest.approx(partial, abs=6e-4)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_comparison_is_the_f_test(seed):
    big, small, _ = random_models(seed)
    ax = figures.comparison(small, big)
    f, p, added = big.compare_f_test(small)
    sides = {
        "step": (small.ssr - big.ssr, added),
        "residual": (big.ssr, big.df_resid),
        "before": (small.ssr, small.df_resid),
    }
    for gid, (squares, df) in sides.items():
        start, end = points(ax, gid)
        assert (end - start) @ (end - start) == pytest.approx(squares, rel=1e-6)
        assert_allclose(printed(words(ax, gid)), [squares, df], rtol=6e-4)
    *_, shown_f, shown_p = printed(ax.get_title())
    assert shown_f == pytest.approx(f, rel=6e-3)
    assert shown_p == pytest.approx(max(p, 1e-300), rel=6e-2, abs=0)
    run, rise = ax.patches[0].get_xy()[-2]
    at_edge = (run / rise) ** 2 * big.df_resid / added
    assert stats.f.sf(at_edge, added, big.df_resid) == pytest.approx(0.05)


@pytest.mark.parametrize("formula", [None, "y ~ 1"])
def test_groups_against_the_mean_are_an_anova(table, formula):
    small = formula and smf.ols(formula, table).fit()
    ax = figures.comparison(small, smf.ols("y ~ C(g, Sum)", table).fit())
    assert ax.get_title().startswith("One-way ANOVA of y by g\n")
    assert words(ax, "step").startswith("between groups")
    f = stats.f_oneway(*(part for _, part in table.groupby("g").y)).statistic
    assert printed(ax.get_title())[1:4] == [2, 27, pytest.approx(f, rel=6e-3)]
    ax = figures.comparison(small, smf.ols("y ~ g + x", table).fit())
    assert ax.get_title().startswith("y on g and x, against the mean\n")


def test_a_comparison_names_what_is_added_only_if_the_names_nest(table):
    small, big = (smf.ols(f, table).fit() for f in ("y ~ x", "y ~ x + g"))
    assert diagrams.comparison(small, big).title.startswith("y: adding g to x\n")
    big = smf.ols("y ~ I(x + z) + I(x - z)", table).fit()
    assert "adding" not in diagrams.comparison(small, big).title


def test_a_categorical_focus_shows_its_partial_r_squared(table):
    small, big = (smf.ols(f, table).fit() for f in ("y ~ x", "y ~ x + g"))
    plane, cloud = figures.coefficient(big, focus="g")
    partial = 1 - big.ssr / small.ssr
    assert np.corrcoef(points(cloud, "data").T)[0, 1] ** 2 == pytest.approx(partial)
    assert cloud.get_title() == f"Partial $R^2$ = {partial:.3f},   $n$ = 30"
    effect = table.g.map({"a": 0, "b": big.params.iloc[1], "c": big.params.iloc[2]})
    ratio = points(plane, "P")[0, 0] / points(plane, "A")[0, 0]
    assert ratio == pytest.approx(np.polyfit(effect, table.y, 1)[0])


def test_other_columns_are_named_by_their_terms(table):
    model = smf.ols("y ~ x + z + C(g)", table).fit()
    assert words(figures.oyd_triangle(model, focus="x"), "x2") == "$X_2$\ng and z"
    assert "C(g)[T.c]" in words(figures.oyd_triangle(model), "x2")


def test_one_predictor_has_one_slope(table):
    plane, _ = figures.coefficient(linreg.fit(table.x, table.y))
    assert words(plane, "A").startswith("$A = P$\n")


def test_rounding_error_has_no_partial_correlation(table):
    model = linreg.fit(table[["x", "z"]], 0.3 * table.z)
    assert "= undefined" in diagrams.coefficient(model)[1].title


def test_the_mean_alone_keeps_the_weights(table):
    model = smf.wls("y ~ x", table, weights=np.arange(1, 31)).fit()
    tip = points(figures.comparison(None, model), "before")[1]
    assert_allclose(tip**2, [model.ess, model.ssr])


def test_a_dependent_focus_is_given_no_slope(table):
    with pytest.warns(linreg.RankWarning):
        model = linreg.fit(table[["x", "z"]].assign(total=table.x + table.z), table.y)
    with pytest.raises(ValueError, match=r"'x' is .* a combination of the other"):
        figures.coefficient(model)
    scene = diagrams.oyd_triangle(model)
    assert scene.title.endswith("Slope of x: not determined")
    assert "A" not in {item.gid for item in scene.items}


def test_the_projection_of_a_weighted_model(table):
    model = smf.wls("y ~ x", table, weights=np.arange(1, 31)).fit()
    ax = figures.projection(model, stretch=1, elev=0, azim=-90)
    squares = [model.uncentered_tss - model.ssr, model.ssr]
    assert_allclose(points(ax, "b")[1] ** 2, squares)
    assert (words(ax, "a1"), words(ax, "a2")) == (r"$\mathbf{1}$", "$x_1$\nx")
    with pytest.raises(ValueError, match=r"call oyd_triangle\(model\)"):
        figures.projection(smf.ols("y ~ x + z", table).fit())


def test_a_robust_covariance_is_refused_with_any_interval_or_test(table):
    model = smf.ols("y ~ x", table).fit(cov_type="HC3")
    for builder in diagrams.oyd_triangle, diagrams.coefficient:
        with pytest.raises(ValueError, match="robust covariance"):
            builder(model)
        (*_, scene) = np.ravel(builder(model, labels={"estimate": ""}))
        assert "CI" not in scene.title
    with pytest.raises(ValueError, match="robust covariance"):
        diagrams.comparison(None, model)
    assert diagrams.projection(model).items


def test_what_is_no_test_is_refused(table):
    with pytest.raises(ValueError, match="fits perfectly"):
        figures.comparison(None, linreg.fit([1, 2, 3], [2, 4, 6]))
    with pytest.raises(ValueError, match="rescale y"):
        figures.comparison(None, linreg.fit(table.x, table.y * 1e200))
    with pytest.raises(ValueError, match="not nested"):
        figures.comparison(linreg.fit(table.z, table.y), linreg.fit(table.x, table.y))
    with pytest.raises(TypeError, match="least squares projection"):
        figures.coefficient(smf.glm("y ~ x", table).fit())


def test_names_stay_text(table):
    X = {r"$\frac a$ in $": table.x, "$x^$": table.z}
    model = linreg.fit(X, {r"$\bta$": table.y})
    plane, cloud = figures.coefficient(model)
    assert cloud.get_ylabel() == r"\$\bta\$, given \$x^\$"
    for ax in plane, figures.oyd_triangle(model), figures.comparison(None, model):
        assert r"\$\frac a\$ in \$" in ax.get_title()
        assert label_faults(ax) == []


def test_a_changed_symbol_changes_in_the_title(table):
    model = linreg.fit(table[["x", "z"]], table.y)
    scene = diagrams.oyd_triangle(model, labels={"theta": r"$\alpha$", "x1": "dose"})
    assert re.match(r"\$\\alpha\$ = .*\\cos\^2\\alpha\$.*\nSlope of dose:", scene.title)
    scene = diagrams.comparison(None, model, labels={"psi": r"$\alpha$"})
    assert r"$\alpha$ =" in scene.title
    assert r"$\alpha$ <" in scene.note


@pytest.mark.parametrize("builder", [diagrams.oyd_triangle, diagrams.coefficient])
def test_a_date_is_drawn_as_its_count_of_days(table, builder):
    days = 3 * np.arange(30)
    dated = {"t": np.datetime64("2024-01-01") + days.astype("m8[D]"), "x": table["x"]}
    counted = {"t in days": days, "x": table["x"]}
    found, wanted = (
        np.ravel(builder(linreg.fit(X, table["y"]))) for X in (dated, counted)
    )
    for ours, theirs in zip(found, wanted, strict=True):
        assert (ours.title, ours.note) == (theirs.title, theirs.note)
        for item, twin in zip(ours.items, theirs.items, strict=True):
            assert_allclose(item.points, twin.points, atol=1e-8)


def test_a_shared_name_is_not_taken_for_a_shared_column(table):
    X = sm.add_constant(table[["x", "z"]].to_numpy())
    big = sm.OLS(table.y, X).fit()
    # statsmodels calls the one predictor of each small model "x1".
    first, second = (sm.OLS(table.y, X[:, [0, j]]).fit() for j in (1, 2))
    assert "adding x2 to x1" in diagrams.comparison(first, big).title
    assert "adding" not in diagrams.comparison(second, big).title


def test_an_added_constant_is_not_credited_to_a_column(table):
    small, big = (smf.ols(f, table).fit() for f in ("y ~ 0 + x", "y ~ x + z"))
    assert "adding z" not in diagrams.comparison(small, big).title


def test_a_small_column_beside_huge_groups_is_no_anova(table):
    model = linreg.fit({"big": 1e30 * (1 + (table.g == "a")), "z": table.z}, table.y)
    assert "ANOVA" not in diagrams.comparison(None, model).title


@pytest.mark.parametrize("formula", ["y ~ 1", "y ~ 0 + x + z"])
def test_the_mean_must_be_a_smaller_model(table, formula):
    with pytest.raises(ValueError, match="needs a constant and a predictor"):
        diagrams.comparison(None, smf.ols(formula, table).fit())


@pytest.mark.parametrize(
    "names", [("a", "a: b"), ("Q1: age", "len [mm]"), ("a", "C(a > 3)[T.True]")]
)
def test_a_name_is_shortened_only_to_its_own_term(table, names):
    model = linreg.fit(dict(zip(names, [table.x, table.z], strict=True)), table.y)
    expected = " and ".join(names).removesuffix("[T.True]")
    assert diagrams.comparison(None, model).title.startswith(f"y on {expected},")


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_a_term_that_overlaps_the_others_has_no_one_effect(table):
    model = smf.ols("y ~ g + b + x", table.assign(b=1.0 * (table.g == "b"))).fit()
    with pytest.raises(ValueError, match="at least in part"):
        diagrams.coefficient(model, focus="g")
    assert "DA" not in {i.gid for i in diagrams.oyd_triangle(model, focus="g").items}


@pytest.mark.filterwarnings("ignore:The design matrix is rank-deficient")
def test_a_term_that_repeats_only_the_constant_has_its_effect(table):
    small, big = (smf.ols(f, table).fit() for f in ("y ~ z", "y ~ cr(x, df=4) + z"))
    _, cloud = diagrams.coefficient(big, focus="cr(x, df=4)")
    assert printed(cloud.title)[0] == pytest.approx(1 - big.ssr / small.ssr, abs=6e-4)


def test_one_level_of_a_full_set_is_not_centred_by_the_rest(table):
    model = smf.ols("y ~ 0 + g + x", table).fit()
    plane, cloud = diagrams.coefficient(model, focus="g[a]")
    assert "with a constant" in plane.title
    assert "(uncentred)" in cloud.title
    assert "(uncentred)" not in diagrams.coefficient(model, focus="x")[1].title


def test_the_mean_has_no_slope(table):
    assert "Slope" not in diagrams.oyd_triangle(smf.ols("y ~ 1", table).fit()).title


def test_a_line_in_a_function_of_x_is_not_written_as_one_in_x(table):
    model = smf.ols("y ~ np.exp(x)", table).fit()
    title = diagrams.scatter(model).title
    assert title.startswith("The line changes by")
    assert printed(title) == [pytest.approx(model.params.iloc[1], rel=6e-3)]
