import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn.metrics import confusion_matrix

import rocteach as rt
from tests.explore.driving import frame_bytes, painted_text

Y, SCORE, GROUP = [0, 1, 0, 1, 0, 1], [0.1, 0.9, 0.6, 0.4, 0.2, 0.7], list("aabbbb")


def test_own_labels_groups_and_scale():
    rng = np.random.default_rng(0)
    sick, ward = rng.random((2, 50_000)) < [[0.3], [0.1]]
    score = rng.normal(5000 + 400 * sick, 300).round()
    labels = pd.Series(np.where(sick, "ป่วย", "ปกติ"))
    explorer = rt.explore.groups(labels, score, ward, pos_label="ป่วย", threshold=5200)
    assert list(explorer.confusions) == [False, True]
    for value, c in explorer.confusions.items():
        expected = confusion_matrix(sick[ward == value], score[ward == value] >= 5200)
        assert [[c.tn, c.fp], [c.fn, c.tp]] == expected.tolist()
    assert frame_bytes(explorer) < 5000


def test_the_bars_are_wilson_intervals():
    explorer = rt.explore.groups(Y, SCORE, GROUP, threshold=0.5)
    table = next(ax for ax in explorer.figure.axes if "interval" in ax.get_xlabel())
    drawn = [line.get_xdata().reshape(3, 3)[:, :2] for line in table.lines[::2]]
    fractions = [[(1, 1), (0, 1), (1, 1)], [(1, 2), (1, 2), (1, 2)]]
    expected = [[binomtest(*f).proportion_ci(method="wilson") for f in row] for row in fractions]
    np.testing.assert_allclose(drawn, expected, atol=1e-12)


def test_precision_of_nobody_is_undefined():
    assert "0 / 0 = undefined" in painted_text(rt.explore.groups(Y, SCORE, GROUP, threshold=0.8))


def test_long_names_that_start_alike_stay_apart():
    explorer = rt.explore.groups(Y, SCORE, [f"{'ward ' * 20}{name}" for name in GROUP])
    titles = {ax.get_title() for ax in explorer.figure.axes} - {""}
    assert len(titles) == 2
    assert max(map(len, titles)) < 30


@pytest.mark.parametrize(
    ("group", "cause"),
    [
        (list("aaaaaa"), "holds 1"),
        (list("aabbcc"), "holds 3"),
        (list("abbbbb"), "'a' holds only one class"),
        (list("aabb"), "group has 4"),
        (["a", "a", None, "b", "b", "b"], "missing.*row 2"),
        (pd.Series(GROUP, index=range(5, -1, -1)), "different pandas indexes"),
    ],
)
def test_bad_groups_are_named(group, cause):
    with pytest.raises(ValueError, match=cause):
        rt.explore.groups(pd.Series(Y), SCORE, group)
