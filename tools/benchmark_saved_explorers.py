"""Save each explorer, and time its page on a phone-sized screen with the CPU slowed.

python -m tools.benchmark_saved_explorers [--quick] [--slowdown 4] [--only NAME ...]
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Browser, sync_playwright

from tests.explore.scenes import NAMES, scene
from tools.browser_lab import CHROMIUM

FRAME_MS = 1000 / 60

# A move is made as a frame begins, and timed until the browser has rendered that frame.
# `grab` is a place in the first panel at which to drag, as shares of its width and height.
_TIME_MOVES = """async ({steps, grab}) => {
    const timed = (move) => new Promise((resolve) => requestAnimationFrame(() => {
        const started = performance.now();
        move();
        scheduler.postTask(() => resolve(performance.now() - started), {priority: "user-blocking"});
    }));
    const sliders = document.querySelectorAll("[type=range]");
    const canvas = [...document.querySelectorAll("canvas")].filter((each) => each.clientWidth)[grab.panel];
    const box = canvas.getBoundingClientRect();
    const point = (type, across) => canvas.dispatchEvent(new PointerEvent(type, {
        clientX: box.left + (grab.x + across) * box.width, clientY: box.bottom - (grab.y + across) * box.height,
    }));
    const slid = [], dragged = [];
    for (let step = 0; step < steps; step++) {
        const slider = sliders[step % sliders.length];
        slid.push(await timed(() => {
            slider.value = Math.round(slider.max * ((0.618 * step) % 1));
            slider.dispatchEvent(new Event("input"));
        }));
    }
    point("pointerdown", 0);
    for (let step = 0; step < steps; step++) dragged.push(await timed(() => point("pointermove", 0.2 * Math.sin(step))));
    return [slid, dragged];
}"""


def time_page(browser: Browser, name: str, folder: Path, steps: int, slowdown: int) -> list[float]:
    """The figures of one row of the table."""
    explorer, path = scene(name).make(), folder / f"{name}.html"
    started = time.process_time()
    explorer.save(path)
    recording = time.process_time() - started

    shown = explorer.canvas.scene
    box = next(region["box"] for region in shown["regions"] if region["drag"])
    x, y = np.reshape(box, (2, 2)).mean(axis=0).tolist()
    edges = [0, *explorer._layers.cuts(), shown["width"]]
    panel, across = divmod(float(np.interp(x, edges, range(len(edges)))), 1)
    grab = {"panel": int(panel), "x": across, "y": y / shown["height"]}
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        page.add_init_script(
            "addEventListener('painted', () => { window.at ??= performance.now() })"
        )
        page.goto(path.as_uri())
        ready = page.wait_for_function("() => window.at").json_value() / 1000
        slid, dragged = page.evaluate(_TIME_MOVES, {"steps": steps, "grab": grab})
    slow = np.percentile(slid + dragged, 95)
    size = path.stat().st_size / 1000
    return [size, recording, ready, np.median(slid), np.median(dragged), slow, slow / FRAME_MS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="20 moves of each kind, not 100")
    parser.add_argument("--slowdown", type=int, default=4)
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    options = parser.parse_args()
    print(
        "| Explorer | Page (kB) | Saving (CPU s) | First picture (s) | Slider, median (ms) "
        "| Drag, median (ms) | 95th percentile (ms) | 95th percentile (frames) |"
    )
    print("|---|" + "--:|" * 7)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        for name in options.only:
            steps = 20 if options.quick else 100
            size, *rest = time_page(browser, name, Path(folder), steps, options.slowdown)
            print(f"| `{name}` | {size:,.0f} |", *(f"{each:.1f} |" for each in rest), flush=True)


if __name__ == "__main__":
    main()
