import re
from pathlib import Path

PAGE = Path(__file__).parents[1] / "docs" / "lecturers.md"


def test_the_page_makes_its_slides(pyplot, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(blocks[0].splitlines()) < 10
    exec("\n".join(blocks), {})
    assert {path.name for path in tmp_path.iterdir()} == {
        "slide.pdf",
        "rows.png",
        "dark.pdf",
    }
    assert b"/FontFile2" in (tmp_path / "slide.pdf").read_bytes()
