"""import linreg against import numpy, each in a new interpreter."""

import os
import subprocess
import sys
import tempfile

import timing
from timing import ms, print_table, times

SCRIPT = "from time import {0} as now; t = now(); import {1}; print(now() - t)"


def seconds(module, cache):
    # Both are timed from compiled bytecode, as an installed package would be.
    env = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", SCRIPT.format(timing.clock.__name__, module)]
    return float(subprocess.check_output(command, env=env))


def main():
    with tempfile.TemporaryDirectory() as cache:
        turns = [(seconds("linreg", cache), seconds("numpy", cache)) for _ in range(15)]
    ours, numpy = map(min, zip(*turns, strict=True))
    header = ["import linreg", "import numpy", "ratio"]
    print_table(header, [[ms(ours), ms(numpy), times(ours / numpy)]])
