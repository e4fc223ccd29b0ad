import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

PROGRAM = """
import linreg, matplotlib.pyplot as plt
from linreg import figures
plt.switch_backend("agg")
for style in "slides", "dark", "print":
    with plt.style.context(f"linreg.styles.{style}"):
        figures.scatter([1, 2, 3, 4], [1, 3, 2, 4]).figure.savefig(f"{style}.svg")
print(linreg.__file__, linreg.fit([1, 2, 3, 4], [1, 3, 2, 4]).coef[1], sep="\\n")
"""


def test_the_wheel_fits_draws_and_finds_its_style_sheets(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[1]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    command = [sys.executable, "-c", PROGRAM]
    where, slope = subprocess.check_output(
        command, cwd=tmp_path, text=True
    ).splitlines()
    assert Path(where).is_relative_to(tmp_path)
    assert float(slope) == 4 / 5
    assert "#16181d" in (tmp_path / "dark.svg").read_text("utf-8")
