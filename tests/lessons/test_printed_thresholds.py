"""A threshold that lesson 09 prints, typed back as `score >= shown`, gives the figures beside it."""

import contextlib
import io
import re

import matplotlib.pyplot as plt
import pytest
from sklearn.metrics import confusion_matrix, precision_score, recall_score

from rocteach.editions import edition, read_source
from rocteach.lessons import SOURCES


@pytest.fixture(scope="module")
def lesson():
    """The lesson's variables, and a function that finds a pattern in what it printed."""
    (source,) = (path for path in SOURCES if path.stem == "09_choosing_a_threshold")
    names, printed = {}, io.StringIO()
    with contextlib.redirect_stdout(printed):
        for cell in edition(read_source(source), "en").cells:
            if cell.cell_type == "code" and not re.search(r"rt\.(explore|check)", cell.source):
                exec(re.sub(r"(?m)^%.*", "", cell.source), names)
    plt.close("all")
    return names, lambda pattern: re.findall(pattern, printed.getvalue())


def cost(truth, scores, shown):
    _, fp, fn, _ = confusion_matrix(truth, scores >= float(shown)).ravel()
    return fp + 5 * fn


def test_the_cheapest_threshold_costs_what_is_printed(lesson):
    names, find = lesson
    ((by_hand, by_library, total),) = find(r"Threshold +(\S+)\nbest_threshold (\S+)\n.*cost (\d+)")
    assert by_hand == by_library
    assert cost(names["y_val"], names["risk"], by_hand) == int(total)


def test_each_candidate_costs_what_is_printed_on_both_sets(lesson):
    names, find = lesson
    rows = find(r"Threshold (\S+) +validation (\d+) +test (\d+)")
    assert len(rows) == 6
    for shown, on_validation, on_test in rows:
        assert cost(names["y_val"], names["risk"], shown) == int(on_validation)
        assert cost(names["y_test"], names["risk_test"], shown) == int(on_test)


def test_the_floor_on_recall_gives_the_printed_recalls(lesson):
    names, find = lesson
    ((shown, *recalls),) = find(r"(\S+)\nrecall on validation: (\S+)\nrecall on test: +(\S+)")
    sets = [(names["y_val"], names["risk"]), (names["y_test"], names["risk_test"])]
    assert [f"{recall_score(y, scores >= float(shown)):.3f}" for y, scores in sets] == recalls


def test_the_floor_on_precision_gives_the_printed_counts(lesson):
    names, find = lesson
    (shown,) = find(r"best_threshold (\S+)\n.*test, at 0.5")
    rows = find(r"FN +(\d+) +Precision (\S+) +\w+, strict")
    for part, row in zip(("val", "test"), rows, strict=True):
        truth = names[f"spam_{part}"]
        flagged = names["junk_filter"].predict_proba(names[f"mail_{part}"])[:, 1] >= float(shown)
        missed = confusion_matrix(truth, flagged)[1, 0]
        assert (str(missed), f"{precision_score(truth, flagged):.4f}") == row


def test_the_tuned_threshold_costs_what_is_printed(lesson):
    names, find = lesson
    ((shown, total),) = find(r"Threshold (\S+)\ncost on test: (\d+)")
    scores = names["tuned"].predict_proba(names["X_test"])[:, 1]
    assert cost(names["y_test"], scores, shown) == int(total)
