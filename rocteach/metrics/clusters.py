"""Rows that come in clusters, such as one patient's scans. Only the clusters are independent."""

import math
from collections.abc import Sequence
from itertools import count
from statistics import NormalDist
from typing import Any

import numpy as np

from rocteach.language import tr
from rocteach.metrics.arrays import as_column, is_missing, require_complete, require_paired


def cluster_numbers(groups: Any, **partners: Any) -> np.ndarray:
    """A small whole number for each row, the same within a cluster. Some numbers may go unused.

    Numbers that it gave pass through at once, so a long column of ids need be read only once.
    """
    ids = as_column(groups, "groups")
    for name, partner in partners.items():
        require_paired(partner, groups, "groups", first=name)
    if ids.dtype.kind not in "biuf":
        return _first_rows(ids)
    require_complete(ids, "groups")
    if ids.dtype.kind in "iu" and ids.min() >= 0 and ids.max() < len(ids):
        return ids.astype(np.intp, copy=False)
    return np.unique(ids, return_inverse=True)[1]


def _first_rows(ids: np.ndarray) -> np.ndarray:
    """For each row, the first with the same id. One pass of hashing is far quicker than a sort."""
    first: dict[Any, int] = {}
    try:
        rows = np.fromiter(map(first.setdefault, ids.tolist(), count()), np.intp, len(ids))
    except TypeError:
        raise ValueError(
            tr("A cell holds a list or another collection. Give one plain value for each case.")
        ) from None
    if any(map(is_missing, first)):
        require_complete(ids, "groups")
    return rows


def effective_clusters(sizes: np.ndarray) -> float:
    """The number of equal clusters that would be as informative as these (Kish)."""
    return int(sizes.sum()) ** 2 / int(sizes @ sizes)


def degrees_of_freedom(*classes: np.ndarray) -> float:
    """For Student's t, from each class's cluster sizes: few clusters measure a variance poorly."""
    return max(1.0, min(map(effective_clusters, classes)) - 1)


def design_effect(
    clustered: float, independent: float, classes: Sequence[np.ndarray], unseen: float
) -> float:
    """How many rows are worth one independent case: the ratio of the two variances.

    A sample with few mistakes cannot show whether mistakes come in clusters. So both variances
    get one more cluster of each class, whose rows all have the squared error `unseen`.
    """
    for sizes in classes:
        weight = 1 / effective_clusters(sizes)
        clustered += unseen * weight**2
        independent += unseen * weight / int(sizes.sum())
    return max(1.0, clustered / independent)


def critical_value(level: float, freedom: float = math.inf) -> float:
    """How many standard errors reach the end of an interval: z, or Student's t."""
    if freedom == math.inf:
        return -NormalDist().inv_cdf((1 - level) / 2)
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, (1 - level) / 2))


def two_sided_p(z: float, freedom: float) -> float:
    if freedom == math.inf:
        return math.erfc(abs(z) / math.sqrt(2))
    from scipy.special import stdtr

    return 2 * float(stdtr(freedom, -abs(z)))


def require_two_clusters_each(of_positives: np.ndarray, of_negatives: np.ndarray) -> None:
    positives, negatives = np.count_nonzero(of_positives), np.count_nonzero(of_negatives)
    if min(positives, negatives) < 2:
        raise ValueError(
            tr(
                "One group cannot show how groups vary (groups with a positive: {positives:,}, "
                "with a negative: {negatives:,}). Each class must be in at least two groups.",
                positives=positives,
                negatives=negatives,
            )
        )
