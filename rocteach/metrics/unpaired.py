"""A test that separate sets of cases, such as hospitals, share one AUC or one rate."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from rocteach.display import Rows, Tabular, decimals, p_value_text
from rocteach.language import tr
from rocteach.metrics.clusters import critical_value
from rocteach.metrics.shares import RateInterval
from rocteach.metrics.uncertainty import AucInterval


@dataclass(frozen=True, repr=False)
class GroupComparison(Tabular):
    """Whether groups differ by more than chance, as `compare_groups` returns it.

    Attributes
    ----------
    statistic : float
        Cochran's Q: the squared distances from the best common value, in standard errors, summed.
    df : int
        Its degrees of freedom, one less than the number of groups.
    p_value : float
        How often groups with one true value would differ this much. It is NaN if an estimate is,
        or if an interval has no width.

    Examples
    --------
    >>> import rocteach as rt
    >>> same = rt.auc_interval(*rt.datasets.hanley_mcneil())
    >>> result = rt.compare_groups([same, same, same])
    >>> result.df, result.p_value
    (2, 1.0)
    """

    statistic: float
    df: int
    p_value: float

    def _rows(self) -> Rows:
        return [
            ("Q", decimals(self.statistic)),
            (tr("Degrees of freedom"), str(self.df)),
            ("p-value", p_value_text(self.p_value)),
        ]


def compare_groups(intervals: Iterable[AucInterval | RateInterval]) -> GroupComparison:
    """Test whether two or more groups with no cases in common have the same AUC, or the same rate.

    For two models that scored the same cases, use `compare_auc`.

    Parameters
    ----------
    intervals : iterable of AucInterval or of RateInterval
        One for each group, from `auc_interval` or `Confusion.interval`. A group's standard error
        is read from the side of its interval that faces the other groups.

    Returns
    -------
    GroupComparison
        With the `p_value`.

    Examples
    --------
    >>> import rocteach as rt
    >>> masses, is_malignant = rt.datasets.breast_cancer()
    >>> halves = slice(0, None, 2), slice(1, None, 2)
    >>> texture = masses["mean texture"]
    >>> found = [rt.auc_interval(is_malignant[half], texture[half]) for half in halves]
    >>> rt.compare_groups(found).p_value < 0.05
    False
    """
    from scipy.special import chdtrc

    given = list(intervals) if isinstance(intervals, Iterable) else []
    if len(given) < 2 or set(map(type, given)) not in ({AucInterval}, {RateInterval}):
        raise ValueError(
            tr(
                "Give a list with one interval for each of two or more groups, all from "
                "auc_interval or all from counts.interval."
            )
        )
    estimate, low, high, z = np.array(
        [(each.estimate, each.low, each.high, critical_value(each.level)) for each in given]
    ).T
    statistic = math.nan
    if (low < high).all() and not np.isnan(estimate).any():
        statistic = _least_squares(estimate, (estimate - low) / z, (high - estimate) / z)
    df = len(given) - 1
    return GroupComparison(statistic, df, float(chdtrc(df, statistic)))


def _least_squares(estimate: np.ndarray, se_down: np.ndarray, se_up: np.ndarray) -> float:
    """Cochran's Q, where each estimate has one standard error downwards and another upwards."""
    splits = np.unique(estimate)[1:]
    if not len(splits):
        return 0.0

    def weights_at(split: float) -> np.ndarray:
        return np.where(estimate < split, se_up, se_down) ** -2

    # The best common value lies just below the first split whose weighted mean does.
    place = bisect_left(splits[:-1], True, key=lambda at: weights_at(at) @ (estimate - at) <= 0)
    weights = weights_at(splits[place])
    return float(weights @ (estimate - weights @ estimate / weights.sum()) ** 2)
