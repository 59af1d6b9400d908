"""ROC curves for three or more classes, and their averages."""

from __future__ import annotations

from dataclasses import dataclass
from statistics import fmean
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from rocteach.display import Rows, Tabular, decimals, listing, warn
from rocteach.language import tr
from rocteach.metrics import counting, ranks
from rocteach.metrics.classes import multiclass_cases
from rocteach.metrics.curve import Roc


@dataclass(frozen=True, repr=False, eq=False)
class MulticlassRoc(Tabular):
    """A ROC curve for each class and their averages, from `rt.multiclass_roc`.

    Attributes
    ----------
    curves : dict of label to Roc
        Each class against the rest, in column order.
    macro_auc, weighted_auc : float
        The mean of their AUCs: plain, and weighted by class size.
    micro_auc : float
        The AUC of all (case, class) pairs pooled. It depends on the columns' scales and on the
        class sizes.
    micro_auc_baseline : float
        The micro AUC that the same scores for every case can reach. It is 0.5 only for classes of
        equal size.
    one_vs_one_auc : float
        The mean over all pairs of classes (Hand and Till).
    undefined : tuple
        The classes with no cases. They stay in `curves` with NaN for `tpr` and `auc`, and are left
        out of every average.

    Examples
    --------
    >>> import rocteach as rt
    >>> result = rt.multiclass_roc([0] * 9 + [1], [[0.9, 0.1]] * 10)
    >>> result.macro_auc, result.micro_auc, round(result.micro_auc_baseline, 4)
    (0.5, 0.9, 0.9)
    """

    curves: dict[Any, Roc]
    macro_auc: float
    weighted_auc: float
    micro_auc: float
    one_vs_one_auc: float
    undefined: tuple[Any, ...]

    @property
    def micro_auc_baseline(self) -> float:
        """The micro AUC of giving every case the same scores: each class's share of the cases."""
        sizes = np.array([curve.positives for curve in self.curves.values() if curve.positives])
        positive = np.repeat([True, False], len(sizes))
        weights = np.concatenate([sizes, sizes.sum() - sizes])
        return Roc(*counting.weighted_tally(positive, np.tile(sizes, 2), weights)).auc

    def _rows(self) -> Rows:
        return [
            *((f"AUC ({name})", decimals(curve.auc)) for name, curve in self.curves.items()),
            ("Macro AUC", decimals(self.macro_auc)),
            ("Weighted AUC", decimals(self.weighted_auc)),
            ("Micro AUC", decimals(self.micro_auc)),
            ("One-vs-one AUC", decimals(self.one_vs_one_auc)),
        ]

    def _note(self) -> str:
        baseline = decimals(self.micro_auc_baseline)
        micro = tr(
            "The micro AUC compares scores across columns, so it depends on their scales and on "
            "the class sizes. Here, giving every case the same scores can reach {baseline}.",
            baseline=baseline,
        )
        return f"{micro} {self._undefined_note()}".rstrip()

    def _undefined_note(self) -> str:
        if not self.undefined:
            return ""
        names, total = listing(self.undefined), len(self.curves)
        covered = total - len(self.undefined)
        return tr(
            "AUC is undefined for a class with no cases: {names}. The averages cover {covered} "
            "of the {total} classes.",
            names=names,
            covered=covered,
            total=total,
        )


def multiclass_roc(
    y_true: ArrayLike, y_score: ArrayLike, classes: ArrayLike | None = None
) -> MulticlassRoc:
    """Compute a ROC curve for each class against the rest, and four averages.

    Parameters
    ----------
    y_true : array-like of shape (n_samples,)
        The true labels, of two classes or more.
    y_score : array-like of shape (n_samples, n_classes)
        A column of scores for each class; rows need not sum to 1. A data frame's columns are
        matched to the classes by name, such as `cat` or `p_cat`.
    classes : array-like of shape (n_classes,), optional
        The class of each column, such as `model.classes_`. Needed unless the columns are named
        after the classes, or are unnamed and follow numeric labels in rising order.

    Returns
    -------
    result : MulticlassRoc
        Its `curves`, `macro_auc`, `weighted_auc`, `micro_auc` and `one_vs_one_auc`.

    Examples
    --------
    >>> import rocteach as rt
    >>> labels = ["low", "mid", "high", "mid"]
    >>> table = [[0.7, 0.2, 0.1], [0.2, 0.5, 0.3], [0.1, 0.4, 0.5], [0.1, 0.3, 0.6]]
    >>> result = rt.multiclass_roc(labels, table, classes=["low", "mid", "high"])
    >>> result.curves["mid"].auc
    0.75
    >>> round(result.macro_auc, 4)
    0.8056
    """
    names, members, scores = multiclass_cases(y_true, y_score, classes)
    own_scores = [_sorted(scores[:, own][rows]) for own, rows in enumerate(members)]
    pooled = _sorted(np.concatenate(own_scores))
    curves, pair_aucs, pooled_wins, negatives = {}, [], 0, 0
    for own, (name, positives) in enumerate(zip(names, own_scores, strict=True)):
        column = np.ascontiguousarray(scores[:, own])
        others = [_sorted(column[rows]) for other, rows in enumerate(members) if other != own]
        rest = _sorted(np.concatenate(others))
        # A column with no cases may be no class's at all, as an id is, so it enters no average.
        if len(positives):
            pair_aucs += [ranks.share_of_pairs_won(positives, each) for each in others if len(each)]
            pooled_wins += ranks.half_pairs_won(pooled, rest)
            negatives += len(rest)
        del column, others
        curves[name] = Roc(*counting.tally(positives, rest))
    defined = [curve for curve in curves.values() if curve.positives]
    aucs = [curve.auc for curve in defined]
    result = MulticlassRoc(
        curves=curves,
        macro_auc=fmean(aucs),
        weighted_auc=fmean(aucs, weights=[curve.positives for curve in defined]),
        micro_auc=pooled_wins / (2 * len(pooled) * negatives),
        one_vs_one_auc=fmean(pair_aucs),
        undefined=tuple(name for name, curve in curves.items() if not curve.positives),
    )
    if result.undefined:
        warn(result._undefined_note())
    return result


def _sorted(scores: np.ndarray) -> np.ndarray:
    """Sorted in place: on millions of cases, the memory for a copy costs more than the sort."""
    scores.sort()
    return scores
