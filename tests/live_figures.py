"""Drive a live figure in a browser, and hold what it draws against its own script."""

import re
import runpy
from functools import cache

import matplotlib.pyplot as plt
import numpy as np
from built_site import SCRIPTS, page_of

from linreg._matplotlib.render import scene_artists
from linreg._scene import typeset
from linreg._scene.camera import Camera
from linreg._scene.layout import PANEL
from linreg._scene.primitives import Dots, Text
from linreg._web.controls import readouts

#: A script whose figure turns, and has a handle, a slider and a named view.
WITH_EVERYTHING = "plot_lift_off_the_plane"

#: Positions are stored to a tenth of a point on each axis.
TOLERANCE = 0.15

VIEWPORTS = """viewports => viewports.map(viewport => {
    const {x, y, width} = viewport.getBoundingClientRect();
    const all = (within, selector) => [...within.querySelectorAll(selector)];
    return {
        shapes: all(viewport, '.viewer > svg > g').map(group => [
            group.dataset.gid,
            all(group, 'path:not(.edge)').map(path => path.getAttribute('d')),
        ]),
        // In widths of the panel.
        handles: all(viewport, '.handle').map(handle => handle.getBoundingClientRect())
            .map(box => [box.x + box.width / 2 - x, box.y + box.height / 2 - y])
            .map(centre => centre.map(pixels => pixels / width)),
    };
})"""
POSITIONS = """controls => controls.map(control => {
    const inputs = [...control.querySelectorAll('input')], [first] = inputs;
    if (first.type == 'radio') return inputs.findIndex(input => input.checked);
    return Number(first.type == 'range' ? first.value : first.checked);
})"""


@cache
def run_script(name):
    """Run a gallery script as the build does, and return its panels."""
    plt.switch_backend("agg")
    with plt.rc_context({"figure.figsize": [side / 72 for side in PANEL]}):
        show, plt.show = plt.show, lambda: None
        try:
            runpy.run_path(str(SCRIPTS[name]))
        finally:
            plt.show = show
        figure = plt.gcf()
        plt.close("all")
    return scene_artists(figure)


def is_live(name):
    """Tell whether a script's figure has controls or can turn."""
    panels = run_script(name)
    return any(p.live.controls or p.scene.dimension == 3 for p in panels)


