"""The built site and a browser, for the sections that read pages."""

import gzip
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

SITE = Path(__file__).resolve().parents[2] / "docs" / "_build" / "html"
OFFLINE = ["background-networking", "component-update", "sync", "quic"]


@contextmanager
def browser():
    if not SITE.exists():
        raise SystemExit("There is no built site to measure: run `nox -s docs` first.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--no-first-run", *(f"--disable-{name}" for name in OFFLINE)],
        )


def kilobytes(path):
    return len(gzip.compress(path.read_bytes(), 6)) / 1000
