"""How sure an AUC is: its interval, a band for the curve, and a test between two models."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.display import Rows, Tabular, decimals, interval_row, p_value_text, span, warn
from rocteach.language import tr
from rocteach.metrics import bootstrap, clusters, delong, score_intervals
from rocteach.metrics.arrays import require_paired
from rocteach.metrics.curve import Roc, roc
from rocteach.metrics.inputs import binary_cases, require_choice, share, whole_number

METHODS = {"score": "score", "delong": "DeLong", "bootstrap": "bootstrap"}
MOST_RESAMPLES = 100_000
BAND_POINTS = 101
# See `clusters.design_effect`. A placement errs less than a right or wrong call does.
UNSEEN_ERROR = 0.05


@dataclass(frozen=True, repr=False)
class AucInterval(Tabular):
    """An AUC and its confidence interval, as `auc_interval` returns them.

    Attributes
    ----------
    estimate : float
        The AUC of the cases given.
    se : float
        Its standard error as measured on these cases: DeLong's (with `groups`, Obuchowski's), or
        the spread of the resamples.
    low, high : float
        The ends of the interval. The default's are not `estimate` ± 1.96 `se`.
    level : float
        The confidence level.
    method : {"score", "delong", "bootstrap"}
        How the interval was made.
    informative : bool
        False if the interval has no width, as DeLong's and the bootstrap's at an AUC of 1.

    Examples
    --------
    >>> import rocteach as rt
    >>> result = rt.auc_interval([0, 0, 0, 1, 1, 1], [1, 2, 3, 4, 5, 6])
    >>> result.estimate, round(result.low, 2), result.high
    (1.0, 0.5, 1.0)
    """

    estimate: float
    se: float
    low: float
    high: float
    level: float
    method: str
    informative: bool

    def _rows(self) -> Rows:
        return [
            ("AUC", decimals(self.estimate)),
            *_spread_rows(self.se, self.low, self.high, self.level),
            (tr("Method"), METHODS[self.method]),
        ]

    def _note(self) -> str:
        return "" if self.informative else _no_width()


@dataclass(frozen=True, repr=False)
class AucComparison(Tabular):
    """The gap between two models' AUCs, as `compare_auc` returns it.

    Attributes
    ----------
    auc_a, auc_b : float
        The two AUCs.
    difference : float
        `auc_a` minus `auc_b`.
    se, z, p_value : float
        DeLong's standard error of the difference, their ratio, and the two-sided p-value.
    low, high : float
        The ends of the difference's interval. It leaves out 0 just when `p_value` < 1 - `level`.
    level : float
        The confidence level.
    informative : bool
        False if `se` is 0. `p_value` is then 1 for equal AUCs, and NaN for different ones.

    Examples
    --------
    >>> import rocteach as rt
    >>> result = rt.compare_auc([0, 0, 1, 1], [1, 2, 3, 4], [1, 3, 2, 4])
    >>> result.difference, round(result.p_value, 2)
    (0.25, 0.48)
    """

    difference: float
    se: float
    z: float
    p_value: float
    low: float
    high: float
    auc_a: float
    auc_b: float
    level: float
    informative: bool

    def _rows(self) -> Rows:
        return [
            ("AUC a", decimals(self.auc_a)),
            ("AUC b", decimals(self.auc_b)),
            (tr("Difference (a − b)"), decimals(self.difference)),
            *_spread_rows(self.se, self.low, self.high, self.level),
            ("z", decimals(self.z)),
            ("p-value", p_value_text(self.p_value)),
        ]

    def _note(self) -> str:
        return "" if self.informative else _no_variation()


@dataclass(frozen=True, repr=False, eq=False)
class RocBand(Tabular):
    """A confidence interval for the TPR at each FPR, as `roc_band` returns them.

    Attributes
    ----------
    fpr : ndarray of shape (101,)
        From 0 to 1 in steps of 0.01.
    low, high : ndarray of shape (101,)
        The ends of the interval at each `fpr`.
    level : float
        The confidence level. It holds at each point, not for the whole curve at once.
    informative : bool
        False if the band has no width anywhere, as the bootstrap's at an AUC of 1.

    Examples
    --------
    >>> import rocteach as rt
    >>> band = rt.roc_band(*rt.datasets.hanley_mcneil())
    >>> print(band.fpr[10], band.low[10].round(2), band.high[10].round(2))
    0.1 0.4 0.86
    """

    fpr: np.ndarray
    low: np.ndarray
    high: np.ndarray
    level: float
    informative: bool

    def _rows(self) -> Rows:
        return [
            (tr("Confidence level"), f"{self.level * 100:g}%"),
            *(
                (tr("TPR at FPR {fpr:g}", fpr=fpr), span(low, high))
                for fpr, low, high in zip(self.fpr, self.low, self.high, strict=True)
                if round(fpr, 6) in (0.05, 0.1, 0.2, 0.5)
            ),
        ]

    def _note(self) -> str:
        return "" if self.informative else _no_width()


def auc_interval(
    y_true: ArrayLike,
    y_score: ArrayLike,
    method: str = "score",
    level: float = 0.95,
    n_resamples: int = 2000,
    seed: int | None = 0,
    pos_label: Any = None,
    *,
    groups: ArrayLike | None = None,
) -> AucInterval:
    """The AUC with a confidence interval: the true AUCs that fit these cases.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true labels of independent cases, at least two of each class.
    y_score : array-like of shape (n_cases,)
        The scores. Higher means more likely positive.
    method : {"score", "delong", "bootstrap"}, default="score"
        "score" keeps every true AUC that could well have given this one. "delong" is the AUC ± z
        standard errors, as in R's pROC, and "bootstrap" takes percentiles of resamples. Those two
        miss the truth too often when the AUC is near 1 or a class is small.
    level : float, default=0.95
        The share of studies whose interval should hold the true AUC.
    n_resamples : int, default=2000
        For the bootstrap: from 2 to 100,000 resamples, each drawn within the classes.
    seed : int or None, default=0
        For the bootstrap: one seed gives one answer in any row order. None draws afresh.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    groups : array-like of shape (n_cases,), optional
        The cluster of each row, such as its patient, if some rows share one. Only the clusters
        then need be independent; have 30 or more.

    Returns
    -------
    AucInterval
        With `estimate`, `low`, `high` and `se`.

    Examples
    --------
    >>> import rocteach as rt
    >>> is_abnormal, rating = rt.datasets.hanley_mcneil()
    >>> rt.auc_interval(is_abnormal, rating)
    AUC: 0.8932
    95% interval: 0.8117 to 0.9400
    Standard error: 0.0307
    Method: score
    """
    require_choice(method, "method", *METHODS)
    level = share(level, "level", zero=False, one=False)
    if groups is not None and method == "bootstrap":
        raise ValueError(
            tr("The bootstrap resamples single rows, so it cannot take groups. Leave out method.")
        )
    if (cluster := _repeated_groups(groups, y_true=y_true, y_score=y_score)) is not None:
        cases = binary_cases(y_true, y_score, pos_label)
        auc, se, low, high = _clustered_auc(*cases, cluster, method, level)
    else:
        curve = roc(y_true, y_score, pos_label)
        _require_two_each(curve.positives, curve.negatives)
        auc = curve.auc
        if method == "bootstrap":
            aucs = bootstrap.aucs(curve.tp, curve.fp, *_resampling(n_resamples, seed))
            se = float(aucs.std(ddof=1))
            low, high = _percentile_interval(aucs, level).tolist()
        else:
            se, low, high = auc_ends(curve, method, level)
    if low == high:
        warn(_no_width())
    return AucInterval(auc, se, low, high, level, method, low < high)


def compare_auc(
    y_true: ArrayLike,
    score_a: ArrayLike,
    score_b: ArrayLike,
    level: float = 0.95,
    pos_label: Any = None,
    *,
    method: str = "score",
    groups: ArrayLike | None = None,
) -> AucComparison:
    """Compare two models that scored the same cases, by DeLong's paired test.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true labels of independent cases, at least two of each class.
    score_a, score_b : array-like of shape (n_cases,)
        Each model's scores. Higher means more likely positive.
    level : float, default=0.95
        The share of studies whose interval should hold the true difference.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    method : {"score", "delong"}, default="score"
        "delong" is the difference ± z standard errors, as in R's pROC. "score" reaches further
        from 0, for cases too rare to be in the sample. The p-value is the same with both.
    groups : array-like of shape (n_cases,), optional
        The cluster of each row, such as its patient, if some rows share one. Only the clusters
        then need be independent; have 30 or more.

    Returns
    -------
    AucComparison
        With the `difference` (a minus b), its `low` and `high`, and the `p_value`.

    Examples
    --------
    >>> import rocteach as rt
    >>> masses, is_malignant = rt.datasets.breast_cancer()
    >>> rt.compare_auc(is_malignant, masses["mean texture"], masses["mean smoothness"])
    AUC a: 0.7758
    AUC b: 0.7220
    Difference (a − b): 0.0538
    95% interval: -0.0084 to 0.1200
    Standard error: 0.0314
    z: 1.7133
    p-value: 0.0866
    """
    require_choice(method, "method", "score", "delong")
    level = share(level, "level", zero=False, one=False)
    positive, a = binary_cases(y_true, score_a, pos_label, name="score_a")
    _, b = binary_cases(y_true, score_b, pos_label, name="score_b")
    require_paired(score_a, score_b, "score_b", first="score_a")
    sizes = int(np.count_nonzero(positive)), int(np.count_nonzero(~positive))
    _require_two_each(*sizes)
    cluster = _repeated_groups(groups, y_true=y_true, score_a=score_a, score_b=score_b)
    auc_a, auc_b, gaps = delong.paired(positive, a, b)
    se, rarer_class, freedom = math.sqrt(delong.variance(*gaps)), float(min(sizes)), math.inf
    if cluster is not None:
        se, rows_per_case, freedom = _allow_for_clusters(gaps, positive, cluster)
        rarer_class /= rows_per_case
    difference = auc_a - auc_b
    z = difference / (se or math.nan) if difference else 0.0
    p_value, reach = clusters.two_sided_p(z, freedom), clusters.critical_value(level, freedom)
    low, high = (
        score_intervals.gap_limits(difference, se, rarer_class, reach)
        if method == "score"
        else _normal_interval(difference, reach * se, lowest=-1.0)
    )
    if se == 0:
        warn(_no_variation())
    return AucComparison(difference, se, z, p_value, low, high, auc_a, auc_b, level, se > 0)


def roc_band(
    y_true: ArrayLike,
    y_score: ArrayLike,
    level: float = 0.95,
    n_resamples: int = 2000,
    seed: int | None = 0,
    pos_label: Any = None,
    *,
    method: str = "score",
) -> RocBand:
    """A band around the ROC curve: at each FPR, a confidence interval for the TPR.

    Parameters
    ----------
    y_true : array-like of shape (n_cases,)
        The true labels of independent cases, at least two of each class.
    y_score : array-like of shape (n_cases,)
        The scores. Higher means more likely positive.
    level : float, default=0.95
        The share of studies whose band should hold the true curve at any one FPR.
    n_resamples : int, default=2000
        For the bootstrap: from 2 to 100,000 resamples, each drawn within the classes.
    seed : int or None, default=0
        For the bootstrap: one seed gives one answer in any row order. None draws afresh.
    pos_label : optional
        The positive label. Needed unless the labels are 0/1, -1/1 or booleans.
    method : {"score", "bootstrap"}, default="score"
        "score" joins an interval for the TPR with one for the FPR. "bootstrap" takes percentiles
        of resampled curves, and misses the truth too often near FPR 0 and near TPR 1.

    Returns
    -------
    RocBand
        With the arrays `fpr`, `low` and `high`. `rt.plot.band` draws it.

    Examples
    --------
    >>> import rocteach as rt
    >>> is_abnormal, rating = rt.datasets.hanley_mcneil()
    >>> rt.roc_band(is_abnormal, rating)
    Confidence level: 95%
    TPR at FPR 0.05: 0.0000 to 0.7957
    TPR at FPR 0.1: 0.3977 to 0.8585
    TPR at FPR 0.2: 0.6626 to 0.9337
    TPR at FPR 0.5: 0.8397 to 0.9920
    """
    require_choice(method, "method", "score", "bootstrap")
    level = share(level, "level", zero=False, one=False)
    curve = roc(y_true, y_score, pos_label)
    _require_two_each(curve.positives, curve.negatives)
    fpr = np.arange(BAND_POINTS) / (BAND_POINTS - 1)
    if method == "score":
        low, high = score_intervals.tpr_limits(
            curve.tp, curve.fp, fpr, clusters.critical_value(level)
        )
    else:
        heights = bootstrap.heights(curve.tp, curve.fp, fpr, *_resampling(n_resamples, seed))
        low, high = _percentile_interval(heights, level)
    has_width = bool((low < high).any())
    if not has_width:
        warn(_no_width())
    return RocBand(fpr, low, high, level, has_width)


def auc_ends(curve: Roc, method: str, level: float) -> tuple[float, float, float]:
    """DeLong's standard error, and the ends of the "score" or the "delong" interval."""
    se, z = delong.standard_error(curve.tp, curve.fp), clusters.critical_value(level)
    return se, *_limits(curve.auc, se, curve.positives, curve.negatives, method, z)


