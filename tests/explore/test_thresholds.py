"""Every threshold that an explorer prints flags exactly the cases that are counted beside it."""

import ast
import re

import numpy as np
import pytest
from scipy.special import expit, logit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

import rocteach as rt
from tests.explore.driving import painted_text, point_at, type_into
from tests.explore.scenes import NAMES

rng = np.random.default_rng(0)
y = rng.integers(0, 2, 300)
normal = rng.normal(y, 1)
group = np.where(np.arange(300) % 2, "a", "b")
X = np.column_stack([normal, rng.normal(size=300)])
SCALES = {
    "probabilities": expit(normal),
    "crowded at both ends": expit(25 * (normal - 0.5)),
    "close neighbours": normal.round(1) + 1e-9 * rng.random(300),
    "float32": expit(normal).astype(np.float32),
    "128 trees": (128 * expit(normal)).round() / 128,
    "tiny": normal * 1e-14,
    "huge": normal * 1e18,
    "far from zero": 1e9 + normal,
    "whole": (1e5 * normal).astype(int),
}
TIP = re.compile(r"(?:(\w+)\n)?Threshold (\S+)\nTPR ([\d.]+) +FPR ([\d.]+)")


def number(text):
    return np.inf if text == "∞" else ast.literal_eval(text)


def readout(explorer):
    """The number beside the threshold's slider, in the unit that its label gives."""
    state = explorer.controls["threshold"].get_state()
    exponent = re.search(r"×1e(\S+)\)", state["description"])
    digits, _, power = format(state["value"], state["readout_format"]).partition("e")
    return float(f"{digits}e{int(power or 0) + int(exponent[1] if exponent else 0)}")


def rates(truth, flagged):
    return f"{flagged[truth == 1].mean():.3f}", f"{flagged[truth == 0].mean():.3f}"


def tally(truth, flagged):
    return np.bincount(2 * truth + flagged, minlength=4).tolist()


def cells(counts):
    return [counts.tn, counts.fp, counts.fn, counts.tp]


def wander(explorer):
    """Drag and hover all over the picture, and stop at each place."""
    for region, kinds in enumerate(explorer.canvas.scene["regions"]):
        for place in [(0, 0), (1, 1), *np.random.default_rng(1).random((14, 2))]:
            point_at(explorer, "press" if kinds["drag"] else "hover", region, *place)
            assert explorer.error is None
            yield


def assert_tips_hold(explorer, cases, also=lambda: None):
    """`cases(name)` gives the labels and scores of the curve of that name."""
    tips = 0
    for _ in wander(explorer):
        also()
        for name, threshold, *shown in TIP.findall(painted_text(explorer)):
            truth, scores = cases(name)
            assert rates(truth, scores >= number(threshold)) == tuple(shown), threshold
            tips += 1
    assert tips > 10


def assert_counts_hold(explorer, scores):
    rules = re.findall(r"(?:≥|Best threshold) (\S+)", painted_text(explorer))
    printed = [number(rule) for rule in rules]
    if "threshold" in explorer.controls:
        printed.append(readout(explorer))
    assert printed
    for threshold in printed:
        assert tally(y, scores >= threshold) == cells(explorer.confusion)


def test_no_explorer_is_left_out():
    tested = {name.removeprefix("test_") for name in globals()}
    # `confusion` has no threshold, and `sampling` never shows its scores.
    assert set(NAMES) - tested == {"confusion", "sampling"}


on_every_scale = pytest.mark.parametrize("scores", SCALES.values(), ids=SCALES)
HARD = ["crowded at both ends", "close neighbours", "tiny"]
on_hard_scales = pytest.mark.parametrize("scores", [SCALES[name] for name in HARD], ids=HARD)


@on_every_scale
def test_threshold(scores):
    explorer = rt.explore.threshold(y, scores)
    assert_tips_hold(explorer, lambda _: (y, scores), lambda: assert_counts_hold(explorer, scores))
    for score in scores[:20].tolist():
        explorer.threshold = score
        assert explorer.threshold == score
        assert_counts_hold(explorer, scores)


@on_hard_scales
def test_costs(scores):
    explorer = rt.explore.costs(y, scores)
    assert_tips_hold(explorer, lambda _: (y, scores), lambda: assert_counts_hold(explorer, scores))


@on_hard_scales
def test_prevalence(scores):
    def readout_holds():
        shown = "TPR {}    FPR {}".format(*rates(y, scores >= readout(explorer)))
        assert shown in painted_text(explorer)

    explorer = rt.explore.prevalence(y, scores)
    assert_tips_hold(explorer, lambda _: (y, scores), readout_holds)


