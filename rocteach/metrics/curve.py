"""The ROC curve and what is read from it."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.display import Rows, Tabular, decimals
from rocteach.glossary import count, term
from rocteach.language import say
from rocteach.metrics import choosing, counting, ranks
from rocteach.metrics.arrays import EXACT_INTEGERS, plain
from rocteach.metrics.inputs import binary_cases, case_weights, share
from rocteach.metrics.matrix import Confusion


@dataclass(frozen=True, repr=False)
class PartialAuc(Tabular):
    """The area up to `max_fpr`; `standardized` rescales it so that chance is 0.5 and best is 1."""

    max_fpr: float
    raw: float
    standardized: float

    def _rows(self) -> Rows:
        return [
            (say("FPR up to", th="FPR ไม่เกิน"), decimals(self.max_fpr)),
            (say("Partial AUC, raw", th="Partial AUC ค่าดิบ"), decimals(self.raw)),
            (
                say("Partial AUC, standardized", th="Partial AUC ปรับมาตรฐาน"),
                decimals(self.standardized),
            ),
        ]


@dataclass(frozen=True, repr=False, eq=False)
class Roc(Tabular):
    """The positives (`tp`) and negatives (`fp`) called positive at each of `thresholds`."""

    distinct_scores: np.ndarray
    tp: np.ndarray
    fp: np.ndarray

    @property
    def positives(self) -> float:
        return self.tp[-1].item()

    @property
    def negatives(self) -> float:
        return self.fp[-1].item()

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    @cached_property
    def thresholds(self) -> np.ndarray:
        """Infinity, then every distinct score, falling."""
        scores = self.distinct_scores
        if scores.dtype.kind in "iu":
            fits = max(int(scores[0]), -int(scores[-1])) <= EXACT_INTEGERS
            scores = scores.astype(float if fits else object)
        return np.concatenate([np.array([math.inf], dtype=scores.dtype), scores])

    @cached_property
    def fpr(self) -> np.ndarray:
        return self.fp / self.negatives

    @cached_property
    def tpr(self) -> np.ndarray:
        # A class of a multi-class problem can have no cases.
        return self.tp / (self.positives or math.nan)

    @cached_property
    def precision(self) -> np.ndarray:
        """NaN at the first threshold, where no case is called positive."""
        with np.errstate(invalid="ignore"):
            return self.tp / (self.tp + self.fp)

    @cached_property
    def auc(self) -> float:
        if self.positives and self.tp.dtype.kind == "i":
            # Whole counts give the exact share of pairs, with no rounding on the way.
            return counting.area(self.fp, self.tp) / (self.positives * self.negatives)
        return min(counting.area(self.fpr, self.tpr), 1.0)

    @cached_property
    def average_precision(self) -> float:
        """The mean, over the positives, of the precision at the threshold that finds each."""
        rises = (self.tp[1:] != self.tp[:-1]).nonzero()[0]
        before, tp, fp = self.tp[rises], self.tp[1:][rises], self.fp[1:][rises]
        total = float((tp / (tp + fp) * (tp - before)).sum())
        return min(total / (self.positives or math.nan), 1.0)

    def at(self, threshold: float) -> Confusion:
        """The confusion when every case with `score >= threshold` is called positive."""
        if not isinstance(threshold, Real | Decimal) or threshold != threshold:
            raise ValueError(
                say(
                    f"The threshold must be one number, not {threshold!r}.",
                    th=f"threshold ต้องเป็นตัวเลขหนึ่งค่า ไม่ใช่ {threshold!r}",
                )
            )
        # Comparing a slice, not a single score, mixes number types just as `score >= threshold` does.
        scores = self.distinct_scores
        point = bisect_left(range(len(scores)), True, key=lambda i: scores[i : i + 1] < threshold)
        tp, fp = self.tp[point].item(), self.fp[point].item()
        return Confusion(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)

    def indices_at(self, thresholds: ArrayLike) -> Any:
        """For each threshold, the index of its point on the curve."""
        return len(self.distinct_scores) - self.distinct_scores[::-1].searchsorted(thresholds)

    def through(self, indices: np.ndarray) -> "Roc":
        """The curve through some of its points, in order, the first and the last among them."""
        return Roc(self.distinct_scores[indices[1:] - 1], self.tp[indices], self.fp[indices])

    def partial_auc(self, max_fpr: float) -> PartialAuc:
        """The area from FPR 0 to `max_fpr`, raw and with McClish's standardization."""
        limit = share(max_fpr, "max_fpr", zero=False)
        stop = int(self.fpr.searchsorted(limit))
        crossing = slice(stop - 1, stop + 1)
        height = np.interp(limit, self.fpr[crossing], self.tpr[crossing])
        raw = counting.area(np.append(self.fpr[:stop], limit), np.append(self.tpr[:stop], height))
        chance = limit**2 / 2
        return PartialAuc(limit, raw, (1 + (raw - chance) / (limit - chance)) / 2)

    def best_threshold(
        self,
        by: str | None = None,
        *,
        cost_fp: float | None = None,
        cost_fn: float | None = None,
        prevalence: float | None = None,
        min_recall: float | None = None,
        min_precision: float | None = None,
        max_fpr: float | None = None,
    ) -> float:
        """The threshold that is best by one rule; of equally good ones, the highest.

        - `by="youden"` (the default): the largest TPR − FPR. `by="f1"`: the largest F1.
        - `cost_fp` and `cost_fn`: the least cost. It is infinity if calling nothing is cheapest.
        - `min_recall`: the fewest false positives with at least that recall, then the most recall.
        - `min_precision` or `max_fpr`: the most recall within that limit.

        `prevalence` is the share of positives where the threshold will be used, if not the data's.
        """
        limits = {"min_recall": min_recall, "min_precision": min_precision, "max_fpr": max_fpr}
        point = choosing.best_point(self.tp, self.fp, by, (cost_fp, cost_fn), limits, prevalence)
        return plain(self.distinct_scores[point - 1]) if point else math.inf

    def hull(self) -> np.ndarray:
        """The indices of the vertices of the curve's upper convex hull, from (0, 0) to (1, 1)."""
        return choosing.hull(self.tp, self.fp)

    def _rows(self) -> Rows:
        return [
            ("AUC", decimals(self.auc)),
            ("Average precision", decimals(self.average_precision)),
            (term("positive"), count(self.positives)),
            (term("negative"), count(self.negatives)),
        ]


def roc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> Roc:
    """The ROC curve, with one point for each distinct score. Higher scores mean positive."""
    positive, scores = binary_cases(y_true, y_score, pos_label)
    if sample_weight is None:
        return Roc(*counting.tally(*counting.sort_classes(positive, scores)))
    weights = case_weights(sample_weight, positive, y_true=y_true, y_score=y_score)
    return Roc(*counting.weighted_tally(positive, scores, weights))


def roc_auc(
    y_true: ArrayLike,
    y_score: ArrayLike,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
) -> float:
    """The chance that a random positive outscores a random negative; a tie counts one half."""
    if sample_weight is not None:
        return roc(y_true, y_score, pos_label, sample_weight).auc
    cases = binary_cases(y_true, y_score, pos_label)
    return ranks.share_of_pairs_won(*counting.sort_classes(*cases))


def average_precision(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> float:
    """The same as `roc(...).average_precision`, without building the curve."""
    return ranks.mean_precision(*counting.sort_classes(*binary_cases(y_true, y_score, pos_label)))
