"""Time slider step to repaint in a real JupyterLab, beside the same scene drawn in two other ways.

pip install bqplot
python -m tools.benchmark_explorers [--steps 25] [--only NAME ...]
"""

import argparse
import statistics
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path

from tests.explore.scenes import NAMES
from tools.browser_lab import BURST, Lab, Notebook, running_lab

FRAME_MS = 1000 / 60

_SCORES = """
import numpy as np, rocteach as rt
from tests.explore.driving import frame_bytes
rng = np.random.default_rng(0)
y = rng.integers(0, 2, {cases})
explorer = rt.explore.threshold(y, 1 / (1 + np.exp(-rng.normal(3 * y - 1.5, 1.5))))
explorer"""
_NO_FLIPBOOK = "from rocteach.explore.live import flipbook\nflipbook.MOST_PAGES = 0\n"
PEERS = {
    "`interactive_output` with matplotlib": "from tools.peer_scenes import redrawn\nredrawn()",
    "bqplot": "from tools.peer_scenes import with_bqplot\nwith_bqplot()",
}

# A step is timed from the input event to the picture's last change: a paint, a loaded image or a
# change to an SVG. "On screen" runs on to the end of the browser's next rendered frame.
_TIME_STEPS = """async (area, steps) => {
    const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
    let drawn = 0, shown = 0, waiting = false;
    const changed = () => {
        drawn = performance.now();
        if (waiting) return;
        waiting = true;
        requestAnimationFrame(() => {
            waiting = false;
            scheduler.postTask(() => (shown = performance.now()), {priority: "user-blocking"});
        });
    };
    area.addEventListener("painted", changed);
    area.addEventListener("load", changed, true);
    const everything = {subtree: true, attributes: true, childList: true, characterData: true};
    area.querySelectorAll("svg").forEach((svg) => new MutationObserver(changed).observe(svg, everything));
    const handle = area.querySelector(".noUi-handle"), choice = area.querySelector("select");
    const times = [];
    for (let step = 0; step < steps + 3; step++) {
        const forward = Math.floor(step / 3) % 2 === 0;
        const started = performance.now();
        if (handle) handle.dispatchEvent(new KeyboardEvent("keydown", {key: forward ? "PageUp" : "PageDown"}));
        else {
            choice.selectedIndex = (choice.selectedIndex + 1) % choice.length;
            choice.dispatchEvent(new Event("change", {bubbles: true}));
        }
        do await pause(130 + 17 * Math.random());
        while ((shown < started || performance.now() - drawn < 120) && performance.now() - started < 3000);
        if (step >= 3 && shown > started) times.push([drawn - started, shown - started]);
    }
    return times;
}"""


def time_flipbook(notebook: Notebook) -> dict[str, float]:
    """Its size and the wait for it, if it comes within five seconds."""
    started = time.perf_counter()
    while (waited := time.perf_counter() - started) < 5:
        if size := notebook.evaluate("len(explorer.canvas.flipbook.get('packed', ''))"):
            return {"flipbook": size / 1000, "ready": waited}
        notebook.page.wait_for_timeout(100)
    return {}


def time_scene(lab: Lab, code: str, steps: int) -> dict[str, float]:
    notebook = lab.open(lab.write("benchmark.ipynb", [code]))
    notebook.run_all()
    area = notebook.page.locator(".jp-OutputArea").first
    area.locator(".noUi-handle, select").first.wait_for()
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    figures = time_flipbook(notebook) if "explorer" in code else {}
    notebook.page.wait_for_timeout(2500)
    drawn, shown = zip(*area.evaluate(_TIME_STEPS, steps), strict=True)
    figures |= {"drawn": statistics.median(drawn), "shown": statistics.median(shown)}
    if "explorer" in code:
        figures["kB"] = notebook.evaluate("frame_bytes(explorer)") / 1000
    if "explore.threshold" in code:
        canvas = area.locator("canvas")
        box = canvas.bounding_box()
        histogram = "explorer.figure.axes[0].transData - explorer.figure.transFigure"
        ends = notebook.evaluate(f"({histogram}).transform([(0.1, 0), (0.8, 0)]).tolist()")
        start, end = (
            [box["x"] + x * box["width"], box["y"] + (1 - y) * box["height"]] for x, y in ends
        )
        burst = canvas.evaluate(
            BURST, {"start": start, "end": end, "wanted": "≥ 0.8 ", "watch": False}
        )
        figures["settle"] = burst["settleMs"]
    notebook.close()
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=25)
    parser.add_argument("--only", nargs="+", help="scenes whose name holds one of these")
    options = parser.parse_args()
    made = "from tests.explore.driving import frame_bytes\nfrom tests.explore.scenes import scene\nexplorer = scene({!r}).make()\nexplorer"
    scenes = PEERS | {f"`{name}`": made.format(name) for name in NAMES}
    pairs = [("`threshold`", peer) for peer in PEERS]
    for way, set_up in (("", ""), (", no flipbook", _NO_FLIPBOOK)):
        sizes = {
            f"`threshold`, {n:,} scores{way}": set_up + _SCORES.format(cases=n)
            for n in (1000, 1_000_000)
        }
        scenes |= sizes
        pairs.append(tuple(reversed(sizes)))
    pairs.append(("`threshold`, 1,000 scores, no flipbook", "bqplot"))
    if not find_spec("bqplot"):
        print("bqplot is not installed, and is left out.\n")
        del scenes["bqplot"]
    print(
        "| Scene | Drawn (ms) | On screen (ms) | Frames | Sent a step (kB) | Flipbook (kB) | Ready after (s) | Settles after a burst (ms) |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    results = {}
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        for name, code in scenes.items():
            if options.only and not any(part in name for part in options.only):
                continue
            r = results[name] = time_scene(lab, code, options.steps)
            rest = " | ".join(
                f"{r[key]:.1f}" if key in r else "" for key in ("kB", "flipbook", "ready", "settle")
            )
            print(
                f"| {name} | {r['drawn']:.1f} | {r['shown']:.1f} | {r['shown'] / FRAME_MS:.1f} | {rest} |",
                flush=True,
            )
    print()
    for ours, other in pairs:
        if ours in results and other in results:
            drawn, shown = (results[ours][key] / results[other][key] for key in ("drawn", "shown"))
            print(f"- {ours} against {other}: {drawn:.3f} drawn, {shown:.3f} on screen")


if __name__ == "__main__":
    main()
