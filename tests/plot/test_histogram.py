import numpy as np
import pytest

import rocteach as rt
from rocteach.plot.style import new_figure


def bars(y, score, **options):
    """The heights and edges of the positives' bars, and the axes."""
    ax = rt.plot.scores(y, score, ax=new_figure()[1]["A"], **options)
    heights, edges, _ = ax.patches[0].get_data()
    return heights, edges, ax


@pytest.mark.parametrize("kind", [int, float, np.uint8])
def test_each_rating_has_a_bar_centred_on_it(kind):
    heights, edges, ax = bars([0, 0, 0, 1, 1, 1, 1], np.array([1, 2, 3, 3, 5, 5, 2], dtype=kind))
    assert ((edges[:-1] + edges[1:]) / 2).tolist() == [1, 2, 3, 4, 5]
    assert heights.tolist() == [0, 1, 1, 0, 2]
    assert not (ax.get_xticks() % 1).any()


def test_evenly_spread_marks_give_level_bars():
    heights, _, _ = bars(np.repeat([0, 1], 102), np.tile(np.arange(102), 2))
    assert heights.tolist() == [3] * 34


def test_other_scores_get_the_bins_asked_for():
    _, edges, _ = bars([0, 1, 0, 1], [0, 1, 0.25, 0.5], bins=4)
    assert edges.tolist() == [0, 0.25, 0.5, 0.75, 1]


def test_the_explorer_shows_the_outer_bars_whole():
    explorer = rt.explore.threshold([0, 0, 0, 1, 1, 1], [1, 2, 3, 3, 4, 5])
    left, right = explorer.figure.axes[0].get_xlim()
    assert left <= 0.5 and right >= 5.5


def test_the_explorer_stretches_the_axis_only_where_a_few_bars_dwarf_the_rest():
    y, score = rt.datasets.blob_scores()
    piled, even = (rt.explore.threshold(y, s).figure.axes[0] for s in (score, np.arange(1000)))
    zero, low, high = piled.transData.transform([(0, 0), (0, 10), (0, 160)])[:, 1]
    assert (low - zero) / (high - zero) == pytest.approx(1 / 4)
    assert "stretched" in piled.get_ylabel()
    assert (even.get_yscale(), even.get_ylabel()) == ("linear", "Cases")
