"""How long the site takes to build and rebuild, in a scratch copy of the project."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import timing

ROOT = Path(__file__).resolve().parents[2]


def build(project, jobs="auto"):
    """Build as `nox -s docs` does, and return the seconds taken."""
    options = ["-W", "-q", f"--jobs={jobs}", "-d", "docs/_build/doctrees"]
    command = [sys.executable, "-m", "sphinx", *options, "docs", "docs/_build/html"]
    start = time.perf_counter()
    subprocess.run(command, cwd=project, check=True)
    return time.perf_counter() - start


def after_adding(project, pattern, line):
    """Time a rebuild after an edit of every other file in turn, and sort the times."""
    seconds = []
    for path in sorted(project.glob(pattern))[::2]:
        path.write_text(f"{path.read_text('utf-8')}\n{line}\n", "utf-8")
        seconds.append(build(project))
    return sorted(seconds)


def contents(project):
    site = project / "docs/_build/html"
    return {path: path.read_bytes() for path in site.rglob("*") if path.is_file()}


def main():
    with tempfile.TemporaryDirectory() as scratch:
        project = Path(scratch)
        made = shutil.ignore_patterns("_build", "gallery", "node_modules")
        for name in "docs", "gallery", "linreg":
            shutil.copytree(ROOT / name, project / name, ignore=made)
        for name in "pyproject.toml", "README.md", "LICENSE":
            shutil.copy(ROOT / name, project)
        shutil.copytree(ROOT / ".ci", project / ".ci")
        one_core, first = build(project, jobs=1), contents(project)
        shutil.rmtree(project / "docs/_build")
        cold = build(project)
        differing = {path for path, _ in first.items() ^ contents(project).items()}
        rows = {"cold": cold, "cold, on one core": one_core}
        rows["nothing changed"] = min(build(project) for _ in range(3))
        edits = {
            "chapter": after_adding(project, "docs/chapters/*.md", "One more line."),
            "script of Part I": after_adding(project, "gallery/[23]_*/*.py", "pass"),
        }
    for kind, seconds in edits.items():
        rows[f"a {kind} edited: median"] = seconds[len(seconds) // 2]
        rows[f"a {kind} edited: slowest"] = seconds[-1]
    timing.print_table(
        ["build", "time", "of a cold build"],
        [[name, f"{s:.1f} s", f"{s / cold:.0%}"] for name, s in rows.items()],
    )
    print(f"{len(differing)} of {len(first)} files differ between two cold builds.\n")
