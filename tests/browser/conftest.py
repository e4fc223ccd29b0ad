"""A browser and a server for the built site. Every page opened is also watched."""

import shutil

import pytest
from built_site import CHROMIUM_FLAGS, NOT_BUILT, SITE
from serving import QuietHandler, serve

# The site is served below the root, as on GitHub Pages.
PREFIX = "/some/project/"


class Handler(QuietHandler):
    def translate_path(self, path):
        inside = path.startswith(PREFIX)
        return super().translate_path(
            path.removeprefix(PREFIX) if inside else "/absent"
        )

    def guess_type(self, path):
        # Debian's nginx has no type for these.
        is_unknown = path.endswith((".mjs", ".whl"))
        return "application/octet-stream" if is_unknown else super().guess_type(path)


@pytest.fixture(scope="session")
def server():
    """The site's address, ending in a slash."""
    if not SITE.exists():
        pytest.skip(NOT_BUILT)
    with serve(SITE, Handler) as http:
        yield http.address + PREFIX.removeprefix("/")


@pytest.fixture(scope="session")
def browser():
    api = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or pytest.skip("there is no chromium on PATH")
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)


@pytest.fixture
def open_page(server, browser):
    """Open a page with a cold cache: `open_page("index.html", width=390)`.

    `origin` is "http" or "file", `before(page)` runs ahead of loading, and other
    keywords go to Playwright's `new_context`. The test fails on a request outside the
    site, or an error left in `page.errors`; `page.requests` lists every address.
    """
    opened = []

    def open_page(
        name, *, width=1280, scheme="light", origin="http", before=None, **options
    ):
        base = server if origin == "http" else f"{SITE.as_uri()}/"
        context = browser.new_context(
            viewport={"width": width, "height": 844}, color_scheme=scheme, **options
        )
        page = context.new_page()
        page.errors, page.requests = [], []
        context.on("request", lambda request: page.requests.append(request.url))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda m: m.type == "error" and page.errors.append(m.text))
        opened.append((page, base))
        if before:
            before(page)
        page.goto(base + name)
        return page

    yield open_page
    for page, _ in opened:
        page.context.close()
    for page, base in opened:
        ours = (base, "data:", "blob:")
        assert [url for url in page.requests if not url.startswith(ours)] == []
        assert page.errors == []
