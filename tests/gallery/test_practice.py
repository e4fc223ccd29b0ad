"""The practice sheets, read as a student would and marked in exact arithmetic."""

import base64
import html
import re
from fractions import Fraction
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest
import rational
from built_site import SCRIPTS
from changed_inputs import with_inputs

from linreg import figures
from linreg.live import Live

PATH = SCRIPTS["plot_practice"]
DRAW = figures.draw


def run(change=""):
    """Run the script, drawing only the figures that go in the key."""
    code = compile(with_inputs(PATH.read_text("utf-8"), change), PATH, "exec")

    def draw(subject):
        return None if isinstance(subject, Live) else DRAW(subject)

    with mock.patch.object(figures, "draw", draw), mock.patch("matplotlib.pyplot.show"):
        exec(code, script := {})
    return script


@pytest.fixture(scope="module")
def script():
    return run("STUDENTS = range(150)")


def vectors(text):
    """Read each line such as "e = y - ŷ = (1, -2, 1)", by its first symbol."""
    found = re.findall(r"^(\S+) = (?:.* = )?\(([-\d, ]+)\)", text, re.MULTILINE)
    return {name: [int(k) for k in entries.split(",")] for name, entries in found}


def value(expression, known):
    """Work out a sum as the key writes it, such as "(x′x)b₁" or "12 - 3b₁"."""
    expression = expression.replace("′", "@")
    expression = re.sub(r"(?<=[0-9)])(?=[a-z(])", "*", expression)
    return eval(expression.translate(str.maketrans("₀₁₂", "012")), {}, known)


def mark(question, key):
    """Solve a printed question exactly, and assert every equation of its key."""
    given = vectors(question)
    y = rational.design(given.pop("y"))[:, 0]
    intercept = "b₀" in question
    X = rational.design(np.transpose(list(given.values())), intercept)
    b = rational.inverse(X.T @ X) @ X.T @ y
    fit, e = X @ b, y - X @ b
    known = {"y": y, "ŷ": fit, "e": e, "v": y - y.mean()}
    known |= {f"b{j}": b_j for j, b_j in enumerate(b, 1 - intercept)}
    for name, x in zip(given, X.T[intercept:], strict=True):
        suffix = {"x": "", "x₁": "1", "x₂": "2"}[name]
        known |= {f"x{suffix}": x, f"u{suffix}": x - x.mean()}
    known["TSS"], known["ResSS"] = sum((y - y.mean()) ** 2), sum(e**2)
    known["RegSS"] = sum((fit - y.mean()) ** 2)

    stated, clauses = set(), re.split(r",\nor |\.?\n|, and (?:.* gives )?", key + "\n")
    for clause in clauses:
        if " = " in clause:
            sides = re.sub("^(So|Check:) ", "", clause).split(" = ")
            first, *rest = (np.array(value(side, known)) for side in sides)
            assert all(np.array_equal(first, other) for other in rest), clause
            stated.add(sides[0])
    asked = {"ŷ", "e", *re.findall("b[₀₁₂]", question)}
    assert asked | ({"TSS", "RegSS", "ResSS"} if intercept else {"e′e"}) <= stated

    if step := re.search(r"take (.*):\n(-?\d*)b₁ = (-?\d+)", key):
        centred = X[:, 1:] - X[:, 1:].mean(axis=0) if intercept else X
        first, second = centred.T @ np.column_stack([centred, y])
        left = value(step[1], {"first": first, "second": second})
        assert list(left) == [int(step[2] or 1), 0, int(step[3])]
    assert bool(step) == (len(given) == 2)
    return X, y, b, e


def every_problem(script):
    return [problem for sheet in script["sheets"].values() for problem in sheet]


def test_every_answer_is_right_whole_small_and_not_degenerate(script):
    for problem in every_problem(script):
        question, key = ("\n".join(script[f](problem)) for f in ("question", "working"))
        X, y, b, e = mark(question, key)
        assert all(Fraction(k).denominator == 1 for k in [*b, *e])
        assert abs(np.array([*X.flat, *y, *b])).max() <= 20
        assert max(map(int, re.findall(r"[0-9]+", key))) < 600
        assert all(b)
        total = y - problem.intercept * y.mean()
        assert Fraction(1, 11) <= (e @ e) / (total @ total) <= Fraction(2, 3)


@pytest.mark.parametrize("wrong", ["So b₁ = ", "e′e = ", "take "])
def test_the_marking_notices_a_wrong_step(script, wrong):
    problem = script["sheets"]["0"][1]
    question, key = ("\n".join(script[f](problem)) for f in ("question", "working"))
    with pytest.raises(AssertionError):
        mark(question, key.replace(wrong, f"{wrong}1 + "))


def test_few_students_share_even_one_problem(script):
    questions = [str(script["question"](problem)) for problem in every_problem(script)]
    assert len(set(questions)) >= 0.98 * len(questions)


