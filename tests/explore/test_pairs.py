import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text, press_key
from tests.explore.scenes import scene


def drag(explorer, lane, *places):
    ax = explorer.figure.axes[0]
    for number, place in enumerate(places):
        x, y = ax.transData.transform((place, lane))
        explorer.canvas.receive(
            {"type": "drag" if number else "press", "region": 0, "x": x, "y": y}
        )
    assert explorer.error is None


def test_a_dragged_case_gains_half_a_cell_at_a_tie_and_half_on_passing():
    explorer = scene("pairs").make()
    start = explorer.auc
    gains = []
    for place in (0.35, 0.395, 0.45):
        drag(explorer, 3, explorer.y_score[3], place)
        gains.append(20 * (explorer.auc - start))
    assert gains == pytest.approx([0, 0.5, 1])
    assert explorer.case == "P4"


def test_choosing_a_case_moves_none_and_reset_brings_all_back():
    explorer = scene("pairs").make()
    start = explorer.y_score.tolist()
    explorer.case = "N2"
    drag(explorer, 0, 0.91)
    assert (explorer.score, explorer.y_score.tolist()) == (0.9, start)
    explorer.set(case="N1", score=0.05)
    explorer.set(case="P1", score=0.15)
    assert explorer.y_score.tolist() == [0.15, 0.7, 0.6, 0.3, 0.05, 0.6, 0.4, 0.2, 0.1]
    explorer.children[1].children[-1].click()
    assert explorer.y_score.tolist() == start
    assert "= 0.725" in painted_text(explorer)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_own_labels_and_scores_on_any_scale_stay_unchanged(scale):
    scores = scale * np.array([-3.0, 2.0, 2.0, 5.0])
    explorer = rt.explore.pairs(["no", "ill", "no", "ill"], scores, pos_label="ill")
    assert explorer.auc == 0.875
    drag(explorer, 1, 2 * scale, 4 * scale)
    assert explorer.auc == 1
    assert scores[1] == 2 * scale


def test_many_cases_are_thinned_and_the_picture_says_so():
    y = np.arange(100_000) % 2
    score = np.random.default_rng(0).normal(size=len(y)) + y
    explorer = rt.explore.pairs(y, score)
    assert len(explorer.y_score) == 20
    assert explorer.auc == pytest.approx(roc_auc_score(y, score), abs=0.03)
    note = explorer.figure.axes[0].get_xlabel()
    assert "20 of 100,000" in note and f"{roc_auc_score(y, score):.3f}" in note
    assert frame_bytes(explorer) < 30_000


def test_scores_that_a_float_would_tie_are_refused():
    with pytest.raises(ValueError, match="Subtract the lowest"):
        rt.explore.pairs([0, 1], [2**60, 2**60 + 1])


def test_the_menu_and_the_arrows_follow_the_order_of_the_picture():
    explorer = scene("pairs").make()
    ax = explorer.figure.axes[0]
    downwards = sorted(ax.get_yticklabels(), key=lambda label: -label.get_window_extent().y0)
    assert list(explorer.controls["case"].options) == [label.get_text() for label in downwards]
    press_key(explorer, "ArrowDown")
    assert explorer.case == "P2"
