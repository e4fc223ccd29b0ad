"""The returned Axes does what any other does, and what is drawn on it stays true."""

import gc
import io
import logging
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from drawings import SYSTEM_2, A, artist, label_faults, points
from matplotlib import dates, ticker
from numpy.testing import assert_allclose

from linreg import Scene, figures, frames

pytestmark = pytest.mark.usefixtures("pyplot")

X = np.geomspace(1, 1000, 40)
Y = 20 + 0.5 * X + 6 * np.sin(np.arange(40)) * (1 + X / 100)
LINE = np.polyfit(X, Y, 1)
LONG = "mean annual household income after tax, dollars"


def drawn(ax):
    ax.figure.draw_without_rendering()
    return ax


def tick_words(axis):
    drawn(axis.axes)
    low, high = sorted(axis.get_view_interval())
    pairs = zip(axis.get_majorticklocs(), axis.get_ticklabels(), strict=True)
    return [text.get_text() for at, text in pairs if low <= at <= high]


def on_screen(ax, gid):
    """Follow the strokes that join a line's points, in pixels."""
    corners = ax.transData.transform(points(drawn(ax), gid))
    return np.linspace(corners[:-1], corners[1:], 400).reshape(-1, 2)


def distance_to_label(ax, gid):
    strokes, label = on_screen(ax, gid), artist(ax, f"{gid}-label")
    assert label.get_visible()
    box = label.get_window_extent()
    return np.hypot(*(strokes.clip(box.min, box.max) - strokes).T).min()


def holds(ax, *rows):
    return all(ax.viewLim.contains(*row) for row in np.vstack(rows))


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_shared_axes_hold_every_plot(pyplot, order):
    _, axes = pyplot.subplots(1, 3, sharex=True, sharey=True, figsize=(12, 4))
    plots = [
        lambda: figures.scatter(X, Y, ax=axes[0]),
        lambda: figures.scatter(X / 100, -Y / 50, ax=axes[1]),
        lambda: axes[2].plot([-300, 0], [900, 0]),
    ]
    for index in order:
        plots[index]()
    for ax in axes[:2]:
        assert holds(drawn(ax), points(ax, "data"), [-300, 900])
        assert distance_to_label(ax, "fitted") < 15


def test_shared_row_views_hold_both_solutions(pyplot):
    _, axes = pyplot.subplots(1, 2, sharex=True, sharey=True)
    for ax, shift in zip(axes, (0, 30), strict=True):
        figures.row_view(A, SYSTEM_2 + shift * np.sum(A, axis=1), ax=ax)
    assert holds(drawn(axes[0]), *(points(ax, "solution") for ax in axes))


def test_a_twin_shares_x_and_keeps_its_own_side():
    ax = figures.scatter(X, Y)
    limits = ax.get_ylim()
    twin = figures.scatter(2 * X, -Y, ax=ax.twinx())
    assert holds(drawn(twin), points(twin, "data"))
    assert (ax.get_xlim(), ax.get_ylim()) == (twin.get_xlim(), limits)
    assert twin.spines["right"].get_visible()
    assert twin.yaxis.label.get_window_extent().x0 > twin.bbox.x1


@pytest.mark.parametrize("is_before", [False, True])
@pytest.mark.parametrize(
    "scales",
    [
        {"xscale": "log"},
        {"yscale": "log"},
        {"xscale": "log", "yscale": "log"},
        {"xscale": "symlog", "yscale": "asinh"},
    ],
)
def test_the_line_is_its_true_curve_on_any_scale(pyplot, scales, is_before):
    ax = figures.scatter(X, Y, ax=pyplot.subplot(**scales) if is_before else None)
    ax.set(**{} if is_before else scales)
    strokes = on_screen(ax, "fitted")
    x = ax.transData.inverted().transform(strokes)[:, 0]
    true = ax.transData.transform(np.column_stack([x, np.polyval(LINE, x)]))
    assert abs(true - strokes).max() < 0.5
    assert holds(ax, points(ax, "data"))
    if is_before or "log" in scales.values():
        spread = np.ptp(ax.transData.transform(points(ax, "data")), axis=0)
        assert (spread > 0.8 * ax.bbox.size).all()
    assert distance_to_label(ax, "fitted") < 15
    assert ("log" in scales.get("xscale", "")) == ("10^" in tick_words(ax.xaxis)[-1])
    ax.set(xscale="linear", yscale="linear")
    assert len(points(drawn(ax), "fitted")) == 2


