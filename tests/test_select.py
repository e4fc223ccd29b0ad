import json

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_equal

import linreg

TABLE = {
    "y": [1, 2, np.nan, 4, 5, 6, 7],
    "x": [1, 0, 2, 5, 3, 9, 4],
    "tree": ["Zelkova", "ash", "yew", "Érable", "NA", "ash", "Zelkova"],
    "unused": [np.nan] * 7,
}


def test_files_give_the_answers_of_r(reference):
    answers = json.loads((reference / "data/r_answers.json").read_text())
    assert "penguins_species" in answers
    for answer in answers.values():
        table = linreg.read_table(reference / "data" / answer["file"])
        data = linreg.select(table, answer["response"], answer["predictors"])
        fit = linreg.fit(data.X, data.y)
        assert list(data.dropped) == answer["dropped_rows"]
        assert [name.replace(": ", "") for name in data.X] == answer["coef_names"][1:]
        assert_allclose(fit.coef, answer["coef"], rtol=1e-9)
        assert_allclose(fit.stderr, answer["stderr"], rtol=1e-9)


def test_levels_are_alphabetical_and_come_from_the_rows_kept():
    data = linreg.select(TABLE, "y", ["tree", "x"])
    assert data.dropped == (2, 4)
    assert data.base == {"tree": "ash"}
    assert data.levels == {"tree": ("ash", "Érable", "Zelkova")}
    assert list(data.X) == ["tree: Érable", "tree: Zelkova", "x"]
    assert_equal(
        [*data.X.values()], [[0, 0, 1, 0, 0], [1, 0, 0, 0, 1], [1, 0, 5, 9, 4]]
    )
    assert_equal(data.y, [1, 2, 4, 6, 7])


def test_the_intercept_is_the_mean_of_the_named_base():
    data = linreg.select(TABLE, "y", "tree", base={"tree": "Érable"})
    assert list(data.X) == ["tree: ash", "tree: Zelkova"]
    assert_allclose(linreg.fit(data.X, data.y).coef[0], 4)


def test_without_an_intercept_every_level_gets_its_mean():
    table = {"y": [1, 3, 10, 20], "g": ["a", "a", "None", "None"]}
    data = linreg.select(table, "y", "g", intercept=False)
    assert data.base == {}
    assert_allclose(linreg.fit(data.X, data.y, intercept=False).coef, [2, 15])


@pytest.mark.parametrize("nullable", [False, True])
def test_a_data_frame_with_missing_values(nullable):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"y": [1, None, 3, 4, 5], "g": ["a", "a", None, "b", "b"]})
    data = linreg.select(frame.convert_dtypes() if nullable else frame, "y", "g")
    assert data.dropped == (1, 2)
    assert_equal(data.X, {"g: b": np.array([0, 1, 1])})


@pytest.mark.parametrize(
    ("columns", "response", "predictors", "base", "message"),
    [
        ({}, "y", ["X"], None, 'no column "X".*"y", "x", "tree", "unused"'),
        ({}, "y", [], None, "at least one predictor"),
        ({}, "y", ["x", "y"], None, '"y" is chosen twice'),
        ({}, "tree", ["x"], None, '"tree" has "Zelkova".*must be numbers'),
        ({}, "y", ["unused"], None, "No row has a value"),
        ({}, "y", ["tree"], {"tree": "yew"}, 'no level "yew".*"ash"'),
        ({}, "y", ["x"], {"x": "1"}, "not a text predictor"),
        ({"x": [1, 2]}, "y", ["x"], None, '"x" has 2 rows'),
        ({"x": ["a"] * 7}, "y", ["x"], None, '"a" in every row'),
        ({"x": [*"abcdefg"]}, "y", ["x"], None, "6 different values in 6 rows"),
        ({"x": [*"12345", "<1", "<1"]}, "y", ["x"], None, 'Row 5.*"<1" among its'),
    ],
)
def test_errors(columns, response, predictors, base, message):
    with pytest.raises(ValueError, match=message):
        linreg.select(TABLE | columns, response, predictors, base=base)


def test_naming_a_base_makes_numbers_among_text_into_levels():
    table = {"y": [1, 2, 3, 4], "rooms": ["1", "2", "3+", "2"]}
    data = linreg.select(table, "y", "rooms", base={"rooms": "1"})
    assert list(data.X) == ["rooms: 2", "rooms: 3+"]


def test_too_many_levels_are_refused():
    table = {"y": np.arange(202), "g": [f"g{i // 2}" for i in range(202)]}
    with pytest.raises(ValueError, match=r"101 different values.*at most 100"):
        linreg.select(table, "y", "g")


def test_an_infinity_is_placed_by_its_line_in_the_file(tmp_path):
    (path := tmp_path / "table.csv").write_text("Title\nx,y\n1,NA\n2,3\n\ninf,4\n")
    with pytest.raises(ValueError, match='Line 6, column "x" has "inf"'):
        linreg.select(linreg.read_table(path), "y", "x")