def holm(p_values: Sequence[float]) -> list[float]:
    """Holm's step-down adjustment. An undefined p-value stays so, and is not counted."""
    values = np.array(p_values, dtype=float)
    order = np.argsort(values)[: np.count_nonzero(~np.isnan(values))]
    values[order] = np.maximum.accumulate(values[order] * np.arange(len(order), 0, -1)).clip(max=1)
    return values.tolist()


def _repeated_groups(groups: ArrayLike | None, **partners: Any) -> np.ndarray | None:
    """Each row's cluster, or None if the rows are independent."""
    if groups is None:
        return None
    cluster = clusters.cluster_numbers(groups, **partners)
    return cluster if np.bincount(cluster).max() > 1 else None


def _clustered_auc(
    positive: np.ndarray, scores: np.ndarray, cluster: np.ndarray, method: str, level: float
) -> tuple[float, float, float, float]:
    """The AUC, its standard error, and the ends of its interval."""
    placements = delong.placements(positive, scores)
    auc = delong.auc(*placements)
    se, rows_per_case, freedom = _allow_for_clusters(placements, positive, cluster)
    positives, negatives = (len(rows) / rows_per_case for rows in placements)
    t = clusters.critical_value(level, freedom)
    return auc, se, *_limits(auc, se, positives, negatives, method, t)


