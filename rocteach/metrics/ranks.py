"""AUC, placements and average precision straight from two classes, when the curve is not wanted."""

from collections.abc import Iterator

import numpy as np

from rocteach.metrics.counting import BLOCK, ends_of_ties

# Fewer scores than this are quickest to look up plainly. The longer ways give the same answers.
FEW = 1000


def share_of_pairs_won(positives: np.ndarray, negatives: np.ndarray) -> float:
    """The AUC: how often a positive outscores a negative, a tie being half."""
    return half_pairs_won(positives, negatives) / (2 * len(positives) * len(negatives))


def half_pairs_won(ours: np.ndarray, theirs: np.ndarray) -> int:
    """Two for every score of theirs below one of ours, and one for every tie."""
    # The smaller class is the quicker one to look up in the other.
    if len(ours) > len(theirs):
        return 2 * len(ours) * len(theirs) - half_pairs_won(theirs, ours)
    if len(ours) < FEW:
        return int(_won_plainly(ours, theirs).sum())
    blocks = _distinct_in_blocks(ours)
    return sum(int(_won_by_distinct(values, theirs) @ repeats) for values, repeats, _ in blocks)


def half_pairs_won_by_each(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """The same for each of our scores, which can come in any order."""
    if len(ours) < FEW:
        return _won_plainly(ours, theirs)
    order, won = _roughly_rising(ours), np.empty(len(ours), np.int64)
    for start in range(0, len(ours), BLOCK):
        rows = order[start : start + BLOCK]
        scores = ours.take(rows)
        rising = scores.argsort(kind="stable")
        ends = ends_of_ties(scores[rising])
        values = scores[rising[ends[:-1]]]
        won[rows[rising]] = _won_by_distinct(values, theirs).repeat(ends[1:] - ends[:-1])
    return won


def _roughly_rising(scores: np.ndarray) -> np.ndarray:
    """A far quicker `argsort`, which may misplace scores that differ only in their last bits.

    Each score's last bits are swapped for its row, so that a plain sort carries the rows along.
    """
    if not np.can_cast(scores.dtype, float):
        return scores.argsort()
    keys, last_bits = scores.astype(float), (1 << len(scores).bit_length()) - 1
    bits = keys.view(np.int64)
    bits &= ~last_bits
    bits |= np.arange(len(scores), dtype=np.min_scalar_type(-len(scores)))
    keys.sort()
    bits &= last_bits
    return bits


def _won_plainly(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    return theirs.searchsorted(ours, "left") + theirs.searchsorted(ours, "right")


def _won_by_distinct(values: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    below = _count_below(values, theirs)
    tied = (theirs.take(below, mode="clip") == values).nonzero()[0]
    won = 2 * below
    won[tied] += theirs.searchsorted(values[tied], "right") - below[tied]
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
