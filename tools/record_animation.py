"""Record the README's animation from lesson 00 in a real JupyterLab.

python -m tools.record_animation
"""

import io
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from tools.browser_lab import ROOT, running_lab

# Where the pointer goes, as shares of the picture: along the histogram, then along the curve.
STROKES = [
    [(0.32, 0.15), (0.51, 0.15), (0.13, 0.15), (0.22, 0.15)],
    [(0.72, 0.14), (0.67, 0.19), (0.64, 0.5), (0.67, 0.2)],
]
FRAMES_A_LEG = 12


def main() -> None:
    frames = []
    with tempfile.TemporaryDirectory() as home, running_lab(Path(home)) as lab:
        notebook = lab.open()
        notebook.run_all()
        explorer, mouse = notebook.explorer(), notebook.page.mouse
        notebook.page.wait_for_timeout(2000)  # for the cells around it to take their height
        box = explorer.locator("canvas").bounding_box()
        for stroke in STROKES:
            corners = np.array(stroke) * (box["width"], box["height"]) + (box["x"], box["y"])
            mouse.move(*corners[0])
            mouse.down()
            for start, end in zip(corners, corners[1:], strict=False):
                for share in (1 - np.cos(np.linspace(0, np.pi, FRAMES_A_LEG))) / 2:
                    mouse.move(*(start + share * (end - start)))
                    notebook.page.wait_for_timeout(80)
                    frames.append(Image.open(io.BytesIO(explorer.screenshot())).convert("RGB"))
            mouse.up()
    palette = frames[-1].quantize(255, kmeans=1000)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs/threshold.gif", save_all=True, append_images=rest, duration=90, loop=0)


if __name__ == "__main__":
    main()
