"""Thresholds with a confidence, intervals of rates, kappa, and the test between groups."""

import math

import numpy as np
import pytest
from hypothesis import given
from scipy import stats
from sklearn.metrics import cohen_kappa_score, confusion_matrix

import rocteach as rt
from rocteach.metrics import Confusion, RateInterval
from rocteach.metrics.matrix import kappa
from tests.metrics.cases import binormal, cases, quick
from tools import simulate_promises as simulation
from tools.simulate_intervals import Setting

COUNTS = Confusion(tp=45, fn=5, fp=20, tn=180)


@pytest.mark.parametrize("size", [29, 50, 400])
@pytest.mark.parametrize("confidence", [0.6, 0.95])
def test_the_threshold_is_scipys_bound_on_the_quantile(size, confidence):
    # The classes alternate, so that no further case is free to take.
    scores = np.arange(2 * size) + 2.0
    curve = rt.roc(np.arange(2 * size) % 2, scores)
    floor = stats.quantile_test(scores[1::2], p=0.1, alternative="greater")
    ceiling = stats.quantile_test(scores[::2], p=0.9, alternative="less")
    assert (
        curve.best_threshold(min_recall=0.9, confidence=confidence),
        curve.best_threshold(max_fpr=0.1, confidence=confidence),
    ) == (
        floor.confidence_interval(confidence).low,
        ceiling.confidence_interval(confidence).high + 1,
    )


@pytest.mark.parametrize("rule", ["min_recall", "max_fpr"])
@pytest.mark.parametrize("step", [1e-9, 0.25])
def test_the_promise_holds_on_new_cases_with_or_without_ties(rule, step):
    assert simulation.broken_promises(rule, 50, step, None, 400) > 0.3
    assert simulation.broken_promises(rule, 50, step, 0.95, 400) <= 0.05


@pytest.mark.parametrize(
    ("limit", "confidence", "needed", "kind"),
    [
        ({"min_recall": 0.9}, 0.95, 29, "positive"),
        ({"min_recall": 0.5}, 0.875, 3, "positive"),
        ({"max_fpr": 0.01}, 0.95, 299, "negative"),
    ],
)
def test_too_few_cases_are_told_how_many_it_takes(limit, confidence, needed, kind):
    def choose(size):
        sizes = (size, 1000) if kind == "positive" else (1000, size)
        curve = rt.roc(*binormal(np.random.default_rng(0), *sizes))
        counts = curve.at(curve.best_threshold(confidence=confidence, **limit))
        return counts.fn if kind == "positive" else counts.fp

    assert choose(needed) == 0
    with pytest.raises(ValueError, match=f"{needed} {kind} cases, and there are {needed - 1}"):
        choose(needed - 1)


def test_a_limit_that_asks_nothing_needs_no_cases():
    curve = rt.roc([0, 1, 0, 1], [1, 2, 3, 4])
    for limit in ({"min_recall": 0}, {"max_fpr": 1}):
        assert curve.best_threshold(confidence=0.95, **limit) == curve.best_threshold(**limit)


@pytest.mark.parametrize(
    ("options", "weights", "message"),
    [
        ({"min_recall": 1, "confidence": 0.95}, None, "No number of cases"),
        ({"max_fpr": 0, "confidence": 0.95}, None, "No number of cases"),
        ({"confidence": 0.95}, None, "min_recall or max_fpr"),
        ({"min_precision": 0.5, "confidence": 0.95}, None, "min_recall or max_fpr"),
        ({"min_recall": 0.5, "confidence": 95}, None, "confidence=95 is out of range"),
        ({"min_recall": 0.5, "confidence": 0.95}, [100] * 4, "without sample_weight"),
    ],
)
def test_a_promise_that_cannot_be_made(options, weights, message):
    with pytest.raises(ValueError, match=message):
        rt.roc([0, 1, 0, 1], [1, 2, 3, 4], sample_weight=weights).best_threshold(**options)


@pytest.mark.parametrize("method", ["exact", "wilson"])
@pytest.mark.parametrize("counts", [COUNTS, Confusion(tp=7, fn=0, fp=0, tn=1)])
def test_every_rates_interval_is_scipys(counts, method):
    tp, fp, fn, tn = counts.tp, counts.fp, counts.fn, counts.tn
    fractions = {
        "recall": (tp, tp + fn),
        "tpr": (tp, tp + fn),
        "specificity": (tn, tn + fp),
        "fpr": (fp, tn + fp),
        "precision": (tp, tp + fp),
        "npv": (tn, tn + fn),
        "accuracy": (tp + tn, counts.total),
        "prevalence": (tp + fn, counts.total),
    }
    for rate, fraction in fractions.items():
        found = counts.interval(rate, 0.9, method=method)
        assert found.estimate == getattr(counts, rate)
        expected = stats.binomtest(*fraction).proportion_ci(0.9, method)
        assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-9)


