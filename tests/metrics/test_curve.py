import math
import tracemalloc
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from sklearn import metrics as sk

from rocteach import metrics as rt
from tests.metrics.cases import S, Y, binormal, cases, pair_table, quick


def assert_close(ours, theirs):
    np.testing.assert_allclose(ours, theirs, rtol=0, atol=1e-12)


@quick
@given(cases())
def test_agrees_with_scikit_learn(case):
    y, scores, weights = case
    for weight in (None, weights):
        curve, options = rt.roc(y, scores, sample_weight=weight), {"sample_weight": weight}
        fpr, tpr, thresholds = sk.roc_curve(y, scores, drop_intermediate=False, **options)
        np.testing.assert_array_equal(curve.thresholds, thresholds)
        assert_close([curve.fpr, curve.tpr], [fpr, tpr])
        # scikit-learn works out precision in the scores' own type, and float32 would round it.
        scores_64 = scores.astype(float)
        precision, _, _ = sk.precision_recall_curve(y, scores_64, **options)
        assert_close(curve.precision, [math.nan, *precision[-2::-1]])
        assert_close(curve.auc, sk.roc_auc_score(y, scores, **options))
        assert_close(curve.average_precision, sk.average_precision_score(y, scores_64, **options))
        for max_fpr in (0.25, 1):
            theirs = sk.roc_auc_score(y, scores, max_fpr=max_fpr, **options)
            assert_close(curve.partial_auc(max_fpr).standardized, theirs)


@quick
@given(cases())
def test_auc_is_the_share_of_pairs_won(case):
    y, scores, _ = case
    curve = rt.roc(y, scores)
    assert rt.roc_auc(y, scores) == curve.auc == pair_table(y, scores).mean()
    assert_close(rt.average_precision(y, scores), curve.average_precision)


@pytest.mark.parametrize("decimals", [0, 3, 4, 15])
@pytest.mark.parametrize(
    ("positives", "negatives", "shift"),
    [
        (40_000, 35_000, 1),
        (2_000, 60_000, 1),
        (20_000, 3, 0),
        (3_000, 3_000, 20),
        (3_000, 3_000, -20),
    ],
)
def test_the_ways_for_many_cases_agree_with_scikit_learn(positives, negatives, shift, decimals):
    y, scores = binormal(np.random.default_rng(decimals), positives, negatives, shift)
    scores = scores.round(decimals)
    assert rt.roc_auc(y, scores) == rt.roc(y, scores).auc
    assert_close(rt.roc_auc(y, scores), sk.roc_auc_score(y, scores))
    assert_close(rt.average_precision(y, scores), sk.average_precision_score(y, scores))


def test_a_tie_is_a_diagonal_in_any_row_order():
    for rows in permutations(zip([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.8], strict=True)):
        curve = rt.roc(*zip(*rows, strict=True))
        assert curve.auc == 0.875
        assert curve.fpr.tolist() == [0, 0, 0.5, 1]
        assert curve.tpr.tolist() == [0, 0.5, 1, 1]


def test_a_curve_is_never_flipped():
    assert rt.roc_auc(Y, [0.9, 0.6, 0.7, 0.1]) == rt.roc(Y, [0.9, 0.6, 0.7, 0.1]).auc == 0.25


def test_average_precision_is_not_a_trapezoid():
    y, scores = [1] + [0] * 9, [0.5] * 10
    assert rt.roc(y, scores).average_precision == rt.average_precision(y, scores) == 0.1


def test_partial_auc():
    partial = rt.roc(Y, S).partial_auc(max_fpr=0.5)
    assert (partial.raw, partial.standardized) == pytest.approx((0.25, 2 / 3))


@pytest.mark.parametrize("max_fpr", [0, -0.1, 10, math.nan, "0.1", None])
def test_partial_auc_needs_a_rate(max_fpr):
    with pytest.raises(ValueError, match="0 < max_fpr ≤ 1"):
        rt.roc(Y, S).partial_auc(max_fpr)


def test_fawcett_2006_figure_3():
    positives = [0.9, 0.8, 0.6, 0.55, 0.54, 0.51, 0.4, 0.38, 0.34, 0.3]
    negatives = [0.7, 0.53, 0.52, 0.505, 0.39, 0.37, 0.36, 0.35, 0.33, 0.1]
    assert rt.roc_auc([1] * 10 + [0] * 10, positives + negatives) == 68 / 100


@quick
@given(cases())
def test_at_equals_the_confusion_of_thresholded_scores(case):
    y, scores, weights = case
    curve, weighted = rt.roc(y, scores), rt.roc(y, scores, sample_weight=weights)
    for threshold in (-math.inf, *curve.thresholds[:6], np.median(scores)):
        assert curve.at(threshold) == rt.confusion(y, scores >= threshold)
        expected = rt.confusion(y, scores >= threshold, sample_weight=weights)
        assert_close(weighted.at(threshold).matrix, expected.matrix)


@pytest.mark.parametrize(
    ("scores", "thresholds"),
    [
        (np.float32([0.1, 0.7, 0.3, 0.9]), [0.7, np.float64(0.7), np.float32(0.7), 0.1, 1]),
        (np.array([0, 2, 1, 3]) + 2**53, [2**53 + 1, 2**53 + 3, 2.0**53, 2.0**53 + 4, 10**30]),
        (np.array([0, 2, 1, 3], dtype=object) - 2 + 2**70, [2**70 - 1, np.float64(2**70)]),
        (np.uint8([0, 200, 100, 255]), [-1, 100.5, 255, 256]),
    ],
)
def test_at_mixes_number_types_as_numpy_does(scores, thresholds):
    for threshold in thresholds:
        assert rt.roc(Y, scores).at(threshold) == rt.confusion(Y, scores >= threshold)


def test_at_copies_no_array():
    y, scores = binormal(np.random.default_rng(0), 50_000, 50_000)
    curve = rt.roc(y, scores.astype("float32"))
    tracemalloc.start()
    curve.at(np.float64(0.3))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 50_000


@pytest.mark.parametrize("threshold", [math.nan, "0.5", None, [0.5]])
def test_at_needs_a_number(threshold):
    with pytest.raises(ValueError, match="one number"):
        rt.roc(Y, S).at(threshold)


def test_points_found_by_threshold_and_kept_alone_have_the_same_counts():
    y, scores = np.array([0, 1, 0, 1, 1]), np.array([1, 2, 3, 3, 5])
    curve, cuts = rt.roc(y, scores), [9, 3, 2.5, 0]
    indices = curve.indices_at(cuts)
    assert curve.tp[indices].tolist() == [y[scores >= cut].sum() for cut in cuts]
    fewer = curve.through(np.unique(indices))
    assert fewer.thresholds.tolist() == [np.inf, 3, 1]
    assert fewer.at(3) == rt.confusion(y, scores >= 3)
    assert fewer.prevalence == y.mean()
