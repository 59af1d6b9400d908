"""DeLong's standard errors (DeLong, DeLong and Clarke-Pearson, 1988).

A positive's placement is the share of negatives that it outscores, and a negative's is the share
of positives that outscore it. Each class's mean placement is the AUC, so the AUC's variance is
that of two means. Placements are counted in half pairs, which keeps them whole and exact.
"""

import math

import numpy as np

from rocteach.metrics import counting


def standard_error(tp: np.ndarray, fp: np.ndarray) -> float:
    """The standard error of one curve's AUC."""
    of_positives, of_negatives = _step_placements(tp, fp)
    return math.sqrt(
        _variance_of_mean(of_positives, np.diff(tp)) / (2 * int(fp[-1])) ** 2
        + _variance_of_mean(of_negatives, np.diff(fp)) / (2 * int(tp[-1])) ** 2
    )


def paired(
    positive: np.ndarray, score_a: np.ndarray, score_b: np.ndarray
) -> tuple[float, float, float]:
    """Two AUCs of the same cases, and the standard error of their difference."""
    a, b = _case_placements(positive, score_a), _case_placements(positive, score_b)
    m, n = len(a[0]), len(a[1])
    variance = (a[0] - b[0]).var(ddof=1) / (m * (2 * n) ** 2)
    variance += (a[1] - b[1]).var(ddof=1) / (n * (2 * m) ** 2)
    return int(a[0].sum()) / (2 * m * n), int(b[0].sum()) / (2 * m * n), math.sqrt(variance)


def _step_placements(tp: np.ndarray, fp: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The placement of a positive, and of a negative, at each distinct score."""
    return 2 * fp[-1] - fp[1:] - fp[:-1], tp[1:] + tp[:-1]


def _case_placements(positive: np.ndarray, scores: np.ndarray) -> list[np.ndarray]:
    """The placement of every positive, and of every negative, in the order given."""
    classes = scores.compress(positive), scores.compress(~positive)
    orders = [values.argsort() for values in classes]
    _, tp, fp = counting.tally(classes[0][orders[0]], classes[1][orders[1]])
    placements = []
    for order, counts, of_steps in zip(orders, (tp, fp), _step_placements(tp, fp), strict=True):
        of_cases = np.empty_like(order)
        of_cases[order[::-1]] = of_steps.repeat(np.diff(counts))
        placements.append(of_cases)
    return placements


def _variance_of_mean(values: np.ndarray, counts: np.ndarray) -> float:
    cases = int(counts.sum())
    deviations = values - int(values @ counts) / cases
    return float(np.einsum("i,i,i", deviations, deviations, counts)) / (cases - 1) / cases