@pytest.mark.parametrize("scale", ["log", "logit"])
def test_what_a_scale_cannot_show_is_left_out(scale):
    ax = figures.scatter([-1, 0, 0.1, 0.3, 0.8], [-0.5, 0.2, 0.1, 0.6, 0.7])
    ax.set(xscale=scale, yscale=scale)
    assert distance_to_label(ax, "fitted") < 15


@pytest.mark.parametrize("xlim", [(-3000, 5000), (5000, -3000), (10, 20)])
def test_a_whole_line_reaches_new_limits(xlim):
    ax = figures.scatter(X, Y)
    ax.set(xlim=xlim, ylim=(4000, -4000))
    ends = points(drawn(ax), "fitted")
    assert_allclose(sorted(ends[:, 0]), sorted(xlim))
    assert_allclose(ends[:, 1], np.polyval(LINE, ends[:, 0]))
    assert distance_to_label(ax, "fitted") < 15
    assert len(tick_words(ax.xaxis)) >= 2


def test_autoscaling_goes_by_the_data_alone():
    ax = figures.scatter(X, Y)
    limits = ax.axis()
    ax.set_xlim(-1e4, 1e4)
    for _ in range(3):
        drawn(ax).relim()
        ax.autoscale()
    assert_allclose(ax.axis(), limits)
    ax.margins(0)
    assert ax.get_xlim() == (1, 1000)


def test_choices_made_before_drawing_are_kept(pyplot):
    ax = pyplot.subplot(xlim=(0, 50), xticks=[7, 21])
    ax.yaxis.set_major_formatter("{x:.0f} kg")
    figures.scatter(X, Y, ax=ax)
    assert (ax.get_xlim(), tick_words(ax.xaxis)) == ((0, 50), ["7", "21"])
    assert "100 kg" in tick_words(ax.yaxis)


@pytest.mark.parametrize(
    "edit",
    [
        lambda ax: ax.ticklabel_format(style="plain"),
        lambda ax: ax.ticklabel_format(style="sci", scilimits=(3, 3)),
        lambda ax: ax.ticklabel_format(useOffset=1e6),
        lambda ax: ax.locator_params(nbins=3),
        lambda ax: ax.set_xticks([1234567, 7654321]),
        lambda ax: ax.set_xticks([1e6, 5e6], ["few", "many"]),
        lambda ax: ax.xaxis.set_major_formatter(ticker.EngFormatter()),
        lambda ax: ax.xaxis.set_major_locator(ticker.MultipleLocator(2.5e6)),
    ],
)
def test_ticks_are_edited_as_on_any_plot(pyplot, edit):
    ours = figures.scatter(1e4 * X, Y)
    plain = pyplot.figure().add_subplot(xlim=ours.get_xlim())
    plain.locator_params(nbins=7)
    for ax in ours, plain:
        edit(ax)
    assert tick_words(ours.xaxis) == tick_words(plain.xaxis)
    assert ours.xaxis.offsetText.get_text() == plain.xaxis.offsetText.get_text()


def test_minor_ticks_grids_and_legends():
    ax = figures.scatter([0, 4, 10], [1, 3, 2])
    ax.minorticks_on()
    ax.grid()
    ax.plot([0, 10], [2, 2], label="mine")
    artist(ax, "fitted").set_label("fit")
    assert [text.get_text() for text in ax.legend().get_texts()] == ["fit", "mine"]
    assert {0.5, 1, 1.5, 2.5} < set(drawn(ax).get_xticks(minor=True))
    assert [line.get_xdata()[0] for line in ax.get_xgridlines()] == [0, 2, 4, 6, 8, 10]


@pytest.mark.parametrize("engine", ["tight", "constrained"])
def test_layout_engines_make_room(engine):
    ax = figures.scatter(X, 1e9 * Y)
    ax.ticklabel_format(style="plain")
    assert label_faults(ax)
    ax.figure.set_layout_engine(engine)
    assert label_faults(drawn(ax)) == []
    assert distance_to_label(ax, "fitted") < 15


def test_edits_to_a_label_outlast_new_limits():
    ax = figures.row_view(A, SYSTEM_2)
    moved, hidden, removed = (artist(ax, f"row{i}-label") for i in (1, 2, 3))
    moved.set(position=(0.25, 0.5), color="red", bbox={"fc": "yellow"})
    removed.remove()
    ax.set_xlim(100, 101)
    assert not drawn(ax).texts[1].get_visible()
    hidden.set_visible(False)
    ax.set_xlim(-4, 4)
    drawn(ax)
    assert (moved.get_position(), moved.get_color()) == ((0.25, 0.5), "red")
    assert moved.get_bbox_patch().get_facecolor() == (1, 1, 0, 1)
    assert moved.get_visible()
    assert not hidden.get_visible()
    assert removed not in ax.texts


