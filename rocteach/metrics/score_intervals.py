"""Score intervals: keep every true value that the estimate is within z standard errors of.

The standard error is the one that the true value would have, not only the one measured on the
sample, which shrinks just when the sample is lucky. docs/intervals.md gives the formulas.
"""

import math

import numpy as np

from rocteach.metrics.shares import wilson_low


def auc_limits(
    auc: float, se: float, positives: float, negatives: float, z: float
) -> tuple[float, float]:
    """The two roots of (auc - true)² = z² k V(true), where k >= 1 lifts V(auc) to `se`²."""
    expected = auc * (1 - auc) / _effective_cases(auc, positives, negatives)
    z *= max(1.0, se / math.sqrt(expected)) if expected else 1.0
    return _low_auc(auc, positives, negatives, z), 1 - _low_auc(1 - auc, positives, negatives, z)


def gap_limits(gap: float, se: float, rarer_class: float, z: float) -> tuple[float, float]:
    """Limits for the difference of two AUCs. They leave out 0 just when gap ± z se does.

    A true gap further from 0 than the one seen takes cases, unseen so far, that only one model
    gets right. Each is worth about 1 / (2 cases) of AUC, and their number varies as a Poisson's.
    """
    c = z * z / (2 * rarer_class)
    return -_high_gap(-gap, z * se, c), _high_gap(gap, z * se, c)


def tpr_limits(
    tp: np.ndarray, fp: np.ndarray, fpr: np.ndarray, z: float
) -> tuple[np.ndarray, np.ndarray]:
    """Limits for a curve's height at each `fpr`, a grid that rises from 0 to 1.

    The positives leave the height in doubt, and the negatives the place at which to read it.
    The two margins add as the sides of a right triangle.
    """
    positives, negatives = tp[-1], fp[-1]
    reach = z * np.sqrt(fpr * (1 - fpr) / negatives)
    places = np.round(negatives * np.array([fpr - reach, fpr, fpr + reach]), 6)
    left, tpr, right = np.interp(places, fp, tp) / positives
    # Agresti and Coull's form of the score interval: Wilson's own fails after a single miss.
    cases = positives + z * z
    centre = (tpr * positives + z * z / 2) / cases
    margin = z * np.sqrt(centre * (1 - centre) / cases)
    low = tpr - np.hypot(tpr - np.maximum(centre - margin, 0), tpr - left)
    high = tpr + np.hypot(np.minimum(centre + margin, 1) - tpr, right - tpr)
    # No sample shows that a curve leaves the floor at FPR 0, and every curve ends at (1, 1).
    low[0], low[-1] = 0, 1
    return np.minimum.accumulate(low[::-1])[::-1].clip(0), np.maximum.accumulate(high).clip(max=1)


def _low_auc(auc: float, positives: float, negatives: float, z: float) -> float:
    """The effective cases hardly depend on the limit, so each round gains about a digit."""
    low, previous = auc, math.inf
    while abs(low - previous) > 1e-13:
        low, previous = wilson_low(auc, z * z / _effective_cases(low, positives, negatives)), low
    return min(low, auc)


def _effective_cases(auc: float, positives: float, negatives: float) -> float:
    """An AUC varies as a share of this many cases does: V(auc) = auc (1 - auc) / cases.

    V is Hanley and McNeil's variance with each class's size replaced by their mean (Newcombe).
    """
    shared = (1 - auc) / (2 - auc) + auc / (1 + auc)
    return positives * negatives / (1 + ((positives + negatives) / 2 - 1) * shared)


def _high_gap(gap: float, margin: float, c: float) -> float:
    """The first root above `gap` of (true - gap)² = margin² + c max(0, true - max(gap, 0))."""
    if gap + margin < 0:
        return gap + margin
    return min(1.0, gap + c / 2 + math.sqrt(max(0, c * c / 4 + margin**2 + c * min(gap, 0))))
