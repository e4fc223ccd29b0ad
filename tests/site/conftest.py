from functools import cache

import pytest
from built_site import NOT_BUILT, SITE


@pytest.fixture(scope="session")
def read():
    """Parse a page of the built site, once."""
    if not SITE.exists():
        pytest.skip(NOT_BUILT)
    bs4 = pytest.importorskip("bs4")
    return cache(
        lambda page: bs4.BeautifulSoup((SITE / page).read_text("utf-8"), "html.parser")
    )
