"""AUC and average precision straight from two sorted classes, when the curve is not wanted."""

from collections.abc import Iterator

import numpy as np

from rocteach.metrics.counting import ends_of_ties

# Fewer scores than this are quickest to look up plainly. The longer ways give the same answers.
FEW = 1000
# This many scores, and what is computed from them, fit the processor's cache.
BLOCK = 2**14


def share_of_pairs_won(positives: np.ndarray, negatives: np.ndarray) -> float:
    """The AUC: how often a positive outscores a negative, a tie being half."""
    half_pairs = 2 * len(positives) * len(negatives)
    # The smaller class is the quicker one to look up in the other.
    if len(positives) > len(negatives):
        return (half_pairs - _half_pairs_won(negatives, positives)) / half_pairs
    return _half_pairs_won(positives, negatives) / half_pairs


def _half_pairs_won(ours: np.ndarray, theirs: np.ndarray) -> int:
    """Two for every score of theirs below one of ours, and one for every tie."""
    if len(ours) < FEW:
        return int((theirs.searchsorted(ours, "left") + theirs.searchsorted(ours, "right")).sum())
    won = 0
    for values, repeats, _ in _distinct_in_blocks(ours):
        below = _count_below(values, theirs)
        tied = (theirs.take(below, mode="clip") == values).nonzero()[0]
        ties = theirs.searchsorted(values[tied], "right") - below[tied]
        won += int(2 * (below @ repeats) + ties @ repeats[tied])
    return won


def mean_precision(positives: np.ndarray, negatives: np.ndarray) -> float:
    """Average precision: the mean precision with the threshold at each positive's score."""
    total = 0.0
    for values, repeats, lower in _distinct_in_blocks(positives):
        tp, fp = len(positives) - lower, len(negatives) - _count_below(values, negatives)
        total += float((tp / (tp + fp) * repeats).sum())
    return total / len(positives)


def _distinct_in_blocks(rising: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """The distinct scores, how often each occurs and how many are lower, a block at a time."""
    start = 0
    while start < len(rising):
        last = rising[min(start + BLOCK, len(rising)) - 1]
        stop = int(rising.searchsorted(last, "right"))
        ends = start + ends_of_ties(rising[start:stop])
        yield rising[ends[:-1]], ends[1:] - ends[:-1], ends[:-1]
        start = stop


def _count_below(values: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each of the sorted values, how many of the sorted others are lower."""
    if len(values) >= FEW:
        first, last = others.searchsorted(values[[0, -1]])
        # Where the two interleave closely, one merge is quicker than a search for each value.
        if last - first < 4 * len(values):
            order = np.concatenate([values, others[first:last]]).argsort(kind="stable")
            return first + (order < len(values)).nonzero()[0] - np.arange(len(values))
    return others.searchsorted(values)
