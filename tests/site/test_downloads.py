"""What readers take away must work with nothing else from the site."""

import ast
import base64
import re
from xml.etree import ElementTree

import pytest
from built_site import CHAPTERS, ROOT, SCRIPTS, SITE, page_of
from matrix import sampled

nbformat = pytest.importorskip("nbformat")
nbclient = pytest.importorskip("nbclient")

pytestmark = pytest.mark.xdist_group("parsed pages")

LESSONS = [page_of(name) for name in SCRIPTS]
PNG = b"\x89PNG"


def notebook_of(page):
    return nbformat.read((SITE / page).with_suffix(".ipynb"), 4)


@pytest.mark.parametrize("page", LESSONS)
def test_a_figure_downloads_in_three_formats(read, page):
    links = {
        link.text: link["href"] for link in read(page).select("figure a[download]")
    }
    files = {kind: (SITE / page).parent / href for kind, href in links.items()}
    assert ElementTree.parse(files["SVG"]).getroot().tag.endswith("svg")
    assert files["PNG"].read_bytes().startswith(PNG)
    pdf = files["PDF"].read_bytes()
    assert pdf.count(b"/FontFile2") == pdf.count(b"/Type /FontDescriptor") > 0
    assert b"/Type3" not in pdf


@pytest.mark.parametrize("page", LESSONS)
def test_a_lesson_downloads_as_its_script_and_as_the_same_code_in_cells(read, page):
    script = (ROOT / page).with_suffix(".py").read_text("utf-8")
    link = read(page).select_one("a[href$='.py']")["href"]
    assert ((SITE / page).parent / link).read_text("utf-8") == script
    cells = [
        cell.source for cell in notebook_of(page).cells if cell.cell_type == "code"
    ]
    _docstring, *statements = ast.parse(script).body
    in_cells = ast.parse("\n".join(cells)).body
    assert list(map(ast.dump, in_cells)) == list(map(ast.dump, statements))


@pytest.mark.parametrize("page", CHAPTERS + LESSONS)
def test_a_notebook_needs_nothing_from_sphinx(read, page):
    notebook = notebook_of(page)
    nbformat.validate(notebook)
    pictures = 0
    for cell in notebook.cells:
        if cell.cell_type != "markdown":
            continue
        leftovers = r"\{\w+\}`|:\w+:`|:::|```\{|\\(?:data|fitted|residual|predictor)\b"
        assert re.findall(leftovers, cell.source) == []
        for target in re.findall(
            r"(?<!\\)\]\((\S+)\)", re.sub(r"\$.*?\$", "", cell.source)
        ):
            if "://" not in target:
                image = cell.attachments[target.removeprefix("attachment:")]
                assert base64.b64decode(image["image/png"]).startswith(PNG)
                pictures += 1
    assert pictures == len(read(page).select("figure.plot"))


def run(page, folder):
    notebook = notebook_of(page)
    nbclient.execute(notebook, cwd=str(folder))
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


# The build has run every chapter's cells, and one exporter writes all the notebooks.
@pytest.mark.parametrize("page", sampled(CHAPTERS, always=CHAPTERS[4:5]))
def test_a_chapter_notebook_runs_and_prints_what_the_page_shows(read, page, tmp_path):
    printed = "".join(output.get("text", "") for output in run(page, tmp_path))
    shown = [pre.text.strip() for pre in read(page).select(".cell_output .stream pre")]
    assert bool(shown) == bool(printed)
    assert [text for text in shown if text not in printed] == []


@pytest.mark.usefixtures("read")
@pytest.mark.parametrize("page", LESSONS[:1])
def test_a_lesson_notebook_draws_its_figure(page, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND", raising=False)
    outputs = run(page, tmp_path)
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 1
