import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocteach as rt


def drag(explorer, start, end):
    for kind, place in (("press", start), ("drag", end)):
        x, y = explorer.figure.axes[0].transData.transform(place)
        explorer.canvas.receive({"type": kind, "region": 0, "x": x, "y": y})
    return explorer.separation, explorer.spread, explorer.threshold


@pytest.mark.parametrize(("separation", "spread"), [(0, 3), (1.5, 1), (2, 0.5), (6, 3)])
def test_auc_is_the_drawn_area_and_that_of_a_large_sample(separation, spread):
    explorer = rt.explore.distributions(separation, spread)
    y = np.arange(100_000) % 2
    sample = np.random.default_rng(0).normal(separation * y, np.where(y, spread, 1))
    assert explorer.auc == pytest.approx(roc_auc_score(y, sample), abs=0.005)
    fpr, tpr = max(explorer.figure.axes[1].lines, key=lambda line: len(line.get_xdata())).get_data()
    assert explorer.auc == pytest.approx(np.trapezoid(tpr, fpr), abs=5e-4)


def test_the_handle_the_line_and_the_bell_each_follow_the_pointer():
    explorer = rt.explore.distributions(1.5, 1, threshold=1)
    assert drag(explorer, (1.5, 0.399), (3, 0.2)) == (3, 2, 1)
    assert drag(explorer, (1, 0.7), (-1, 0.1)) == (3, 2, -1)
    assert drag(explorer, (5, 0.05), (6, 0.6)) == (4, 2, -1)


def test_a_bell_without_width_is_refused():
    with pytest.raises(ValueError, match="Spread must lie between"):
        rt.explore.distributions(spread=0)