@pytest.mark.parametrize("size", [1, 10, 50])
def test_the_interval_covers_whatever_the_true_rate(size):
    truth, held = np.linspace(0, 1, 1001), 0
    for tp in range(size + 1):
        found = Confusion(tp=tp, fn=size - tp, fp=0, tn=0).interval("recall")
        held += stats.binom.pmf(tp, size, truth) * ((found.low <= truth) & (truth <= found.high))
    assert held.min() >= 0.95


@pytest.mark.parametrize("method", ["exact", "wilson"])
@pytest.mark.parametrize("groups", [None, [1, 1, 2, 2]])
def test_an_undefined_rate_could_be_anything(method, groups):
    found = rt.confusion([0, 0, 1, 1], [0] * 4, groups=groups).interval("precision", method=method)
    assert math.isnan(found.estimate) and (found.low, found.high) == (0, 1)


@pytest.mark.parametrize("cells", [(0.02, 0.01, 0.03, 0.94), (0.4, 0.1, 0.05, 0.45)])
def test_the_interval_of_f1_holds_the_true_f1(cells):
    tp, fp, fn, _ = cells
    studies = np.random.default_rng(0).multinomial(200, cells, size=1000)
    found = [Confusion(tp=a, fp=b, fn=c, tn=d).interval("f1") for a, b, c, d in studies]
    assert (
        0.94
        < np.mean([each.low <= 2 * tp / (2 * tp + fp + fn) <= each.high for each in found])
        < 0.995
    )
    assert COUNTS.interval("f1").estimate == 90 / 115


def test_an_interval_needs_a_share_of_unweighted_cases():
    with pytest.raises(ValueError, match="Unknown rate 'mcc'.*'accuracy', 'prevalence', 'f1'"):
        COUNTS.interval("mcc")
    with pytest.raises(ValueError, match="level=95"):
        COUNTS.interval("recall", 95)
    with pytest.raises(ValueError, match="without sample_weight"):
        rt.confusion([0, 1], [0, 1], sample_weight=[10, 10]).interval("recall")


@quick
@given(cases())
def test_kappa_is_scikit_learns(case):
    y, scores, weights = case
    called = scores >= np.median(scores)
    expected = cohen_kappa_score(y, called, sample_weight=weights)
    assert rt.confusion(y, called, sample_weight=weights).kappa == pytest.approx(
        expected, abs=1e-12
    )


def test_kappa_of_many_classes_and_of_one():
    a, b = np.random.default_rng(0).choice(4, (2, 99), p=[0.6, 0.2, 0.1, 0.1])
    assert kappa(confusion_matrix(a, b)) == pytest.approx(cohen_kappa_score(a, b))
    assert math.isnan(Confusion(tp=5, fp=0, fn=0, tn=0).kappa)
    assert math.isnan(Confusion(tp=0, fp=0, fn=0, tn=0).kappa)


def test_two_delong_intervals_give_the_usual_unpaired_test():
    rng = np.random.default_rng(0)
    a, b = (rt.auc_interval(*binormal(rng, 60, 80, shift), "delong", 0.8) for shift in (0.6, 1.2))
    z = (a.estimate - b.estimate) / math.hypot(a.se, b.se)
    assert rt.compare_groups([a, b]).p_value == pytest.approx(2 * stats.norm.sf(abs(z)))


@pytest.mark.parametrize(
    "found", [(3, 9, 14, 20), (20, 20, 19), (0, 20), (0, 0, 1, 7, 7), (20, 20)]
)
def test_q_is_the_least_over_every_common_value(found):
    intervals = [Confusion(tp=tp, fn=20 - tp, fp=0, tn=0).interval("recall") for tp in found]
    common, squares = np.linspace(1e-9, 1 - 1e-9, 100_001), 0
    for each in intervals:
        margin = np.where(
            common < each.estimate, each.estimate - each.low, each.high - each.estimate
        )
        squares += (stats.norm.isf(0.025) * (each.estimate - common) / margin) ** 2
    result = rt.compare_groups(intervals)
    assert result.statistic == pytest.approx(squares.min(), abs=1e-6)
    assert result.p_value == pytest.approx(stats.chi2.sf(result.statistic, len(found) - 1))


def test_equal_small_groups_seldom_differ_and_unequal_ones_do():
    equal = [Setting("normal", 0.95, 15, 100)] * 5
    assert simulation.differences_found(equal, "score", 200) <= 0.05
    unequal = [Setting("normal", auc, 100, 100) for auc in (0.9, 0.75)]
    assert simulation.differences_found(unequal, "score", 200) > 0.9


def test_groups_that_cannot_be_compared():
    recall = COUNTS.interval("recall")
    for blank in (
        RateInterval("recall", math.nan, 0, 1, 0.95),
        RateInterval("recall", 1, 1, 1, 0.95),
    ):
        assert math.isnan(rt.compare_groups([recall, blank]).p_value)
    auc = rt.auc_interval([0, 0, 1, 1], [1, 3, 2, 4])
    for intervals in ([recall], recall, [0.8, 0.9], [recall, auc], {"a": auc, "b": auc}):
        with pytest.raises(ValueError, match="one interval for each"):
            rt.compare_groups(intervals)
