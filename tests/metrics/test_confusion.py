import math

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics as sk

from rocteach.metrics import Confusion, confusion
from tests.metrics.cases import S, Y, cases, quick


@quick
@given(cases())
def test_agrees_with_scikit_learn(case):
    y, scores, weights = case
    predicted = (scores > np.median(scores)).astype(int)
    for weight in (None, weights):
        ours, options = confusion(y, predicted, sample_weight=weight), {"sample_weight": weight}
        precision, recall, f1, support = sk.precision_recall_fscore_support(
            y, predicted, average=None, zero_division=np.nan, **options
        )
        np.testing.assert_allclose(ours.matrix, sk.confusion_matrix(y, predicted, **options))
        np.testing.assert_allclose(
            [ours.npv, ours.precision, ours.specificity, ours.recall, ours.f1, ours.accuracy],
            [*precision, *recall, f1[1], sk.accuracy_score(y, predicted, **options)],
            rtol=0,
            atol=1e-12,
        )
        assert (ours.fpr, ours.tpr) == pytest.approx((1 - recall[0], recall[1]), abs=1e-12)
        assert (ours.total, ours.prevalence) == pytest.approx(
            (support.sum(), support[1] / support.sum())
        )
        if not math.isnan(ours.npv + ours.precision):
            mcc = sk.matthews_corrcoef(y, predicted, **options)
            assert ours.mcc == pytest.approx(mcc, abs=1e-12)


def test_calling_nothing_positive_leaves_precision_undefined():
    result = confusion(Y, [0, 0, 0, 0])
    assert result == Confusion(tp=0, fp=0, fn=2, tn=2)
    assert math.isnan(result.precision)
    assert math.isnan(result.mcc)
    assert result.recall == result.f1 == 0


def test_counts_are_plain_and_never_overflow():
    assert type(confusion(Y, Y).tp) is int
    big = np.int32(2_000_000_000)
    result = Confusion(tp=big, fp=big // 2, fn=big // 2, tn=big)
    assert result.total == 6_000_000_000
    assert result.mcc == pytest.approx(1 / 3)


def test_no_cases_leave_every_rate_undefined():
    empty = Confusion(tp=0, fp=0, fn=0, tn=0)
    assert np.isnan([empty.accuracy, empty.recall, empty.f1, empty.mcc, empty.prevalence]).all()


@pytest.mark.parametrize("count", [-1, math.nan, math.inf, "3", None])
def test_a_count_must_be_a_count(count):
    with pytest.raises(ValueError, match="fp=.* is not a count"):
        Confusion(tp=1, fp=count, fn=1, tn=1)


@pytest.mark.parametrize(
    ("y", "pos_label"), [(["a", "a", "b", "b"], "b"), ([1, 1, 2, 2], 2), ([-1, -1, 1, 1], None)]
)
def test_true_means_called_positive_whatever_the_labels(y, pos_label):
    called = np.array(S) >= 0.4
    for predicted in (called, called.astype(object)):
        assert confusion(y, predicted, pos_label) == Confusion(tp=2, fp=1, fn=0, tn=1)


def test_true_is_ambiguous_when_label_0_is_positive():
    with pytest.raises(ValueError, match="pos_label=0"):
        confusion(Y, np.array(S) >= 0.4, pos_label=0)


@pytest.mark.parametrize(
    ("y", "predicted", "message"),
    [
        (Y, S, "looks like scores.*Apply a threshold"),
        (Y, [0.5] * 4, "looks like scores"),
        (Y, [10, 60, 40, 90], "looks like scores"),
        (Y, [0, 1, 2, 1], "holds 0, 1, 2.*same labels"),
        (Y, ["0", "1", "1", "1"], "same labels"),
        (Y, [0, None, 1, 1], "y_pred is missing.*row 1 "),
        (Y, [0, 1], "y_pred has 2"),
        (S, Y, "swapped"),
        ([1, 1, 1, 1], Y, "only one class"),
        ([1, 1, 2, 2], [1, 1, 2, 2], "pos_label"),
    ],
)
def test_bad_input(y, predicted, message):
    with pytest.raises(ValueError, match=message):
        confusion(y, predicted)