def test_a_figure_has_the_true_angle_of_its_answer(script):
    for problem in every_problem(script)[:40]:
        if len(problem.columns) == 1 and problem.intercept:
            continue
        r2 = rational.regress(problem.columns.T, problem.y, problem.intercept).r2
        items = script["picture"](problem).items
        _, foot, tip = next(i.points for i in items if i.gid == "triangle")[:3]
        assert foot @ foot / (tip @ tip) == pytest.approx(r2)


def test_the_figure_opens_on_the_problems_and_holds_back_their_answers():
    with (
        mock.patch.object(figures, "draw") as draw,
        mock.patch("matplotlib.pyplot.show"),
    ):
        exec(PATH.read_text("utf-8"), script := {})
    live = draw.call_args.args[0]
    problems = script["sheets"]["Student A"]
    for problem, asked, answered in zip(
        problems, live.scenes, live.frames[1,], strict=True
    ):
        words = " ".join(script["question"](problem))
        typeset = words.translate(str.maketrans(script["TEX"]))
        assert asked.title.replace("\n", " ").endswith(typeset)
        assert {item.role for item in asked.items} <= {"data", "predictor"}
        assert {"fitted", "residual"} <= {item.role for item in answered.items}
        assert "e = " in answered.note
        assert "=" not in asked.note


def test_a_sheet_depends_on_the_seed_and_the_name_alone():
    def sheet(change):
        script = run(change)
        return [script["question"](problem) for problem in script["sheets"]["Zoë B"]]

    alone = sheet("STUDENTS = ['Zoë B']")
    assert sheet("STUDENTS = ['A', ' Zoe\\u0308  B', 'C']") == alone
    assert sheet("STUDENTS = ['Zoë B']; SEED = 2") != alone


def test_sheets_that_were_handed_out_can_be_made_again():
    # Not a truth but a promise: new rules for the numbers would orphan old sheets.
    ys = [problem.y.tolist() for problem in run()["sheets"]["Student A"]]
    assert ys == [[-5, 2, 5], [-10, 2, 2], [17, 12, 8, 13, 10], [9, 11, 16, 5, 19]]


def test_by_default_it_prints_one_sheet_and_writes_nothing(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    run()
    sheet, key = capsys.readouterr().out.split("Key: Student A")
    assert sheet.count("Problem") == key.count("Problem") == 4
    assert not list(tmp_path.iterdir())


def lines(markup):
    found = re.findall("<p>(.*?)</p>", markup)
    return html.unescape("\n".join(found)).replace("−", "-")


def test_a_class_gets_sheets_without_answers_and_a_key_to_them(tmp_path, pyplot):
    names = ["<b>O'Neil-Ng</b> & $x$", "../山田", "..\\प्रिया शर्मा"]
    folder = tmp_path / "term" / "week 3"
    run(
        f"FOLDER = {str(folder)!r}; STUDENTS = {names}; SEED = 'secret'; "
        "TITLE = '<i>'; PROBLEMS = ['plane', 'simple']"
    )
    singles = sorted((folder / "students").iterdir())
    assert [path.stem for path in singles[1:]] == ["002-山田", "003-प्रिया-शर्मा"]
    together, key = folder / "sheets.html", folder / "key.html"
    assert set(tmp_path.rglob("*.html")) == {*singles, together, key}
    together, key = together.read_text("utf-8"), key.read_text("utf-8")
    assert not re.search("<[bi]>", together + key)
    assert not re.search("secret|<img|e = ", together)
    assert "secret" in key

    answers = re.findall("<section>.*?</section>", key)
    for name, path, answer in zip(names, singles, answers, strict=True):
        (sheet,) = re.findall("<section>.*?</section>", path.read_text("utf-8"))
        assert sheet in together
        for section in sheet, answer:
            assert html.unescape(re.search("<h1>(.*?)</h1>", section)[1]).endswith(name)
        problems = (section.split("<article>")[1:] for section in (sheet, answer))
        for asked, answered in zip(*problems, strict=True):
            repeated, working = answered.split('class="working"')
            assert lines(repeated) == lines(asked)
            mark(lines(asked), lines(working))
            svg = base64.b64decode(re.search('base64,(.*?)"', working)[1])
            assert ElementTree.fromstring(svg).findall(".//{*}path")
    assert not pyplot.get_fignums()


@pytest.mark.parametrize("target", ["", "key.html"])
def test_earlier_work_is_never_overwritten(tmp_path, target):
    (mine := tmp_path / "key.html").write_text("my notes")
    with pytest.raises(ValueError, match="new or empty"):
        run(f"FOLDER = {str(tmp_path / target)!r}")
    assert list(tmp_path.iterdir()) == [mine]
    assert mine.read_text() == "my notes"
