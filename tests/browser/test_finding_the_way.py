"""A chapter's list of sections, the Back button, and keeping the theme."""

import pytest
from built_site import CHAPTERS, CHROMIUM_FLAGS
from matrix import sampled

from support import chromium

#: It has figures of two panels and of three.
LONG = "chapters/05-normal-equations.html"

#: Gives how often the list showed, and how often something lay under it.
SCROLL_PAST = """async () => {
  const list = document.querySelector(".sections");
  let [steps, shown, covering] = [0, 0, 0];
  for (let top = 0; top < document.body.scrollHeight; top += 250, steps++) {
    scrollTo(0, top);
    await new Promise(requestAnimationFrame);
    if (!list.checkVisibility({ visibilityProperty: true })) continue;
    const own = list.getBoundingClientRect();
    shown++;
    covering += [...document.querySelectorAll("article :is(.panel, p, table, pre)")]
      .map((element) => element.getBoundingClientRect())
      .some((box) => box.width && box.left < own.right &&
        box.top < own.bottom && box.bottom > own.top);
  }
  return [shown / steps, covering];
}"""
BLOCK_STORAGE = """
for (const name of ["localStorage", "sessionStorage", "indexedDB"]) {
  Object.defineProperty(globalThis, name, {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
  });
}"""


def theme(page):
    return page.evaluate("document.documentElement.dataset.theme")


@pytest.mark.parametrize("width", sampled([1100, 1280, 1440, 1920], always=[1280]))
def test_the_sections_mark_the_place_and_cover_nothing(open_page, width):
    page = open_page(LONG, width=width)
    links = page.get_by_role("navigation", name="Sections").get_by_role("link")
    assert links.count() == page.locator("h2").count()
    target = links.nth(1).get_attribute("href")
    links.nth(1).click()
    page.wait_for_selector(f'[aria-current=true][href="{target}"]', state="attached")
    assert page.locator(".sections [aria-current=true]").count() == 1
    share_shown, covering = page.evaluate(SCROLL_PAST)
    assert covering == 0
    assert share_shown > 0.5
    page.set_viewport_size({"width": 1000, "height": 844})
    assert not page.locator(".sections").is_visible()


def test_back_shows_the_new_theme_and_no_open_contents(browser, server):
    with_cache = browser.browser_type.launch(
        executable_path=chromium.find(),
        args=CHROMIUM_FLAGS,
        ignore_default_args=["--disable-back-forward-cache"],
    )
    page = with_cache.new_page()
    page.goto(f"{server}index.html")
    page.evaluate("globalThis.wasKept = true")
    page.get_by_role("button", name="Contents").click()
    page.locator("#contents li[data-number] a").first.click()
    page.get_by_role("button", name="Switch between light and dark").click()
    # Playwright loses track of a page that comes from the cache.
    tools = page.context.new_cdp_session(page)
    page.evaluate("history.back()")
    state = "globalThis.wasKept && document.documentElement.dataset.theme == 'dark'"
    state += " && !document.querySelector(':popover-open')"
    for _ in range(100):
        answer = tools.send("Runtime.evaluate", {"expression": state})["result"]
        if answer.get("value"):
            break
        page.wait_for_timeout(50)
    with_cache.close()
    assert answer.get("value")


@pytest.mark.parametrize("name", [CHAPTERS[0], "your-data.html"])
def test_the_theme_switches_with_storage_blocked(open_page, name):
    page = open_page(name, before=lambda page: page.add_init_script(BLOCK_STORAGE))
    for wanted in "dark", "auto":
        page.get_by_role("button", name="Switch between light and dark").click()
        assert theme(page) == wanted


@pytest.mark.parametrize(("scheme", "other"), [("light", "dark"), ("dark", "light")])
def test_thumbnails_follow_the_theme(open_page, scheme, other):
    page = open_page("gallery/index.html", scheme=scheme)
    shown = page.locator(".card").first.locator("img:visible")
    assert f"thumbnail-{scheme}.svg" in shown.get_attribute("src")
    assert not any(f"thumbnail-{other}" in url for url in page.requests)
    page.get_by_role("button", name="Switch between light and dark").click()
    assert f"thumbnail-{other}.svg" in shown.get_attribute("src")
