import math
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import brentq
from scipy.stats import ks_2samp, rankdata

from rocteach import metrics as rt
from rocteach.metrics import bootstrap, delong
from rocteach.metrics.uncertainty import holm
from tests.metrics.cases import S, Y, binormal, cases, pair_table, quick

# Made by tools/make_proc_fixtures.R.
PROC = Path(__file__).with_name("proc")
ANSWERS = pd.read_csv(PROC / "answers.csv", index_col="set")
METHODS = ["delong", "bootstrap"]


@pytest.mark.parametrize("name", ANSWERS.index)
def test_agrees_with_proc(name):
    data = pd.read_csv(PROC / "cases.csv", index_col="set").loc[name]
    wide, narrow = (rt.auc_interval(data.y, data.a, "delong", level) for level in (0.95, 0.8))
    test, curve = rt.compare_auc(data.y, data.a, data.b, method="delong"), rt.roc(data.y, data.a)
    ours = {
        "auc": wide.estimate,
        "se": wide.se,
        "low_95": wide.low,
        "high_95": wide.high,
        "low_80": narrow.low,
        "high_80": narrow.high,
        "auc_b": test.auc_b,
        "z": test.z,
        "p_value": rt.compare_auc(data.y, data.a, data.b).p_value,
        "difference_low": test.low,
        "difference_high": test.high,
        "raw_10": curve.partial_auc(0.1).raw,
        "standardized_10": curve.partial_auc(0.1).standardized,
        "raw_37": curve.partial_auc(0.37).raw,
        "standardized_37": curve.partial_auc(0.37).standardized,
    }
    theirs = ANSWERS.loc[name].drop("pROC").dropna().to_dict()
    assert {key: ours[key] for key in theirs} == pytest.approx(theirs, abs=1e-9)
    assert all(ours[key] < 0.5 for key in ours.keys() - theirs.keys())


def test_hanley_and_mcneil_1982():
    ratings = np.repeat([1, 2, 3, 4, 5] * 2, [33, 6, 6, 11, 2, 3, 2, 2, 11, 33])
    result = rt.auc_interval([0] * 58 + [1] * 51, ratings, "delong")
    assert (round(result.estimate, 3), round(result.se, 4)) == (0.893, 0.0307)
    assert (round(result.low, 5), round(result.high, 5)) == (0.83295, 0.95339)


def test_an_interval_stays_between_0_and_1():
    y = [0, 0, 0, 1, 0, 1, 1, 1]
    good, bad = (rt.auc_interval(y, s, "delong") for s in (range(1, 9), range(8, 0, -1)))
    assert (good.estimate, round(good.low, 6), good.high) == (0.9375, 0.764262, 1)
    assert (bad.low, round(bad.high, 6)) == (0, 0.235738)
    assert good.informative


def slow_se(table):
    return math.sqrt(sum(table.mean(axis=k).var(ddof=1) / table.shape[1 - k] for k in (0, 1)))


@pytest.mark.filterwarnings("ignore:This test is uninformative")
@quick
@given(cases(least=2))
def test_delong_agrees_with_the_table_of_pairs(case):
    y, a, b = case
    table_a, table_b = pair_table(y, a), pair_table(y, b)
    test = rt.compare_auc(y, a, b)
    assert rt.auc_interval(y, a).se == pytest.approx(slow_se(table_a), abs=1e-12)
    assert test.se == pytest.approx(slow_se(table_a - table_b), abs=1e-12)
    assert test.difference == pytest.approx(table_a.mean() - table_b.mean(), abs=1e-12)


