import math

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import roc_auc_score

from rocteach.metrics import multiclass_roc
from tests.metrics.cases import quick

NAMES = ["low", "mid", "high"]
CODES = np.array([0, 1, 2, 0, 1, 2])
LABELS = [NAMES[code] for code in CODES]
PERFECT = np.eye(3)[CODES] * 0.7 + 0.1


def named(*columns):
    return pd.DataFrame(PERFECT, columns=columns)


def averages(result):
    return [result.macro_auc, result.weighted_auc, result.micro_auc, result.one_vs_one_auc]


@settings(quick, max_examples=25)
@given(st.integers(3, 5), st.sampled_from([2, 5, 10**6]), st.integers(0, 2**32))
def test_agrees_with_scikit_learn(classes, levels, seed):
    rng = np.random.default_rng(seed)
    y = np.append(np.arange(classes), rng.integers(classes, size=30))
    odds = 1 + rng.integers(levels, size=(len(y), classes)) + np.eye(classes)[y] * (levels // 2)
    scores = odds / odds.sum(axis=1, keepdims=True)
    result = multiclass_roc(y, scores)
    ways = [("ovr", "macro"), ("ovr", "weighted"), ("ovr", "micro"), ("ovo", "macro")]
    theirs = [roc_auc_score(y, scores, multi_class=way, average=mean) for way, mean in ways]
    assert averages(result) == pytest.approx(theirs, abs=1e-12)
    each = roc_auc_score(y, scores, multi_class="ovr", average=None)
    assert [curve.auc for curve in result.curves.values()] == pytest.approx(each, abs=1e-12)


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize(
    ("y", "scores", "classes", "order"),
    [
        (LABELS, PERFECT, NAMES, NAMES),
        (LABELS, PERFECT.tolist(), np.array(NAMES), NAMES),
        (LABELS, PERFECT * 0.99, NAMES, NAMES),
        (LABELS, np.log(PERFECT), NAMES, NAMES),
        (pd.Series(LABELS, dtype="category"), pd.DataFrame(PERFECT, columns=NAMES), None, NAMES),
        (LABELS, pd.DataFrame(PERFECT, columns=NAMES).convert_dtypes(), None, NAMES),
        (pl.Series(LABELS), pl.DataFrame(PERFECT, schema=NAMES, orient="row"), None, NAMES),
        (LABELS, pd.DataFrame(PERFECT, columns=NAMES), sorted(NAMES), NAMES),
        (LABELS, pd.DataFrame(PERFECT, columns=["p", "q", "r"]), NAMES, NAMES),
        (CODES, PERFECT, None, [0, 1, 2]),
        (CODES + 1, pd.DataFrame(PERFECT), None, [1, 2, 3]),
        (2 - CODES, pd.DataFrame(PERFECT), [2, 1, 0], [2, 1, 0]),
        (2 - CODES, pd.DataFrame(PERFECT, columns=[2, 1, 0]), None, [2, 1, 0]),
        (2.0 - CODES, pd.DataFrame(PERFECT, columns=["2", "1", "0"]), None, [2, 1, 0]),
        (CODES + 1, pl.DataFrame(PERFECT), None, [1, 2, 3]),
        (CODES + 1, named("0", "1", "2"), [1, 2, 3], [1, 2, 3]),
        (np.array([3, 1, 2])[CODES], named("p3", "p1", "p2"), None, [3, 1, 2]),
        (np.array([3, 1, 2])[CODES], named("p3", "p1", "p2"), [3, 1, 2], [3, 1, 2]),
        (np.array([11, 1, 10])[CODES], named("p11", "p1", "p10"), None, [11, 1, 10]),
        (LABELS, named("P(Low)", "P(Mid)", "P(High)"), None, NAMES),
        (LABELS, named("low", "mid", "High"), None, NAMES),
        (np.array(list("sac"))[CODES], named("class_s", "class_a", "class_c"), None, list("sac")),
        (np.array(list("Aab"))[CODES], named("A", "a", "b"), None, list("Aab")),
    ],
)
def test_columns_are_matched_by_classes_or_by_name(y, scores, classes, order):
    result = multiclass_roc(y, scores, classes)
    assert averages(result) == [1, 1, 1, 1]
    assert list(result.curves) == order
    assert result.undefined == ()


@pytest.mark.parametrize(
    ("y", "classes", "absent"),
    [(["low", "high", "low", "high"], NAMES, "mid"), ([0, 2, 0, 2], None, 1)],
)
def test_a_class_with_no_cases_is_named_and_left_undefined(y, classes, absent):
    scores = [[0.7, 0.1, 0.2], [0.4, 0.3, 0.3], [0.3, 0.2, 0.5], [0.1, 0.1, 0.8]]
    with pytest.warns(UserWarning, match=f"no cases: {absent!r}"):
        result = multiclass_roc(y, scores, classes)
    assert result.undefined == (absent,)
    assert math.isnan(result.curves[absent].auc)
    assert math.isnan(result.curves[absent].average_precision)
    assert result.macro_auc == result.weighted_auc == result.one_vs_one_auc == 0.75
    pooled = roc_auc_score(np.eye(2)[[0, 1, 0, 1]].ravel(), np.array(scores)[:, ::2].ravel())
    assert result.micro_auc == pytest.approx(pooled)
    assert f"AUC ({absent}): undefined" in repr(result)
    assert "cover 2 of the 3 classes" in result._repr_html_()
    with pytest.raises(ValueError, match="no cases"):
        result.curves[absent].best_threshold()


@pytest.mark.parametrize("place", [0, 3])
def test_an_id_column_beside_the_classes_changes_no_number(place):
    rng = np.random.default_rng(0)
    y = rng.choice(NAMES, 60, p=[0.6, 0.3, 0.1])
    scores = pd.DataFrame(rng.random((60, 3)), columns=NAMES)
    clean = multiclass_roc(y, scores)
    scores.insert(place, "id", range(60))
    with pytest.warns(UserWarning, match="no cases: 'id'"):
        result = multiclass_roc(y, scores)
    assert averages(result) == averages(clean)
    assert result.micro_auc_baseline == clean.micro_auc_baseline


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame])
def test_a_column_of_huge_integers_beside_floats_stays_exact(frame):
    scores = frame({"a": [0.9, 0.1], "b": [2**53, 2**53 + 1]})
    assert multiclass_roc(["a", "b"], scores).macro_auc == 1


