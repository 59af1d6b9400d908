"""Score intervals: keep every true value that the estimate is within z standard errors of.

The standard error is the one that the true value would have, not the one measured on the sample,
which shrinks just when the sample is lucky.
"""

import math


def auc_limits(
    auc: float, se: float, positives: float, negatives: float, z: float
) -> tuple[float, float]:
    """The two roots of (auc - true)² = z² k V(true), where k >= 1 lifts V(auc) to `se`²."""
    expected = auc * (1 - auc) / _effective_cases(auc, positives, negatives)
    z *= max(1.0, se / math.sqrt(expected)) if expected else 1.0
    return _low_auc(auc, positives, negatives, z), 1 - _low_auc(1 - auc, positives, negatives, z)


def _low_auc(auc: float, positives: float, negatives: float, z: float) -> float:
    """The effective cases hardly depend on the limit, so each round gains a digit or more."""
    low, previous = auc, math.inf
    while abs(low - previous) > 1e-13:
        low, previous = _wilson_low(auc, z * z / _effective_cases(low, positives, negatives)), low
    return min(low, auc)


def _effective_cases(auc: float, positives: float, negatives: float) -> float:
    """An AUC varies as a share of this many cases does: V(auc) = auc (1 - auc) / cases.

    V is Hanley and McNeil's variance with each class's size replaced by their mean (Newcombe).
    """
    shared = (1 - auc) / (2 - auc) + auc / (1 + auc)
    return positives * negatives / (1 + ((positives + negatives) / 2 - 1) * shared)


def _wilson_low(share: float, c: float) -> float:
    """The lower root of (share - true)² = c true (1 - true), in a form that is exact at 0."""
    return share and share * share / (share + c / 2 + math.sqrt(c * (share * (1 - share) + c / 4)))
