"""The numbers of a report, with a progress bar where they take long."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from threading import RLock

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from rocteach import metrics
from rocteach.files import Scores
from rocteach.files.predictions import Predictions
from rocteach.language import tr
from rocteach.metrics import (
    AucComparison,
    AucInterval,
    Calibration,
    MulticlassRoc,
    RateInterval,
    Roc,
)
from rocteach.metrics.matrix import kappa
from rocteach.metrics.reliability import are_probabilities
from rocteach.metrics.uncertainty import holm
from rocteach.reporting.sample import Breakdown, Estimate, Group, Sample
from rocteach.reporting.thresholds import OperatingPoint, Plan, operating_points

AVERAGES = ("macro_auc", "weighted_auc", "micro_auc", "one_vs_one_auc")
# Going by size and not by the clock keeps a notebook's output the same on every run.
LONG_BYTES = 2_000_000
LONG_CASES = 200_000


@dataclass(frozen=True, eq=False)
class Model:
    """What one score column achieves. There is no `interval` where the cases cannot give one."""

    cases: Scores
    curve: Roc
    interval: AucInterval | None
    calibration: Calibration | None
    points: tuple[OperatingPoint, ...]
    breakdown: Breakdown | None

    @property
    def name(self) -> str:
        return self.cases.score


@dataclass(frozen=True, eq=False)
class ManyClasses:
    """How well each case's class is named. There are `curves` if each class has scores."""

    cases: Predictions
    matrix: NDArray[np.intp]
    accuracy: RateInterval
    kappa: float
    each: tuple[Group, ...]
    curves: MulticlassRoc | None
    breakdown: Breakdown | None

    @property
    def averages(self) -> dict[str, float]:
        return {key: getattr(self.curves, key) for key in AVERAGES} if self.curves else {}


@dataclass(frozen=True)
class Pair:
    """DeLong's test of `a` minus `b`; `p_holm` allows for the other pairs tested."""

    a: str
    b: str
    test: AucComparison
    p_holm: float


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """All that the text, the JSON and the page are made from."""

    models: tuple[Model, ...]
    comparisons: tuple[Pair, ...]
    classes: ManyClasses | None
    sample: Sample
    language: str
    file: str

    @property
    def cases(self) -> Scores | Predictions:
        return self.classes.cases if self.classes else self.models[0].cases


class _Bar(tqdm):
    pass


# tqdm's own lock spans processes, and starts a second Python even for a bar that is not shown.
_Bar.set_lock(RLock())


def progress_bar(total: int, description: str, is_long: bool) -> tqdm:
    return _Bar(
        total=total,
        desc=description,
        disable=not is_long,
        leave=False,
        bar_format="{desc} {bar:24} {n_fmt}/{total_fmt} {elapsed}",
    )


def with_progress[T](items: Sequence[T], description: str, is_long: bool) -> Iterator[T]:
    with progress_bar(len(items), description, is_long and bool(items)) as bar:
        for item in items:
            yield item
            bar.update()


@contextmanager
def without_warnings() -> Iterator[None]:
    """A report says in its own sentences what the metrics would warn of."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        yield


def assess(cases: Scores, sample: Sample, plan: Plan) -> Model:
    positive, scores = cases.y_true == 1, cases.y_score
    curve, interval = metrics.roc(positive, scores), sample.auc(positive, scores)
    can_calibrate = are_probabilities(curve.distinct_scores[[0, -1]]) and not (
        are_only_0_and_1(curve) or cases.levels
    )
    points = operating_points(cases, curve, sample, plan)
    called = scores >= points[0].threshold if points else positive

    def group(name: str, rows: NDArray[np.intp]) -> Group:
        figures: dict[str, Estimate] = {"auc": sample.auc(positive, scores, rows)}
        if points:
            judged = rows[points[0].rows[rows]]
            figures["recall"] = sample.share(called, judged[positive[judged]])
            figures["fpr"] = sample.share(called, judged[~positive[judged]])
        return Group(name, {"cases": len(rows), "positives": int(positive[rows].sum())}, figures)

    return Model(
        cases,
        curve,
        interval if interval.informative else None,
        metrics.calibration(positive, scores) if can_calibrate else None,
        tuple(points),
        sample.breakdown([group(*each) for each in sample.group_rows()]),
    )


def assess_classes(cases: Predictions, sample: Sample) -> ManyClasses:
    y_true, scores, size = cases.y_true, cases.scores, len(cases.classes)
    right = y_true == cases.y_pred
    matrix = np.bincount(size * y_true + cases.y_pred, minlength=size**2).reshape(size, size)

    def one_class(at: int) -> Group:
        figures: dict[str, Estimate] = {
            "recall": sample.share(right, y_true == at),
            "precision": sample.share(right, cases.y_pred == at),
        }
        if scores is not None:
            # A class that was only predicted has no column, and no cases to give it an AUC.
            figures["auc"] = sample.auc(y_true == at, scores[:, min(at, scores.shape[1] - 1)])
        return Group(cases.classes[at], {"cases": int(matrix[at].sum())}, figures)

    is_long = len(y_true) > LONG_CASES
    each = tuple(map(one_class, with_progress(range(size), tr("Measuring"), is_long)))
    curves = None
    if scores is not None:
        curves = metrics.multiclass_roc(y_true, scores, np.arange(scores.shape[1]))
    groups = [
        Group(name, {"cases": len(rows)}, {"accuracy": sample.share(right, rows)})
        for name, rows in sample.group_rows()
    ]
    accuracy = sample.share(right, slice(None))
    return ManyClasses(
        cases, matrix, accuracy, kappa(matrix), each, curves, sample.breakdown(groups)
    )


def are_only_0_and_1(curve: Roc) -> bool:
    return set(curve.distinct_scores[:3].tolist()) <= {0, 1}


def compare(models: Sequence[Model], sample: Sample) -> list[Pair]:
    pairs = list(combinations([model.cases for model in models if model.interval], 2))
    is_long = len(pairs) * len(models[0].cases.y_true) > LONG_CASES
    tests = [
        metrics.compare_auc(a.y_true, a.y_score, b.y_score, groups=sample.cluster_codes())
        for a, b in with_progress(pairs, tr("Comparing"), is_long)
    ]
    adjusted = holm([test.p_value if test.informative else np.nan for test in tests])
    return [
        Pair(a.score, b.score, test, p_holm)
        for (a, b), test, p_holm in zip(pairs, tests, adjusted, strict=True)
    ]
