"""The built site and a browser, for the sections that read pages."""

import gzip
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "docs" / "_build" / "html"


@contextmanager
def browser():
    if not SITE.exists():
        raise SystemExit("There is no built site to measure: run `nox -s docs` first.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=(ROOT / ".ci" / "chromium-flags.txt").read_text("utf-8").split(),
        )


def kilobytes(path):
    return len(gzip.compress(path.read_bytes(), 6)) / 1000
