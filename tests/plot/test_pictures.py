import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

import rocteach as rt
from rocteach.plot.curves import visible_points

matplotlib.use("agg")
pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

X, y = rt.datasets.blobs()
model = rt.datasets.blob_model()
score = model.predict_proba(X)[:, 1]
NAMES = ("_$a", "ป่วย $b$")
PICTURES = {
    "roc": lambda **to: rt.plot.roc(y, score, label=NAMES[0], threshold=0.5, fill=True, **to),
    "roc_points": lambda **to: rt.plot.roc_points([0, 0.2, 1], [0, 0.8, 1], [1, 0.5, 0], **to),
    "precision_recall": lambda **to: rt.plot.precision_recall(y, score, label=NAMES[1], **to),
    "scores": lambda **to: rt.plot.scores(y, score, names=NAMES, threshold=0.5, **to),
    "confusion": lambda **to: rt.plot.confusion(rt.roc(y, score).at(2), outline="precision", **to),
    "crowd": lambda **to: rt.plot.crowd(rt.roc(y, score).at(0.5), names=NAMES, **to),
    "points": lambda **to: rt.plot.points(X, y, wrong=model.predict(X) != y, **to),
    "surface": lambda **to: rt.plot.surface(model, X, **to),
    "boundary": lambda **to: rt.plot.boundary(model, X, np.linspace(0, 1, 11), **to),
    "calibration": lambda **to: rt.plot.calibration(rt.calibration(y, score), **to),
    "two_means": rt.plot.two_means,
}


@pytest.fixture(autouse=True)
def close_figures():
    yield
    pyplot.close("all")


@pytest.mark.parametrize("draw", PICTURES.values(), ids=PICTURES)
def test_thai_on_a_learners_own_axes_leaves_matplotlib_as_it_was(draw):
    rt.set_language("th")
    settings, ax = dict(matplotlib.rcParams), Figure().subplots()
    assert draw(ax=ax) is ax
    ax.figure.draw_without_rendering()  # a missing glyph would warn
    assert dict(matplotlib.rcParams) == settings


def drawn_curve(ax):
    return next(line for line in ax.lines if line.get_gid() == "curve").get_xydata().T


def test_the_curves_drawn_are_scikit_learns():
    tied = score.round(1)
    fpr, tpr, _ = roc_curve(y, tied, drop_intermediate=False)
    np.testing.assert_allclose(drawn_curve(rt.plot.roc(y, tied)), [fpr, tpr])
    precision, recall, _ = precision_recall_curve(y, tied)
    drawn = drawn_curve(rt.plot.precision_recall(y, tied))
    np.testing.assert_allclose(drawn[:, 1:], [recall[-2::-1], precision[-2::-1]])


def test_a_thinned_curve_stays_within_a_pixel_and_keeps_its_ties():
    rng = np.random.default_rng(1)
    labels = rng.integers(0, 2, 200_000)
    scores = rng.normal(labels, 1)
    scores[abs(scores - 0.5) < 0.4] = 0.5
    curve = rt.roc(labels, scores)
    shown = visible_points(curve)
    assert len(shown) <= 2001
    along = curve.fpr + curve.tpr
    assert abs(np.interp(along, along[shown], curve.tpr[shown]) - curve.tpr).max() < 0.002


def test_a_name_that_starts_with_an_underscore_reaches_the_legend():
    (entry,) = rt.plot.roc(y, score, label="_old").get_legend().get_texts()
    assert entry.get_text() == "_old (AUC 0.957)"


def test_bad_input_names_its_cause_and_leaves_no_empty_figure():
    with pytest.raises(ValueError, match="two columns"):
        rt.plot.points(X[:, :1], y)
    assert pyplot.get_fignums() == []
