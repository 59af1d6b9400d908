"""How sure a share of cases is, such as a recall, and how large a share a promise takes."""

from __future__ import annotations

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from rocteach.display import Rows, Tabular, decimals, interval_row
from rocteach.metrics import clusters

# See `clusters.design_effect`. This is a row's mean squared error at a share of about 0.9.
UNSEEN_ERROR = 0.1


@dataclass(frozen=True, repr=False)
class RateInterval(Tabular):
    """A rate and its confidence interval, from `Confusion.interval`.

    Attributes
    ----------
    rate : str
        The rate's name.
    estimate : float
        Its value on the cases given; NaN if there is nothing to divide by.
    low, high : float
        The ends of the interval; 0 and 1 if there is nothing to divide by.
    level : float
        The confidence level.

    Examples
    --------
    >>> import rocteach as rt
    >>> found = rt.metrics.Confusion(tp=10, fn=0, fp=3, tn=7).interval("recall")
    >>> found.estimate, round(found.low, 2), found.high
    (1.0, 0.69, 1.0)
    """

    rate: str
    estimate: float
    low: float
    high: float
    level: float

    def _rows(self) -> Rows:
        return [(self.rate, decimals(self.estimate)), interval_row(self.low, self.high, self.level)]


def exact_limits(part: float, whole: float, level: float) -> tuple[float, float]:
    """Clopper and Pearson's interval: every true share that could well have given this count."""
    from scipy.special import betaincinv

    tail, rest = (1 - level) / 2, whole - part
    low = float(betaincinv(part, rest + 1, tail)) if part else 0.0
    return low, 1 - float(betaincinv(rest, part + 1, tail)) if rest else 1.0


def wilson_limits(part: float, whole: float, level: float) -> tuple[float, float]:
    """Wilson's interval. Unlike ± z standard errors, it keeps its width at 0 and 1."""
    if not whole:
        return 0.0, 1.0
    c = clusters.critical_value(level) ** 2 / whole
    return wilson_low(part / whole, c), 1 - wilson_low((whole - part) / whole, c)


def wilson_low(share: float, c: float) -> float:
    """The lower root of (share - true)² = c true (1 - true), in a form that is exact at 0."""
    return share and share * share / (share + c / 2 + math.sqrt(c * (share * (1 - share) + c / 4)))


def rows_per_case(parts: np.ndarray, wholes: np.ndarray, level: float) -> float:
    """How many rows are worth one independent case, given each cluster's part and whole."""
    rows, groups = int(wholes.sum()), np.count_nonzero(wholes)
    if groups == rows:
        return 1
    if groups == 1:
        return rows
    share = int(parts.sum()) / rows
    errors = parts - share * wholes
    clustered = float(errors @ errors) / rows**2 * groups / (groups - 1)
    effect = clusters.design_effect(clustered, share * (1 - share) / rows, [wholes], UNSEEN_ERROR)
    t = clusters.critical_value(level, clusters.degrees_of_freedom(wholes))
    widened = effect * (t / clusters.critical_value(level)) ** 2
    # At worst each cluster's rows are copies of one case.
    return min(widened, rows / clusters.effective_clusters(wholes))


def count_to_promise(share: float, cases: int, confidence: float) -> int:
    """How many of the cases a threshold must get right to get `share` of new ones right.

    Whatever the scores' distribution, the share of it beyond the k-th of n cases follows
    Beta(k, n + 1 - k); ties only add to it. The answer is `cases + 1` if no count is enough.
    """
    from scipy.special import betainc

    def is_enough(count: int) -> bool:
        return bool(betainc(count, cases + 1 - count, share) <= 1 - confidence)

    return bisect_left(range(cases + 1), True, lo=1, key=is_enough) if share else 0


def cases_to_promise(share: float, confidence: float) -> int:
    """The fewest cases for which `count_to_promise` has an answer: then it is all of them."""
    about = math.ceil(math.log1p(-confidence) / math.log(share))
    near = (cases for cases in (about - 1, about) if cases)
    return next((n for n in near if count_to_promise(share, n, confidence) <= n), about + 1)
