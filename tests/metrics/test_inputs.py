"""Awkward input gives the right answer, or an error that names the cause and the mend."""

import math
import re
from decimal import Decimal
from fractions import Fraction
from functools import partial

import numpy as np
import pandas as pd
import polars as pl
import pytest

from rocteach import metrics as rt
from rocteach.language import speaking
from rocteach.metrics.inputs import binary_cases
from tests.metrics.cases import S, Y

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

CONTAINERS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "objects": partial(np.array, dtype=object),
    "masked": np.ma.array,
    "column": lambda values: np.array(values)[:, None],
    "nested list": lambda values: [[value] for value in values],
    "pandas": pd.Series,
    "pandas objects": partial(pd.Series, dtype=object),
    "pandas nullable": lambda values: pd.Series(values).convert_dtypes(),
    "pandas categorical": partial(pd.Series, dtype="category"),
    "pandas frame": pd.DataFrame,
    "polars": pl.Series,
    "polars frame": lambda values: pl.DataFrame({"x": values}),
}
containers = pytest.mark.parametrize("hold", CONTAINERS.values(), ids=CONTAINERS)

METRICS = [
    rt.roc,
    rt.roc_auc,
    rt.average_precision,
    rt.auc_interval,
    partial(rt.roc_band, n_resamples=50),
    rt.calibration,
    lambda y, s, **options: rt.compare_auc(y, s, [0.3, 0.1, 0.2, 0.2], **options),
]
THAI = ["ไม่ป่วย", "ไม่ป่วย", "ป่วย", "ป่วย"]


@containers
@pytest.mark.parametrize(
    ("y", "pos_label"),
    [
        (Y, None),
        ([-1, -1, 1, 1], None),
        ([0.0, 0.0, 1.0, 1.0], None),
        ([False, False, True, True], None),
        ([1, 1, 0, 0], 0),
        ([True, True, False, False], False),
        ([1, 1, 2, 2], 2),
        (THAI, "ป่วย"),
    ],
)
def test_every_container_and_pair_of_labels(hold, y, pos_label):
    assert rt.roc_auc(hold(y), hold(S), pos_label) == 0.75
    predicted = hold([y[0], y[2], y[2], y[2]])
    assert rt.confusion(hold(y), predicted, pos_label) == rt.Confusion(tp=2, fp=1, fn=0, tn=1)


@pytest.mark.parametrize("kind", [pl.Categorical, pl.Enum(["ป่วย", "ไม่ป่วย"])])
def test_polars_categories(kind):
    assert rt.roc_auc(pl.Series(THAI, dtype=kind), S, "ป่วย") == 0.75


@pytest.mark.parametrize("metric", METRICS)
def test_every_metric_takes_pos_label_and_leaves_its_input_alone(metric):
    labels, scores = np.array(THAI), np.array(S)
    labels.flags.writeable = scores.flags.writeable = False
    assert repr(metric(labels, scores, pos_label="ป่วย")) == repr(metric(Y, S))


def test_binary_cases_keeps_the_type_of_the_scores():
    positive, scores = binary_cases(Y, np.float32(S))
    assert positive.dtype == bool
    assert positive.tolist() == [False, False, True, True]
    assert scores.dtype == np.float32


STEPS = [0, 2, 1, 3]


@pytest.mark.parametrize(
    "scores",
    [
        [2**53 + step for step in STEPS],
        [2**63 + step for step in STEPS],
        [10**30 + step for step in STEPS],
        [10**400 + step for step in STEPS],
        [-1, 2**63 + 1, 2**63, 2**63 + 2],
        [0.5, 2**53 + 1, 2**53, 1e300],
        [np.float32(0.5), np.int64(2**53 + 1), 2**53, 2**60],
        np.array(STEPS) + np.iinfo(np.int64).min,
        np.uint64(2**64 - 4) + np.uint64(STEPS),
        np.int8([-128, 126, -127, 127]),
        np.uint8([0, 254, 1, 255]),
        np.float16(S),
        np.array(S, dtype=">f8"),
        np.array(STEPS) * 5e-324,
        [-1.7e308, 1.6e308, -1.6e308, 1.7e308],
        1 + np.array(STEPS) * np.finfo(float).eps,
        1 + np.longdouble(STEPS) * np.finfo(np.longdouble).eps,
        [1 + Decimal(step) / 10**25 for step in STEPS],
        [1 + Fraction(step, 10**25) for step in STEPS],
        pd.Series([2**62 + step for step in STEPS], dtype="Int64"),
        pl.Series([2**62 + step for step in STEPS]),
        pl.Series([2**70 + step for step in STEPS], dtype=pl.Int128),
        pl.Series([1 + Decimal(step) / 10**25 for step in STEPS]),
    ],
)
def test_scores_are_compared_exactly_as_given(scores):
    curve = rt.roc(Y, scores)
    assert rt.roc_auc(Y, scores) == curve.auc == 0.75
    assert rt.average_precision(Y, scores) == pytest.approx(5 / 6)
    assert rt.roc(Y, scores, sample_weight=[1, 3, 1, 1]).auc == 0.625
    assert rt.compare_auc(Y, scores, [3, 1, 2, 2]).auc_a == 0.75
    assert curve.thresholds[0] == math.inf
    assert [curve.at(t).tp + curve.at(t).fp for t in curve.thresholds] == [0, 1, 2, 3, 4]
    assert curve.at(curve.best_threshold(min_recall=1)) == rt.Confusion(tp=2, fp=1, fn=0, tn=1)


