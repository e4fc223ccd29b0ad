"""The weight of the live figures, and their redraws with the CPU throttled 4×.

This reads the built site, so run `nox -s docs` first.
"""

from statistics import median, quantiles

from chromium import SITE, browser, kilobytes
from timing import print_table

# A redraw runs from the event, through script, style, layout and paint, to the first
# task after that frame. Steps of the first slider and of the camera take turns.
REDRAWS = """async () => {
    const panels = document.querySelector('.panels[tabindex]');
    const slider = document.querySelector('[type=range]');
    const box = document.querySelector('[type=checkbox]');
    const radios = document.querySelectorAll('[type=radio]');
    const key = {key: 'ArrowLeft', bubbles: true};
    const actions = [
        panels && (() => panels.dispatchEvent(new KeyboardEvent('keydown', key))),
        slider && (() => {
            slider.value = (slider.valueAsNumber + 1) % (Number(slider.max) + 1);
            slider.dispatchEvent(new Event('input', {bubbles: true}));
        }),
        box && (() => box.click()),
        radios[0] && (() => [...radios].find(radio => !radio.checked).click()),
    ].filter(Boolean);
    const times = [];
    for (let step = 0; step < 60; step++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        actions[step % actions.length]();
        await scheduler.postTask(() => {}, {priority: 'user-blocking'});
        times.push(performance.now() - start);
    }
    return times;
}"""


def redraws(page, name):
    page.goto(next(SITE.glob(f"gallery/*/{name}.html")).as_uri())
    page.get_by_role("button", name="reset").click()
    page.locator(".viewer").first.scroll_into_view_if_needed()
    return page.evaluate(REDRAWS)


def main():
    files = SITE.glob("figures/*/frames.js")
    weights = {path.parent.name: kilobytes(path) for path in files}
    with browser() as chromium:
        page = chromium.new_page(reduced_motion="reduce")
        throttle = page.context.new_cdp_session(page)
        throttle.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        times = {name: redraws(page, name) for name in weights}
    measures = {
        "frames, kB gzipped": weights,
        "median redraw, ms": {name: median(own) for name, own in times.items()},
        "90th percentile redraw, ms": {
            name: quantiles(own, n=10)[-1] for name, own in times.items()
        },
    }
    rows = [
        [
            what,
            f"{median(by.values()):.1f}",
            f"{max(by.values()):.1f}",
            max(by, key=by.get),
        ]
        for what, by in measures.items()
    ]
    print(f"The viewer is {kilobytes(SITE / '_static/viewer.js'):.1f} kB gzipped.\n")
    print_table([f"{len(weights)} figures", "median", "worst", "which"], rows)
