import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, roc_auc_score

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text, point_at, press_key

NAMES = ["low", "mid", "high"]
_random = np.random.default_rng(0)
COLUMN = _random.integers(0, 3, 6000)
LABELS = np.array(NAMES)[COLUMN]
SCORES = 1000 * (_random.normal(size=(6000, 3)) + np.eye(3)[COLUMN])


@pytest.fixture(scope="module")
def explorer():
    return rt.explore.classes(LABELS, pd.DataFrame(SCORES, columns=NAMES))


def test_a_click_opens_that_cell_with_its_surest_cases_first(explorer):
    predicted = np.array(NAMES)[SCORES.argmax(axis=1)]
    point_at(explorer, "press", 0, 0.85, 0.85)
    assert (explorer.truth, explorer.prediction) == ("low", "high")
    inside = np.flatnonzero((LABELS == "low") & (predicted == "high"))
    assert list(explorer.rows) == sorted(inside, key=lambda row: -SCORES[row, 2])
    assert f"row {explorer.rows[0]}:" in painted_text(explorer)
    assert (explorer.matrix == confusion_matrix(LABELS, predicted, labels=NAMES)).all()
    assert explorer.curve.auc == pytest.approx(roc_auc_score(LABELS == "low", SCORES[:, 0]))
    explorer.browse = 1
    assert list(explorer.shown) == list(explorer.rows[-8:])


def test_arrow_keys_walk_the_way_they_point(explorer):
    explorer.set(truth="mid", prediction="mid")
    press_key(explorer, "ArrowDown")
    press_key(explorer, "ArrowLeft")
    assert (explorer.truth, explorer.prediction) == ("high", "low")


def test_the_pointer_reads_true_rates_and_picks_the_curve(explorer):
    point_at(explorer, "press", 1, 0.3, 0.7)
    note = re.search(r"(\w+)\nThreshold (\S+)\nTPR (\S+) +FPR (\S+)", painted_text(explorer))
    name, (threshold, tpr, fpr) = note[1], map(float, note.groups()[1:])
    flagged = SCORES[:, NAMES.index(name)] >= threshold
    assert explorer.truth == name
    assert tpr == pytest.approx(flagged[name == LABELS].mean(), abs=0.0011)
    assert fpr == pytest.approx(flagged[name != LABELS].mean(), abs=0.0011)


def test_unsigned_scores_and_large_colour_images():
    scores = np.array([[0, 0], [200, 3], [9, 3], [0, 7]] * 4, dtype=np.uint8)
    images = _random.random((16, 224, 160, 3))
    explorer = rt.explore.classes([0, 0, 0, 1] * 4, scores, images=images)
    explorer.set(truth=0, prediction=0)
    assert list(scores[explorer.rows, 0]) == [200] * 4 + [9] * 4 + [0] * 4
    assert explorer.canvas.frame["shapes"].count('"image"') == 8
    assert frame_bytes(explorer) < 35_000


def test_a_class_with_no_cases_is_undefined():
    with pytest.warns(UserWarning, match="no cases"):
        explorer = rt.explore.classes(LABELS[COLUMN < 2], SCORES[COLUMN < 2], NAMES)
    explorer.truth = "high"
    point_at(explorer, "hover", 1, 0.3, 0.7)
    assert explorer.error is None
    for words in ("AUC undefined", "No case", "Threshold"):
        assert words in painted_text(explorer)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"classes": None}, "Pass classes="),
        ({"names": ["a", "a", "b"]}, "one name of its own"),
        ({"images": np.zeros((5, 4, 4))}, "6,000 cases but 5 images"),
        ({"images": np.zeros((6000, 16))}, "Reshape"),
        ({"images": np.full((6000, 2, 2), np.nan)}, "finite"),
        ({"corner": 0}, "corner"),
        ({"y_true": range(201), "y_score": 2 * np.eye(201), "classes": None}, "limit is 200"),
    ],
)
def test_bad_input_names_its_cause(changes, cause):
    with pytest.raises(ValueError, match=cause):
        rt.explore.classes(**{"y_true": LABELS, "y_score": SCORES, "classes": NAMES} | changes)


def test_an_id_column_is_no_prediction():
    table = pd.DataFrame(SCORES, columns=NAMES).assign(id=np.arange(6000) + 10**6)
    with pytest.warns(UserWarning, match="no cases: 'id'"):
        explorer = rt.explore.classes(LABELS, table)
    explorer.set(truth="low", prediction="mid")
    assert set(explorer.rows) == set(np.flatnonzero((COLUMN == 0) & (SCORES.argmax(axis=1) == 1)))
