import re
from pathlib import Path

import pytest

from linreg import figures
from linreg._scene.roles import ROLES
from linreg.live import slider

PAGE = Path(__file__).parents[1] / "docs" / "lecturers.md"


def test_the_page_makes_its_slides(pyplot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("linreg._matplotlib.sequences._TURNS", slider("", [0, 9], 0))
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(blocks[0].splitlines()) < 10
    exec("\n".join(blocks), {})
    assert {path.name for path in tmp_path.iterdir()} == {
        "slide.pdf",
        "rows.png",
        "dark.pdf",
        "build.pdf",
        "figure.html",
        "turn.gif",
        *(f"step-{number}.png" for number in range(1, 6)),
    }
    assert b"/FontFile2" in (tmp_path / "slide.pdf").read_bytes()


@pytest.mark.parametrize(("style", "palette"), [("slides", "light"), ("dark", "dark")])
def test_additions_to_a_slide_match_its_type_but_not_its_line(pyplot, style, palette):
    with pyplot.style.context(f"linreg.styles.{style}"):
        ax = figures.scatter([1, 2, 4], [2, 1, 5])
        (line,) = ax.plot([1, 4], [1, 4])
        heading = ax.figure.suptitle("Mine")
        assert heading.get_fontname() == ax.title.get_fontname()
        assert line.get_color() == getattr(ROLES["rival"], palette)


@pytest.mark.parametrize("label", ["$\beta$", "$\theta_1$", "$2\rho$", "$\nu$"])
def test_a_forgotten_r_is_named(label):
    with pytest.raises(ValueError, match=re.escape(repr(label)) + ".*Put an r"):
        figures.scatter([1, 2, 4], [2, 1, 5], labels={"x": label})


def test_an_angle_given_as_text_is_named(pyplot):
    with pytest.raises(ValueError, match=r"elev must be .* not '30'"):
        figures.projection([[3, 0], [1, 2], [0, 2]], [1, 4, 0], elev="30")
