import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, precision_score, recall_score

import rocteach as rt
from rocteach.plot.costs import cost_curve, cost_lines, hull
from rocteach.plot.simulations import optimism
from rocteach.plot.style import new_figure
from rocteach.plot.thresholds import net_benefit, trade_off

y, score = rt.datasets.blob_scores(seed=3, n_samples=120)
score = score.round(1)
curve = rt.roc(y, score)


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def line_named(ax, start):
    return next(line for line in ax.lines if line.get_label().startswith(start)).get_xydata()


def total_cost(threshold):
    _, fp, fn, _ = confusion_matrix(y, score >= threshold).ravel()
    return 2 * fp + 7 * fn


def test_cost_curve_is_the_cost_of_each_threshold(ax):
    cost_curve(curve, cost_fp=2, cost_fn=7, threshold=0.3, ax=ax)
    for threshold, drawn in [*line_named(ax, "Model")[::25], *line_named(ax, "Threshold")]:
        assert drawn == total_cost(threshold)
    assert line_named(ax, "Best without")[0, 1] == min(total_cost(0), total_cost(2))


@pytest.mark.parametrize(("cost_fp", "cost_fn"), [(20, 1), (1, 1), (1, 20)])
def test_legend_of_the_cost_curve_hides_no_cost(ax, cost_fp, cost_fn):
    best = curve.best_threshold(cost_fp=cost_fp, cost_fn=cost_fn)
    cost_curve(curve, cost_fp=cost_fp, cost_fn=cost_fn, threshold=best, ax=ax)
    ax.figure.draw_without_rendering()
    box = ax.get_legend().get_window_extent().transformed(ax.transData.inverted())
    assert box.y0 > line_named(ax, "Model")[:, 1].max()


def test_every_point_of_the_cheapest_line_costs_the_least(ax):
    cost_lines(curve, cost_fp=2, cost_fn=7, ax=ax)
    fpr, tpr = line_named(ax, "Least cost").T
    costs = 2 * (y == 0).sum() * fpr + 7 * y.sum() * (1 - tpr)
    assert costs == pytest.approx(min(map(total_cost, np.unique(score))))


def test_hull_skips_the_dent(ax):
    hull(rt.roc([1, 0, 0, 1, 0], [5, 4, 3, 2, 1]), ax=ax)
    assert line_named(ax, "Convex").tolist() == [[0, 0], [0, 0.5], [2 / 3, 1], [1, 1]]


@pytest.mark.parametrize(
    ("name", "truth"), [("Precision", precision_score), ("Recall", recall_score)]
)
def test_trade_off_agrees_with_scikit_learn(ax, name, truth):
    trade_off(curve, ax=ax)
    for threshold, drawn in line_named(ax, name)[::50]:
        assert drawn == pytest.approx(truth(y, score >= threshold))


def test_net_benefit_by_its_definition(ax):
    net_benefit(curve, ax=ax)
    for t, drawn in line_named(ax, "Model")[::20]:
        assert drawn == pytest.approx(np.mean((score >= t) * np.where(y, 1, -t / (1 - t))))
    t, everyone = line_named(ax, "Flag everyone").T
    assert everyone == pytest.approx(y.mean() - (1 - y.mean()) * t / (1 - t))


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda ax: cost_curve(curve, cost_fp=-1, cost_fn=5, ax=ax), "above 0"),
        (lambda ax: cost_curve({}, cost_fp=1, cost_fn=5, ax=ax), "rt.roc"),
        (lambda ax: cost_curve(curve, cost_fp=1, cost_fn=5, threshold=np.nan, ax=ax), "one number"),
        (lambda ax: cost_lines(score, cost_fp=1, cost_fn=5, ax=ax), "rt.roc"),
        (lambda ax: net_benefit(rt.roc(y, 100 * score), ax=ax), "from 0 to 1"),
        (lambda ax: optimism([], [1], ax=ax), "promised is empty"),
    ],
)
def test_bad_input_is_named(ax, draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw(ax)
