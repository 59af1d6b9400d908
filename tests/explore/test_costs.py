import math

import numpy as np
import pytest

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text, point_at

y, score = rt.datasets.blob_scores(seed=3, n_samples=200)


def test_own_labels_scale_and_costs():
    labels, points = np.where(y, "bad", "good"), (900 * score - 300).astype(int)
    explorer = rt.explore.costs(labels, points, pos_label="bad", cost_fp=150, cost_fn=2850)
    bills = {t: np.mean(np.where(y, 2850 * (points < t), 150 * (points >= t))) for t in points}
    assert explorer.cost == pytest.approx(min(bills.values()))
    assert bills[explorer.threshold] == min(bills.values())


def test_flagging_no_one_can_be_cheapest():
    explorer = rt.explore.costs([0, 1, 0, 1], [0.9, 0.8, 0.3, 0.2], cost_fp=10)
    assert (explorer.threshold, explorer.cost) == (math.inf, 0.5)
    assert "Best threshold ∞" in painted_text(explorer)


def test_dragging_rolls_the_line_to_the_corner_under_the_pointer():
    ratings = rt.datasets.hanley_mcneil()
    explorer = rt.explore.costs(*ratings)
    for rating in (5, 4, 2):
        corner = rt.confusion(ratings[0], ratings[1] >= rating)
        point_at(explorer, "press", 0, corner.fpr, corner.recall)
        assert explorer.threshold == rating


def test_many_rare_cases_keep_their_prevalence_and_a_small_frame():
    random = np.random.default_rng(0)
    rare = np.arange(200_000) < 400
    explorer = rt.explore.costs(rare, random.normal(2 * rare), cost_fn=100)
    counts = explorer.confusion
    assert explorer.prevalence == 0.002
    assert explorer.cost == pytest.approx((counts.fp + 100 * counts.fn) / 200_000)
    assert frame_bytes(explorer) < 30_000


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"cost_fp": 0}, "above 0"),
        ({"cost_fn": "5"}, "cost_fn cannot be '5'"),
        ({"prevalence": 30}, "prevalence"),
    ],
)
def test_bad_settings_are_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        rt.explore.costs(y, score, **options)