def slow_score_interval(table, level):
    (m, n), auc, z = table.shape, table.mean(), NormalDist().inv_cdf((1 + level) / 2)

    def variance(t):
        shared = (1 - t) / (2 - t) + t / (1 + t)
        return t * (1 - t) * (1 + ((m + n) / 2 - 1) * shared) / (m * n)

    def excess(t):
        return (auc - t) ** 2 - z**2 * k * variance(t)

    k = max(1, slow_se(table) ** 2 / variance(auc)) if 0 < auc < 1 else 1
    return (
        brentq(excess, 0, min(auc, 1 - 1e-13), xtol=1e-14) if auc > 0 else 0,
        brentq(excess, max(auc, 1e-13), 1, xtol=1e-14) if auc < 1 else 1,
    )


@quick
@given(cases(least=2), st.sampled_from([0.01, 0.5, 0.8, 0.95, 0.999999]))
def test_the_default_keeps_every_auc_within_z_of_its_own_standard_errors(case, level):
    y, scores, _ = case
    result = rt.auc_interval(y, scores, level=level)
    expected = slow_score_interval(pair_table(y, scores), level)
    assert (result.low, result.high) == pytest.approx(expected, abs=1e-9)
    assert 0 <= result.low <= result.estimate <= result.high <= 1
    assert (result.method, result.informative) == ("score", True)


def test_a_perfect_sample_does_not_prove_a_perfect_model():
    y = [0] * 10 + [1] * 10
    best, worst = rt.auc_interval(y, range(20)), rt.auc_interval(y, range(20, 0, -1))
    assert (round(best.low, 4), best.high, best.se) == (0.8002, 1, 0)
    assert (worst.low, round(worst.high, 4)) == (0, 0.1998)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("scores", "auc"), [([1, 2, 3, 4], 1), ([4, 3, 2, 1], 0), ([2] * 4, 0.5)])
def test_an_interval_of_no_width_is_said_to_be_uninformative(method, scores, auc):
    with pytest.warns(UserWarning, match="uninformative"):
        result = rt.auc_interval(Y, scores, method)
    assert (result.estimate, result.low, result.high, result.se) == (auc, auc, auc, 0)
    assert result.informative is False
    assert "uninformative" in repr(result)
    assert "uninformative" in result._repr_html_()


def test_comparisons_and_bands_without_variation():
    with pytest.warns(UserWarning, match="uninformative"):
        alike = rt.compare_auc(Y, S, np.exp(S))
    assert (alike.difference, alike.z, alike.p_value, alike.informative) == (0, 0, 1, False)
    assert alike.low < 0 < alike.high
    with pytest.warns(UserWarning, match="uninformative"):
        opposite = rt.compare_auc(Y, [1, 2, 3, 4], [4, 3, 2, 1])
    assert opposite.difference == 1
    assert math.isnan(opposite.p_value)
    with pytest.warns(UserWarning, match="uninformative"):
        assert not rt.roc_band(Y, [1, 2, 3, 4], method="bootstrap").informative


