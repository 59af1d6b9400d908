"""The counting under every curve: sort each class's scores, merge them, and keep a tally."""

import numpy as np

# The distinct scores, falling, and the positives and negatives at or above each.
# Both counts start with an extra 0, for a threshold above every score.
Tally = tuple[np.ndarray, np.ndarray, np.ndarray]
# This many scores, and what is computed from them, fit the processor's cache.
BLOCK = 2**14


def sort_classes(positive: np.ndarray, scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The positives' scores and the negatives' scores, each rising.

    NumPy sorts plain values several times faster than it sorts values that carry labels.
    """
    positives, negatives = scores.compress(positive), scores.compress(~positive)
    positives.sort()
    negatives.sort()
    return positives, negatives


def tally(positives: np.ndarray, negatives: np.ndarray) -> Tally:
    """Lower the threshold through two sorted classes, counting the cases that it passes."""
    scores = np.concatenate([positives, negatives])
    # A stable sort notices the two sorted runs, and only has to merge them.
    order = scores.argsort(kind="stable")
    scores, positive = scores[order][::-1], (order < len(positives))[::-1]
    del order
    passed = ends_of_ties(scores)
    tp = _running_total(positive)
    if len(passed) < len(tp):
        scores, tp = scores[passed[:-1]], tp[passed]
    return scores, tp, np.subtract(passed, tp, out=passed)


def weighted_tally(positive: np.ndarray, scores: np.ndarray, weights: np.ndarray) -> Tally:
    """The same tally, where each case counts as much as its weight."""
    order = scores.argsort()[::-1]
    if not weights.all():
        order = order[weights[order] > 0]
    positive, scores, weights = positive[order], scores[order], weights[order]
    passed = ends_of_ties(scores)
    tp, fp = _running_total(weights * positive), _running_total(weights * ~positive)
    return scores[passed[:-1]], tp[passed], fp[passed]


def ends_of_ties(scores: np.ndarray) -> np.ndarray:
    """0, then how many of the sorted scores have gone by at the end of each run of equals."""
    ends = np.empty(len(scores) + 1, dtype=bool)
    ends[0] = ends[-1] = True
    ends[1:-1] = scores[1:] != scores[:-1]
    return ends.nonzero()[0]


def _running_total(values: np.ndarray) -> np.ndarray:
    total = np.zeros(len(values) + 1, dtype=np.int64 if values.dtype == bool else float)
    total[1:] = values
    return total.cumsum(out=total)


def area(x: np.ndarray, y: np.ndarray) -> float:
    """The area under the straight lines that join the points."""
    if len(x) > 2 * BLOCK:
        middle = len(x) // 2
        return area(x[: middle + 1], y[: middle + 1]) + area(x[middle:], y[middle:])
    return float(((x[1:] - x[:-1]) * (y[1:] + y[:-1])).sum() / 2)
