"""How a report's rows relate to each other, and so how sure each of its figures is."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from rocteach import metrics
from rocteach.files.groups import Partition, clusters_of, groups_of, repeated_ids
from rocteach.metrics import AucInterval, Confusion, GroupComparison, RateInterval
from rocteach.metrics.uncertainty import holm

LEVEL = 0.95

Mask = NDArray[np.bool_]
Estimate = AucInterval | RateInterval


@dataclass(frozen=True, eq=False)
class Sample:
    """The rows' `clusters` and `groups`. While several `ids` could be the cluster, none is."""

    clusters: Partition | None = None
    groups: Partition | None = None
    ids: tuple[str, ...] = ()

    @property
    def is_in_doubt(self) -> bool:
        return len(self.ids) > 1

    @property
    def has_shared_clusters(self) -> bool:
        """Whether a cluster has rows in two groups, which are then not independent."""
        if self.clusters is None or self.groups is None:
            return False
        group_of = np.empty(self.clusters.size, np.intp)
        group_of[self.clusters.codes] = self.groups.codes
        return bool((group_of[self.clusters.codes] != self.groups.codes).any())

    def cluster_codes(self, rows: Any = slice(None)) -> NDArray[np.intp] | None:
        return self.clusters.codes[rows] if self.clusters else None

    def fewest(self, positive: Mask, rows: Any = slice(None)) -> int:
        """How many independent cases or clusters the smaller class has among `rows`."""
        positive, codes = positive[rows], self.cluster_codes(rows)
        sides = (positive, ~positive)
        if codes is None:
            return int(min(map(np.count_nonzero, sides)))
        return min(len(pd.unique(codes[side])) for side in sides)

    def auc(self, positive: Mask, scores: NDArray[Any], rows: Any = slice(None)) -> AucInterval:
        """The AUC among `rows`. What cannot be had is NaN."""
        fewest, y_true, y_score = self.fewest(positive, rows), positive[rows], scores[rows]
        if fewest > 1 and not self.is_in_doubt:
            return metrics.auc_interval(y_true, y_score, groups=self.cluster_codes(rows))
        auc = metrics.roc_auc(y_true, y_score) if fewest else math.nan
        return AucInterval(auc, math.nan, math.nan, math.nan, LEVEL, "score", False)

    def share(self, hits: Mask, rows: Any, level: float = LEVEL) -> RateInterval:
        """The share of `rows` that are `hits`. What cannot be had is NaN."""
        hits, codes = hits[rows], self.cluster_codes(rows)
        if codes is None or not len(hits):
            found = int(np.count_nonzero(hits))
            counts = Confusion(tp=found, fn=len(hits) - found, fp=0, tn=0)
        else:
            # `confusion` wants both classes, and one negative more does not touch the recall.
            y_true, y_pred = np.arange(len(hits) + 1) < len(hits), np.append(hits, False)
            counts = metrics.confusion(y_true, y_pred, groups=np.append(codes, codes[0]))
        interval = counts.interval("recall", level)
        is_known = len(hits) and not self.is_in_doubt
        return interval if is_known else replace(interval, low=math.nan, high=math.nan)

    def group_rows(self) -> Iterator[tuple[str, NDArray[np.intp]]]:
        if self.groups:
            codes = self.groups.codes
            ends = np.bincount(codes).cumsum()[:-1]
            rows = np.split(codes.argsort(kind="stable"), ends)
            yield from zip(self.groups.names, rows, strict=True)

    def breakdown(self, groups: Sequence[Group]) -> Breakdown | None:
        if self.groups is None:
            return None
        are_apart = not self.has_shared_clusters
        tests = {}
        for key in groups[0].figures:
            known = [found for group in groups if (found := group.figures[key]).low < found.high]
            if are_apart and len(known) > 1:
                tests[key] = metrics.compare_groups(known)
        p_holm = dict(zip(tests, holm([test.p_value for test in tests.values()]), strict=True))
        return Breakdown(self.groups.column, tuple(groups), tests, p_holm, are_apart)


@dataclass(frozen=True)
class Group:
    """A site, a fold or a class, with the `sizes` and `figures` that a table shows for it."""

    name: str
    sizes: dict[str, int]
    figures: dict[str, Estimate]


@dataclass(frozen=True)
class Breakdown:
    """The groups of a column, and for each of their figures a test that all share one value."""

    column: str
    groups: tuple[Group, ...]
    tests: dict[str, GroupComparison]
    p_holm: dict[str, float]
    are_apart: bool


def sample_of(
    rest: pd.DataFrame, cluster: Hashable | Literal[False] | None, by: Hashable | None
) -> Sample:
    """From the cases' columns other than their labels and scores."""
    groups = None if by is None else groups_of(rest[by])
    if cluster is False:
        return Sample(groups=groups)
    if cluster is not None:
        return Sample(clusters_of(rest[cluster]), groups)
    ids = repeated_ids(rest.loc[:, [name != by for name in rest.columns]])
    return Sample(ids[0] if len(ids) == 1 else None, groups, tuple(each.column for each in ids))
