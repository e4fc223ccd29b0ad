"""Put Python, numpy and linreg in the site, for the "Your data" page to run.

The page's form is _templates/workbench.html, its scripts are in _static/your-data/,
and the Python that it runs is the package _ext/your_data.
"""

import json
import math
import shutil
import subprocess
import sys
import zipfile
from importlib.metadata import version
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from downloads.package import WHEEL
from runtime.samples import SAMPLES
from support import npm
from support.course import DOCS
from support.files import digest

PAGE = "your-data"
PLACEHOLDER = "<!-- workbench -->"

#: It must have a wheel for the Pyodide in deno.json. Older Pythons get an older numpy.
NUMPY = "numpy==2.6.0"

#: Its wheel is fetched only when a workbook is opened.
_WORKBOOKS = "python_calamine"

_PYODIDE_MODULES = ["pyodide.mjs", "pyodide.asm.mjs"]
_PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
_SOURCES = sorted(DOCS.glob("_ext/your_data/*.py"))


def _run(*arguments: str | Path) -> None:
    command = [sys.executable, "-m", *arguments]
    done = subprocess.run(command, cwd=DOCS.parent, capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(f"{arguments[0]} failed:\n{done.stdout}{done.stderr}")


def _wheels(pyodide: Path) -> list[Path]:
    """Download the wheels that linreg needs there, unless an earlier build did."""
    about = json.loads((pyodide / "pyodide-lock.json").read_text("utf-8"))["info"]
    platform = f"pyemscripten_{about['abi_version']}_wasm32"
    wanted = [NUMPY, *(f"{name}=={version(name)}" for name in ("chardet", _WORKBOOKS))]
    folder = DOCS / "_build" / "wheels" / "-".join([platform, *wanted])
    if not folder.exists():
        draft = folder.with_name("draft")
        shutil.rmtree(draft, ignore_errors=True)
        _run(
            *("pip", "download", "--no-deps", "--only-binary=:all:", f"--dest={draft}"),
            *(f"--platform={platform}", f"--python-version={about['python']}", *wanted),
        )
        draft.rename(folder)
    return list(folder.iterdir())


def _assemble(folder: Path) -> None:
    packages = npm.install()
    pyodide = packages / "pyodide"
    # The site's fonts hold only its own letters, and a reader's table may have others.
    fonts = [
        packages / f"@fontsource/stix-two-text/files/stix-two-text-{part}.woff2"
        for part in ("latin-400-normal", "latin-ext-400-normal")
    ]
    interpreter = [pyodide / name for name in _PYODIDE_MODULES + _PYODIDE_DATA]
    for path in [*interpreter, *_wheels(pyodide), *fonts, folder.parent / WHEEL]:
        # Some servers, such as Debian's nginx, do not know that .mjs is JavaScript.
        shutil.copyfile(path, folder / path.name.replace(".mjs", ".js"))
    with zipfile.ZipFile(folder / "your_data.zip", "w") as archive:
        for path in _SOURCES:
            # A bare ZipInfo has a fixed date, so the bytes repeat.
            entry = zipfile.ZipInfo(f"your_data/{path.name}")
            archive.writestr(entry, path.read_bytes())
    for sample in SAMPLES:
        (folder / sample.file).write_text(sample.csv(), "utf-8", newline="")

    def bundle(archives: list[str], others: list[str]) -> dict[str, Any]:
        size = sum((folder / name).stat().st_size for name in archives + others)
        return {"archives": archives, "bytes": size}

    wheels = sorted(path.name for path in folder.glob("*.whl"))
    later = [name for name in wheels if name.startswith(_WORKBOOKS)]
    first = [name for name in wheels if name not in later]
    manifest = bundle([*first, "your_data.zip"], _PYODIDE_DATA)
    manifest["extras"] = {_WORKBOOKS: bundle(later, [])}
    (folder / "manifest.json").write_text(json.dumps(manifest), "utf-8")


def _write_runtime(app: Sphinx) -> None:
    """Assemble the runtime afresh if anything in it could have changed."""
    if not Path(app.srcdir, f"{PAGE}.md").exists():
        return
    in_wheel = [DOCS.parent / name for name in ("pyproject.toml", "README.md")]
    sources = [path.read_bytes() for path in _SOURCES + in_wheel]
    wanted = digest(app.config.code_digest, sources)
    folder, stamp = Path(app.outdir, "runtime"), Path(app.doctreedir, "runtime.digest")
    is_whole = stamp.exists() and (folder / "manifest.json").exists()
    if is_whole and stamp.read_bytes() == wanted.encode():
        return
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    _assemble(folder)
    stamp.write_bytes(wanted.encode())


def _add_workbench(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: object
) -> None:
    if page != PAGE:
        return
    size = sum(path.stat().st_size for path in Path(app.outdir, "runtime").iterdir())
    facts = {"megabytes": math.ceil(size / 1e6), "samples": SAMPLES}
    form = app.builder.templates.render("workbench.html", facts)
    context["body"] = context["body"].replace(PLACEHOLDER, form)
    app.add_css_file(f"{PAGE}/page.css", priority=600)
    app.add_js_file(f"{PAGE}/start.js")


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the extension."""
    app.connect("builder-inited", _write_runtime)
    # Before the viewer looks for figures in the page.
    app.connect("html-page-context", _add_workbench, priority=400)
    return {"parallel_read_safe": True}
