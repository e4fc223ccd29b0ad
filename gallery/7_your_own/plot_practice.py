"""
Practice with fresh numbers
===========================

Problems to work by hand, whose answers are whole numbers. Each name gets a sheet of
its own, and a key with the working and a figure for every problem.

To practise, :ref:`go to the problems <practice-problems>` first, since the figures here
show their answers. For new ones, choose "Edit and run" under the figures, change
``SEED`` and run it. The problems are printed below the code, and then their key.

To set work for a class, run the script on your own computer with your list of
``STUDENTS`` and a ``FOLDER``. The same seed and name always give the same sheet,
whoever else is in the list, so keep your seed to yourself.

:alt: The answers to four problems. A vector drops on to a line, and another on to a
   plane. A line runs through five points. Last, a regression on two predictors is
   drawn as a right triangle.
"""

import base64
import html
import io
import math
import re
import textwrap
import unicodedata
from pathlib import Path
from typing import NamedTuple

import matplotlib.pyplot as plt
import numpy as np

from linreg import Scene, diagrams, figures

SEED = 1  # a number or any text
STUDENTS = ["Student A", "Student B"]  # names or numbers
TITLE = "Least squares by hand"
PROBLEMS = ["line", "plane", "simple", "multiple"]  # any of these, in any order
FOLDER = ""  # a new folder for the sheets and the key, such as "week-3"

# Each kind's number of columns, and whether it has an intercept besides.
KINDS = {
    "line": (1, False),
    "plane": (2, False),
    "simple": (1, True),
    "multiple": (2, True),
}

# A set has no fixed order, and a table would give its column names.
if np.ndim(PROBLEMS) != 1 or len(PROBLEMS) == 0 or not set(PROBLEMS) <= set(KINDS):
    raise ValueError(f"PROBLEMS must be a list of some of {list(KINDS)}.")
if np.ndim(STUDENTS) != 1 or len(STUDENTS) == 0:
    raise ValueError("STUDENTS must be a list of one or more names.")
# A name is the same however its accents and spaces were typed.
names = [unicodedata.normalize("NFC", " ".join(str(s).split())) for s in STUDENTS]
for place, name in enumerate(names, 1):
    if name in {"", "nan", "None", "<NA>"}:  # as a spreadsheet's empty cell arrives
        raise ValueError(f"Name {place} of STUDENTS is blank.")
    if name in names[: place - 1]:
        raise ValueError(f"{name!r} is in STUDENTS twice: add an initial or a number.")
folder = Path(FOLDER).expanduser()
if FOLDER and folder.exists() and (folder.is_file() or any(folder.iterdir())):
    raise ValueError(f"FOLDER must be new or empty, and {str(folder)!r} is in use.")


# %%
# Work backwards. Choose the columns, the coefficients and a residual perpendicular to
# the columns, and add up :math:`y = Xb + e`. For a regression, do that with centred
# vectors and then add whole means.
class Problem(NamedTuple):
    columns: np.ndarray  # each column of X is a row of this
    y: np.ndarray
    intercept: bool


def small_vectors(size: int) -> np.ndarray:
    """List the vectors of whole numbers from -3 to 3 that have at most one zero."""
    vectors = np.indices([7] * size).reshape(size, -1).T - 3
    return vectors[(vectors == 0).sum(axis=1) <= 1]


triples, fives = small_vectors(3), small_vectors(5)
centred_fives = fives[fives.sum(axis=1) == 0]


def invent(rng: np.random.RandomState, count: int, intercept: bool) -> Problem:
    """Try numbers until they are easy to work with and make a clear picture."""
    vectors = centred_fives if intercept else triples
    while True:
        columns = vectors[rng.choice(len(vectors), count)]
        dots = columns @ columns.T
        if dots.max() > 24 or dots.diagonal().prod() > 200:
            continue
        if intercept and min(len(set(x)) for x in columns) < 4:
            continue
        # Two columns are 45° or more apart, but not at the 90° that allows a shortcut.
        if count == 2 and not 0 < 2 * dots[0, 1] ** 2 <= dots[0, 0] * dots[1, 1]:
            continue
        perpendicular = vectors[~(vectors @ columns.T).any(axis=1)]
        if len(perpendicular) == 0:
            continue
        e = perpendicular[rng.choice(len(perpendicular))]
        b = rng.choice([-3, -2, -1, 1, 2, 3], count)
        fit = b @ columns
        # Neither leg of the right triangle is tiny beside the other.
        if not e @ e <= 2 * fit @ fit <= 20 * e @ e or fit @ fit > 150:
            continue
        if not intercept:
            return Problem(columns, fit + e, intercept)
        means, y_mean = rng.choice(range(3, 7), count), rng.choice(range(5, 13))
        y, order = y_mean + fit + e, columns[0].argsort(kind="stable")
        if 0 <= y.min() <= y.max() <= 20 and 0 < abs(y_mean - b @ means) <= 20:
            return Problem(columns[:, order] + means[:, None], y[order], intercept)


