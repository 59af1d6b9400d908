"""The page's pictures, each as an SVG image with its alt text."""

import base64
import io
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import Any

import matplotlib as mpl

from rocteach import plot
from rocteach.files.cells import printable
from rocteach.metrics import AucInterval
from rocteach.plot import style
from rocteach.reporting.analysis import ManyClasses, Model
from rocteach.reporting.sample import Breakdown
from rocteach.reporting.tables import group_name

MOST_OVERLAID = len(style.CURVES)
_SIZE = (4.4, 3.9)
_LEGEND_WIDTH = 22
_MOST_GROUPS_DRAWN = 40


@dataclass(frozen=True)
class Image:
    address: str
    alt: str


def of_model(model: Model) -> dict[str, Any]:
    cases, curve = model.cases, model.curve
    marked = next((p.threshold for p in model.points if p.origin != "held_out"), None)
    return {
        "roc": _image(partial(plot.roc, curve, threshold=marked, fill=True)),
        "precision": _image(partial(plot.precision_recall, curve, fill=True)),
        "spread": _image(partial(plot.scores, cases.y_true, cases.y_score)),
        "calibration": model.calibration and _image(partial(plot.calibration, model.calibration)),
        "matrices": [
            _image(partial(plot.confusion, point.counts), size=(4.5, 3.1)) for point in model.points
        ],
    }


def together(models: Sequence[Model]) -> list[Image]:
    """The curves on shared axes: those of the highest AUC, if there are more than colours."""
    best = sorted(models, key=lambda model: -model.curve.auc)[:MOST_OVERLAID]
    shown = [model for model in models if model in best]
    named = list(zip(shown, legend_names([model.name for model in shown]), strict=True))
    return [
        _image(*(partial(draw, model.curve, label=name) for model, name in named))
        for draw in (plot.roc, plot.precision_recall)
    ]


def of_section(subject: ManyClasses | Breakdown) -> list[Image]:
    if isinstance(subject, ManyClasses):
        names = subject.cases.classes
        images = [_image(partial(plot.class_matrix, subject.matrix, legend_names(names)))]
        if subject.curves:
            names = legend_names(names)[: len(subject.curves.curves)]
            images.append(_image(partial(plot.class_curves, subject.curves, names)))
        return images
    known = [
        (group_name(group), auc)
        for group in subject.groups
        if isinstance(auc := group.figures.get("auc"), AucInterval) and auc.informative
    ]
    if not 1 < len(known) <= _MOST_GROUPS_DRAWN:
        return []
    named = dict(zip(legend_names([name for name, _ in known]), [a for _, a in known], strict=True))
    return [_image(partial(plot.intervals, named), size=(4.7, 0.9 + 0.3 * len(known)))]


def legend_names(names: Sequence[str]) -> list[str]:
    """Names short enough for a legend, and still distinct. Shared opening words go first."""
    alike = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    shared = re.sub(r"[^\W_]{0,8}$", "", "".join(letters[0] for letters in alike))
    if len(shared) > 1 and max(map(len, names)) > _LEGEND_WIDTH:
        names = ["…" + name.removeprefix(shared) for name in names]
    short = [printable(name, _LEGEND_WIDTH) for name in names]
    if len(set(short)) == len(short):
        return short
    return [f"{place}. {name}" for place, name in enumerate(short, 1)]


def _image(*drawings: Callable[..., object], size: tuple[float, float] = _SIZE) -> Image:
    figure, axes = style.new_figure(size=size)
    for draw in drawings:
        draw(ax=axes["A"])
    if len(drawings) > 1 and (legend := axes["A"].get_legend()):
        legend.set_loc("best")
    svg = io.BytesIO()
    # Outlined text needs no font, and without a date or random ids the same data gives the same page.
    with mpl.rc_context({"svg.fonttype": "path", "svg.hashsalt": "rocteach"}):
        figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    address = "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
    return Image(address, style.alt_text(figure))