def test_ordinary_numbers_in_objects_become_floats():
    assert rt.roc(Y, [0.1, 1e20, 4, 1e300]).thresholds.dtype == float


def test_the_two_zeros_tie():
    assert rt.roc_auc([0, 1, 1], [-0.0, 0.0, 2]) == rt.roc([0, 1, 1], [-0.0, 0.0, 2]).auc == 0.75


def test_counts_do_not_overflow_in_small_types():
    y = np.repeat(np.int8([0, 1]), 100_000)
    assert rt.roc_auc(y, y + np.int8(5)) == rt.roc(y, y + np.int8(5)).auc == 1
    assert rt.confusion(y, y).mcc == 1
    assert rt.roc(Y, S, sample_weight=np.uint8([85, 255, 200, 200])).auc == 0.625


@pytest.mark.parametrize("scores", [[0, 1, 1, 1], [0.0, 1.0, 1.0, 1.0], [False, True, True, True]])
def test_predicted_labels_as_scores_warn_at_the_callers_line(scores):
    with pytest.warns(UserWarning, match="predicted labels") as caught:
        assert rt.roc_auc(Y, scores) == 0.75
    assert [warning.filename for warning in caught] == [__file__]


def test_scores_that_only_start_with_0_and_1_do_not_warn():
    assert rt.roc_auc(Y * 10, [0, 0, 1, 1] * 9 + [0, 0, 1, 0.5]) == 1


BAD_INPUT = [
    ([1, 1, 2, 2], S, "1, 2.*pos_label=2"),
    (THAI, S, "'ไม่ป่วย', 'ป่วย'.*pos_label"),
    (["0", "0", "1", "1"], S, "'0', '1'.*pos_label"),
    ([-1, -1, 0, 0], S, "-1, 0.*pos_label"),
    (Y, [0.1, math.nan, 0.4, math.inf], "rows 1, 3 "),
    (Y, [0.1, 0.6, -math.inf, 0.9], "row 2 "),
    (Y, [0.1, None, 0.4, 0.9], "row 1 "),
    (Y, [10**30, math.inf, 0.4, Decimal("NaN")], "rows 1, 3 "),
    (Y, np.ma.array(S, mask=[0, 0, 1, 0]), "row 2 "),
    (Y, pd.Series([0.1, pd.NA, 0.4, 0.9], dtype="Float64"), "row 1 "),
    (Y, pl.Series([0.1, None, 0.4, 0.9]), "row 1 "),
    ([0, math.nan, 1, 1], S, "y_true is missing.*row 1 "),
    ([0, None, 1, 1], S, "y_true is missing.*row 1 "),
    (["a", math.nan, "a", "a"], S, "y_true is missing.*row 1 "),
    (np.array(["a", " ", "a", ""]), S, "y_true is missing.*rows 1, 3 "),
    (np.ma.array(Y, mask=[0, 1, 0, 0]), S, "y_true is missing.*row 1 "),
    (pd.Series([False, pd.NA, True, True], dtype="boolean"), S, "y_true is missing.*row 1 "),
    (pd.Series([0, pd.NA, 1, 1], dtype="Int8"), S, "y_true is missing.*row 1 "),
    (pd.Series(["a", None, "b", "b"], dtype="category"), S, "y_true is missing.*row 1 "),
    (pd.Series(["a", None, "b", "b"], dtype="string"), S, "y_true is missing.*row 1 "),
    (pl.Series([False, None, True, True]), S, "y_true is missing.*row 1 "),
    ([1, 1, 1, 1], S, "only one class"),
    ([0, 0, 0, 0], S, "only one class"),
    ([], [], "empty"),
    (Y, S[:3], "4 values.*has 3"),
    ([0, 1, 2, 2], S, "3 different labels.*multiclass_roc"),
    ([-1, 0, 1, 1], S, "3 different labels"),
    (S, Y, "swapped"),
    (S, THAI, "swapped"),
    ([0.2, 0.8, 0.2, 0.8], Y, "swapped"),
    (np.c_[S, S], Y, "swapped"),
    (Y, np.c_[S, S], r"\(4, 2\).*\[:, 1\]"),
    (Y, pd.DataFrame(np.c_[S, S]), r"\.iloc\[:, 1\]"),
    (Y, pd.DataFrame({"yes": S, "no": S}), r"\[column\].*'yes', 'no'"),
    (Y, [S], "squeeze"),
    (Y, [[0.1], [0.2, 0.3], [0.4], [0.9]], "differ in length"),
    (Y, ["0.1", "0.6", "0.4", "0.9"], "must hold numbers.*'0.1'"),
    (Y, np.array(S) * 1j, "must hold numbers"),
    (Y, np.array(STEPS, dtype="datetime64[ns]"), "must hold numbers"),
    (Y, pd.Series([np.array([0.1, 0.9])] * 4), "must hold numbers"),
    (pd.Series([np.array([0, 1])] * 4), S, "one plain value"),
    (Y, 0.5, "not float"),
    (Y, None, "not NoneType"),
    (Y, set(S), "not set"),
    (iter(Y), S, "not list_iterator"),
    (pd.Series(Y), pd.Series(S, index=[3, 2, 1, 0]), r"by position.*to_numpy.*by index.*\.loc"),
]


