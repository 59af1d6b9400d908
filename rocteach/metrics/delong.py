"""DeLong's standard errors (DeLong, DeLong and Clarke-Pearson, 1988).

A positive's placement is the share of negatives that it outscores, and a negative's is the share
of positives that outscore it. Each class's mean placement is the AUC, so the AUC's variance is
that of two means. Placements are counted in half pairs, which keeps them whole and exact.
"""

import math
from collections.abc import Sequence

import numpy as np

from rocteach.metrics import ranks


def standard_error(tp: np.ndarray, fp: np.ndarray) -> float:
    """The standard error of one curve's AUC, from the placements at each distinct score."""
    of_positives, of_negatives = 2 * fp[-1] - fp[1:] - fp[:-1], tp[1:] + tp[:-1]
    return math.sqrt(
        _variance_of_mean(of_positives, np.diff(tp)) / (2 * int(fp[-1])) ** 2
        + _variance_of_mean(of_negatives, np.diff(fp)) / (2 * int(tp[-1])) ** 2
    )


def paired(
    positive: np.ndarray, score_a: np.ndarray, score_b: np.ndarray
) -> tuple[float, float, list[np.ndarray]]:
    """Two AUCs of the same cases, and the gaps between each class's two placements."""
    a, b = placements(positive, score_a), placements(positive, score_b)
    auc_a, auc_b = auc(*a), auc(*b)
    return auc_a, auc_b, [np.subtract(x, y, out=x) for x, y in zip(a, b, strict=True)]


def auc(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    return int(of_positives.sum()) / (2 * len(of_positives) * len(of_negatives))


def variance(of_positives: np.ndarray, of_negatives: np.ndarray) -> float:
    """The variance of an AUC from its placements, or of a gap from the gaps between them."""
    m, n = len(of_positives), len(of_negatives)
    return float(
        of_positives.var(ddof=1) / (m * (2 * n) ** 2)
        + of_negatives.var(ddof=1) / (n * (2 * m) ** 2)
    )


def clustered_variance(sums: Sequence[np.ndarray], sizes: Sequence[np.ndarray]) -> float:
    """The same for clusters (Obuchowski, 1997), from each one's sum of placements in each class."""
    m, n = (int(rows.sum()) for rows in sizes)
    a, b = (
        (total - rows * (total.sum() / rows.sum())) / (2 * m * n)
        for total, rows in zip(sums, sizes, strict=True)
    )
    # A cluster that holds both classes moves both means, which the third term allows for.
    terms = (a @ a, sizes[0]), (b @ b, sizes[1]), (2 * (a @ b), sizes[0] + sizes[1])
    return max(0.0, float(sum(term / (1 - 1 / np.count_nonzero(rows)) for term, rows in terms)))


def placements(positive: np.ndarray, scores: np.ndarray) -> list[np.ndarray]:
    """The placement of every positive, and of every negative, in the order given."""
    positives, negatives = scores.compress(positive), scores.compress(~positive)
    of_positives = ranks.half_pairs_won_by_each(positives, np.sort(negatives))
    positives.sort()
    won = ranks.half_pairs_won_by_each(negatives, positives)
    return [of_positives, np.subtract(2 * len(positives), won, out=won)]


def _variance_of_mean(values: np.ndarray, counts: np.ndarray) -> float:
    cases = int(counts.sum())
    deviations = values - int(values @ counts) / cases
    return float(np.einsum("i,i,i", deviations, deviations, counts)) / (cases - 1) / cases
