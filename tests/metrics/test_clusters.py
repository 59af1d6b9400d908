"""Rows that come in clusters: the variance against two references, and the promise to cover."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from scipy import stats

import rocteach as rt
from tests.metrics.cases import binormal, cases, quick
from tools import simulate_promises as simulation
from tools.simulate_promises import Clustered

pytestmark = pytest.mark.filterwarnings("ignore:This .* is uninformative", "ignore:.*only 0 and 1")

Y, SCORES = binormal(np.random.default_rng(0), 40, 50)
RIVAL = SCORES + np.random.default_rng(1).normal(size=90)
PATIENT = np.random.default_rng(2).integers(25, size=90)


def obuchowski(y, first, second, cluster):
    """The covariance of two AUCs, one pair of rows and one cluster at a time."""
    sick, well = np.flatnonzero(y == 1), np.flatnonzero(y == 0)
    m, n = len(sick), len(well)

    def deviations(scores):
        won = {(i, j): (np.sign(scores[i] - scores[j]) + 1) / 2 for i in sick for j in well}
        auc = sum(map(float, won.values())) / (m * n)
        of_sick, of_well = dict.fromkeys(cluster, 0.0), dict.fromkeys(cluster, 0.0)
        for (i, j), value in won.items():
            of_sick[cluster[i]] += (float(value) - auc) / n
            of_well[cluster[j]] += (float(value) - auc) / m
        return of_sick, of_well

    def summed(a, b, rows):
        count = len(set(cluster[rows]))
        return count / (count - 1) * sum(a[each] * b[each] for each in set(cluster))

    (x1, y1), (x2, y2), every = deviations(first), deviations(second), np.arange(len(y))
    s10, s01 = summed(x1, x2, sick) / m, summed(y1, y2, well) / n
    return s10 / m + s01 / n + (summed(x1, y2, every) + summed(x2, y1, every)) / (m * n)


@quick
@given(cases(least=2))
def test_the_variances_are_obuchowskis(case):
    y, a, b = case
    cluster = np.random.default_rng(len(y)).integers(6, size=len(y))
    for label in (0, 1):
        cluster[np.flatnonzero(y == label)[:2]] = label, label + 1
    aa, bb, ab = (obuchowski(y, *pair, cluster) for pair in ((a, a), (b, b), (a, b)))
    found = rt.auc_interval(y, a, groups=cluster)
    assert (found.estimate, found.se**2) == pytest.approx((rt.roc_auc(y, a), aa), abs=1e-12)
    gap = rt.compare_auc(y, a, b, groups=cluster)
    assert gap.se**2 == pytest.approx(aa + bb - 2 * ab, abs=1e-12)


def test_the_standard_errors_are_those_of_an_independent_implementation():
    """tools/make_cluster_fixtures.R names it, and stored its answers."""
    folder = Path(__file__).parent / "proc"
    sets = pd.read_csv(folder / "cases.csv").groupby("set")
    answers = pd.read_csv(folder / "clustered.csv")
    assert len(answers) == 2 * len(sets)
    for expected in answers.itertuples():
        y, a, b = sets.get_group(expected.set)[["y", "a", "b"]].to_numpy().T
        cluster = np.floor(np.sqrt(3 * np.arange(len(y))))
        if expected.classes == "one":
            cluster = 2 * cluster + y
        found = rt.auc_interval(y, a, groups=cluster), rt.compare_auc(y, a, b, groups=cluster)
        assert [each.se for each in found] == pytest.approx(
            [expected.se, expected.gap_se], abs=1e-9
        )


def everything(y, scores, rival, groups):
    return [
        rt.auc_interval(y, scores, groups=groups),
        rt.compare_auc(y, scores, rival, groups=groups),
        rt.confusion(y, scores >= 0.5, groups=groups).interval("accuracy"),
    ]


def ends(results):
    return np.array([(result.low, result.high) for result in results])


def test_ids_that_never_repeat_change_nothing():
    assert everything(Y, SCORES, RIVAL, range(1000, 1090)) == everything(Y, SCORES, RIVAL, None)


def test_copies_of_a_row_add_no_certainty():
    once = everything(Y, SCORES, RIVAL, None)
    copied = everything(*(np.repeat(column, 10) for column in (Y, SCORES, RIVAL, range(90))))
    assert [each.se for each in copied[:2]] == pytest.approx([each.se for each in once[:2]])
    assert ends(copied) == pytest.approx(ends(once), abs=0.01)
    assert copied[1].p_value == pytest.approx(2 * stats.t.sf(abs(once[1].z), 39))


def test_a_perfect_record_counts_clusters_and_not_rows():
    y = np.repeat([0, 1], 150)
    scores, patient = np.arange(300.0), np.arange(300) // 10
    patients_alone = rt.auc_interval(y[::10], scores[::10])
    assert rt.auc_interval(y, scores, groups=patient).low <= patients_alone.low
    recall = rt.confusion(y, y, groups=patient).interval("recall")
    assert recall.low == pytest.approx(0.025 ** (1 / 15))


@pytest.mark.parametrize(
    "ids",
    [
        PATIENT - 5,
        PATIENT * 10**15,
        PATIENT / 4,
        PATIENT.astype(np.uint8),
        PATIENT.astype("datetime64[D]"),
        [f"p{number}" for number in PATIENT],
        [number if number % 2 else str(number + 1) for number in PATIENT.tolist()],
        pd.Series(PATIENT.astype(str), dtype="category"),
        pl.Series(PATIENT.astype(str)),
    ],
    ids=lambda ids: type(ids).__name__,
)
def test_any_kind_of_id_gives_the_same_intervals(ids):
    expected = ends(everything(Y, SCORES, RIVAL, PATIENT))
    assert ends(everything(Y, SCORES, RIVAL, ids)) == pytest.approx(expected)


def test_groups_change_no_count():
    clustered, plain = (rt.confusion(Y, SCORES >= 0.5, groups=each) for each in (PATIENT, None))
    assert repr(clustered) == repr(plain)
    for rate in ("recall", "fpr", "precision", "npv"):
        assert clustered.interval(rate).estimate == getattr(plain, rate)
        assert clustered.interval(rate).low <= plain.interval(rate).low


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        (PATIENT[1:], "groups has 89"),
        ([None, *PATIENT[1:]], "groups is missing.*row 0"),
        (["a", "b", " "] * 30, "groups is missing"),
        ("patient", "groups must be a list"),
        (pd.Series([[1]] * 90), "holds a list"),
        (np.where(Y == 1, 0, PATIENT), "with a positive: 1,"),
    ],
)
def test_bad_groups(groups, message):
    with pytest.raises(ValueError, match=message):
        rt.auc_interval(Y, SCORES, groups=groups)
    with pytest.raises(ValueError, match=message):
        rt.compare_auc(Y, SCORES, RIVAL, groups=groups)


def test_ids_in_another_order_and_the_bootstrap_are_refused():
    with pytest.raises(ValueError, match="pandas indexes"):
        rt.auc_interval(Y, pd.Series(SCORES), groups=pd.Series(PATIENT)[::-1])
    with pytest.raises(ValueError, match="cannot take groups"):
        rt.auc_interval(Y, SCORES, "bootstrap", groups=PATIENT)


@pytest.mark.parametrize(
    "kind",
    [Clustered("one class", "hidden", 0.95, 0.9), Clustered("both classes", "normal", 0.75, 0.9)],
    ids=str,
)
def test_thirty_clusters_are_covered_where_rows_are_not(kind):
    coverage = {name: held for name, (held, _) in simulation.clustered(kind, 300).items()}
    assert min(held for name, held in coverage.items() if name.endswith("yes")) >= 0.92
    assert max(held for name, held in coverage.items() if name.endswith("no")) < 0.88


def test_many_clusters_of_independent_rows_cost_little_width():
    y, scores = binormal(np.random.default_rng(0), 3000, 3000)
    rival = scores + np.random.default_rng(1).normal(size=6000)
    clustered, plain = (
        np.diff(ends(everything(y, scores, rival, groups)))
        for groups in (np.arange(6000) // 10, None)
    )
    assert clustered == pytest.approx(plain, rel=0.12)


def test_one_miss_does_not_show_that_misses_come_singly():
    y, row = np.repeat([0, 1], 150), np.arange(300)
    recall = rt.confusion(y, y & (row < 299), groups=row // 10).interval("recall")
    # The next patient may be missed in every row, and 15 patients cannot rule that out.
    assert recall.low < 14 / 15 - 0.05
