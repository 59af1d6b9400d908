"""Runs inside a lesson's kernel, where its figures and explorers are still objects."""

from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from rocteach.explore import Explorer
from rocteach.language import set_language
from rocteach.plot.style import DescribedFigure
from rocteach.uploading.form import Upload

# In inches. Panels may overlap by a hair and still be cut apart.
_OVERLAP = 0.02


def watch(shell: Any, folder: str) -> None:
    """Save the explorer that ends a cell as `folder/COUNT.html`, and add its cuts to each figure."""

    def save_explorer(run: Any) -> None:
        shown = run.result.explorer if isinstance(run.result, Upload) else run.result
        if isinstance(shown, Explorer) and hasattr(shown, "save"):
            shown.save(Path(folder, f"{run.execution_count}.html"))

    shell.events.register("post_run_cell", save_explorer)
    shell.display_formatter.formatters["application/json"].for_type(DescribedFigure, cuts)


def start_afresh(shell: Any) -> None:
    """Forget the last lesson: its names, its count of cells and its language."""
    shell.reset()
    set_language("en")


def cuts(figure: Figure) -> list[float]:
    """Where the shown picture can be cut from top to bottom, as shares of its width."""
    parts = [*figure.axes, *figure.legends, *figure.texts]
    boxes = [box for part in parts if (box := part.get_tightbbox()) and box.width]
    spans: list[list[float]] = []
    for left, right in sorted((box.x0 / figure.dpi, box.x1 / figure.dpi) for box in boxes):
        if spans and left < spans[-1][1] - _OVERLAP:
            spans[-1][1] = max(spans[-1][1], right)
        else:
            spans.append([left, right])
    # A notebook shows the figure cropped to what is drawn.
    shown = figure.get_tightbbox().padded(mpl.rcParams["savefig.pad_inches"])
    middles = [(first[1] + second[0]) / 2 for first, second in pairwise(spans)]
    return [round((middle - shown.x0) / shown.width, 4) for middle in middles]
