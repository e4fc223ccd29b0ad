"""The site that tests/site and tests/browser examine."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SITE = Path(os.environ.get("LINREG_SITE", ROOT / "docs" / "_build" / "html")).resolve()
NOT_BUILT = f"there is no site in {SITE}: build it with `nox -s docs`"

#: Paths from the top of the site, such as "chapters/04-projection.html".
PAGES = sorted(path.relative_to(SITE).as_posix() for path in SITE.rglob("*.html"))
CHAPTERS = [page for page in PAGES if page.startswith("chapters/")]
