"""The ROC curve and what is read from it."""

from __future__ import annotations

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
from rocteach.language import tr
from rocteach.metrics import choosing, counting, ranks
from rocteach.metrics.arrays import EXACT_INTEGERS, plain
from rocteach.metrics.inputs import binary_cases, case_weights, share
from rocteach.metrics.matrix import Confusion


@dataclass(frozen=True, repr=False)
class PartialAuc(Tabular):
    """The area under the left part of a ROC curve, from `Roc.partial_auc`.

    Attributes
    ----------
    max_fpr : float
        Where the part ends.
    raw : float
        The area itself, at most `max_fpr`.
    standardized : float
        The area rescaled so that chance is 0.5 and a perfect model is 1 (McClish). Below the
        diagonal it falls under 0.5, as in scikit-learn; pROC gives NA there.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> curve.partial_auc(0.5).raw
    0.25
    """

    max_fpr: float
    raw: float
    standardized: float

    def _rows(self) -> Rows:
        return [
            (tr("FPR up to"), decimals(self.max_fpr)),
            (tr("Partial AUC, raw"), decimals(self.raw)),
            (
                tr("Partial AUC, standardized"),
                decimals(self.standardized),
            ),
        ]


@dataclass(frozen=True, repr=False, eq=False)
class Roc(Tabular):
    """A ROC curve, from `rt.roc`: the counts at each threshold, and all that follows from them.

    Attributes
    ----------
    thresholds : ndarray of shape (n_points,)
        Infinity, then every distinct score, falling. Its dtype is `object` if no float can hold the
        scores.
    distinct_scores : ndarray of shape (n_points - 1,)
        The same without infinity, in the scores' own dtype.
    tp, fp : ndarray of shape (n_points,)
        The positives and the negatives with `score >= threshold`.
    fpr, tpr, precision : ndarray of shape (n_points,)
        The rates at each threshold. The first precision is NaN.
    positives, negatives : float
        The size, or the total weight, of each class.
    prevalence : float
        The positives' share of the cases.
    auc : float
        The area under the curve.
    average_precision : float
        Precision summed over the steps of recall, with no interpolation.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> curve.thresholds
    array([inf, 0.9, 0.6, 0.4, 0.1])
    >>> curve.tp
    array([0, 1, 1, 2, 2])
    """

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
        """Count the cases at one threshold.

        It equals `rt.confusion(y_true, y_score >= threshold)`, but is only a binary search, so it
        can run on every frame of a widget.

        Parameters
        ----------
        threshold : float
            Cases with `score >= threshold` are called positive.

        Returns
        -------
        counts : Confusion
            The four counts and their rates.

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.at(0.5).recall
        0.5
        """
        if not isinstance(threshold, Real | Decimal) or threshold != threshold:
            raise ValueError(
                tr("The threshold must be one number, not {threshold!r}.", threshold=threshold)
            )
        # Comparing a slice, not a single score, mixes number types just as `score >= threshold` does.
        scores = self.distinct_scores
        point = bisect_left(range(len(scores)), True, key=lambda i: scores[i : i + 1] < threshold)
        tp, fp = self.tp[point].item(), self.fp[point].item()
        return Confusion(tp=tp, fp=fp, fn=self.positives - tp, tn=self.negatives - fp)

    def indices_at(self, thresholds: ArrayLike) -> Any:
        """Find the point of the curve for each of many thresholds.

        Parameters
        ----------
        thresholds : array-like
            Any thresholds, in any order.

        Returns
        -------
        indices : ndarray of int
            Positions in `fpr`, `tpr` and the other arrays.

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.tpr[curve.indices_at([0.95, 0.5, 0.2])]
        array([0. , 0.5, 1. ])
        """
        return len(self.distinct_scores) - self.distinct_scores[::-1].searchsorted(thresholds)

    def through(self, indices: np.ndarray) -> Roc:
        """Make the curve that runs through some of these points only.

        Parameters
        ----------
        indices : ndarray of int
            The points to keep. They must rise, and include the first and the last.

        Returns
        -------
        curve : Roc
            The shorter curve.

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.through(curve.hull()).auc
        0.875
        """
        return Roc(self.distinct_scores[indices[1:] - 1], self.tp[indices], self.fp[indices])

    def partial_auc(self, max_fpr: float) -> PartialAuc:
        """Measure the area under the curve from an FPR of 0 up to a limit.

        Parameters
        ----------
        max_fpr : float
            The limit: above 0, and at most 1.

        Returns
        -------
        area : PartialAuc
            The `raw` area and its `standardized` form.

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.partial_auc(max_fpr=0.5)
        FPR up to: 0.5000
        Partial AUC, raw: 0.2500
        Partial AUC, standardized: 0.6667
        """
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
        confidence: float | None = None,
    ) -> float:
        """Choose the threshold that is best by one rule.

        Give one of `by`, the two costs, `min_recall`, `min_precision` and `max_fpr`. Choose on
        validation data, and report the results on other data.

        Parameters
        ----------
        by : {"youden", "f1"}, optional
            The largest TPR − FPR, which is the rule if none is given, or the largest F1.
        cost_fp, cost_fn : float, optional
            The least total cost, at these costs of one false positive and one false negative.
        prevalence : float, optional
            The share of positives where the threshold will be used, if not the data's. It affects
            F1, costs and precision.
        min_recall : float, optional
            The fewest false positives with at least this recall, then the most recall.
        min_precision : float, optional
            The most recall with at least this precision; an error if no threshold reaches it.
        max_fpr : float, optional
            The most recall with at most this FPR.
        confidence : float, optional
            With `min_recall` or `max_fpr`: the share of studies, such as 0.95, whose threshold
            should meet the limit on new cases of the same kind. Without it, about half do. The
            cases must be independent and unweighted; if too few, the error says how many it takes.

        Returns
        -------
        threshold : float
            One of `thresholds`; of equally good ones, the highest. It is infinity when calling
            nothing positive is best.

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.best_threshold()
        0.9
        >>> curve.best_threshold(cost_fp=1, cost_fn=5)
        0.4
        >>> curve.best_threshold(cost_fp=1, cost_fn=5, prevalence=0.01)
        0.9
        >>> curve = rt.roc([0] * 50 + [1] * 50, [*range(0, 100, 2), *range(51, 151, 2)])
        >>> curve.best_threshold(min_recall=0.9), curve.best_threshold(min_recall=0.9, confidence=0.95)
        (61, 53)
        """
        limits = {"min_recall": min_recall, "min_precision": min_precision, "max_fpr": max_fpr}
        costs = cost_fp, cost_fn
        point = choosing.best_point(self.tp, self.fp, by, costs, limits, prevalence, confidence)
        return plain(self.distinct_scores[point - 1]) if point else math.inf

    def hull(self) -> np.ndarray:
        """Find the corners of the curve's upper convex hull.

        Whatever the costs, one of them is cheapest.

        Returns
        -------
        indices : ndarray of int
            The corners' positions, from (0, 0) to (1, 1).

        Examples
        --------
        >>> import rocteach as rt
        >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
        >>> curve.thresholds[curve.hull()]
        array([inf, 0.9, 0.4, 0.1])
        """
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
    """Compute the ROC curve, with one point for each distinct score.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        A score for each case, higher for the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    sample_weight : array-like of shape (n_samples,), optional
        How much each case counts. A weight of 0 leaves the case out.

    Returns
    -------
    curve : Roc
        Its `fpr`, `tpr`, `thresholds`, `precision` and `auc`, with methods such as `at` and
        `best_threshold`.

    Examples
    --------
    >>> import rocteach as rt
    >>> curve = rt.roc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    >>> curve.fpr
    array([0. , 0. , 0.5, 0.5, 1. ])
    >>> curve.tpr
    array([0. , 0.5, 0.5, 1. , 1. ])
    >>> curve.auc
    0.75
    """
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
    """Compute the area under the ROC curve.

    It equals `rt.roc(...).auc`, in less time and memory.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        A score for each case, higher for the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    sample_weight : array-like of shape (n_samples,), optional
        How much each case counts. A weight of 0 leaves the case out.

    Returns
    -------
    auc : float
        The chance that a random positive outscores a random negative; a tie counts one half.

    Examples
    --------
    >>> import rocteach as rt
    >>> rt.roc_auc([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9])
    0.75
    >>> rt.roc_auc(["well", "ill"], [0.2, 0.7], pos_label="ill")
    1.0
    """
    if sample_weight is not None:
        return roc(y_true, y_score, pos_label, sample_weight).auc
    cases = binary_cases(y_true, y_score, pos_label)
    return ranks.share_of_pairs_won(*counting.sort_classes(*cases))


def average_precision(y_true: ArrayLike, y_score: ArrayLike, pos_label: Any = None) -> float:
    """Compute the area under the precision-recall steps.

    It equals `rt.roc(...).average_precision`, in less time and memory.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_score : array-like of shape (n_samples,)
        A score for each case, higher for the positive class.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.

    Returns
    -------
    average_precision : float
        The mean, over the positives, of the precision at the threshold that finds each.

    Examples
    --------
    >>> import rocteach as rt
    >>> round(rt.average_precision([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]), 4)
    0.8333
    """
    return ranks.mean_precision(*counting.sort_classes(*binary_cases(y_true, y_score, pos_label)))