@pytest.mark.parametrize("sizes", [(90, 10), (5, 5, 5), (70, 20, 5, 5)])
def test_the_micro_auc_is_shown_beside_what_constant_scores_reach(sizes):
    y = np.repeat(range(len(sizes)), sizes)
    constant = np.tile(np.divide(sizes, len(y)), (len(y), 1))
    reached = roc_auc_score(np.eye(len(sizes))[y].ravel(), constant.ravel())
    result = multiclass_roc(y, np.random.default_rng(0).random(constant.shape))
    assert result.micro_auc_baseline == pytest.approx(reached)
    for shown in (repr(result), result._repr_html_()):
        assert f"the same scores can reach {reached:.4f}" in shown


def test_one_hot_predictions_warn():
    with pytest.warns(UserWarning, match="predicted labels"):
        multiclass_roc(CODES, np.eye(3)[CODES])


@pytest.mark.parametrize(
    ("y", "scores", "classes", "message"),
    [
        (LABELS, PERFECT, None, r"Pass classes=\[...\] in column order"),
        (LABELS, pd.DataFrame(PERFECT, columns=["p", "q", "r"]), None, "Pass classes"),
        ([1, 2, 1, 2, 1, 2], PERFECT, None, "Pass classes"),
        (LABELS, pd.DataFrame(PERFECT, columns=["low", "mid", "top"]), None, "holds 'high'"),
        (CODES + 1, named("c", "a", "b"), None, "named 'c', 'a', 'b'.*Pass classes"),
        (CODES + 1, named("p0", "p1", "p2"), None, "Pass classes"),
        (CODES % 2, named("p2", "p0", "p1"), None, "Pass classes"),
        (CODES + 1, named("p3", "p1", "p2"), [1, 2, 3], "disagrees with classes"),
        (LABELS, named("low", "mid", "top"), sorted(NAMES), "disagrees with classes"),
        (LABELS, PERFECT, ["low", "mid", "top"], "holds 'high'"),
        (LABELS, PERFECT, ["low", "mid"], "3 columns"),
        (LABELS, PERFECT, ["low", "mid", "mid"], "exactly once"),
        (CODES, PERFECT[:, 0], None, "a column for each class"),
        (PERFECT, CODES, None, "swapped"),
        (CODES[:5], PERFECT, None, "5 values"),
        ([0] * 6, PERFECT, None, "only one class"),
        ([*LABELS[:5], None], PERFECT, NAMES, "y_true is missing.*row 5 "),
        (CODES, np.where(CODES[:, None] == 1, np.nan, PERFECT), None, "rows 1, 4 "),
        (pd.Series(CODES, index=range(1, 7)), pd.DataFrame(PERFECT), None, "pandas indexes"),
    ],
)
def test_bad_input(y, scores, classes, message):
    with pytest.raises(ValueError, match=message):
        multiclass_roc(y, scores, classes)
