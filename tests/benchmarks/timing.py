"""Measuring and printing, shared by every section."""

import os
import platform
import time
import tracemalloc
from importlib.metadata import version
from statistics import geometric_mean

PACKAGES = ["numpy", "scipy", "scikit-learn", "statsmodels", "polars-ds"]


def best_times(calls, rounds=3, repeats=2, pause=0.0):
    """Return the least seconds that each of a dict of calls took.

    The calls take turns, so that a busy moment slows them alike. A `pause` before each
    turn lets the last library's idle threads stop spinning.
    """
    best = dict.fromkeys(calls, float("inf"))
    for _ in range(rounds):
        for name, call in calls.items():
            time.sleep(pause)
            for _ in range(repeats):
                start = time.perf_counter()
                call()
                best[name] = min(best[name], time.perf_counter() - start)
    return best


def peak_bytes(call):
    """Return the most memory that Python and numpy held at once during a call."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def ms(seconds):
    return (
        f"{seconds * 1e3:,.{0 if seconds >= 0.1 else 1 if seconds >= 1e-3 else 3}f} ms"
    )


def times(ratio):
    return f"{ratio:.{1 if ratio >= 3 else 2}f}×"


def mean_times(ratios):
    return f"**{times(geometric_mean(ratios))}**"


def print_table(header, rows):
    """Print a Markdown table, with every column but the first aligned right."""
    for row in [header, ["---"] + ["---:"] * (len(header) - 1), *rows]:
        print("| " + " | ".join(map(str, row)) + " |")
    print(flush=True)


def machine():
    packages = ", ".join(f"{name} {version(name)}" for name in PACKAGES)
    return (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}, {packages}."
    )