@on_hard_scales
def test_groups(scores):
    def readout_holds():
        for name, counts in explorer.confusions.items():
            flagged = scores[group == name] >= readout(explorer)
            assert tally(y[group == name], flagged) == cells(counts)

    explorer = rt.explore.groups(y, scores, group)
    assert_tips_hold(explorer, lambda n: (y[group == n], scores[group == n]), readout_holds)
    for score in scores[:20].tolist():
        explorer.threshold = score
        readout_holds()


@pytest.mark.parametrize("scale", ["probabilities", "close neighbours", "tiny"])
def test_pairs(scale):
    explorer = rt.explore.pairs(y, SCALES[scale])
    assert_tips_hold(explorer, lambda _: (explorer.y_true, explorer.y_score))


def test_classes():
    """With more points on a curve than are drawn, so that a point's neighbours are out of sight."""
    labels = np.arange(30_000) % 300 // 149
    scores = np.random.default_rng(2).normal(np.eye(3)[labels]).round(1)
    scores += 1e-6 * np.random.default_rng(3).random(scores.shape)
    explorer = rt.explore.classes(labels, scores)
    assert_tips_hold(explorer, lambda name: (labels == int(name), scores[:, int(name)]))


def test_boundary():
    model = LogisticRegression().fit(X, y)
    scores = model.predict_proba(X)[:, 1]
    explorer = rt.explore.boundary(model, X, y, roc=True)
    assert_tips_hold(explorer, lambda _: (y, scores), lambda: assert_counts_hold(explorer, scores))


def test_weights():
    explorer = rt.explore.weights(LogisticRegression().fit(X, y), X, y)
    assert_tips_hold(explorer, lambda _: (y, expit(X @ explorer.coef + explorer.intercept)))


@pytest.mark.parametrize("scale", ["probabilities", "crowded at both ends"])
def test_calibration(scale):
    def bent(_):
        return y, expit(explorer.steepness * logit(SCALES[scale]) + explorer.shift)

    explorer = rt.explore.calibration(y, SCALES[scale], steepness=4)
    assert_tips_hold(explorer, bent)


def test_distributions():
    def exact(threshold):
        tpr = norm.sf(threshold, explorer.separation, explorer.spread)
        return f"{tpr:.3f}", f"{norm.sf(threshold):.3f}"

    explorer = rt.explore.distributions(threshold=0.4516)
    assert readout(explorer) == 0.4516
    for _ in wander(explorer):
        painted = painted_text(explorer)
        assert "TPR {}    FPR {}".format(*exact(readout(explorer))) in painted
        assert all(exact(number(at)) == tuple(shown) for _, at, *shown in TIP.findall(painted))


def test_a_tip_goes_past_the_cases_that_a_sigmoid_rounds_into_a_tie():
    curve = rt.roc([1, 1, 0, 0], [60, 50, 40, 0])
    tip = rt.explore.roc_tip(curve, rt.explore.Pointer(None, 0, 0.5), expit)
    assert tip.text == "Threshold 1\nTPR 1.000   FPR 0.500"


def test_a_dragged_dot_leaves_a_short_threshold_that_is_the_one_in_use():
    explorer = rt.explore.threshold(y, SCALES["probabilities"])
    point_at(explorer, "press", 1, 0.3, 0.7)
    assert explorer.threshold == readout(explorer) == round(explorer.threshold, 5)
    assert float(TIP.search(painted_text(explorer))[2]) == explorer.threshold


@on_hard_scales
def test_the_readout_can_be_typed_back(scores):
    explorer = rt.explore.threshold(y, scores, threshold=scores[0].item())
    counts, state = explorer.confusion, explorer.controls["threshold"].get_state()
    explorer.threshold = scores.max().item()
    type_into(explorer, "threshold", format(state["value"], state["readout_format"]))
    assert explorer.confusion == counts


def test_case_mix():
    explorer, tips = rt.explore.case_mix(), 0
    for _ in wander(explorer):
        for _, threshold, *shown in TIP.findall(painted_text(explorer)):
            mild, severe, healthy = norm.sf(number(threshold), [1, 3, 0])
            recall = explorer.mild * mild + (1 - explorer.mild) * severe
            assert [f"{recall:.3f}", f"{healthy:.3f}"] == shown
            tips += 1
    assert tips > 10


@on_hard_scales
def test_label_errors(scores):
    explorer, names = rt.explore.label_errors(y, scores, errors=0.2), set()
    for _ in wander(explorer):
        for name, threshold, *shown in TIP.findall(painted_text(explorer)):
            labelled_positive = y if name == "True" else np.where(y, 0.8, 0.2)
            for weights, rate in zip(
                (labelled_positive, 1 - labelled_positive), shown, strict=True
            ):
                flagged = np.average(scores >= number(threshold), weights=weights)
                assert flagged == pytest.approx(float(rate), abs=5.1e-4)
            names.add(name)
    assert names == {"True", "Measured"}
