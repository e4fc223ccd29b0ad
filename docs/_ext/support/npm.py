"""The JavaScript packages pinned in deno.json, and the deno that runs them."""

import os
import subprocess
from functools import cache
from pathlib import Path

from deno import find_deno_bin

from support.course import DOCS

DENO = find_deno_bin()
ENVIRONMENT = os.environ | {"DENO_NO_UPDATE_CHECK": "1"}


@cache
def install() -> Path:
    """Install the locked packages if need be, and return their folder."""
    command = [DENO, "install", "--frozen", "--quiet"]
    subprocess.run(command, cwd=DOCS, env=ENVIRONMENT, check=True)
    return DOCS / "node_modules"


def bundle(entry: Path, target: Path) -> None:
    """Join a module and all that it imports into one small script for a page."""
    install()
    options = ["--quiet", "--minify", "--format=iife", "--platform=browser"]
    command = [DENO, "bundle", *options, "-o", str(target), str(entry)]
    subprocess.run(command, cwd=DOCS, env=ENVIRONMENT, check=True)