def problems_for(name: str) -> list[Problem]:
    # Unlike default_rng, RandomState gives the same numbers in every version of numpy.
    rng = np.random.RandomState(list(f"{SEED}\n{name}".encode()))
    return [invent(rng, *KINDS[kind]) for kind in PROBLEMS]


# %%
# The working starts from the question, as a student must, and stays in whole numbers.
def listed(vector: np.ndarray) -> str:
    return f"({', '.join(map(str, vector))})"


def combination(numbers: list[int] | np.ndarray, symbols: list[str]) -> str:
    """Write a sum of multiples, such as 4 + x₁ - 2x₂."""
    terms = [
        f"{'-' if k < 0 else '+'} {'' if abs(k) == 1 and symbol else abs(k)}{symbol}"
        for k, symbol in zip(numbers, symbols, strict=True)
    ]
    return re.sub("^- ", "-", " ".join(terms).removeprefix("+ "))


def lettered(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}₁", f"{letter}₂"]


def question(problem: Problem) -> list[str]:
    columns, y, intercept = problem
    xs, bs = lettered("x", len(columns)), ["b₁", "b₂"][: len(columns)]
    fit = " + ".join(b + x for b, x in zip(bs, xs, strict=True))
    if intercept:
        task = (
            f"Fit ŷ = b₀ + {fit} by least squares. Find the coefficients, the "
            "residuals, and the total, regression and residual sums of squares."
        )
    else:
        span = "line of x" if len(columns) == 1 else "plane of x₁ and x₂"
        task = (
            f"Project y on the {span}. Find {', '.join(bs)}, the projection "
            f"ŷ = {fit}, the residual e and its squared length."
        )
    given = zip([*xs, "y"], [*columns, y], strict=True)
    return [task, *(f"{symbol} = {listed(vector)}" for symbol, vector in given)]


def solve(
    columns: np.ndarray, y: np.ndarray, x_letter: str, y_letter: str
) -> tuple[np.ndarray, list[str]]:
    """Solve the normal equations, and give the steps."""
    dots, right = columns @ columns.T, columns @ y
    xs, bs = lettered(x_letter, len(columns)), ["b₁", "b₂"][: len(columns)]
    steps = [f"Make e perpendicular to {' and '.join(xs)}:"]
    for x, row, target in zip(xs, dots, right, strict=True):
        left = " + ".join(f"({x}′{z}){b}" for z, b in zip(xs, bs, strict=True))
        steps += [f"{left} = {x}′{y_letter},", f"or {combination(row, bs)} = {target}."]
    if len(columns) == 1:
        b = right // dots[0]
        return b, [*steps, f"So b₁ = {b[0]}."]
    times = np.array([dots[1, 1], -dots[0, 1]]) // math.gcd(*dots[1])
    b1 = (times @ right) // (times @ dots[0])
    b2 = (right[1] - dots[1, 0] * b1) // dots[1, 1]
    steps += [
        f"To remove b₂, take {combination(times, ['(first)', '(second)'])}:",
        f"{combination([times @ dots[0]], ['b₁'])} = {times @ right}.",
        f"So b₁ = {b1}, and the second gives b₂ = {b2}.",
    ]
    return np.array([b1, b2]), steps


def working(problem: Problem) -> list[str]:
    columns, y, intercept = problem
    xs = lettered("x", len(columns))
    if not intercept:
        b, steps = solve(columns, y, "x", "y")
        fit, e = b @ columns, y - b @ columns
        return [
            *steps,
            f"ŷ = {combination(b, xs)} = {listed(fit)}",
            f"e = y - ŷ = {listed(e)}, and e′e = {e @ e}.",
            f"Check: ŷ′ŷ + e′e = {fit @ fit} + {e @ e} = {y @ y} = y′y.",
        ]
    means, y_mean = columns.sum(axis=1) // len(y), y.sum() // len(y)
    u, v = columns - means[:, None], y - y_mean
    centring = zip(
        [*lettered("u", len(u)), "v"],
        [*xs, "y"],
        [*means, y_mean],
        [*u, v],
        strict=True,
    )
    b, steps = solve(u, v, "u", "v")
    b0, fit, e = y_mean - b @ means, b @ u, v - b @ u
    shares = combination([y_mean, *-means], ["", "b₁", "b₂"][: len(b) + 1])
    return [
        "Centre each vector on its mean:",
        *(f"{new} = {old} - {mean} = {listed(c)}" for new, old, mean, c in centring),
        *steps,
        "The fit passes through the means, so",
        f"b₀ = {shares} = {b0}.",
        f"ŷ = {combination([b0, *b], ['', *xs])} = {listed(y_mean + fit)}",
        f"e = y - ŷ = {listed(e)}",
        f"TSS = v′v = {v @ v}, and ResSS = e′e = {e @ e}.",
        f"RegSS = TSS - ResSS = {fit @ fit}.",
    ]


