import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss

from rocteach.metrics import calibration
from rocteach.metrics.reliability import are_probabilities
from tests.metrics.cases import S, Y, quick


@quick
@given(st.integers(1, 20), st.sampled_from([1, 2, 15]), st.integers(0, 2**32))
def test_agrees_with_scikit_learn_also_on_the_edges(bins, decimals, seed):
    rng = np.random.default_rng(seed)
    probabilities = np.append([0, 1], rng.random(40).round(decimals))
    y = (rng.random(42) < probabilities).astype(int)
    result = calibration(y, probabilities, bins)
    observed, predicted = calibration_curve(y, probabilities, n_bins=bins, strategy="uniform")
    filled = result.counts > 0
    assert result.observed[filled] == pytest.approx(observed, abs=1e-12)
    assert result.mean_predicted[filled] == pytest.approx(predicted, abs=1e-12)
    assert result.brier == pytest.approx(brier_score_loss(y, probabilities), abs=1e-12)
    gap = np.average(abs(observed - predicted), weights=result.counts[filled])
    assert result.ece == pytest.approx(gap, abs=1e-12)


def test_a_worked_example_with_an_empty_bin():
    result = calibration([0, 0, 1, 1, 1], [0, 0.25, 0.2, 0.6, 1], bins=4)
    assert result.edges.tolist() == [0, 0.25, 0.5, 0.75, 1]
    assert result.counts.tolist() == [3, 0, 1, 1]
    np.testing.assert_allclose(result.mean_predicted, [0.15, math.nan, 0.6, 1])
    np.testing.assert_allclose(result.observed, [1 / 3, math.nan, 1, 1])
    assert (result.brier, result.ece) == pytest.approx((0.1725, 0.19))


def test_narrow_floats_are_summed_without_loss():
    result = calibration(Y * 50_000, np.full(200_000, 0.25, dtype="float16"))
    assert (result.brier, result.ece) == (0.3125, 0.25)


@pytest.mark.parametrize("probabilities", [[0.1, 60, 0.4, 90], [0.1, -0.6, 0.4, -0.9]])
def test_scores_that_are_no_probabilities(probabilities):
    with pytest.raises(ValueError, match="outside 0 to 1 in rows 1, 3 "):
        calibration(Y, probabilities)


@pytest.mark.parametrize("bins", [0, 2.5, "10", 10**9])
def test_bad_bins(bins):
    with pytest.raises(ValueError, match="bins=.*whole number"):
        calibration(Y, S, bins)


@pytest.mark.parametrize("written_as", [np.float64, np.float32, "text of a float32"])
def test_rounding_error_past_either_end_is_still_a_probability(written_as):
    kind = np.float64 if written_as is np.float64 else np.float32
    y, exact = [0, 1, 0, 1], np.array([0, 0.25, 0.75, 1], kind)
    rounded = exact + np.array([-1, 0, 0, 2], kind) * np.finfo(kind).eps
    if isinstance(written_as, str):
        rounded = [float(str(value)) for value in rounded]
    assert min(rounded) < 0 and max(rounded) > 1
    assert are_probabilities(rounded)
    result, expected = calibration(y, rounded), calibration(y, exact)
    assert (result.brier, result.ece) == (expected.brier, expected.ece)
    assert result.counts.tolist() == expected.counts.tolist()


@pytest.mark.parametrize("stray", [1.0001, -0.0001, 2, 10**400])
def test_more_than_rounding_error_is_not_a_probability(stray):
    assert not are_probabilities([0.5, stray])
    with pytest.raises(ValueError, match="outside 0 to 1 in row 1 "):
        calibration([0, 1, 1], [0.5, stray, 1.0000000000000002])
