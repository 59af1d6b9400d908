"""What a reader does to a saved explorer, and what they then see."""

import bisect
import json
from contextlib import contextmanager
from unittest.mock import patch

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe

from rocteach.explore.live.lattice import Lattice
from tests.explore.driving import painted_text

DESK = {"viewport": {"width": 1000, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 1600}, "has_touch": True}
_PAINTED = "#words:not(:empty)"
_STOPS = """rows => rows.map((row) => {
    const [input, readout] = row.querySelectorAll("input, select");
    const stop = input.selectedIndex ?? (input.type === "range" ? input.valueAsNumber : +input.checked);
    return [row.dataset.name, stop, readout?.value];
})"""


class Saved:
    """An explorer, its page on disk, and the value at each stop of each control."""

    def __init__(self, explorer, path):
        with patch.object(Lattice, "record", autospec=True, side_effect=Lattice.record) as record:
            explorer.save(path)
        self.explorer, self.path, self.cuts = explorer, path, explorer._layers.cuts()
        self.stops = {name: each.values for name, each in record.call_args.args[0].stops.items()}

    @contextmanager
    def opened(self, browser, address=None, **screen):
        """From disk, or from under `address`. The page may ask for nothing, and raise nothing."""
        url = f"{address}/{self.path.name}" if address else self.path.as_uri()
        with browser.new_context(**screen or DESK) as context:
            page, requests, errors = context.new_page(), [], []
            page.on("request", lambda request: requests.append(request.url))
            page.on("pageerror", errors.append)
            page.goto(url)
            page.locator(_PAINTED).wait_for(state="attached")
            yield Reader(page, self)
        assert {each for each in requests if not each.startswith("data:")} == {url}
        assert errors == []


class Reader:
    def __init__(self, page, saved):
        self.page, self.explorer, self._stops = page, saved.explorer, saved.stops
        self._cuts = saved.cuts

    def start_again(self):
        self.page.reload()
        self.page.locator(_PAINTED).wait_for(state="attached")

    def control(self, name):
        return self.page.locator(f"[data-name={name}]").locator("input, select").first

    def type(self, name, text):
        readout = self.page.locator(f"[data-name={name}] [type=text]")
        readout.fill(text)
        readout.press("Enter")

    def words(self):
        return self.page.locator("#words").text_content()

    def values(self):
        """Where the controls stand. The number beside each slider must say the same."""
        values = {}
        for name, stop, readout in self.page.locator(".control").evaluate_all(_STOPS):
            values[name] = self._stops[name][stop]
            if readout:
                number = readout.removesuffix("%")
                unit = getattr(
                    self.explorer.controls[name], "unit", 1 if number == readout else 0.01
                )
                last_digit = 10.0 ** -len(number.partition(".")[2])
                assert float(number) == pytest.approx(values[name] / unit, abs=0.51 * last_digit)
        return values

    @contextmanager
    def in_python(self):
        """The live explorer, for a while at the same values. Menus go first: they move sliders."""
        explorer, values, before = self.explorer, self.values(), []
        for name in sorted(values, key=lambda name: hasattr(explorer.controls[name], "readout")):
            before.append((name, getattr(explorer, name)))
            setattr(explorer, name, values[name])
        try:
            yield explorer
        finally:
            for name, value in reversed(before):
                setattr(explorer, name, value)

    def agrees_with_python(self, must_show=lambda _: []):
        # Either puts away a tip: the mouse's, or a finger's.
        self.page.mouse.move(0, 0)
        self.page.evaluate("dispatchEvent(new Event('pointerdown'))")
        words = self.words()
        with self.in_python() as explorer:
            assert words == painted_text(explorer)
            assert [text for text in must_show(explorer) if text not in words] == [], words

    def on_screen(self, x, y):
        """From pixels of the figure, with y pointing up, to the page."""
        scene = self.explorer.canvas.scene
        canvases = self.page.locator("canvas:visible")
        edges = [0, *(self._cuts if canvases.count() > 1 else []), scene["width"]]
        panel = bisect.bisect(edges, x) - 1
        box = canvases.nth(panel).bounding_box()
        across = (x - edges[panel]) / (edges[panel + 1] - edges[panel])
        return box["x"] + across * box["width"], box["y"] + (1 - y / scene["height"]) * box[
            "height"
        ]

    def in_region(self, region, across, up):
        left, bottom, right, top = region["box"]
        return self.on_screen(left + across * (right - left), bottom + up * (top - bottom))

    def handles(self):
        """A place on each thing that a finger can hold, in pixels of the figure."""
        with self.in_python() as explorer:
            frame = explorer.canvas.frame
        places = []
        for shape in json.loads(frame["shapes"]):
            if shape.get("handle") and (array := shape.get("places", shape.get("vertices"))):
                points = np.frombuffer(frame["buffer"], np.float32, array[1], array[0]).reshape(
                    -1, 2
                )
                if "places" in shape:
                    places += points[:1].tolist()
                elif (middle := len(points) // 2) > 0:  # a path ends on a point that is not drawn
                    places.append(points[middle - 1 : middle + 1].mean(axis=0).tolist())
        return places

    def swipe(self, start, end):
        session = self.page.context.new_cdp_session(self.page)
        path = [[{"x": x, "y": y}] for x, y in np.linspace(start, end, 5).tolist()]
        kinds = ["touchStart", *["touchMove"] * 4, "touchEnd"]
        for kind, points in zip(kinds, [*path, []], strict=True):
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def barriers(self):
        """What axe-core finds."""
        found = Axe().run(self.page).response["violations"]
        return [
            (each["id"], each["nodes"][0]["html"])
            for each in found
            if each["impact"] in ("serious", "critical")
        ]