def picture(problem: Problem) -> Scene:
    columns, y, intercept = problem
    if not intercept:
        labels = {"a1": "$x$"} if len(columns) == 1 else {"a1": "$x_1$", "a2": "$x_2$"}
        labels |= {"b": "$y$", "fitted": r"$\hat y$"}
        return diagrams.projection(columns.T, y, labels=labels)
    if len(columns) == 1:
        return diagrams.scatter(columns[0], y)
    labels = {"x1": "$u_1$", "x2": "$u_2$", "y": "$v$", "estimate": ""}
    labels |= {"fitted": r"$\hat y - \bar y$"}
    return diagrams.oyd_triangle(columns.T, y, labels=labels)


sheets = {name: problems_for(name) for name in names}
owners = {}
for name, sheet in sheets.items():
    owner = owners.setdefault(str([question(problem) for problem in sheet]), name)
    if owner != name:
        raise ValueError(f"{owner!r} and {name!r} have one sheet: add to PROBLEMS.")

# %%
# .. _practice-problems:
#
# With no ``FOLDER``, print the first student's sheet and then its key.
if not FOLDER:
    for heading, write in (TITLE, question), ("Key", working):
        print(f"{heading}: {names[0]}\n")
        for number, problem in enumerate(sheets[names[0]], 1):
            print(f"Problem {number}")
            print(*(textwrap.fill(line, 41) for line in write(problem)), "", sep="\n")

# %%
# With a ``FOLDER``, the script writes pages that any browser opens and prints:
# ``sheets.html`` with a page for each student, the same pages one by one in
# ``students/``, and ``key.html``. Only the key has the answers and the seed.
STYLE = """
body { font: 10pt/1.4 "Times New Roman", serif; max-width: 18cm; margin: auto }
@media screen { body { padding: 0 1em } }
section + section { break-before: page }
h1 { font-size: 14pt } h2 { font-size: 11pt; margin: 0 } p { margin: 0 }
article { display: flex; align-items: start; min-height: 5.5cm; break-inside: avoid }
article div { flex: 1; padding-bottom: 1em } .working { margin-top: 0.6em }
img { width: 48%; margin-left: 1em }
@media (width < 14cm) { article { display: block } img { width: 100%; margin: 0 } }
"""


def paragraphs(lines: list[str]) -> str:
    with_minus_signs = (line.replace("-", "−") for line in lines)
    return "".join(f"<p>{html.escape(line)}</p>" for line in with_minus_signs)


def image(scene: Scene) -> str:
    with plt.style.context("linreg.styles.print"):
        figure = figures.draw(scene).figure
        figure.savefig(svg := io.BytesIO(), format="svg")
    plt.close(figure)
    source = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    return f'<img src="{source}" alt="The figure of this answer">'


def section(name: str, *, is_key: bool) -> str:
    title = f"{TITLE} (key, seed {SEED})" if is_key else TITLE
    parts = [f"<h1>{html.escape(f'{title}: {name}')}</h1>"]
    for number, problem in enumerate(sheets[name], 1):
        heading, words, figure = f"Problem {number}", paragraphs(question(problem)), ""
        if is_key:  # It runs to several pages, so each problem says whose it is.
            heading += f" ({html.escape(name)})"
            words += f'<div class="working">{paragraphs(working(problem))}</div>'
            figure = image(picture(problem))
        parts += [f"<article><div><h2>{heading}</h2>{words}</div>{figure}</article>"]
    return f"<section>{''.join(parts)}</section>"


def page(students: list[str], *, is_key: bool = False) -> str:
    head = '<meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    head += f"<title>{html.escape(TITLE)}</title>"
    body = "\n".join(section(name, is_key=is_key) for name in students)
    return f'<!doctype html><html lang="en">{head}<style>{STYLE}</style>{body}</html>'


if FOLDER:
    print(f"Drawing {len(names) * len(PROBLEMS)} figures for the key...")
    pages = {"sheets.html": page(names), "key.html": page(names, is_key=True)}
    for place, name in enumerate(names, 1):
        # Keep letters, numbers and marks, which are the vowels of Hindi or Thai.
        kept = (c if unicodedata.category(c)[0] in "LNM" else " " for c in name)
        letters = "-".join("".join(kept).split())[:40]
        pages[f"students/{place:03}-{letters}.html"] = page([name])
    (folder / "students").mkdir(parents=True)
    for path, text in pages.items():
        with (folder / path).open("x", encoding="utf-8") as file:
            file.write(text)
    print(f"The sheets and the key are in {folder.resolve()}")

# %%
# The figures of the first student's answers.
scenes = [picture(problem) for problem in sheets[names[0]]]
for number, scene in enumerate(scenes, 1):
    scene.title = f"Problem {number}\n{scene.title}".strip()
figures.draw(scenes)
plt.show()
