"""`threshold`, `boundary` and `weights` on data that are not the lessons'."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.svm import LinearSVC

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text, point_at, press_key
from tests.explore.truth import matrix_and_rates

pytestmark = pytest.mark.filterwarnings("error", "ignore::ResourceWarning")

rng = np.random.default_rng(0)
y = rng.integers(0, 2, 300)
normal = rng.normal(y, 1)
SCALES = {
    "logits": normal,
    "tiny": normal * 1e-14,
    "huge": normal * 1e18,
    "far from zero": 1e9 + normal,
    "heavy tail": np.exp(6 * normal),
    "ratings": np.clip(np.round(normal + 2), 1, 5).astype(np.uint8),
    "float32": (1 / (1 + np.exp(-normal))).astype(np.float32),
    "all equal": np.full(300, 0.3),
}


def assert_counts(explorer, y_true, scores):
    assert explorer.error is None
    painted = painted_text(explorer)
    assert all(text in painted for text in matrix_and_rates(y_true, scores >= explorer.threshold))


@pytest.mark.parametrize("scores", SCALES.values(), ids=SCALES)
def test_threshold_on_any_scale(scores):
    explorer = rt.explore.threshold(y, scores)
    for region in (0, 1):
        point_at(explorer, "press", region, 0.3, 0.7)
        assert_counts(explorer, y, scores)
    for to_an_end, flagged in [
        (lambda: press_key(explorer, "Home"), 300),
        (lambda: press_key(explorer, "End"), 0),
        (lambda: point_at(explorer, "press", 1, 1, 1), 300),
        (lambda: point_at(explorer, "press", 1, 0, 0), 0),
    ]:
        to_an_end()
        assert explorer.confusion.tp + explorer.confusion.fp == flagged


def test_a_million_scores_give_exact_numbers_in_a_small_frame():
    y_true = rng.integers(0, 2, 1_000_000)
    scores = rng.normal(y_true, 1)
    explorer = rt.explore.threshold(y_true, scores)
    explorer.threshold = scores[17]
    point_at(explorer, "hover", 1, 0.3, 0.7)
    assert_counts(explorer, y_true, scores)
    assert frame_bytes(explorer) < 30_000


def test_labels_that_need_a_positive_class():
    labels = np.where(y, "ill", "well")
    with pytest.raises(ValueError, match="pos_label"):
        rt.explore.threshold(labels, normal)
    assert_counts(rt.explore.threshold(labels, normal, pos_label="ill"), y, normal)


table = pd.DataFrame({"income": 2e4 * (normal + 5), "age": rng.normal(40 + 5 * y, 9)})
labels = np.where(y, "bad", "good")


def test_boundary_of_a_model_without_probabilities_whose_first_class_is_positive():
    model = LinearSVC().fit(table, labels)
    explorer = rt.explore.boundary(model, table, labels, pos_label="bad")
    point_at(explorer, "press", 0, 0.6, 0.5)
    assert_counts(explorer, y, -model.decision_function(table))


def test_weights_starts_at_the_fitted_model():
    model = LogisticRegression(max_iter=1000).fit(table, labels)
    explorer = rt.explore.weights(model, table, labels, pos_label="bad")
    assert explorer.auc == pytest.approx(roc_auc_score(y, model.predict_proba(table)[:, 0]))
    assert explorer.coef == pytest.approx(-model.coef_[0])
    assert explorer.intercept == pytest.approx(-model.intercept_[0])


def test_the_presets_of_weights_give_the_tutorials_areas():
    explorer = rt.explore.weights(rt.datasets.blob_model(), *rt.datasets.blobs())
    areas = []
    for button in explorer.children[1].children[-3:]:
        button.click()
        areas.append(round(explorer.auc, 6))
    assert areas == [0.956916, 0.043084, 0.598972]
