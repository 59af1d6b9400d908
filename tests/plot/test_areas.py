"""Each shaded shape has the area that it stands for."""

import numpy as np
import pytest
from sklearn.metrics import auc, precision_recall_curve, roc_auc_score, roc_curve

import rocteach as rt
from rocteach.plot.style import new_figure

y, score = rt.datasets.hanley_mcneil()


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def area_of(path):
    outlines = [outline.T for outline in path.to_polygons()]
    return sum(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 for x, y in outlines)


def test_trapezoids(ax):
    rt.plot.trapezoids(*roc_curve(y, score)[:2], ax=ax)
    assert area_of(ax.collections[0].get_paths()[0]) == pytest.approx(roc_auc_score(y, score))


def test_straight_precision_names_the_trapezoids_area(ax):
    precision, recall, _ = precision_recall_curve(y, score)
    rt.plot.straight_precision(recall, precision, ax=ax)
    assert f"{auc(recall, precision):.3f}" in ax.get_legend().get_texts()[0].get_text()


@pytest.mark.parametrize("zoom", [False, True])
@pytest.mark.parametrize("limit", [0.01, 0.3, 1])
def test_partial_area(ax, limit, zoom):
    rt.plot.partial_area(rt.roc(y, score), limit, zoom=zoom, ax=ax)
    chance = limit**2 / 2
    raw = chance + (2 * roc_auc_score(y, score, max_fpr=limit) - 1) * (limit - chance)
    assert area_of(ax.collections[-1].get_paths()[0]) == pytest.approx(raw)


@pytest.mark.parametrize("seed", range(8))
def test_the_filled_cells_of_the_pair_grid_are_the_auc(ax, seed):
    rng = np.random.default_rng(seed)
    labels = np.repeat([0, 1], rng.integers(1, 11, 2))
    ratings = rng.integers(2, 6, len(labels))
    rt.plot.pair_grid(labels, ratings, ax=ax)
    assert area_of(ax.patches[0].get_path()) == pytest.approx(roc_auc_score(labels, ratings))
    assert ax.get_title().endswith(f"{roc_auc_score(labels, ratings):.3f}")


def test_a_pair_grid_with_no_pair_won_is_empty(ax):
    rt.plot.pair_grid([1, 0], [0.2, 0.8], ax=ax)
    ax.figure.draw_without_rendering()
    assert area_of(ax.patches[0].get_path()) == 0


def test_bad_input_is_refused_with_its_cause(ax):
    with pytest.raises(ValueError, match="between 0 and 1"):
        rt.plot.trapezoids([0, 50, 100], [0, 80, 100], ax=ax)
    with pytest.raises(ValueError, match="tpr"):
        rt.plot.trapezoids([0, 0.5, 1], [0, 1], ax=ax)
    with pytest.raises(ValueError, match="room for 10"):
        rt.plot.pair_grid(y, score, ax=ax)
    with pytest.raises(ValueError, match="rt.roc"):
        rt.plot.partial_area(y, 0.1, ax=ax)
