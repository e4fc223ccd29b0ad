import numpy as np
import pytest
from numpy.testing import assert_allclose

from linreg import Scene
from linreg._scene.numbers import combination, number
from linreg.diagrams._labels import choose_labels
from linreg.live import Live, slider


def test_an_arc_runs_from_one_leg_to_the_other():
    scene = Scene()
    scene.arc([1, 1, 1], [4, 1, 1], [1, 4, 5], radius=2)
    rim = scene.items[0].points - 1
    assert_allclose(np.linalg.norm(rim, axis=1), 2)
    assert_allclose(rim[[0, -1]], [[2, 0, 0], [0, 1.2, 1.6]], atol=1e-12)


def test_a_plane_holds_its_points():
    scene = Scene()
    scene.plane([1, 0, 0], [0, 1, 0], [[3, -2, 7]])
    low, high = np.sort(scene.items[0].points, axis=0)[[0, -1]]
    assert (low[:2] < [0, -2]).all()
    assert (high[:2] > [3, 0]).all()
    assert low[2] == high[2] == 0


def test_two_heads_never_share_a_tip():
    scene = Scene()
    scene.arrow([0, 0], [2, 1])
    scene.arrow([2, 0], [2, 1])
    first, second = (item.head for item in scene.items)
    assert 0 < second < first == 1


@pytest.mark.parametrize(
    ("add", "message"),
    [
        (lambda s: s.right_angle([0, 0], [1, 0], [1, 1]), "45.00°, not 90°"),
        (lambda s: s.dots([1, 2], "blue"), "'blue'; choose from data, fitted"),
        (lambda s: s.dots([1, 2], marker="x"), "marker must be one of"),
        (lambda s: s.path([[0, 0], [1, np.nan]]), "Point 1 is missing"),
        (lambda s: s.dots([1, 2, 3]), "rows of 2 coordinates"),
        (lambda s: s.line([1, 2], [0, 0]), "direction that is not zero"),
        (lambda s: s.plane([1, 2], [2, 4], [0, 0]), "parallel"),
    ],
)
def test_mistakes_are_named(add, message):
    scene = Scene()
    scene.dots([0, 0])
    with pytest.raises(ValueError, match=message):
        add(scene)


def test_a_handle_must_name_a_control():
    def frame(height):
        scene = Scene()
        scene.handle([0, height], "hieght")
        return scene

    with pytest.raises(ValueError, match="moves hieght, but the controls are height"):
        Live(frame, "", height=slider("Height", [0, 1], 0)).panel(0)


def test_too_many_frames_are_refused_before_any_is_made():
    many = slider("Many", range(100), 0)
    with pytest.raises(ValueError, match="10000 frames"):
        Live(Scene, "", a=many, b=many)


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        (r"$\beta_1$", r"$\beta_1$"),
        (r"fit ($\hat y$) in $", r"fit ($\hat y$) in \$"),
        ("cost ($) by income ($)", r"cost (\$) by income (\$)"),
        ("US$ per A$", r"US\$ per A\$"),
        ("$5-$10", r"\$5-\$10"),
    ],
)
def test_only_maths_is_read_as_maths(typed, drawn):
    assert choose_labels({"x": ""}, {"x": typed}) == {"x": drawn}


def test_numbers_are_written_as_by_hand():
    assert [number(v) for v in (-0.0, 999.96, 1e7)] == ["0", "1000", "10^{7}"]
    assert combination([-1, 0, 1.0004], ["a", "b", "c"]) == "-a+1c"
