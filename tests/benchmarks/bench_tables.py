"""read_table against pandas.read_csv, which is told the separator and decimal mark."""

import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from timing import best_times, ms, print_table, times

import linreg

SIZES = 10_000, 100_000, 1_000_000
STYLES = {
    "commas": {"sep": ",", "decimal": "."},
    "semicolons, decimal commas": {"sep": ";", "decimal": ","},
    "commas, full precision": {"sep": ",", "decimal": "."},
}


def write(path, n, style, places):
    """Write 19 numeric columns, 1% missing, and one of labels."""
    rng = np.random.default_rng(0)
    numbers = rng.normal(50, 30, size=(SIZES[0], 19)).round(places)
    numbers[rng.random(numbers.shape) < 0.01] = np.nan
    frame = pd.DataFrame(numbers).add_prefix("x")
    frame["tree"] = rng.choice(["oak", "ash", "yew"], SIZES[0])
    header, _, body = frame.to_csv(index=False, **style).partition("\n")
    path.write_text(f"{header}\n{body * (n // SIZES[0])}")


def measure(path, n, name):
    style = STYLES[name]
    write(path, n, style, 17 if "full" in name else 4)
    calls = {
        "linreg": lambda: linreg.read_table(path),
        "pandas": lambda: pd.read_csv(path, **style),
    }
    ours, theirs = best_times(calls, 1 if n == SIZES[-1] else 3, repeats=1).values()
    size = f"{path.stat().st_size / 1e6:.1f} MB"
    return [f"{n:,} × 20", size, ms(ours), ms(theirs), times(ours / theirs)]


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        rows = [
            [name, *measure(path, n, name)]
            for name in STYLES
            for n in (SIZES[1:2] if "full" in name else SIZES)
        ]
    print_table(["file", "table", "size", "linreg", "pandas", "linreg / pandas"], rows)
