import numpy as np
import pytest

import rocteach as rt
from rocteach.metrics import AucInterval
from rocteach.plot.style import new_figure

Y, RATING = rt.datasets.hanley_mcneil()


@pytest.fixture
def ax():
    return new_figure()[1]["A"]


def interval(low, high, level=0.95):
    return AucInterval((low + high) / 2, 0.01, low, high, level, "delong", True)


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_each_band_has_its_limits_and_its_curves_colour(ax):
    for score in (RATING, RATING % 5):
        limits = rt.roc_band(Y, score, level=0.9, n_resamples=50)
        rt.plot.band(rt.roc(Y, score), limits, ax=ax)
        x, y = ax.collections[-1].get_paths()[0].vertices.T
        assert set(y[x == 0.2]) == {limits.low[20], limits.high[20]}
        red, green, blue, _ = (255 * ax.collections[-1].get_facecolor()[0]).round().astype(int)
        assert ax.lines[-1].get_color() == f"#{red:02X}{green:02X}{blue:02X}"
    assert legend_of(ax).count("90% interval at each FPR") == 1


def test_intervals_show_the_published_figures(ax):
    rt.plot.intervals({"CT": rt.auc_interval(Y, RATING, "delong")}, ax=ax)
    assert [text.get_text() for text in ax.texts] == ["0.893 (0.833 to 0.953)"]
    ends = ax.collections[0].get_segments()[0][:, 0]
    assert ends == pytest.approx([0.83295, 0.95339], abs=1e-5)


def test_differences_are_shown_beside_zero(ax):
    rt.plot.intervals({"gap": rt.compare_auc(Y, RATING, -RATING)}, ax=ax)
    assert ax.texts[0].get_text().startswith("0.786")
    assert ax.get_xlim()[0] <= 0


def test_an_end_just_below_zero_is_not_shown_as_zero(ax):
    table, y = rt.datasets.reviews()
    rt.plot.intervals({"gap": rt.compare_auc(y, table["liked"], table["plain"])}, ax=ax)
    assert "(-0.0003 to " in ax.texts[0].get_text()


def test_coverage_counts_an_end_on_the_truth_as_caught(ax):
    results = [interval(0.7, 0.8), interval(0.75, 0.9), interval(0.81, 0.9)]
    rt.plot.coverage(results, truth=0.8, ax=ax)
    assert legend_of(ax)[:2] == ["caught: 2", "missed: 1"]


@pytest.mark.parametrize("seen", [0.03, -0.03, 0.5, 0])
def test_luck_darkens_both_tails_and_loses_no_gap(ax, seen):
    gaps = np.random.default_rng(0).normal(0, 0.02, 500)
    rt.plot.luck(gaps, seen=seen, ax=ax)
    everything, dark = (patch.get_data().values for patch in ax.patches)
    assert (everything.sum(), dark.sum()) == (500, (abs(gaps) >= abs(seen)).sum())
    assert ((dark == 0) | (dark == everything)).all()


def test_auc_spread_holds_every_study(ax):
    rt.plot.auc_spread([0.7, 0.8, 0.8, 1], truth=0.8, ax=ax)
    assert ax.patches[0].get_data().values.sum() == 4
    assert "from 0.700 to 1.000" in ax.get_label()


def test_auc_spread_marks_the_study_seen(ax):
    rt.plot.auc_spread([0.7, 0.8], truth=0.8, seen=0.95, ax=ax)
    assert legend_of(ax) == ["true AUC 0.8", "our study: 0.950"]
    assert ax.lines[-1].get_xdata()[0] == 0.95 < ax.get_xlim()[1]


@pytest.mark.parametrize(
    ("draw", "cause"),
    [
        (lambda ax: rt.plot.band(Y, RATING, ax=ax), "rt.roc_band"),
        (lambda ax: rt.plot.intervals({}, ax=ax), "dict"),
        (lambda ax: rt.plot.intervals([interval(0.6, 0.7)], ax=ax), "dict"),
        (
            lambda ax: rt.plot.intervals({1: interval(0, 1), 2: interval(0, 1, 0.9)}, ax=ax),
            "one kind and level",
        ),
        (lambda ax: rt.plot.coverage([interval(0, 1)] * 201, truth=0.8, ax=ax), "slice"),
        (lambda ax: rt.plot.coverage([interval(0, 1)], truth=80, ax=ax), "truth=80"),
        (lambda ax: rt.plot.auc_spread([], truth=0.8, ax=ax), "empty"),
        (lambda ax: rt.plot.luck([0.1, np.nan], seen=0.1, ax=ax), "NaN"),
    ],
)
def test_bad_input_is_named(ax, draw, cause):
    with pytest.raises(ValueError, match=cause):
        draw(ax)
