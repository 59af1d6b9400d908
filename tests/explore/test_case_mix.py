import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

import rocteach as rt


@pytest.mark.parametrize(("mild", "threshold"), [(0, 4), (0.1, 1.3), (0.8, -0.2), (1, 2)])
def test_the_curve_and_the_patients_are_those_of_a_large_sample(mild, threshold):
    rng, y = np.random.default_rng(0), np.arange(100_000) % 2
    scores = rng.normal(y * np.where(rng.random(len(y)) < mild, 1, 3))
    explorer = rt.explore.case_mix(mild, threshold=threshold)
    _, patients, square = explorer.figure.axes
    (trace,) = (line for line in square.lines if line.get_label() == "This place")
    drawn_area = np.trapezoid(trace.get_ydata(), trace.get_xdata())
    assert drawn_area == pytest.approx(roc_auc_score(y, scores), abs=0.005)
    mild_found, mild_missed, found, missed = (len(line.get_xdata()) for line in patients.lines)
    assert (mild_found + mild_missed, found + missed) == (100 * mild, 100 - 100 * mild)
    assert mild_found + found == pytest.approx(100 * (scores[y == 1] >= threshold).mean(), abs=1)


def test_the_answers_that_lesson_14_gives():
    explorer, aucs = rt.explore.case_mix(), []
    for mild in (0, 1, 0.5):
        explorer.mild = mild
        aucs.append(round(explorer.auc, 3))
    assert aucs == [0.983, 0.760, 0.872]
    explorer.set(mild=0.8, threshold=-0.1)
    assert explorer.tpr < 0.9
    explorer.threshold = -0.2
    assert explorer.tpr > 0.9 and round(explorer.fpr, 2) == 0.58
