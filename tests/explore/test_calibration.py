import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, roc_auc_score

import rocteach as rt
from tests.explore.driving import frame_bytes, point_at

y, score = rt.datasets.blob_scores(seed=3, n_samples=200)


def assert_calibration_of(explorer, labels, probabilities):
    bins = explorer.calibration
    observed, predicted = calibration_curve(labels, probabilities, n_bins=10, strategy="uniform")
    assert bins.observed[bins.counts > 0] == pytest.approx(observed, abs=1e-12)
    assert bins.mean_predicted[bins.counts > 0] == pytest.approx(predicted, abs=1e-5)
    assert bins.brier == pytest.approx(brier_score_loss(labels, probabilities), abs=1e-6)
    assert explorer.confusion == rt.confusion(labels, probabilities >= 0.5)


@pytest.mark.parametrize("cases", [300, 100_000])
def test_bent_scores_agree_with_scikit_learn(cases):
    random = np.random.default_rng(0)
    log_odds = random.normal(0, 3, cases)
    labels = random.random(cases) < expit(log_odds)
    explorer = rt.explore.calibration(labels, expit(log_odds))
    for steepness, shift in [(1, 0), (4, -3), (0.1, 0.4)]:
        explorer.set(steepness=steepness, shift=shift)
        assert_calibration_of(explorer, labels, expit(steepness * log_odds + shift))
        assert explorer.auc == pytest.approx(roc_auc_score(labels, steepness * log_odds + shift))
        assert frame_bytes(explorer) < 30_000


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("copies", [1, 60])
def test_scores_on_the_edges_of_bins_and_at_0_and_1(copies):
    labels, tenths = np.tile(y, copies), np.tile(score.round(1), copies)
    assert_calibration_of(rt.explore.calibration(labels, tenths), labels, tenths)


def test_other_scales_are_standardized_and_the_axis_says_so():
    points = 600 + 40 * logit(score)
    explorer = rt.explore.calibration(np.where(y, "spam", "ham"), points, pos_label="spam")
    assert_calibration_of(explorer, y, expit((points - points.mean()) / points.std()))
    assert "standardized" in explorer.figure.axes[0].get_xlabel()


def test_each_handle_moves_its_own_slider():
    explorer = rt.explore.calibration(y, score)
    point_at(explorer, "press", 0, 0.79, 0.6)
    assert (explorer.steepness, explorer.shift) == (0.3, 0)
    point_at(explorer, "press", 0, 0.5, 0.72)
    assert (explorer.steepness, explorer.shift) == (0.3, 1)


def test_a_bend_that_would_reverse_the_order_is_refused():
    with pytest.raises(ValueError, match="Steepness must lie between"):
        rt.explore.calibration(y, score, steepness=-1)
