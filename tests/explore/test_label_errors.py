import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocteach as rt
from tests.explore.scenes.label_errors import make, measured_auc_and_kappa

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

rng = np.random.default_rng(0)
y = (rng.random(300) < 0.2).astype(int)
normal = rng.normal(1.5 * y, 1)
SCALES = {
    "logits": normal,
    "upside down": -normal,
    "ratings": np.clip(np.round(normal + 2), 1, 5).astype(np.uint8),
    "all equal": np.full(300, 0.3),
}


@pytest.mark.parametrize("score", SCALES.values(), ids=SCALES)
def test_the_numbers_are_scikit_learns_on_the_weighted_cases(score):
    explorer = rt.explore.label_errors(y, score)
    for errors, shared in [(0, 0), (0.13, 0), (0.13, 0.4), (0.31, 1), (0.5, 1)]:
        explorer.set(errors=errors, shared=shared)
        expected = measured_auc_and_kappa(y, score.astype(float), errors, shared)
        assert explorer.error is None
        assert (explorer.measured.auc, explorer.kappa) == pytest.approx(expected, abs=1e-9)


def test_errors_that_are_not_shared_give_the_mean_of_random_flips():
    flips = np.random.default_rng(1).random((200, len(y))) < 0.1
    mean = np.mean([roc_auc_score(y ^ flipped, normal) for flipped in flips])
    assert rt.explore.label_errors(y, normal, errors=0.1).measured.auc == pytest.approx(
        mean, abs=0.006
    )


def test_the_black_bars_hold_the_wrong_labels_of_each_class():
    explorer = rt.explore.label_errors(y, normal, errors=0.2, shared=0.5)
    heights = explorer.figure.axes[0].patches[-1].get_xy()[:80:2, 1]
    assert heights[:20].sum() == pytest.approx(0.2 * y.sum())
    assert heights[20:].sum() == pytest.approx(-0.2 * (1 - y).sum())


@pytest.mark.parametrize("option", [{"errors": 0.6}, {"errors": -0.1}, {"shared": 2}])
def test_a_share_out_of_range_is_refused(option):
    with pytest.raises(ValueError):
        rt.explore.label_errors(y, normal, **option)


def test_the_lessons_things_to_try_come_out_as_it_says():
    explorer = make()
    explorer.errors = 0.5
    assert explorer.measured.auc == pytest.approx(0.5)
    explorer.set(errors=0.09, shared=0.4)
    assert explorer.measured.auc == pytest.approx(explorer.auc, abs=0.005)
    kappa, explorer.shared = explorer.kappa, 1
    assert explorer.measured.auc > 0.99 and explorer.kappa == pytest.approx(kappa)
