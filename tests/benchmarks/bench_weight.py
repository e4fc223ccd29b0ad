"""What each chapter downloads with a cold cache: read, then with every figure used."""

from pathlib import Path
from statistics import median
from urllib.parse import urlsplit
from urllib.request import url2pathname

from chromium import SITE, browser, kilobytes
from timing import print_table


def weigh(chromium, chapter):
    def so_far():
        page.wait_for_timeout(300)
        paths = {urlsplit(url).path for url in requests if url.startswith("file:")}
        return sum(kilobytes(Path(url2pathname(path))) for path in paths)

    page, requests = chromium.new_page(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(chapter.as_uri())
    for figure in page.locator("figure, footer").all():
        figure.scroll_into_view_if_needed()
    read = so_far()
    for control in page.locator(".live-figure :is(input, [tabindex='0'])").all():
        control.press("ArrowRight")
    used = so_far()
    page.close()
    return read, used


def main():
    with browser() as chromium:
        weights = [weigh(chromium, page) for page in SITE.glob("chapters/*.html")]
    names = "read to the end", "with every figure used"
    rows = [
        [name, *(f"{pick(own):.0f} kB" for pick in (min, median, max))]
        for name, own in zip(names, zip(*weights, strict=True), strict=True)
    ]
    print_table([f"{len(weights)} chapters", "lightest", "median", "heaviest"], rows)