def touch(page, points):
    """Put a finger down, move it through some points, and lift it."""
    screen = page.context.new_cdp_session(page)
    kinds = ["touchStart"] + ["touchMove"] * (len(points) - 1)
    for kind, (x, y) in zip(kinds, points, strict=True):
        event = {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", event)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()


def mouse(page, points):
    """Press the mouse, move it through some points, and let go."""
    page.mouse.move(*points[0])
    page.mouse.down()
    for point in points[1:]:
        page.mouse.move(*point)
    page.mouse.up()


def middle(element):
    """Scroll an element to the middle of the screen, and say where its centre is."""
    return np.array(
        element.evaluate("""element => {
            element.scrollIntoView({block: 'center'});
            const {x, y, width, height} = element.getBoundingClientRect();
            return [x + width / 2, y + height / 2];
        }""")
    )


def vertices(outline):
    """List the points of an SVG path's absolute moves and lines."""
    pairs = re.findall(r"[ML](-?[\d.]+) (-?[\d.]+)", outline)
    return np.array(pairs, dtype=float).reshape(-1, 2)


def spoken(text):
    """Reduce a readout to its letters, and to the values of its numbers."""
    parts = re.split(r"(-?\d+(?:\.\d+)?)", text.replace("−", "-"))
    return parts[::2], [float(number) for number in parts[1::2]]


class LiveFigure:
    """A script's figure on an open page, beside the scenes that the script makes."""

    def __init__(self, open_page, name, **options):
        self.scene_artists = run_script(name)
        live = self.scene_artists[0].live
        self.live = live if live.controls else None
        self.page = open_page(page_of(name), **options)
        self.root = self.page.locator(".live-figure")
        self.viewports = self.root.locator(".viewport")
        self.cameras = {
            index: drawn.layout.camera
            for index, drawn in enumerate(self.scene_artists)
            if drawn.layout.camera
        }
        self.start = self.live.start if self.live else ()

    def wait(self):
        """Wait until the frames have loaded and what was asked for is drawn."""
        self.page.wait_for_function("document.querySelector('.viewer')")

    def reset(self):
        self.root.locator("[type=reset]").evaluate("button => button.click()")
        self.wait()

    def positions(self):
        return tuple(self.root.locator(".control").evaluate_all(POSITIONS))

    def scenes(self, key):
        return (
            self.live.frames[key]
            if self.live
            else [p.scene for p in self.scene_artists]
        )

    def size(self, index):
        return self.scene_artists[index].layout.size

    def on_panel(self, index, points):
        """Find where matplotlib puts a scene's points: right and down, in points."""
        drawn = self.scene_artists[index]
        pixels = drawn.axes.transData.transform(
            points @ drawn.layout.window.projection.T
        )
        in_window = (pixels - drawn.axes.bbox.min) * 72 / drawn.axes.figure.dpi
        return drawn.layout.on_panel(in_window)

    def shapes(self, index, key, groups):
        """Pair the points that the viewer drew with the scene's own."""
        scene, window = self.scenes(key)[index], self.scene_artists[index].layout.window
        items = [item for item in scene.items if not isinstance(item, Text)]
        items.sort(key=lambda item: item.layer)
        assert [gid for gid, _ in groups] == [item.gid for item in items]
        drawn, exact = [], []
        for item, (_, outlines) in zip(items, groups, strict=True):
            points = item.points if isinstance(item, Dots) else window.drawn(item)
            if getattr(item, "head", 0):
                # The shaft begins at the start, and the head at its point. An arrow
                # with no length on the screen has neither.
                drawn += [vertices(outline)[:1] for outline in outlines]
                ends = [points[0], points[0] + item.head * (points[1] - points[0])]
                exact += [end[None] for end in ends[: len(outlines)]]
            else:
                drawn.append(vertices("".join(outlines)))
                exact.append(points[~np.isnan(points[:, 0])])
        return np.vstack(drawn), np.vstack(exact)

    def check_frame(self, key):
        """Assert that controls, shapes, handles and readouts are those of one frame."""
        assert self.positions() == key
        for index, viewport in enumerate(self.viewports.evaluate_all(VIEWPORTS)):
            drawn, exact = self.shapes(index, key, viewport["shapes"])
            assert abs(drawn - self.on_panel(index, exact)).max() < TOLERANCE
            self.check_handles(index, key, viewport["handles"])
        shown = self.root.locator(".readouts span[style^=width]").all_text_contents()
        texts = [t for r in readouts(self.scenes(key)) for t in (r.label, r.value)]
        wanted = ["".join(run.text for run in typeset.runs(text)) for text in texts]
        wanted = wanted * bool(self.live)
        wanted += [""] * (len(shown) - len(wanted))
        assert list(map(spoken, shown)) == list(map(spoken, wanted))

    def check_handles(self, index, key, centres):
        size = self.size(index)
        for number, handle in enumerate(self.scenes(key)[index].handles):
            point = self.on_panel(index, handle.point)
            if (point > 0).all() and (point < size).all():
                assert abs(size[0] * np.array(centres[number]) - point).max() < 0.5

    def check_seen_from(self, index, elev, azim):
        """Assert that a panel is a true picture from some angles, and fits."""
        groups = self.viewports.evaluate_all(VIEWPORTS)[index]["shapes"]
        drawn, exact = self.shapes(index, self.positions(), groups)
        window = self.scene_artists[index].layout.window
        projection = Camera(self.cameras[index].basis, elev, azim).projection
        flat = exact @ projection.T * window.size / (window.high - window.low) * (1, -1)
        flat, centred = flat - flat.mean(axis=0), drawn - drawn.mean(axis=0)
        zoom = (flat * centred).sum() / (flat**2).sum()
        assert 0.3 < zoom < 1.001
        assert abs(zoom * flat - centred).max() < 2 * TOLERANCE
        scene = self.scene_artists[index].scene
        if not (scene.xlim or scene.ylim):
            assert (drawn > 0).all()
            assert (drawn < self.size(index)).all()

    def drag_handle(self, pointer, index, number):
        """Drag a handle as far as it goes, and assert that it snapped to there."""
        before, names = self.positions(), list(self.live.controls)
        moved = self.scenes(before)[index].handles[number].controls
        still = [place for place, name in enumerate(names) if name not in moved]
        stops = {
            key: self.on_panel(index, scenes[index].handles[number].point)
            for key, scenes in self.live.frames.items()
            if all(key[place] == before[place] for place in still)
            and len(scenes[index].handles) > number
        }
        inside = (
            at
            for at in stops.values()
            if (abs(at / self.size(index) - 0.5) < 0.5).all()
        )
        goal = max(inside, key=lambda at: np.hypot(*(at - stops[before])))
        viewport = self.viewports.nth(index)
        press = middle(viewport.locator(".handle").nth(number)) - (3, 2)
        scale = viewport.bounding_box()["width"] / self.size(index)[0]
        pointer(
            self.page, np.linspace(press, press + (goal - stops[before]) * scale, 4)
        )
        self.wait()
        after = self.positions()
        assert after != before
        assert np.hypot(*(stops[after] - goal)) < 1
        self.check_frame(after)

    def turn(self, pointer, index, across, down):
        """Drag a panel by a spot that no handle covers."""
        viewport = self.viewports.nth(index)
        centre, box = middle(viewport), viewport.bounding_box()
        press = centre - (0.45 * box["width"], 0.46 * box["height"])
        pointer(self.page, np.linspace(press, np.add(press, (across, down)), 4))
        self.wait()

    def boxes(self):
        """Measure all that must not move, relative to the page."""
        return self.page.evaluate("""() => [...document.querySelectorAll(
            `.live-figure, .viewport, .panel, .readouts > p > span, .control input,
             .hint, .views button, figcaption`)].map(element => {
                const {x, y, width, height} = element.getBoundingClientRect();
                // Controls that keep to the foot of a phone move as it scrolls.
                const top = element.closest('.in-reach')?.getBoundingClientRect().y;
                return [x, y - (top ?? -scrollY), width, height].map(Math.round);
            })""")
