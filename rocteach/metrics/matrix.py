"""The confusion matrix and the rates read from it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.display import Rows, Tabular, decimals
from rocteach.glossary import count, term
from rocteach.language import tr
from rocteach.metrics import clusters, shares
from rocteach.metrics.arrays import plain
from rocteach.metrics.inputs import binary_predictions, case_weights, require_choice, share
from rocteach.metrics.shares import RateInterval

CELLS = ("tp", "fp", "fn", "tn")
# A rate is its first cell's share of the two.
FRACTIONS = {
    "recall": ("tp", "fn"),
    "precision": ("tp", "fp"),
    "specificity": ("tn", "fp"),
    "fpr": ("fp", "tn"),
}
# For every rate that is a share of cases: the cells that it counts, and the rest of its whole.
SHARES = {
    **{name: ((part,), (rest,)) for name, (part, rest) in FRACTIONS.items()},
    "tpr": (("tp",), ("fn",)),
    "npv": (("tn",), ("fn",)),
    "accuracy": (("tp", "tn"), ("fp", "fn")),
    "prevalence": (("tp", "fn"), ("fp", "tn")),
    # F1 is no share itself, but is 2 J / (1 + J) of this one, so it takes its limits from J's.
    "f1": (("tp",), ("fp", "fn")),
}
LIMITS = {"exact": shares.exact_limits, "wilson": shares.wilson_limits}


@dataclass(frozen=True, repr=False, kw_only=True)
class Confusion(Tabular):
    """The four counts of a confusion matrix, and their rates.

    A rate with nothing to divide by is NaN.

    Parameters
    ----------
    tp, fp, fn, tn : float
        True positives, false positives, false negatives and true negatives. Weights can make them
        fractional.

    Attributes
    ----------
    total : float
        TP + FP + FN + TN.
    matrix : ndarray of shape (2, 2)
        `[[tn, fp], [fn, tp]]`: the truth is in the rows, as in scikit-learn.
    prevalence : float
        (TP + FN) / total.
    accuracy : float
        (TP + TN) / total.
    recall, tpr : float
        TP / (TP + FN), also called sensitivity.
    specificity : float
        TN / (TN + FP).
    fpr : float
        FP / (TN + FP).
    precision : float
        TP / (TP + FP), also called the positive predictive value (PPV).
    npv : float
        TN / (TN + FN), the negative predictive value.
    f1 : float
        2 TP / (2 TP + FP + FN).
    mcc : float
        Matthews correlation. It is NaN when a row or column is empty, where scikit-learn gives 0.
    kappa : float
        Cohen's kappa: 1 for full agreement, 0 for as much as chance gives. It is NaN when truth
        and prediction are one and the same class throughout.

    Examples
    --------
    >>> import rocteach as rt
    >>> counts = rt.metrics.Confusion(tp=0, fp=0, fn=5, tn=95)
    >>> counts.accuracy, counts.recall, counts.precision
    (0.95, 0.0, nan)
    """

    tp: float
    fp: float
    fn: float
    tn: float

    def __post_init__(self) -> None:
        for cell in CELLS:
            # Python's integers cannot overflow, as NumPy's would in `mcc`.
            value = plain(getattr(self, cell))
            if not (isinstance(value, int | float) and 0 <= value < math.inf):
                raise ValueError(
                    tr(
                        "{cell}={value!r} is not a count. Give a number that is 0 or more.",
                        cell=cell,
                        value=value,
                    )
                )
            object.__setattr__(self, cell, value)

    @property
    def total(self) -> float:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def matrix(self) -> np.ndarray:
        """Truth in rows and prediction in columns, negative first, as in scikit-learn."""
        return np.array([[self.tn, self.fp], [self.fn, self.tp]])

    @property
    def prevalence(self) -> float:
        return _ratio(self.tp + self.fn, self.total)

    @property
    def accuracy(self) -> float:
        return _ratio(self.tp + self.tn, self.total)

    @property
    def precision(self) -> float:
        return _ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> float:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def tpr(self) -> float:
        return self.recall

    @property
    def specificity(self) -> float:
        return _ratio(self.tn, self.tn + self.fp)

    @property
    def fpr(self) -> float:
        return _ratio(self.fp, self.tn + self.fp)

    @property
    def npv(self) -> float:
        return _ratio(self.tn, self.tn + self.fn)

    @property
    def f1(self) -> float:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def mcc(self) -> float:
        tp, fp, fn, tn = (_ratio(getattr(self, cell), self.total) for cell in CELLS)
        return _ratio(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    @property
    def kappa(self) -> float:
        tp, fp, fn, tn = (_ratio(getattr(self, cell), self.total) for cell in CELLS)
        return 1 - _ratio(fp + fn, (tp + fp) * (fp + tn) + (tp + fn) * (fn + tn))

    def interval(self, rate: str, level: float = 0.95, *, method: str = "exact") -> RateInterval:
        """Give a rate with its confidence interval.

        The cases must be unweighted, and independent unless `rt.confusion` was given `groups`.
        They must not be the ones that chose the threshold.

        Parameters
        ----------
        rate : str
            "recall", "tpr", "specificity", "fpr", "precision", "npv", "accuracy", "prevalence"
            or "f1".
        level : float, default=0.95
            The share of studies whose interval should hold the true rate.
        method : {"exact", "wilson"}, default="exact"
            Clopper and Pearson's "exact" interval keeps the level whatever the true rate. Wilson's
            is narrower, and keeps it only on average.

        Returns
        -------
        interval : RateInterval
            With `estimate`, `low` and `high`.

        Examples
        --------
        >>> import rocteach as rt
        >>> rt.metrics.Confusion(tp=45, fn=5, fp=20, tn=180).interval("recall")
        recall: 0.9000
        95% interval: 0.7819 to 0.9667
        """
        require_choice(rate, "rate", *SHARES)
        require_choice(method, "method", *LIMITS)
        level = share(level, "level", zero=False, one=False)
        if isinstance(self.total, float):
            raise ValueError(
                tr(
                    "An interval counts cases, and weights hide how many there are. Count "
                    "without sample_weight, or give the four counts as integers."
                )
            )
        part, whole = _part_and_whole(vars(self), rate)
        rows = self._rows_per_case(rate, level)
        low, high = LIMITS[method](part / rows, whole / rows, level)
        if rate == "f1":
            low, high = 2 * low / (1 + low), 2 * high / (1 + high)
        return RateInterval(rate, getattr(self, rate), low, high, level)

    def _rows_per_case(self, rate: str, level: float) -> float:
        return 1

    def _rows(self) -> Rows:
        rates = ("accuracy", "precision", "recall", "specificity", "f1")
        return [
            *((f"{term(cell)} ({cell.upper()})", count(getattr(self, cell))) for cell in CELLS),
            *((term(name), decimals(getattr(self, name))) for name in rates),
        ]


@dataclass(frozen=True, repr=False, kw_only=True)
class _ClusteredConfusion(Confusion):
    """Counts that remember each cluster's own, for their intervals."""

    by_cluster: dict[str, np.ndarray] = field(compare=False)

    def _rows_per_case(self, rate: str, level: float) -> float:
        return shares.rows_per_case(*_part_and_whole(self.by_cluster, rate), level)