@pytest.mark.parametrize("edit", [{"text": "the least squares line"}, {"fontsize": 40}])
def test_a_label_that_grows_keeps_off_its_line(edit):
    ax = drawn(figures.scatter(X, Y))
    label = artist(ax, "fitted-label")
    label.set(**edit)
    assert 0 < distance_to_label(ax, "fitted") < 15
    assert ax.bbox.count_contains(label.get_window_extent().corners()) == 4


@pytest.mark.parametrize("edit", ["remove", "set_visible", "set_x"])
def test_a_leader_goes_with_its_label(edit):
    scene = Scene()
    scene.dots([[-1, -1], [1, 1]])
    for letter in "abcdefghijklmn":
        scene.label(0, f"point {letter}")
    ax = figures.draw(scene)
    assert len(points(ax, "leaders"))
    for label in list(ax.texts):
        getattr(label, edit)(*{"remove": [], "set_x": [0.3]}.get(edit, [False]))
    assert not len(points(drawn(ax), "leaders"))


def test_dates_are_matplotlibs_own():
    days = pd.date_range("2024-01-01", periods=40)
    ax = figures.scatter(days, Y)
    ax.plot(days, Y, gid="mine")
    assert_allclose(points(ax, "data"), points(ax, "mine"), rtol=1e-15)
    ax.set_xlim(pd.Timestamp("2021-06-01"), pd.Timestamp("2024-06-01"))
    assert tick_words(ax.xaxis) == ["2022", "2023", "2024"]
    ax.set_xticks([pd.Timestamp("2023-03-05")])
    assert tick_words(ax.xaxis) == ["2023-03-05"]
    ax.xaxis.set_major_formatter(dates.DateFormatter("%d/%m"))
    assert tick_words(ax.xaxis) == ["05/03"]


@pytest.mark.parametrize("style", ["slides", "dark", "print", None])
@pytest.mark.parametrize("name", [LONG, f"{LONG} {LONG}", "Income" * 50])
def test_long_names_wrap(pyplot, style, name):
    with pyplot.style.context(f"linreg.styles.{style}" if style else {}):
        ax = figures.scatter({name: X}, Y, labels={"y": name})
        assert label_faults(ax) == []
    assert ax.get_ylabel().split() == name.split() or "\n…" in ax.get_ylabel()


@pytest.mark.parametrize("count", [2, 4, 12])
def test_long_levels_keep_apart(count):
    levels = {i: f"Postgraduate degree of kind {i}" for i in range(count)}
    scene = Scene(xlabel="education", xticks=levels, yticks={0.4: LONG, 1: "none"})
    scene.dots([[0, 0], [count - 1, 1]])
    ax = figures.draw(scene)
    assert label_faults(ax) == []
    shown = {i: words for i, words in enumerate(tick_words(ax.xaxis)) if words}
    assert len(shown) >= min(count, 4)
    assert all(words.endswith(str(i)) for i, words in shown.items())
    on_page = str(frames.export(scene))
    assert all(line in on_page for line in "\n".join(shown.values()).split("\n"))
    assert levels[0] not in on_page


def test_large_type_leaves_two_ticks(pyplot):
    with pyplot.style.context(["linreg.styles.dark", {"font.size": 22}]):
        ax = figures.scatter([1, 2, 3, 5, 8], [2, 1, 4, 4, 9])
    assert tick_words(ax.yaxis) == ["2", "4", "6", "8"]


def test_importing_touches_no_logger():
    program = """
import logging, linreg.figures
loggers = logging.root.manager.loggerDict.values()
print([logger for logger in loggers if getattr(logger, "filters", [])])
"""
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"[]"


def test_a_pdf_is_saved_quietly_and_leaves_no_filter(pyplot, caplog):
    logger = logging.getLogger("fontTools.ttLib.tables._h_e_a_d")
    before = list(logger.filters)
    with pyplot.rc_context({"pdf.fonttype": 42}):
        figures.scatter(X, Y).figure.savefig(io.BytesIO(), format="pdf")
    assert not caplog.records
    pyplot.close()
    gc.collect()
    assert set(logger.filters) <= set(before)
