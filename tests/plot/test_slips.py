"""A learner's likely slips, across the plots and the explorers."""

import numpy as np
import pandas as pd
import pytest
from matplotlib import pyplot
from sklearn.linear_model import LogisticRegression
from sklearn.svm import LinearSVC

import rocteach as rt
from rocteach import explore, plot
from rocteach.plot.style import new_figure

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

X, y = rt.datasets.blobs()
model = rt.datasets.blob_model()
score = model.predict_proba(X)[:, 1]
curve = rt.roc(y, score)
counts = curve.at(0.5)
table = pd.DataFrame(X, columns=["a", "b"])
named = LogisticRegression().fit(table, y)
three = LinearSVC().fit(X, np.arange(len(y)) % 3)
HUGE = [0, 1, 0, 1], [-1e308, 1e308, 0.0, 1.0]


@pytest.fixture(autouse=True)
def close_figures():
    pyplot.switch_backend("agg")
    yield
    pyplot.close("all")


@pytest.mark.parametrize(
    ("name", "maker"),
    [
        *((name, "roc") for name in ("hull", "trade_off", "net_benefit", "partial_area")),
        ("cost_curve", "roc"),
        ("cost_lines", "roc"),
        ("band", "roc_band"),
        ("confusion", "confusion"),
        ("crowd", "confusion"),
        ("calibration", "calibration"),
        ("class_curves", "multiclass_roc"),
    ],
)
def test_labels_and_scores_where_a_result_is_wanted(name, maker):
    with pytest.raises(ValueError, match=rf"rt\.{maker}\b"):
        getattr(plot, name)(y, score)


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        (lambda: plot.intervals(y, score), "too many"),
        (lambda: plot.surface(model, X, y), r"surface\(model, X\)"),
        (lambda: plot.scores(curve), "y_true cannot be Roc"),
        (lambda: explore.threshold(curve), "y_true cannot be Roc"),
        (lambda: explore.confusion(y, y), "prevalence cannot be ndarray"),
        (lambda: explore.threshold(y, score, threshold="0.5"), "one number"),
        (lambda: plot.scores(y, score, threshold=np.nan), "one number"),
        (lambda: plot.roc(curve, pos_label=0), "only the result"),
        (lambda: plot.precision_recall(curve, "my model"), "only the result"),
        (lambda: plot.confusion(counts, outline="accuracy"), "'recall', 'precision'"),
        (lambda: plot.confusion(counts, names="no"), "two names, not 1"),
        (lambda: explore.pairs(y, score, names=list("abc")), "two names, not 3"),
        (lambda: plot.two_means(90), "recall=90"),
        (lambda: plot.roc_points([0, 20], [0, 80], [1, 0]), "between 0 and 1"),
        (lambda: plot.roc_points([0, 1], [0, 1], [0.5]), "thresholds has 1"),
        (lambda: plot.walk([0, 1], [0, 1], ["high", "low"]), "thresholds must hold numbers"),
        (lambda: plot.points(X, y[:-1]), "X has 1,000"),
        (lambda: plot.points(table, pd.Series(y)[::-1]), "different pandas indexes"),
        (lambda: plot.points(X, y, features=["a"]), "features must hold two"),
        (lambda: plot.points(X[:500], y[:500], wrong=y == 1), "each of the 500"),
        (lambda: plot.points(X, y, wrong=score), "True or False"),
        (lambda: plot.surface(three, X), "Choose one of 0, 1, 2"),
        (lambda: plot.surface(model.predict_proba, X), "positive class's column"),
        (lambda: plot.surface(X, model), "model before X"),
        (lambda: plot.surface(LogisticRegression().fit(X[:, :1], y), X), "other features"),
        (lambda: plot.scores(*HUGE), "too large to draw"),
        (lambda: plot.trade_off(rt.roc(*HUGE)), "too large to draw"),
        (lambda: explore.threshold([0, 1], [1, 10**400]), "too large to draw"),
    ],
)
def test_a_slip_is_named(slip, cause):
    with pytest.raises(ValueError, match=cause):
        slip()


@pytest.mark.parametrize("show", [plot.surface, plot.boundary, explore.boundary, explore.weights])
@pytest.mark.parametrize(
    ("given", "points", "pos_label", "cause"),
    [
        (LogisticRegression(), X, None, "fitted"),
        (LogisticRegression, X, None, "fitted"),
        (model, X, 2, "not a class of the model"),
        (named, table[["b", "a"]], None, "same order"),
    ],
)
def test_a_model_that_does_not_fit(show, given, points, pos_label, cause):
    labels = [y * (pos_label or 1)] if show in (explore.boundary, explore.weights) else []
    with pytest.raises(ValueError, match=cause):
        show(given, points, *labels, pos_label=pos_label)


def test_a_models_own_classes_serve_as_names():
    ax = plot.confusion(counts, names=model.classes_, ax=new_figure()[1]["A"])
    assert [tick.get_text() for tick in ax.get_xticklabels()] == ["0", "1"]


def test_the_surface_of_one_class_among_three():
    (image,) = plot.surface(three, X, pos_label=2, ax=new_figure()[1]["A"]).images
    left, _, bottom, _ = image.get_extent()
    assert image.get_array()[0, 0] == pytest.approx(three.decision_function([[left, bottom]])[0, 2])


def test_the_largest_scores_allowed_are_drawn():
    ax = plot.scores([0, 1, 0, 1], [-1e300, 1e300, 0.0, 1.0], ax=new_figure()[1]["A"])
    ax.figure.draw_without_rendering()
    assert [bars.get_data().values.sum() for bars in ax.patches] == [2, 2]
