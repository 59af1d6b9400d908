"""The figures of the tutorials come back, computed, and as printed."""

import re

import nbformat
import numpy as np
import pytest
from matplotlib import pyplot
from sklearn.linear_model import LogisticRegression

import rocteach as rt
from rocteach.language import LANGUAGES
from rocteach.lessons import SOURCES, built_path


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("lesson", "area"), [(4, "0.952204"), (4, "0.956916"), (5, "0.043084"), (5, "0.598972")]
)
def test_a_cell_computes_and_prints_the_area(lesson, area, language):
    cells = nbformat.read(built_path(SOURCES[lesson], language), 4).cells
    assert any(
        area in output.get("text", "") and area not in cell.source
        for cell in cells
        for output in cell.get("outputs", [])
    )


@pytest.mark.parametrize(
    ("threshold", "counts"),
    [(0.2, [360, 140, 13, 487]), (0.5, [442, 58, 51, 449]), (0.8, [483, 17, 133, 367])],
)
def test_the_counts_at_its_three_thresholds(threshold, counts):
    assert rt.roc(*rt.datasets.blob_scores()).at(threshold).matrix.ravel().tolist() == counts


def test_the_stated_weights_are_a_fit_to_these_patients():
    X, y = rt.datasets.blobs()
    # With a column of ones the intercept is penalised too, as the tutorial's solver did.
    refit = LogisticRegression(solver="newton-cholesky", fit_intercept=False, tol=1e-10)
    refit.fit(np.c_[X, np.ones(len(X))], y)
    stated = rt.datasets.blob_model()
    assert [*stated.coef_[0], *stated.intercept_] == pytest.approx(refit.coef_[0], rel=2e-3)


def test_thresholds_in_the_table_of_circles_give_its_rates_when_typed_back():
    cells = nbformat.read(built_path(SOURCES[6], "en"), 4).cells
    code = [cell for cell in cells if cell.cell_type == "code"]
    table = next(cell for cell in code if "points.head" in cell.source)
    lesson = {}
    for cell in code[: code.index(table)]:
        exec(re.sub(r"(?m)^%.*", "", cell.source), lesson)
    pyplot.close("all")

    rows = table.outputs[0].data["text/plain"].splitlines()[1:]
    assert len(rows) == 5
    for row in rows:
        threshold, *rates = map(float, row.split()[1:])
        flagged = lesson["y_score"] >= threshold
        assert [flagged[lesson["y_val"] == label].mean().round(4) for label in (0, 1)] == rates
