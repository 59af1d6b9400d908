import numpy as np
import pytest
from sklearn.metrics import roc_curve

from rocteach.plot.palette import CURVES, NEGATIVE, POSITIVE
from rocteach.plot.stepwise import queue, walk
from rocteach.plot.style import new_figure


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def arrows(ax):
    drawn = [text for text in ax.texts if getattr(text, "arrowprops", None)]
    return [(*arrow.xy, arrow.arrowprops["color"]) for arrow in drawn]


def test_queue_runs_from_the_highest_score_down(ax):
    queue(["no", "yes", "no"], [2, 7, 9], pos_label="yes", names=("well", "ill"), ax=ax)
    assert [label.get_text() for label in ax.get_yticklabels()] == ["9", "7", "2"]
    assert [text.get_text().split(":")[0] for text in ax.texts] == ["well", "ill", "well"]
    assert ax.yaxis_inverted()


@pytest.mark.parametrize("first_point", [0, 1])
def test_walk_colours_each_step_by_who_takes_it(ax, first_point):
    fpr, tpr, _ = roc_curve([0, 1, 0, 1], [0.2, 0.5, 0.5, 0.8])
    walk(fpr[first_point:], tpr[first_point:], ax=ax)
    assert arrows(ax) == [(0, 0.5, POSITIVE), (0.5, 1, CURVES[0]), (1, 1, NEGATIVE)]


def test_walk_writes_each_threshold_at_its_point(ax):
    walk(*roc_curve([0, 1], [0.2, 0.8]), ax=ax)
    written = {text.get_text(): tuple(text.xy) for text in ax.texts[-3:]}
    assert written == {"inf": (0, 0), "0.8": (0, 1), "0.2": (1, 1)}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([0, 1], [1]), "tpr has 1"),
        (([0, 2], [1, 3]), "between 0 and 1"),
        (([np.nan], [1]), "NaN"),
        (([1], [1], [0.2, 0.1]), "thresholds has 2"),
        ((1, 1), "must be a list"),
    ],
)
def test_walk_refuses_what_is_no_curve(ax, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        walk(*arguments, ax=ax)


def test_a_crowd_is_sent_to_the_ordinary_plot(ax):
    rates = np.linspace(0, 1, 100)
    with pytest.raises(ValueError, match=r"rt\.plot\.roc"):
        walk(rates, rates, ax=ax)
    with pytest.raises(ValueError, match=r"rt\.plot\.roc"):
        queue(rates > 0.5, rates, ax=ax)
