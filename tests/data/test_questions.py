"""Awkward files give the right table, or a question whose answer gives it."""

import json
import warnings
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_equal

import linreg

CASES = json.loads(Path(__file__).with_name("awkward_tables.json").read_text("utf-8"))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_awkward_tables(tmp_path, case):
    path = tmp_path / "table.csv"
    path.write_bytes(case["text"].encode(case.get("saved_as", "utf-8")))
    answer = case.get("or_asks_for", {})
    tables = [linreg.read_table(path, **answer)]
    try:
        with warnings.catch_warnings(action="error"):
            tables.append(linreg.read_table(path))
    except (linreg.AmbiguousTableError, UnicodeWarning) as question:
        asked = str(question)
    else:
        asked = ""
    assert not asked or any(f"{argument}=" in asked for argument in answer), asked
    for table in tables:
        for name, cells in case["want"].items():
            assert_equal(
                table[name].tolist(), [np.nan if c is None else c for c in cells]
            )


@pytest.fixture
def path(tmp_path):
    return tmp_path / "table.csv"


@pytest.mark.parametrize(
    ("text", "argument", "line", "answers"),
    [
        ("t,10,20\na,1,2\nb,3,4\n", "header", 1, [1, False]),
        ("x,y\ncm,kg\n1,2\n3,5\n", "header", 2, [1, 2, False]),
        ("x,y\n1,2\n3,5\n\nu,v\n4,7\n", "header", 5, [1, 5, False]),
        ("171,5\n158,2\n", "separator", 1, [",", ""]),
        ("x y\n1 100\n2 200\n", "separator", 2, [" ", ""]),
        ('x,y\n"1,234",1.5\n12,2\n', "decimal", 2, [".", ","]),
        ("x;y\n7;1,5\n2.345;2\n", "decimal", 3, [".", ","]),
        ("t,x\na,1\nb,2\nTotal,9\n", "end", 4, [3, 4]),
        ("t,x,y\na,1,2\nb,2,2\nc,4,1\n合計,7,5\n", "end", 5, [4, 5]),
        ("x,y\n1,2\n3,4\n5,6\n,12\n", "end", 5, [4, 5]),
        ("x,y\n1,2\n3,5\n\nMean,3.5\nSD,2.12\n", "end", 5, [3, 6]),
    ],
)
def test_a_question_has_its_place_and_answers(path, text, argument, line, answers):
    path.write_text(text, "utf-8")
    with pytest.raises(linreg.AmbiguousTableError, match=f"Line {line}") as asked:
        linreg.read_table(path)
    question = asked.value
    assert (question.argument, question.line) == (argument, line)
    assert question.answers == answers
    assert isinstance(question, linreg.AmbiguousNumberError) == (argument == "decimal")
    assert question.grid.cells(line - 1)[-1] in text.splitlines()[line - 1]
    table = linreg.read_table(path, **{argument: answers[1]})
    assert table.choices[argument] == answers[1]


@pytest.mark.parametrize(
    ("cells", "argument"),
    [
        (["1", "4o", "3"], "missing"),
        (["1,5", "2.5", "3,5"], "missing"),
        (["5%", "0.5", "7%"], "missing"),
        (["$5", "€6", "$7"], "missing"),
        (["2024-01-05", "soon", "2024-01-07"], "missing"),
        (["7", "1.234", "9"], "decimal"),
    ],
)
def test_a_problem_waits_until_its_column_is_chosen(path, cells, argument):
    path.write_text("x;y;odd\n1;5;{}\n2;3;{}\n4;9;{}\n".format(*cells), "utf-8")
    table = linreg.read_table(path)
    assert table["odd"].tolist() == cells
    assert_equal(linreg.select(table, "y", "x").y, [5, 3, 9])
    with pytest.raises(ValueError, match='Line 3, column "odd"') as asked:
        linreg.select(table, "y", "odd")
    assert (asked.value.argument, asked.value.column) == (argument, "odd")
    answered = linreg.read_table(path, **{argument: asked.value.answers[0]})
    assert answered["odd"].dtype != object


def test_codes_for_missing_values_apply_to_whole_cells(path):
    path.write_text("t,-99,y\nrefused,-99.0,-990\nb, -99 ,1\nc,2,refused\n")
    table = linreg.read_table(path, header=1, missing=[-99, "refused"])
    assert_equal(table["-99"], [np.nan, np.nan, 2])
    assert_equal(table["y"], [-990, 1, np.nan])
    assert table["t"].tolist() == ["", "b", "c"]


def test_a_close_encoding_warns_and_shows_both_ways(path):
    path.write_bytes("espèce,x\na,1\n".encode("cp1252"))
    with pytest.warns(UnicodeWarning, match="espèce.*espčce.*encoding="):
        assert "windows-1252" in linreg.read_table(path).notes[0]
    assert linreg.read_table(path, encoding="cp1252").notes == ()
    with pytest.raises(ValueError, match="Name the encoding"):
        linreg.read_table(path, encoding="utf-8")


def test_times_with_a_zone_become_utc(path):
    path.write_text("t,y\n2024-03-31 12:00+02:00,1\nNA,2\n2024-03-31T12:00:01Z,4\n")
    expected = ["2024-03-31T10:00:00", "NaT", "2024-03-31T12:00:01"]
    assert linreg.read_table(path)["t"].astype(str).tolist() == expected


@pytest.mark.parametrize(
    "arguments", [{"header": 0}, {"header": True}, {"end": -1}, {"separator": "ab"}]
)
def test_bad_arguments_are_named(path, arguments):
    path.write_text("x,y\n1,2\n")
    with pytest.raises(ValueError, match=f"{next(iter(arguments))}.* must be"):
        linreg.read_table(path, **arguments)
