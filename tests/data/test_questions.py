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
        ("t,u\na,b\nc,d\n\ne,f\n", "end", 5, [3, 5]),
        ("t,u,x\na,b,1\nc,d,2\n\ne,f,\n", "end", 5, [3, 5]),
        ("x,y,,\n1,2,,\n2,4,slope,2.5\n3,9,r2,0.9\n", "header", 3, [1, 3, False]),
        ("Height, cm\n171,50\n168,05\n", "separator", 2, [",", ""]),
        ("x,y\n\ncm,kg\n\n1,2\n\n3,5\n", "header", 3, [1, 3, False]),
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


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("Land,600,1.5 a,100,2 b,230,1 c,270,1.4", 2),
        ("Land,600.1,1.5 a,100.2,2 b,230.3,1 c,269.7,1.4", 2),  # rounded terms
        ("a,1,4 b,2,7 N,3,11 c,2,9 d,5,3 S,7,12", 4),
        ("N,3,11 a,1,4 b,2,7 S,7,12 c,2,9 d,5,3 Alle,10,23", 2),
        (
            "a,1,4 b,2,7 Subtotal,3,11 c,2,9 d,5,3 e,1,1 f,2,2 g,4,1 h,1,3 i,9,1 j,2,2",
            4,
        ),
        ("z,17,5 a,1207,413 b,1351,722 ,2558,1135 c,2100,90" + " d,951,3" * 9, 5),
        ("UK,600,271 a,100,41 b,230,110 c,270,120 Total,600,271", 2),
    ],
)
@pytest.mark.parametrize("header", [None, 1])
def test_a_total_among_the_data_stops_the_reading(path, rows, line, header):
    path.write_text("\n".join(["t,x,y", *rows.split()]))
    with pytest.raises(linreg.AmbiguousTableError, match=f"Line {line},.*Delete") as q:
        linreg.read_table(path, header=header)
    table = linreg.read_table(path, end=q.value.answers[-1])
    assert len(table["x"]) == len(rows.split())


@pytest.mark.parametrize(("place", "line"), [(0, 2), (3, 5)])
@pytest.mark.parametrize(("decimal", "grouping"), [".,", ",."])
def test_totals_are_sought_with_the_chosen_mark(path, place, line, decimal, grouping):
    rows = ["a;950", "b;1_230", "c;2_240"]
    rows.insert(place, "Summe;4_420")
    path.write_text("\n".join(["t;x", *rows]).replace("_", grouping))
    with pytest.raises(linreg.AmbiguousTableError, match=f'Line {line}, "Summe'):
        linreg.read_table(path, decimal=decimal)


@pytest.mark.parametrize("summary", ["Schnitt,5,13", "Mediana,5.5,13"])
def test_a_rounded_mean_or_a_median_in_every_column_is_asked_about(path, summary):
    path.write_text(f"t,x,y\na,1,8\nb,4,20\nc,2,11\nd,9,6\ne,8,15\nf,7,18\n{summary}")
    with pytest.raises(linreg.AmbiguousTableError, match="Pass end=7 or end=8"):
        linreg.read_table(path)


def test_a_value_with_many_digits_makes_no_subtotal_of_a_coincidence(path):
    # 24 is 15 + 9.
    rows = "t,x,y\nA,7,310\nB,15,420\nC,9,280\nD,24,530\nE,14,350\nF,17,365\nG,6,190\n"
    path.write_text(f"{rows}Average,{92 / 7},{2445 / 7}")
    with pytest.raises(linreg.AmbiguousTableError, match='Line 9, "Average'):
        linreg.read_table(path)
    path.write_text(f"{rows}Imputed,{40 / 3},205\nH,3,140")
    assert len(linreg.read_table(path)["x"]) == 9


def test_clean_tables_are_seldom_asked_about(path):
    rng, asked = np.random.default_rng(0), 0
    for _ in range(200):
        shape = rng.choice([3, 5, 8, 20]), rng.integers(2, 5)
        numbers = rng.integers(0, rng.choice([5, 10, 1000]), shape)
        rows = [[rng.choice(["oak", "ash"]), *row] for row in numbers]
        names = "tabcd"[: len(rows[0])]
        path.write_text("\n".join(",".join(map(str, row)) for row in [names, *rows]))
        try:
            assert_equal(linreg.read_table(path)["a"], numbers[:, 0])
        except linreg.AmbiguousTableError:
            asked += 1
    assert asked <= 6


def test_spaces_within_lined_up_cells_are_asked_about(path):
    path.write_text(
        "City       Mean temp  Rain\nNew York   12.9  1268\nLas Vegas  20.7  106"
    )
    with pytest.raises(linreg.AmbiguousTableError, match="spaces in them"):
        linreg.read_table(path)
    assert len(linreg.read_table(path, separator=" ")) == 4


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