@pytest.mark.parametrize("y", [[0, 0, 0, 1], [0, 1, 1, 1]])
def test_one_case_in_a_class_is_an_error(y):
    for metric, more in [
        (rt.auc_interval, ["delong"]),
        (rt.auc_interval, ["bootstrap"]),
        (rt.compare_auc, [S]),
        (rt.roc_band, []),
    ]:
        with pytest.raises(ValueError, match="at least two cases of each class"):
            metric(y, S, *more)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "wald"}, "Unknown method"),
        ({"level": 95}, "0 < level < 1"),
        ({"level": 1}, "0 < level < 1"),
        ({"n_resamples": 1}, "from 2 to 100,000"),
        ({"n_resamples": 10**9}, "from 2 to 100,000"),
        ({"n_resamples": 20.5}, "whole number"),
        ({"seed": -1}, "seed=-1"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        rt.auc_interval(Y, S, **{"method": "bootstrap", **options})


def test_the_bootstrap_depends_on_the_seed_and_not_on_the_row_order():
    y, scores = binormal(np.random.default_rng(0), 30, 40)
    first = rt.auc_interval(y, scores, "bootstrap")
    assert first == rt.auc_interval(y[::-1], scores[::-1], "bootstrap")
    assert first != rt.auc_interval(y, scores, "bootstrap", seed=1)


def test_two_positives_in_twenty_are_resampled_within_their_class():
    # One positive beats every negative and the other none, so two draws give 0, a half or 1.
    curve = rt.roc([1] + [0] * 18 + [1], range(20))
    values, counts = np.unique(bootstrap.aucs(curve.tp, curve.fp, 4000, 0), return_counts=True)
    assert values.tolist() == [0, 0.5, 1]
    assert counts / 4000 == pytest.approx([0.25, 0.5, 0.25], abs=0.025)


def height(curve, fpr):
    """The highest point of a curve at one FPR."""
    last = np.flatnonzero(curve.fpr <= fpr)[-1]
    return np.interp(fpr, curve.fpr[last : last + 2], curve.tpr[last : last + 2])


@pytest.mark.parametrize(("positives", "negatives", "decimals"), [(60, 50, 9), (40, 300, 0)])
def test_the_bootstrap_agrees_with_resampling_the_rows(positives, negatives, decimals):
    rng = np.random.default_rng(1)
    y, scores = binormal(rng, positives, negatives)
    scores = scores.round(decimals)
    classes = scores[y == 1], scores[y == 0]
    slow = [
        rt.roc(y, np.concatenate([rng.choice(values, len(values)) for values in classes]))
        for _ in range(2000)
    ]
    aucs, curve = [resample.auc for resample in slow], rt.roc(y, scores)
    assert ks_2samp(bootstrap.aucs(curve.tp, curve.fp, 2000, 0), aucs).pvalue > 0.01
    interval = rt.auc_interval(y, scores, "bootstrap", level=0.8)
    assert [interval.low, interval.high] == pytest.approx(np.quantile(aucs, [0.1, 0.9]), abs=0.006)
    assert interval.se == pytest.approx(np.std(aucs), rel=0.07)
    band = rt.roc_band(y, scores, level=0.8, method="bootstrap")
    for point in (0, 10, 29, 58, 100):
        expected = np.quantile([height(resample, band.fpr[point]) for resample in slow], [0.1, 0.9])
        assert [band.low[point], band.high[point]] == pytest.approx(expected, abs=0.02)


def test_a_bootstrap_band_rises_from_0_to_1():
    band = rt.roc_band(*binormal(np.random.default_rng(2), 30, 100), method="bootstrap")
    assert (band.fpr[0], band.fpr[-1], band.low[-1], band.high[-1]) == (0, 1, 1, 1)
    assert (np.diff([band.low, band.high]) >= 0).all()
    assert (band.low >= 0).all()
    assert (band.low <= band.high).all()


@quick
@given(cases(least=2), st.sampled_from([0.01, 0.8, 0.95, 0.999999]))
def test_a_band_rises_from_0_to_1_around_its_curve(case, level):
    y, scores, _ = case
    band, curve = rt.roc_band(y, scores, level), rt.roc(y, scores)
    heights = np.array([height(curve, fpr) for fpr in band.fpr])
    assert (band.low[0], band.low[-1], band.high[-1], band.informative) == (0, 1, 1, True)
    assert (np.diff([band.low, band.high]) >= 0).all()
    assert (np.diff([band.low, heights, band.high], axis=0) >= -1e-9).all()


def test_a_band_by_hand():
    # Positives and negatives alternate, so TPR is 0.51 at FPR 0.5, and 0.1 less or more at
    # 1.96 standard errors of the FPR. Agresti and Coull's interval for 51 of 100 is below.
    band = rt.roc_band([0, 1] * 100, range(200))
    assert band.low[50] == pytest.approx(0.51 - math.hypot(0.51 - 0.41348, 0.10), abs=1e-5)
    assert band.high[50] == pytest.approx(0.51 + math.hypot(0.60578 - 0.51, 0.09), abs=1e-5)


@pytest.mark.filterwarnings("ignore:This test is uninformative")
@quick
@given(cases(least=2), st.sampled_from([0.2, 0.8, 0.95]))
def test_the_gaps_interval_holds_delongs_and_agrees_with_the_p_value(case, level):
    test, plain = (rt.compare_auc(*case, level, method=method) for method in ("score", "delong"))
    assert -1 <= test.low <= plain.low + 1e-12
    assert plain.high - 1e-12 <= test.high <= 1
    if test.informative:
        assert (test.low <= 0 <= test.high) == (test.p_value >= 1 - level)
    z, rarer = NormalDist().inv_cdf((1 + level) / 2), min(pair_table(*case[:2]).shape)
    for gap, end in ((test.difference, test.high), (-test.difference, -test.low)):
        variance = test.se**2 + max(0, end - max(gap, 0)) / (2 * rarer)
        assert end == 1 or (end - gap) ** 2 == pytest.approx(z**2 * variance, abs=1e-9)


def test_each_function_refuses_a_method_that_it_lacks():
    with pytest.raises(ValueError, match="one of 'score', 'delong'"):
        rt.compare_auc(Y, S, S, method="bootstrap")
    with pytest.raises(ValueError, match="one of 'score', 'bootstrap'"):
        rt.roc_band(Y, S, method="delong")


def test_only_a_long_bootstrap_shows_progress_and_its_answer_is_the_same(monkeypatch, capsys):
    y, scores = [0, 0, 0, 1, 0, 1, 1, 1], range(8)
    quiet = rt.auc_interval(y, scores, method="bootstrap")
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("rocteach.metrics.bootstrap.LONG", 10)
    assert rt.auc_interval(y, scores, method="bootstrap") == quiet
    assert "Bootstrap" in capsys.readouterr().err


def test_holm_by_hand():
    adjusted = holm([0.01, 0.04, np.nan, 0.03, 0.005])
    assert adjusted == pytest.approx([0.03, 0.06, np.nan, 0.06, 0.02], nan_ok=True)
    assert holm([0.6, 0.7]) == [1, 1]


@pytest.mark.parametrize("decimals", [0, 1, 9])
def test_the_band_of_a_long_curve_is_the_same_bootstrap(monkeypatch, decimals):
    rng = np.random.default_rng(decimals)
    y = rng.random(400) < 0.4
    scores = rng.normal(y, 1).round(decimals)
    redrawn = rt.roc_band(y, scores, n_resamples=3000, method="bootstrap")
    monkeypatch.setattr("rocteach.metrics.bootstrap.MOST_POINTS_REDRAWN", 0)
    halved = rt.roc_band(y, scores, n_resamples=3000, method="bootstrap")
    for ours, theirs in ((halved.low, redrawn.low), (halved.high, redrawn.high)):
        assert abs(ours - theirs).max() < 0.02
        assert abs((ours - theirs).mean()) < 0.002


@pytest.mark.parametrize(
    "make",
    [
        lambda noise: noise,
        lambda noise: noise.round(1).astype("float32"),
        lambda noise: 1 + noise * 1e-13,
        lambda noise: (noise * 3000).astype(int) + 2**60,
        lambda noise: np.array([int(x * 50) + 10**400 for x in noise], dtype=object),
    ],
    ids=["distinct", "tied", "alike but for the last bits", "huge", "past floats"],
)
def test_placements_of_many_cases_are_their_ranks_in_the_other_class(make):
    rng = np.random.default_rng(0)
    positive, scores = rng.random(40_000) < 0.5, make(rng.normal(size=40_000))
    levels = np.unique(scores, return_inverse=True)[1]
    won = [2 * (rankdata(levels)[rows] - rankdata(levels[rows])) for rows in (positive, ~positive)]
    of_positives, of_negatives = delong.placements(positive, scores)
    assert (of_positives == won[0]).all()
    assert (of_negatives == 2 * positive.sum() - won[1]).all()
