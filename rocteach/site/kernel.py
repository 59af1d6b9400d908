"""Runs inside a lesson's kernel, where its figures and explorers are still objects."""

from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure

from rocteach.language import set_language, tr
from rocteach.plot.style import DescribedFigure, gaps
from rocteach.uploading.form import Upload


def start_afresh(shell: Any) -> None:
    """Forget the last lesson's names, count of cells and language; and give each figure its cuts."""
    shell.reset()
    set_language("en")
    shell.display_formatter.formatters["application/json"].for_type(DescribedFigure, _cuts)


def save_explorer(shell: Any, count: int, path: str) -> None:
    """Save the explorer that the cell with this count ended on."""
    shown = shell.user_ns["Out"].get(count)
    explorer = shown.explorer if isinstance(shown, Upload) else shown
    if explorer is None:
        raise ValueError(
            tr("On the site, an explorer must end its cell, and an upload form needs an example.")
        )
    explorer.save(path)


def _cuts(figure: Figure) -> list[float]:
    """Where the shown picture can be cut from top to bottom, as shares of its width."""
    # A notebook shows the figure cropped to what is drawn.
    shown = figure.get_tightbbox().padded(mpl.rcParams["savefig.pad_inches"])
    return [round((gap - shown.x0) / shown.width, 4) for gap in gaps(figure)]
