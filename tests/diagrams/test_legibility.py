"""Good fits do not collapse, no arrow hides, and long names stay clear."""

import itertools

import numpy as np
import pytest
from drawings import SYSTEM_1, SYSTEM_2, A, label_faults, noted, points, words
from numpy.testing import assert_allclose
from random_models import random_models

from linreg import diagrams, figures
from linreg._matplotlib.render import scene_artists
from linreg._scene.labels import place_labels
from linreg._scene.layout import PANEL

pytestmark = pytest.mark.usefixtures("pyplot")

GOOD_FIT = [[1, 2], [1, 3], [1, 5]], [3, 5, 8]
EDGE_ON = {"elev": 0, "azim": -90}

BUILDERS = {
    "triangle": lambda big, small, focus: figures.oyd_triangle(big, focus=focus),
    "coefficient": lambda big, small, focus: figures.coefficient(big, focus=focus),
    "comparison": lambda big, small, focus: figures.comparison(small, big),
}


def faults(drawn):
    """List the text that is clipped, lies on other text, or lies across lines."""
    axes = np.ravel(drawn)
    found = [fault for ax in axes for fault in label_faults(ax)]
    for artist in scene_artists(axes[0].figure):
        placements = place_labels(artist.scene, artist.window)
        found += [placed.label.text for placed in placements if placed.is_backed]
    return found


def hidden_heads(ax):
    """List the predictors whose tips are within 3 points of the data or the fit."""
    (artist,) = scene_artists(ax.figure)
    arrows = {
        item.gid: artist.window.screen(item.points)
        for item in artist.scene.items
        if getattr(item, "head", 0)
    }
    hidden = []
    for under, over in itertools.product(
        ["x1", "x2", "a1", "a2"], ["y", "b", "fitted"]
    ):
        if under in arrows and over in arrows:
            shaft = np.linspace(*arrows[over], 400)
            hidden += [under] * bool(np.hypot(*(shaft - arrows[under][1]).T).min() < 3)
    return hidden


@pytest.mark.parametrize("builder", BUILDERS)
@pytest.mark.parametrize("count", [4, pytest.param(200, marks=pytest.mark.matrix)])
def test_random_models_have_clean_labels(pyplot, builder, count):
    unclean = {}
    # A panel of the site is the smallest figure that the builders are made for.
    with pyplot.rc_context({"figure.figsize": np.divide(PANEL, 72)}):
        for seed in range(count):
            if found := faults(BUILDERS[builder](*random_models(seed))):
                unclean[seed] = found
            pyplot.close("all")
    print(f"{builder}: {count - len(unclean)} of {count} are clean", unclean)
    assert len(unclean) <= 0.02 * count


@pytest.mark.parametrize("stretch", ["auto", 1, 3.5])
def test_a_stretch_changes_only_the_height_by_the_stated_factor(stretch):
    ax = figures.projection(*GOOD_FIT, stretch=stretch, **EDGE_ON)
    factor = noted(ax, "height")
    assert factor == (20 if stretch == "auto" else stretch)
    # The residual is (-2, 3, -1) / 14, and b'b is 98.
    assert_allclose((points(ax, "b")[1] / (1, factor)) ** 2, [98 - 1 / 14, 1 / 14])


def test_a_clear_fit_is_not_stretched():
    assert diagrams.projection(A, SYSTEM_2).note == ""


def test_a_stretched_triangle_prints_the_true_angle_and_disowns_its_arc():
    x, y = [2, 3, 5], [3, 5, 8]
    true, tall = (figures.oyd_triangle(x, y, stretch=s) for s in (1, "auto"))
    assert tall.get_title() == true.get_title()
    assert_allclose(
        points(tall, "y")[1], points(true, "y")[1] * (1, noted(tall, "height"))
    )
    assert words(true, "theta") == r"$\theta$"
    assert words(tall, "theta") == r"$\theta$, not to scale"


@pytest.mark.parametrize("stretch", [0, -1, np.inf, np.nan, "yes", None])
def test_a_bad_stretch_is_refused(stretch):
    with pytest.raises(ValueError, match="stretch must be"):
        diagrams.projection(*GOOD_FIT, stretch=stretch)


@pytest.mark.parametrize("stretch", ["auto", 1])
@pytest.mark.parametrize("count", [4, pytest.param(100, marks=pytest.mark.matrix)])
def test_no_predictor_hides_under_a_good_fit(pyplot, stretch, count):
    assert hidden_heads(figures.projection(*GOOD_FIT, stretch=stretch)) == []
    for seed in range(count):
        rng = np.random.default_rng(seed)
        X = rng.normal(size=(20, 2)) + rng.normal(size=(20, 1)) * rng.choice([0, 3, 30])
        y = X @ 10 ** rng.uniform(-2, 1, 2)
        y += rng.normal(size=20) * y.std() * 10 ** rng.uniform(-2, -0.5)
        for builder in figures.projection, figures.oyd_triangle:
            assert hidden_heads(builder(X, y, stretch=stretch)) == [], seed
        pyplot.close("all")


def test_regression_letters_go_throughout():
    ax = figures.row_view(A, SYSTEM_2, labels="regression")
    assert (ax.get_xlabel(), words(ax, "row3")) == ("$b_1$", "$2b_1-3b_2 = -4$")
    ax = figures.column_view(A, SYSTEM_1, labels="regression")
    assert ax.get_title() == "$y = 0.5x_1+x_2$"
    ax = figures.projection(*GOOD_FIT, rival=[1, 1], labels="regression")
    texts = [text.get_text() for text in ax.texts]
    assert {"$x_1$", "$x_2$", "$y$", r"$\hat{y} = Xb$", "$Xc$"} < {*texts}
    assert not any("a_" in text or "A" in text for text in texts)
    with pytest.raises(TypeError, match='"regression" or a dict'):
        figures.projection(A, SYSTEM_2, labels="statistics")


def test_a_fit_that_lies_along_one_column_of_a_plane_is_dashed():
    def is_dashed(*system):
        items = diagrams.projection(*system).items
        return next(item for item in items if item.gid == "fitted").dashed

    assert is_dashed(*GOOD_FIT)
    assert not is_dashed(A, SYSTEM_2)
    assert not is_dashed([2, 3, 5], [3, 1, 8])
