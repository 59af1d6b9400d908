"""Calibration: whether events given a probability happen that often."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.display import Rows, Tabular, decimals
from rocteach.glossary import count, term
from rocteach.language import tr
from rocteach.metrics import counting
from rocteach.metrics.arrays import name_rows
from rocteach.metrics.inputs import binary_cases, whole_number

MOST_BINS = 100_000
# A few steps of a float32 at 1. It holds for every type, since a file turns float32 into float64.
ROUNDING = 1e-6


@dataclass(frozen=True, repr=False, eq=False)
class Calibration(Tabular):
    """How well probabilities match outcomes, from `rt.calibration`.

    Attributes
    ----------
    brier : float
        The mean squared gap between probability and outcome.
    ece : float
        The expected calibration error: the gap between `observed` and `mean_predicted`, averaged
        over the cases.
    edges : ndarray of shape (bins + 1,)
        The edges of the bins.
    counts : ndarray of shape (bins,)
        The cases in each bin.
    mean_predicted, observed : ndarray of shape (bins,)
        Each bin's mean probability and share of positives; NaN where it is empty.

    Examples
    --------
    >>> import rocteach as rt
    >>> result = rt.calibration([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], bins=2)
    >>> result.mean_predicted, result.observed
    (array([0.25, 0.75]), array([0.5, 0.5]))
    """

    brier: float
    ece: float
    edges: np.ndarray
    counts: np.ndarray
    mean_predicted: np.ndarray
    observed: np.ndarray

    def _rows(self) -> Rows:
        return [
            ("Brier score", decimals(self.brier)),
            ("Expected calibration error (ECE)", decimals(self.ece)),
            (tr("Bins"), count(len(self.counts))),
            (term("cases"), count(self.counts.sum().item())),
        ]


def calibration(
    y_true: ArrayLike, y_prob: ArrayLike, bins: int = 10, pos_label: Any = None
) -> Calibration:
    """Compare predicted probabilities with how often the positive class occurred.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_prob : array-like of shape (n_samples,)
        Each case's probability of being positive. One that is beyond 0 or 1 by at most 1e-6 is
        rounding error, and counts as 0 or 1.
    bins : int, default=10
        How many equally wide bins, at most 100,000. Each includes its upper edge, as in scikit-
        learn.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.

    Returns
    -------
    result : Calibration
        The `brier` score, the `ece`, and what each bin holds.

    Examples
    --------
    >>> import rocteach as rt
    >>> result = rt.calibration([0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9], bins=2)
    >>> result
    Brier score: 0.1850
    Expected calibration error (ECE): 0.2500
    Bins: 2
    Cases: 4
    """
    edges = np.linspace(0, 1, whole_number(bins, "bins", 1, MOST_BINS) + 1)
    positive, probabilities = binary_cases(y_true, y_prob, pos_label, name="y_prob")
    classes = counting.sort_classes(positive, probabilities)
    ends = np.concatenate([values[[0, -1]] for values in classes])
    if not are_probabilities(ends):
        rows = name_rows(_out_of_range(probabilities))
        raise ValueError(
            tr(
                "y_prob is outside 0 to 1 in {rows}. Pass probabilities, such as those of "
                "predict_proba; divide percentages by 100.",
                rows=rows,
            )
        )
    positives, negatives = (values.astype(float, copy=False) for values in classes)
    if ends.min() < 0 or ends.max() > 1:
        positives, negatives = positives.clip(0, 1), negatives.clip(0, 1)
    hits, hit_sums = _binned(positives, edges)
    misses, miss_sums = _binned(negatives, edges)
    squared_error = np.square(1 - positives).sum() + np.square(negatives).sum()
    return from_bins(edges, hits + misses, hits, hit_sums + miss_sums, squared_error)


def are_probabilities(scores: ArrayLike) -> bool:
    """Whether all lie from 0 to 1, or beyond by no more than rounding error."""
    return not _out_of_range(np.asarray(scores)).any()


def _out_of_range(scores: np.ndarray) -> np.ndarray:
    return ~((scores >= -ROUNDING) & (scores <= 1 + ROUNDING))


def from_bins(
    edges: np.ndarray, counts: np.ndarray, hits: np.ndarray, sums: np.ndarray, squared_error: float
) -> Calibration:
    """The result, from each bin's cases, positives (`hits`) and sum of probabilities."""
    brier, ece = squared_error / counts.sum(), np.abs(hits - sums).sum() / counts.sum()
    divisor = np.where(counts > 0, counts, np.nan)
    return Calibration(float(brier), float(ece), edges, counts, sums / divisor, hits / divisor)


def _binned(rising: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """How many of the sorted values fall in each bin, and their sum."""
    bounds = rising.searchsorted(edges, side="right")
    bounds[0] = 0
    counts = bounds[1:] - bounds[:-1]
    sums = np.zeros(len(counts))
    sums[counts > 0] = np.add.reduceat(rising, bounds[:-1][counts > 0])
    return counts, sums
