"""A small run of tools/simulate_intervals.py, on the settings that are hardest to cover."""

import numpy as np
import pytest

import rocteach as rt
from tools import simulate_intervals as simulation
from tools.simulate_intervals import Setting

pytestmark = pytest.mark.filterwarnings("ignore:This .* is uninformative")

STUDIES = 400
HARD = [
    Setting("hidden", 0.98, 10, 10),
    Setting("normal", 0.98, 30, 30),
    Setting("wide", 0.98, 20, 500),
    Setting("exponential", 0.98, 20, 500),
]


@pytest.mark.parametrize("shape", simulation.SHAPES)
def test_the_simulated_scores_have_the_auc_and_the_curve_claimed(shape):
    setting = Setting(shape, 0.9, 40_000, 40_000)
    noise = np.random.default_rng(0).standard_normal((1, 80_000))
    curve = rt.roc(setting.labels, setting.scores(noise)[0])
    rival = rt.roc_auc(setting.labels, setting.scores(noise, gap=0.1)[0])
    assert (curve.auc, rival) == pytest.approx((0.9, 0.8), abs=0.005)
    fpr = np.array([0.05, 0.2, 0.5, 0.9])
    assert np.interp(fpr, curve.fpr, curve.tpr) == pytest.approx(setting.true_tpr(fpr), abs=0.012)


@pytest.mark.parametrize("setting", HARD, ids=str)
def test_the_defaults_cover_where_delong_does_not(setting):
    assert simulation.interval(setting, STUDIES, "delong").coverage < 0.85
    assert simulation.interval(setting, STUDIES, "score").coverage >= 0.9
    assert simulation.band(setting, STUDIES, "score").coverage >= 0.93
    assert simulation.comparison(setting, STUDIES, "score", gap=0.02).coverage >= 0.9


def test_the_interval_is_no_wider_than_delongs_where_that_one_works():
    setting = Setting("normal", 0.9, 100, 100)
    ours, delongs = (simulation.interval(setting, STUDIES, m) for m in ("score", "delong"))
    assert ours.width <= 1.1 * delongs.width


def test_the_bootstrap_covers_an_ordinary_study():
    found = simulation.interval(Setting("normal", 0.7, 30, 30), STUDIES, "bootstrap")
    assert found.coverage == pytest.approx(0.95, abs=0.03)