def _allow_for_clusters(
    placements: Sequence[np.ndarray], positive: np.ndarray, cluster: np.ndarray
) -> tuple[float, float, float]:
    """The standard error, the rows that are worth one case, and the degrees of freedom."""
    members, length = (cluster[positive], cluster[~positive]), int(cluster.max()) + 1
    sizes = [np.bincount(rows, minlength=length) for rows in members]
    clusters.require_two_clusters_each(*sizes)
    sums = [np.bincount(*pair, length) for pair in zip(members, placements, strict=True)]
    variance = delong.clustered_variance(sums, sizes)
    effect = clusters.design_effect(variance, delong.variance(*placements), sizes, UNSEEN_ERROR)
    return math.sqrt(variance), effect, clusters.degrees_of_freedom(*sizes)


def _limits(
    auc: float, se: float, positives: float, negatives: float, method: str, z: float
) -> tuple[float, float]:
    if method == "delong":
        return _normal_interval(auc, z * se, lowest=0.0)
    return score_intervals.auc_limits(auc, se, positives, negatives, z)


def _normal_interval(centre: float, margin: float, lowest: float) -> tuple[float, float]:
    return max(lowest, centre - margin), min(1.0, centre + margin)


def _percentile_interval(resampled: np.ndarray, level: float) -> np.ndarray:
    return np.quantile(resampled, [(1 - level) / 2, (1 + level) / 2], axis=0)


def _resampling(n_resamples: int, seed: int | None) -> tuple[int, int | None]:
    return (
        whole_number(n_resamples, "n_resamples", 2, MOST_RESAMPLES),
        None if seed is None else whole_number(seed, "seed", 0, 2**64 - 1),
    )


def _require_two_each(positives: float, negatives: float) -> None:
    if min(positives, negatives) < 2:
        raise ValueError(
            tr(
                "One case cannot show how a class varies (positive: {positives:,}, negative: "
                "{negatives:,}). Give at least two cases of each class.",
                positives=positives,
                negatives=negatives,
            )
        )


def _no_width() -> str:
    return tr(
        "This interval is uninformative: the cases show no variation to measure, as when AUC is "
        "0 or 1 or all scores tie. Its zero width does not mean certainty. Use method='score'."
    )


def _no_variation() -> str:
    return tr(
        "This test is uninformative: the gap shows no variation to measure, as when two models "
        "rank the cases alike. A standard error of zero does not mean certainty."
    )


def _spread_rows(se: float, low: float, high: float, level: float) -> Rows:
    return [interval_row(low, high, level), (tr("Standard error"), decimals(se))]
