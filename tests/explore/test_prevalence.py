import numpy as np
import pytest
from sklearn.metrics import average_precision_score, precision_score, roc_auc_score

import rocteach as rt
from tests.explore.driving import frame_bytes, point_at
from tests.explore.scenes import scene


def test_weighting_equals_repeating_the_negatives():
    rng = np.random.default_rng(0)
    y = np.arange(200) % 2
    score = 100 * (rng.integers(0, 9, 200) + 2 * y)
    explorer = rt.explore.prevalence(np.where(y, "ill", "well"), score, pos_label="ill")
    assert explorer.prevalence == 0.5
    explorer.set(prevalence=0.1, threshold=700)
    rare_y, rare_score = (np.repeat(column, np.where(y, 1, 9)) for column in (y, score))
    assert explorer.auc == pytest.approx(roc_auc_score(rare_y, rare_score))
    assert explorer.average_precision == pytest.approx(average_precision_score(rare_y, rare_score))
    assert explorer.confusion.precision == pytest.approx(precision_score(rare_y, rare_score >= 700))


def test_a_long_curve_keeps_exact_numbers_in_a_small_frame():
    rng = np.random.default_rng(1)
    y = rng.random(200_000) < 0.3
    score = rng.normal(size=len(y)) + y
    explorer = rt.explore.prevalence(y, score, prevalence=0.0123)
    weights = np.where(y, 0.0123 / y.sum(), 0.9877 / (~y).sum())
    expected = average_precision_score(y, score, sample_weight=weights)
    assert explorer.average_precision == pytest.approx(expected, abs=1e-10)
    assert frame_bytes(explorer) < 30_000


def test_the_baseline_drags_the_prevalence_and_the_curve_the_threshold():
    explorer = scene("prevalence").make()
    point_at(explorer, "press", 1, 0.1, 0.13)
    point_at(explorer, "drag", 1, 0.1, 0.5)
    assert (explorer.prevalence, explorer.threshold) == (0.5, 0.5)
    point_at(explorer, "press", 1, 0.5, 0.9)
    assert explorer.prevalence == 0.5
    assert explorer.confusion.recall == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("prevalence", [0, 1, 5, float("nan"), "1%"])
def test_an_impossible_prevalence_is_refused(prevalence):
    with pytest.raises(ValueError, match="prevalence"):
        rt.explore.prevalence([0, 1], [0.2, 0.7], prevalence=prevalence)


def test_a_prevalence_between_the_stops_names_the_mend():
    explorer = rt.explore.prevalence([0, 1], [0.2, 0.7])
    with pytest.raises(ValueError, match="no stop at 0.025"):
        explorer.prevalence = 0.025
    assert explorer.prevalence == 0.5
