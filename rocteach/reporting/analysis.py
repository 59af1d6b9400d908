"""The numbers of a report."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from rocteach import metrics
from rocteach.files import Scores
from rocteach.language import say
from rocteach.metrics import AucComparison, AucInterval, Calibration, Confusion, Roc
from rocteach.metrics.uncertainty import holm
from rocteach.reporting.progress import LONG_CASES, steps

# With fewer in a class, neither half says much about a threshold.
FEWEST_TO_SPLIT = 20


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


@contextmanager
def without_warnings() -> Iterator[None]:
    """A report says in its own sentences what the metrics would warn of."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        yield


def assess(cases: Scores, thresholds: Sequence[float]) -> Model:
    y_true, y_score = cases.y_true, cases.y_score
    curve = metrics.roc(y_true, y_score)
    distinct = curve.distinct_scores
    in_unit_range = distinct[-1] >= 0 and distinct[0] <= 1
    are_probabilities = in_unit_range and not set(distinct[:3].tolist()) <= {0, 1}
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
        metrics.calibration(y_true, y_score) if are_probabilities else None,
        tuple(points),
    )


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
    # The reader gets the shortest number that does the same on the choosing half.
    scores = choosing.distinct_scores
    middle = float(best) / 2 + float(scores[np.argmax(scores < best)]) / 2
    rounded = (float(f"{middle:.{digits}g}") for digits in range(1, 17))
    threshold = next((t for t in rounded if choosing.at(t) == choosing.at(best)), best)
    return [OperatingPoint(threshold, "held_out", judging.at(threshold))]


def compare(models: Sequence[Model]) -> list[Pair]:
    pairs = list(combinations([model.cases for model in models if model.interval], 2))
    is_long = len(pairs) * len(models[0].cases.y_true) > LONG_CASES
    tests = [
        metrics.compare_auc(a.y_true, a.y_score, b.y_score)
        for a, b in steps(pairs, say("Comparing", th="กำลังเปรียบเทียบ"), is_long)
    ]
    adjusted = holm([test.p_value if test.informative else np.nan for test in tests])
    return [
        Pair(a.score, b.score, test, p_holm)
        for (a, b), test, p_holm in zip(pairs, tests, adjusted, strict=True)
    ]
