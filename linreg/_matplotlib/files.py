"""Pictures as bytes, and bytes as files. A save that fails spoils no file."""

import io
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from matplotlib.backends.backend_pdf import PdfPages
from matplotlib.figure import Figure
from PIL import Image


def picture(figure: Figure, kind: str, **options: Any) -> bytes:
    """Give a figure in a format of matplotlib's."""
    figure.savefig(file := io.BytesIO(), format=kind, **options)
    return file.getvalue()


def pdf(figures: Iterable[Figure]) -> bytes:
    """Give a PDF with a page for each figure."""
    with PdfPages(file := io.BytesIO()) as pages:
        for figure in figures:
            pages.savefig(figure)
    return file.getvalue()


def gif(figures: Iterable[Figure], *, steps: bool) -> bytes:
    """Give a loop that dwells on each step, or else runs there and back."""
    pngs = (picture(figure, "png", dpi="figure") for figure in figures)
    images = [Image.open(io.BytesIO(png)).convert("RGB") for png in pngs]
    pause = 1200 if steps else max(3000 // len(images), 50)
    first, *rest = images if steps else images + images[-2:0:-1]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=pause, loop=0)
    return file.getvalue()


def write(path: Path, content: bytes) -> None:
    """Replace a file only once all its new content is on the disk."""
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