def _part_and_whole(counts: dict[str, Any], rate: str) -> tuple[Any, Any]:
    part, rest = (sum(counts[cell] for cell in cells) for cells in SHARES[rate])
    return part, part + rest


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def kappa(matrix: np.ndarray) -> float:
    """Cohen's kappa of a square matrix of counts, with any number of classes."""
    cells = matrix / (matrix.sum() or 1)
    by_chance = np.outer(cells.sum(axis=1), cells.sum(axis=0))
    wrong = ~np.eye(len(cells), dtype=bool)
    return 1 - _ratio(float(cells[wrong].sum()), float(by_chance[wrong].sum()))


def confusion(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    pos_label: Any = None,
    sample_weight: ArrayLike | None = None,
    *,
    groups: ArrayLike | None = None,
) -> Confusion:
    """Count the right and the wrong predictions of each class.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes.
    y_pred : array-like of shape (n_samples,)
        The predicted labels, or booleans where True means "called positive". With labels 0/1 and
        `pos_label=0`, booleans could mean either and are refused.
    pos_label : label, optional
        The positive class. Needed unless the labels are 0/1, −1/1 or booleans.
    sample_weight : array-like of shape (n_samples,), optional
        How much each case counts. A weight of 0 leaves the case out.
    groups : array-like of shape (n_samples,), optional
        The cluster of each row, such as its patient. It changes no count, only `interval`.

    Returns
    -------
    counts : Confusion
        `tp`, `fp`, `fn` and `tn`, with rates such as `precision`, `recall` and `f1`.

    Examples
    --------
    >>> import rocteach as rt
    >>> counts = rt.confusion([0, 0, 1, 1], [0, 1, 1, 1])
    >>> counts.matrix
    array([[1, 1],
           [0, 2]])
    >>> counts.recall, counts.f1
    (1.0, 0.8)
    """
    positive, called = binary_predictions(y_true, y_pred, pos_label)
    if sample_weight is None:
        tp, flagged, real = (
            int(np.count_nonzero(m)) for m in (positive & called, called, positive)
        )
        fp, fn, tn = flagged - tp, real - tp, len(positive) - flagged - real + tp
    else:
        # Each cell has its own sum: a difference of large weights could lose a small one.
        cells = [positive & called, ~positive & called, positive & ~called, ~(positive | called)]
        weights = case_weights(sample_weight, positive, y_true=y_true, y_pred=y_pred)
        tp, fp, fn, tn = (weights.compress(cell).sum() for cell in cells)
    if groups is None:
        return Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    cluster = clusters.cluster_numbers(groups, y_true=y_true, y_pred=y_pred)
    table = np.bincount(4 * cluster + 2 * ~called + ~positive, minlength=4 * (cluster.max() + 1))
    by_cluster = dict(zip(CELLS, table.reshape(-1, 4).T, strict=True))
    return _ClusteredConfusion(tp=tp, fp=fp, fn=fn, tn=tn, by_cluster=by_cluster)
