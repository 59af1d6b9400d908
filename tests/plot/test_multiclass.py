"""The labels that a table carries stay on their own numbers."""

import numpy as np
import pandas as pd
import polars as pl
import pytest

import rocteach as rt
from rocteach.plot.style import new_figure

COUNTS = pd.DataFrame([[5, 1], [2, 7]], index=["dog", "cat"], columns=["dog", "cat"])


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def words(texts):
    return [text.get_text() for text in texts]


@pytest.mark.parametrize(
    ("matrix", "names"),
    [
        (COUNTS, None),
        (COUNTS, ["cat", "dog"]),
        (COUNTS[["cat", "dog"]], None),
        (COUNTS.reset_index(drop=True), None),
        (COUNTS.set_axis([0, 1], axis=1), None),
        (pl.DataFrame(COUNTS.to_dict("list")), None),
        (COUNTS.to_numpy(), iter(["dog", "cat"])),
    ],
)
def test_a_matrix_keeps_its_labels(matrix, names, ax):
    rt.plot.class_matrix(matrix, names, ax=ax)
    assert words(ax.get_xticklabels()) == words(ax.get_yticklabels()) == ["dog", "cat"]
    assert words(ax.texts) == ["5", "1", "2", "7"]


def test_each_side_of_a_matrix_may_have_its_own_words(ax):
    rt.plot.class_matrix(COUNTS.add_prefix("called "), ax=ax)
    assert words(ax.get_xticklabels()) == ["called dog", "called cat"]
    assert words(ax.get_yticklabels()) == ["dog", "cat"]


def test_a_cross_table_that_is_square_by_accident_is_refused(ax):
    table = pd.crosstab(np.array([0, 1, 2]), np.array([0, 1, 3]))
    with pytest.raises(ValueError, match="rows for 0, 1, 2 but columns for 0, 1, 3"):
        rt.plot.class_matrix(table, ax=ax)


@pytest.mark.parametrize("names", [None, ["cat", "dog"]])
def test_a_row_of_a_score_table_keeps_its_labels(names, ax):
    rt.plot.class_scores(pd.Series({"dog": 0.8, "cat": 0.2}), names, ax=ax)
    assert words(ax.get_yticklabels()) == ["dog", "cat"]


def test_the_classes_in_another_order_do_not_rename_each_other(ax):
    scores = pd.DataFrame({"dog": [0.9, 0.1], "cat": [0.5, 0.5]})
    rt.plot.class_curves(rt.multiclass_roc(["dog", "cat"], scores), ["cat", "dog"], ax=ax)
    assert words(ax.get_legend().get_texts()) == ["dog (AUC 1.0000)", "cat (AUC 0.5000)"]