@pytest.mark.parametrize(("y", "scores", "message"), BAD_INPUT)
def test_every_metric_refuses_bad_input_in_both_languages(y, scores, message):
    for metric in METRICS:
        with pytest.raises(ValueError, match=message):
            metric(y, scores)
    with speaking("th"), pytest.raises(ValueError, match="ให้|ต้อง|ลอง"):
        rt.roc(y, scores)


@pytest.mark.parametrize("pos_label", [2, "1", [1], (0, 1)])
def test_a_pos_label_that_is_no_label(pos_label):
    with pytest.raises(ValueError, match=re.escape(f"{pos_label!r} is not in y_true")):
        rt.roc_auc(Y, S, pos_label)


def test_pos_label_does_not_excuse_a_third_label():
    with pytest.raises(ValueError, match="3 different labels"):
        rt.roc_auc([0, 1, 2, 2], S, pos_label=2)


def test_a_message_names_only_the_first_rows():
    with pytest.raises(ValueError, match=r"rows 0, 1, 2, 3, 4, 5, … \(counting from 0; 4,000 in"):
        rt.roc_auc(Y * 1000, [math.nan] * 4000)


def test_every_pair_of_series_must_share_an_index():
    plain, shuffled = pd.Series(S), pd.Series(S, index=[3, 2, 1, 0])
    assert rt.roc_auc(pd.Series(Y, index=shuffled.index), shuffled) == 0.75
    with pytest.raises(ValueError, match="score_a and score_b have different"):
        rt.compare_auc(Y, plain, shuffled)
    with pytest.raises(ValueError, match="y_score and sample_weight have different"):
        rt.roc(Y, plain, sample_weight=shuffled)


@containers
def test_weights(hold):
    assert rt.roc(Y, S, sample_weight=hold([1, 3, 1, 1])).auc == 0.625
    assert rt.roc_auc(Y, S, sample_weight=hold([1, 3, 1, 1])) == 0.625


def test_a_weight_of_zero_is_an_absent_row():
    weighted, absent = rt.roc(Y, S, sample_weight=[1, 0, 1, 1]), rt.roc([0, 1, 1], [0.1, 0.4, 0.9])
    for name in ("thresholds", "fpr", "tpr", "precision", "auc", "average_precision"):
        np.testing.assert_array_equal(getattr(weighted, name), getattr(absent, name))


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1, 1, 1], "negative in row 1 "),
        ([1, math.nan, 1, 1], "missing.*row 1 "),
        ([1, 1, 0, 0], "only one class"),
        ([0, 0, 0, 0], "only one class"),
        ([1, 1e308, 1e308, 1], "too large"),
        ([1, 10**400, 1, 1], "too large"),
        ([1, 1, 1], "sample_weight has 3"),
    ],
)
def test_bad_weights(weights, message):
    with pytest.raises(ValueError, match=message):
        rt.roc(Y, S, sample_weight=weights)
    with pytest.raises(ValueError, match=message):
        rt.confusion(Y, Y, sample_weight=weights)
