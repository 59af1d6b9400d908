"""The numbers of a report, with a progress bar where they take long."""

import warnings
from ast import literal_eval
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from rocteach import metrics
from rocteach.files import Scores
from rocteach.glossary import threshold_text
from rocteach.language import tr
from rocteach.metrics import AucComparison, AucInterval, Calibration, Confusion, Roc
from rocteach.metrics.reliability import are_probabilities
from rocteach.metrics.uncertainty import holm

# With fewer in a class, neither half says much about a threshold.
FEWEST_TO_SPLIT = 20
# Going by size and not by the clock keeps a notebook's output the same on every run.
LONG_BYTES = 2_000_000
LONG_CASES = 200_000

T = TypeVar("T")


@dataclass(frozen=True)
class OperatingPoint:
    """The counts at a threshold whose `origin` is "stated", "default" or "held_out"."""

    threshold: float
    origin: str
    counts: Confusion


@dataclass(frozen=True, eq=False)
class Model:
    """What one score column achieves. There is no `interval` when a class has one case."""

    cases: Scores
    curve: Roc
    interval: AucInterval | None
    calibration: Calibration | None
    points: tuple[OperatingPoint, ...]

    @property
    def name(self) -> str:
        return self.cases.score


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
    language: str
    file: str


def progress_bar(total: int, description: str, is_long: bool) -> tqdm:
    return tqdm(
        total=total,
        desc=description,
        disable=not is_long,
        leave=False,
        bar_format="{desc} {bar:24} {n_fmt}/{total_fmt} {elapsed}",
    )


def with_progress(items: Sequence[T], description: str, is_long: bool) -> Iterator[T]:
    with progress_bar(len(items), description, is_long and bool(items)) as bar:
        for item in items:
            yield item
            bar.update()


@contextmanager
def without_warnings() -> Iterator[None]:
    """A report says in its own sentences what the metrics would warn of."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        yield


def assess(cases: Scores, thresholds: Sequence[float]) -> Model:
    y_true, y_score = cases.y_true, cases.y_score
    curve = metrics.roc(y_true, y_score)
    distinct = curve.distinct_scores
    in_unit_range = are_probabilities(distinct[[0, -1]])
    can_calibrate = in_unit_range and not are_only_0_and_1(curve)
    fewest = min(curve.positives, curve.negatives)

    points = [OperatingPoint(threshold, "stated", curve.at(threshold)) for threshold in thresholds]
    if not thresholds and in_unit_range:
        points.append(OperatingPoint(0.5, "default", curve.at(0.5)))
    has_choice = len(distinct) > 2 or (len(distinct) == 2 and not in_unit_range)
    if not thresholds and has_choice and fewest >= FEWEST_TO_SPLIT and curve.auc > 0.5:
        points += _held_out_point(cases)
    return Model(
        cases,
        curve,
        metrics.auc_interval(y_true, y_score) if fewest > 1 else None,
        metrics.calibration(y_true, y_score) if can_calibrate else None,
        tuple(points),
    )


def are_only_0_and_1(curve: Roc) -> bool:
    return set(curve.distinct_scores[:3].tolist()) <= {0, 1}


def halves(cases: Scores) -> tuple[Roc, Roc]:
    """The curves of two random halves of each class, the same in any row order."""
    rng = np.random.default_rng(0)
    negatives, positives = (
        np.array_split(rng.permutation(np.sort(cases.y_score[cases.y_true == label])), 2)
        for label in (0, 1)
    )
    first, second = (
        metrics.roc(np.repeat([False, True], list(map(len, half))), np.concatenate(half))
        for half in zip(negatives, positives, strict=True)
    )
    return first, second


def _held_out_point(cases: Scores) -> list[OperatingPoint]:
    """Youden's threshold, chosen on one half and judged on the other."""
    choosing, judging = halves(cases)
    best = choosing.best_threshold("youden")
    if best == np.inf:
        return []
    # The cases are counted at the very number that the reader is shown.
    scores = choosing.distinct_scores
    middle = float(best) / 2 + float(scores[np.argmax(scores < best)]) / 2
    start = middle if choosing.at(middle) == choosing.at(best) else best
    threshold = literal_eval(threshold_text(start, scores, digits=1))
    return [OperatingPoint(threshold, "held_out", judging.at(threshold))]


def compare(models: Sequence[Model]) -> list[Pair]:
    pairs = list(combinations([model.cases for model in models if model.interval], 2))
    is_long = len(pairs) * len(models[0].cases.y_true) > LONG_CASES
    tests = [
        metrics.compare_auc(a.y_true, a.y_score, b.y_score)
        for a, b in with_progress(pairs, tr("Comparing"), is_long)
    ]
    adjusted = holm([test.p_value if test.informative else np.nan for test in tests])
    return [
        Pair(a.score, b.score, test, p_holm)
        for (a, b), test, p_holm in zip(pairs, tests, adjusted, strict=True)
    ]
