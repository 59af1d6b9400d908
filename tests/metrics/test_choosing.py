import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from scipy.spatial import ConvexHull

from rocteach.metrics import confusion, roc
from tests.metrics.cases import S, Y, cases, quick


def recall(c):
    return Fraction(c.tp, c.tp + c.fn)


def fpr(c):
    return Fraction(c.fp, c.fp + c.tn)


RARE = Fraction(1, 10)

# Each rule beside its merit in exact fractions; None rules a threshold out.
RULES = [
    ({}, lambda c: recall(c) - fpr(c)),
    ({"by": "youden"}, lambda c: recall(c) - fpr(c)),
    ({"by": "f1"}, lambda c: Fraction(2 * c.tp, 2 * c.tp + c.fp + c.fn)),
    (
        {"by": "f1", "prevalence": 0.1},
        lambda c: recall(c) / (RARE * recall(c) + (1 - RARE) * fpr(c) + RARE),
    ),
    ({"cost_fp": 1, "cost_fn": 5}, lambda c: -c.fp - 5 * c.fn),
    ({"cost_fp": 0.3, "cost_fn": 0.1}, lambda c: -3 * c.fp - c.fn),
    ({"cost_fp": 0, "cost_fn": 1}, lambda c: -c.fn),
    (
        {"cost_fp": 1, "cost_fn": 9, "prevalence": 0.1},
        lambda c: -(1 - RARE) * fpr(c) - 9 * RARE * (1 - recall(c)),
    ),
    ({"min_recall": 0.6}, lambda c: (-c.fp, c.tp) if recall(c) >= Fraction(3, 5) else None),
    ({"max_fpr": 0.2}, lambda c: c.tp if fpr(c) <= Fraction(1, 5) else None),
    ({"min_precision": 0.6}, lambda c: c.tp if c.tp and 2 * c.tp >= 3 * c.fp else None),
    (
        {"min_precision": 0.2, "prevalence": 0.1},
        lambda c: c.tp if c.tp and 4 * RARE * recall(c) >= (1 - RARE) * fpr(c) else None,
    ),
]


@quick
@given(cases())
def test_each_rule_gives_the_highest_of_the_best_thresholds(case):
    y, scores, _ = case
    falling = [math.inf, *sorted(set(scores.tolist()), reverse=True)]
    matrices = {threshold: confusion(y, scores >= threshold) for threshold in falling}
    curve = roc(y, scores)
    for rule, merit in RULES:
        merits = {t: merit(c) for t, c in matrices.items() if merit(c) is not None}
        if merits:
            assert curve.best_threshold(**rule) == max(merits, key=merits.get), rule
        else:
            with pytest.raises(ValueError, match="No threshold reaches"):
                curve.best_threshold(**rule)


def test_the_threshold_is_a_plain_number():
    assert type(roc(Y, np.float32(S)).best_threshold()) is float
    assert type(roc(Y, np.int8([1, 6, 4, 9])).best_threshold()) is int


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        ({"by": "accuracy"}, "Unknown rule"),
        ({"by": "f1", "min_recall": 0.9}, "conflict: f1, min_recall"),
        ({"by": "youden", "cost_fp": 1, "cost_fn": 1}, "conflict"),
        ({"min_recall": 0.9, "max_fpr": 0}, "conflict"),
        ({"cost_fp": 1}, "Give both"),
        ({"cost_fp": -1, "cost_fn": 1}, "neither negative"),
        ({"cost_fp": 0, "cost_fn": 0}, "not both 0"),
        ({"min_recall": 90}, "0 ≤ min_recall ≤ 1"),
        ({"by": "f1", "prevalence": 0}, "0 < prevalence < 1"),
        ({"min_precision": 0.9}, "the highest is 0.5000"),
    ],
)
def test_bad_rules(rule, message):
    with pytest.raises(ValueError, match=message):
        roc(Y, [0.9, 0.6, 0.7, 0.1]).best_threshold(**rule)


@quick
@given(cases())
def test_hull_agrees_with_qhull(case):
    y, scores, weights = case
    for weight in (None, weights):
        curve = roc(y, scores, sample_weight=weight)
        # A far corner below the curve leaves only the upper hull to be found.
        points = np.c_[[*curve.fpr, 2], [*curve.tpr, -1]]
        assert curve.hull().tolist() == sorted(ConvexHull(points).vertices)[:-1]


@pytest.mark.parametrize("weight", [1e-200, 1e200])
def test_the_scale_of_the_weights_does_not_move_the_hull(weight):
    assert roc(Y, S, sample_weight=[weight] * 4).hull().tolist() == [0, 1, 3, 4]


def test_the_highest_precision_that_an_error_names_can_be_asked_for():
    curve = roc([0, 1, 1, 0], [0.9, 0.8, 0.7, 0.1])
    with pytest.raises(ValueError, match="the highest is 0.6666"):
        curve.best_threshold(min_precision=0.9)
    assert curve.best_threshold(min_precision=0.6666) == 0.7
