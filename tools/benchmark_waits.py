"""Time the rest of what a user waits for: each plot, opening each explorer, and each lesson.

python -m tools.benchmark_waits [--quick] [--lessons NN ...]
"""

import argparse
import io
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
import numpy as np
from matplotlib import pyplot
from nbclient import NotebookClient
from scipy.special import expit, softmax
from sklearn.calibration import CalibrationDisplay
from sklearn.metrics import PrecisionRecallDisplay, RocCurveDisplay

import rocteach as rt
from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES, built_path

SIZES = (1000, 1_000_000)
Jobs = dict[str, Callable[[], Any]]


def jobs_on(cases: int) -> tuple[Jobs, Jobs]:
    """Plots and explorers, each starting from the raw arrays."""
    rng = np.random.default_rng(cases)
    X, y = rt.datasets.blobs(seed=5, n_samples=cases)
    model, group, labels = (
        rt.datasets.blob_model(),
        rng.integers(0, 2, cases),
        rng.integers(0, 10, cases),
    )
    p, table = (
        expit(rng.normal(2 * y - 1, 1.5)),
        softmax(rng.normal(3 * np.eye(10)[labels]), axis=1),
    )
    plot, explore, costs = rt.plot, rt.explore, {"cost_fp": 1, "cost_fn": 5}
    plots: Jobs = {
        "`roc`": lambda: plot.roc(y, p),
        "scikit-learn's `RocCurveDisplay`": lambda: RocCurveDisplay.from_predictions(y, p).ax_,
        "`precision_recall`": lambda: plot.precision_recall(y, p),
        "scikit-learn's `PrecisionRecallDisplay`": lambda: (
            PrecisionRecallDisplay.from_predictions(y, p).ax_
        ),
        "`calibration`": lambda: plot.calibration(rt.calibration(y, p)),
        "scikit-learn's `CalibrationDisplay`": lambda: (
            CalibrationDisplay.from_predictions(y, p, n_bins=10, strategy="uniform").ax_
        ),
        "`scores`": lambda: plot.scores(y, p),
        "`confusion`": lambda: plot.confusion(rt.confusion(y, p >= 0.5)),
        "`band`": lambda: plot.band(rt.roc(y, p), rt.roc_band(y, p)),
        "`partial_area`": lambda: plot.partial_area(rt.roc(y, p), 0.1),
        "`hull`": lambda: plot.hull(rt.roc(y, p)),
        "`cost_curve`": lambda: plot.cost_curve(rt.roc(y, p), **costs),
        "`cost_lines`": lambda: plot.cost_lines(rt.roc(y, p), **costs),
        "`trade_off`": lambda: plot.trade_off(rt.roc(y, p)),
        "`net_benefit`": lambda: plot.net_benefit(rt.roc(y, p)),
        "`class_curves`, ten classes": lambda: plot.class_curves(rt.multiclass_roc(labels, table)),
        "`points`, `surface` and `boundary`": lambda: plot.boundary(
            model, X, ax=plot.surface(model, X, ax=plot.points(X, y))
        ),
    }
    explorers: Jobs = {
        **{f"`{name}`": lambda name=name: getattr(explore, name)(y, p)
           for name in ("threshold", "pairs", "prevalence", "costs", "calibration", "label_errors")},
        "`groups`": lambda: explore.groups(y, p, group),
        "`boundary`": lambda: explore.boundary(model, X, y),
        "`weights`": lambda: explore.weights(model, X, y),
        "`classes`": lambda: explore.classes(labels, table),
        **{f"`{name}` (takes no data)": getattr(explore, name) for name in ("confusion", "distributions", "sampling", "case_mix")},
    }  # fmt: skip
    return plots, explorers


def milliseconds(make: Callable[[], Any], show: Callable[[Any], Any]) -> float:
    """The best of three, or one run of something slow."""
    times: list[float] = []
    while len(times) < 3 and sum(times) < 2:
        started = time.perf_counter()
        show(make())
        times.append(time.perf_counter() - started)
        pyplot.close("all")
    return 1000 * min(times)


def print_table(heading: str, jobs_by_size: tuple[Jobs, ...], show: Callable[[Any], Any]) -> None:
    sizes = SIZES[: len(jobs_by_size)]
    print(f"\n| {heading} | " + " | ".join(f"{size:,} cases (ms)" for size in sizes) + " |")
    print("|---|" + "--:|" * len(sizes))
    for name in jobs_by_size[0]:
        times = (f"{milliseconds(jobs[name], show):,.0f}" for jobs in jobs_by_size)
        print(f"| {name} | {' | '.join(times)} |", flush=True)


def print_lessons(sources: list[Path]) -> None:
    print("\n| Lesson | " + " | ".join(source.name[:2] for source in sources) + " |")
    print("|---|" + "--:|" * len(sources))
    for language in LANGUAGES:
        times = []
        for source in sources:
            started = time.perf_counter()
            NotebookClient(nbformat.read(built_path(source, language), 4)).execute()
            times.append(f"{time.perf_counter() - started:.1f}")
        print(f"| {language} (s) | {' | '.join(times)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the smaller size")
    parser.add_argument(
        "--lessons", nargs="*", metavar="NN", help="only these; give none to skip all"
    )
    options = parser.parse_args()
    matplotlib.use("agg")
    plots, explorers = zip(*map(jobs_on, SIZES[:1] if options.quick else SIZES), strict=True)
    print_table("Plot", plots, lambda ax: ax.figure.savefig(io.BytesIO(), dpi=200))
    print_table("Opening an explorer", explorers, lambda explorer: explorer._repr_mimebundle_())
    if sources := [s for s in SOURCES if options.lessons is None or s.name[:2] in options.lessons]:
        print_lessons(sources)


if __name__ == "__main__":
    main()
