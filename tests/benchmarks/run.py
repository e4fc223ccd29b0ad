"""Print the benchmarks as Markdown: python tests/benchmarks/run.py [section ...]

A section is a module bench_<section>.py beside this file, with a function main().
"""

import argparse
import importlib
from pathlib import Path

import timing


def main():
    modules = sorted(Path(__file__).parent.glob("bench_*.py"))
    sections = [module.stem.removeprefix("bench_") for module in modules]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", nargs="*", help=f"any of {', '.join(sections)}")
    parser.add_argument("--one-core", action="store_true", help="for a busy machine")
    arguments = parser.parse_args()
    if arguments.one_core:
        timing.use_one_core()
    chosen = arguments.section or sections
    if unknown := [name for name in chosen if name not in sections]:
        parser.error(f"no section {unknown[0]!r}; choose from {', '.join(sections)}")
    print(timing.machine(), end="\n\n")
    for name in chosen:
        print(f"## {name}\n")
        importlib.import_module(f"bench_{name}").main()


if __name__ == "__main__":
    main()
