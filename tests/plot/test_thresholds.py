"""A number in a picture, typed back as `score >= number`, flags the cases that it stood for."""

import numpy as np
import pytest

import rocteach as rt
from rocteach.plot.style import new_figure

Y = [0, 0, 1, 0, 1, 1]
CLOSE = np.array([0.05, 0.11416661, 0.11416668, 0.11418, 0.66666666, 0.9])
SCALES = [CLOSE, CLOSE.astype("float32"), -CLOSE, CLOSE * 1e-20, (CLOSE * 1e9).astype(int)]
MARKED = {
    "roc": lambda s, **more: rt.plot.roc(Y, s, **more),
    "scores": lambda s, **more: rt.plot.scores(Y, s, **more),
    "trade_off": lambda s, **more: rt.plot.trade_off(rt.roc(Y, s), **more),
    "cost_curve": lambda s, **more: rt.plot.cost_curve(rt.roc(Y, s), cost_fp=1, cost_fn=5, **more),
}


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def shown_threshold(ax):
    entries = [text.get_text() for text in ax.get_legend().get_texts()]
    return next(entry.split()[1] for entry in entries if entry.startswith("Threshold"))


@pytest.mark.parametrize("scores", SCALES)
@pytest.mark.parametrize("draw", MARKED.values(), ids=MARKED)
def test_the_threshold_in_a_legend(draw, scores, ax):
    draw(scores, threshold=scores[2].item(), ax=ax)
    assert ((scores >= float(shown_threshold(ax))) == (scores >= scores[2])).all()


@pytest.mark.parametrize("typed", [0.5, 0.1667, 3, -2.25])
def test_a_short_threshold_is_shown_as_typed(typed, ax):
    assert shown_threshold(rt.plot.roc(Y, CLOSE, threshold=typed, ax=ax)) == str(typed)


def test_one_threshold_on_two_curves_holds_for_both(ax):
    rounded = np.float32([0.1, 0.2, 0.7, 0.3, 0.8, 0.9])
    curves = {"a": rt.roc(Y, CLOSE), "b": rt.roc(Y, rounded)}
    rt.plot.cost_curve(curves, cost_fp=1, cost_fn=5, threshold=0.70004, ax=ax)
    for curve in curves.values():
        assert curve.at(float(shown_threshold(ax))) == curve.at(0.70004)


@pytest.mark.parametrize("scores", SCALES)
def test_the_numbers_beside_single_cases(scores):
    _, axes = new_figure("QWP")
    curve = rt.roc(Y, scores)
    queue = rt.plot.queue(Y, scores, ax=axes["Q"]).get_yticklabels()
    walk = rt.plot.walk(curve.fpr, curve.tpr, curve.thresholds, ax=axes["W"]).texts[-6:]
    grid = rt.plot.pair_grid(Y, scores, ax=axes["P"])
    for texts in (queue, walk, grid.get_xticklabels() + grid.get_yticklabels()):
        flagged = [np.sum(scores >= float(text.get_text())) for text in texts]
        assert sorted(flagged) == [1, 2, 3, 4, 5, 6]


def test_probabilities_past_1_by_rounding_error_are_drawn_as_probabilities():
    _, axes = new_figure("HN")
    scores = [0.2, 0.3, 0.4, 0.5, 0.6, 1.0000000000000002]
    bars = [patch.get_data() for patch in rt.plot.scores(Y, scores, ax=axes["H"]).patches]
    assert [(bar.values.sum(), bar.edges[0]) for bar in bars] == [(3, 0), (3, 0)]
    assert rt.plot.net_benefit(rt.roc(Y, scores), ax=axes["N"]).lines[0].get_ydata()[0] == 0.5
