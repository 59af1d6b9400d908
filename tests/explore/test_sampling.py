import numpy as np
import pytest

import rocteach as rt
from tests.explore.driving import painted_text


@pytest.mark.parametrize(("auc", "n"), [(0.5, 10), (0.8, 25), (0.95, 50)])
def test_studies_centre_on_the_truth_and_spread_by_the_standard_error(auc, n):
    explorer = rt.explore.sampling(auc, n)
    aucs = []
    for explorer.seed in range(100):
        aucs += list(explorer.aucs)
    assert np.mean(aucs) == pytest.approx(auc, abs=0.1 * explorer.se)
    assert np.std(aucs) == pytest.approx(explorer.se, rel=0.06)


def test_near_the_ceiling_the_plain_interval_misses_and_the_score_interval_catches():
    explorer = rt.explore.sampling(0.98, 20, seed=2, interval="delong")
    assert "16 of 20 intervals" in painted_text(explorer)
    explorer.interval = "score"
    assert "20 of 20 intervals" in painted_text(explorer)


def test_the_button_draws_other_studies_and_a_seed_brings_them_back():
    explorer = rt.explore.sampling(seed=99)
    first = explorer.aucs
    explorer.children[1].children[-1].click()
    assert explorer.seed == 0
    assert not np.array_equal(explorer.aucs, first)
    explorer.seed = 99
    assert np.array_equal(explorer.aucs, first)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"n": 1}, "n=1"),
        ({"n": 20.5}, "n=20.5"),
        ({"auc": 1}, "True AUC must lie"),
        ({"auc": "high"}, "auc cannot be 'high'"),
        ({"seed": -1}, "seed=-1"),
        ({"interval": "wald"}, "Unknown interval 'wald'"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(ValueError, match=cause):
        rt.explore.sampling(**settings)
