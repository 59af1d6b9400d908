"""The published figures of the ROC tutorial come back, computed, in both editions."""

import nbformat
import pytest

import rocteach as rt
from rocteach.language import LANGUAGES
from tools.lesson_pages import SOURCES, built_path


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
