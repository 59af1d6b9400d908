"""Turn and shift a logistic model by hand, and watch its ROC curve."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from rocteach import metrics, plot
from rocteach.explore.live import Button, Explorer, PagePlan, Pointer, roc_tip, slider
from rocteach.glossary import rate
from rocteach.language import tr
from rocteach.plot.arguments import checked
from rocteach.plot.curves import visible_points
from rocteach.plot.models import positive_column
from rocteach.plot.palette import CURVES, INK, KNOB, OPERATING_POINT, SURFACE, THRESHOLD_LINE
from rocteach.plot.plane import plane_cases, plane_grid, plane_limits
from rocteach.plot.style import course_style, new_figure

_SURFACE_STEPS = 48
# The ROC tutorial's skewed model: its two weights and its intercept.
_SKEWED = (np.array([-0.4, 0.2]), 3.0)


@checked
def weights(
    model: Any,
    X: ArrayLike,
    y: ArrayLike,
    *,
    pos_label: Any = None,
    names: tuple[str, str] | None = None,
    features: Sequence[str] | None = None,
) -> Explorer:
    """Turn and shift a logistic model's line by hand, and watch its ROC curve.

    Parameters
    ----------
    model : estimator
        A linear classifier fitted to two features, to start from. It is left unchanged.
    X : array-like of shape (n_cases, 2)
        The two features of each case.
    y : array-like of shape (n_cases,)
        The true class of each case.
    pos_label : optional
        The positive class. Not needed for 0 and 1, or False and True.
    names : pair of str, optional
        What to call the negative and the positive class.
    features : pair of str, optional
        What to call the two columns of `X`.

    Returns
    -------
    Explorer
        Its controls are `angle` in degrees, the `shift` of the line from the middle of the data,
        and `steepness`. Its results are `coef`, `intercept`, `auc`, and the `confusion` at a
        score of 0.5.

    Examples
    --------
    >>> import rocteach as rt
    >>> explorer = rt.explore.weights(rt.datasets.blob_model(), *rt.datasets.blobs())
    >>> round(explorer.auc, 3)
    0.957
    >>> explorer.angle += 180
    >>> round(explorer.auc, 3)
    0.043
    """
    points, positive = plane_cases(X, y, pos_label)
    coef, intercept = _fitted_weights(model, X, pos_label)
    middle = points.mean(axis=0)
    radius = float(np.linalg.norm(points - middle, axis=1).max()) or 1.0
    _, _, crossings = plane_grid(points, _SURFACE_STEPS)

    def controls_for(coef: np.ndarray, intercept: float) -> dict[str, float]:
        steepness = float(np.hypot(*coef))
        angle = float(np.degrees(np.arctan2(coef[1], coef[0])) % 360)
        shift = -float(intercept + coef @ middle) / steepness
        return {"angle": angle, "shift": shift, "steepness": steepness}

    fitted = controls_for(coef, intercept)
    presets = {
        tr("Fitted"): fitted,
        tr("Flipped"): controls_for(-coef, -intercept),
        tr("Skewed"): controls_for(*_SKEWED),
    }
    reach = _round_up(max(radius, abs(fitted["shift"])))
    steepest = _round_up(3 * fitted["steepness"])

    figure, axes = new_figure("PR", size=(9.2, 4.0), width_ratios=[1.3, 1])
    plane, square = axes["P"], axes["R"]
    with course_style():
        plot.points(X, positive, names=names, features=features, ax=plane)
        surface = plane.imshow(
            [[0.5]], extent=plane_limits(points), origin="lower", cmap=SURFACE, vmin=0, vmax=1,
            aspect=plane.get_aspect(), interpolation="bilinear",
        )  # fmt: skip
        (line,) = plane.plot([], [], **THRESHOLD_LINE)
        (arm,) = plane.plot([], [], color=INK, linewidth=2.5)
        (pivot,) = plane.plot([], [], "s", ms=10, color=INK, mec="white", mew=1.5, zorder=5)
        (knob,) = plane.plot([], [], **KNOB)
        formula = plane.set_title(" ")
        plot.roc_space(ax=square)
        (trace,) = square.plot([], [], color=CURVES[0])
        (point,) = square.plot([], [], **OPERATING_POINT)
        figures = square.set_title(" ")

    weights_word = tr("weights")
    now: dict[str, Any] = {}

    @lru_cache(maxsize=1)
    def ranked_along(angle: float) -> metrics.Roc:
        # Ranked before the sigmoid, which would round the extremes of a steep model into ties.
        return metrics.roc(positive, points @ _direction(angle))

    def update(angle: float, shift: float, steepness: float) -> dict[str, Any]:
        uphill = _direction(angle)
        coef, foot = steepness * uphill, middle + shift * uphill
        intercept = -float(coef @ foot)
        curve = ranked_along(angle)
        counts = curve.at(float(foot @ uphill))
        surface.set_data(expit(crossings @ coef + intercept).reshape(_SURFACE_STEPS, -1))
        along, tip = 3 * radius * np.array([-uphill[1], uphill[0]]), foot + 0.3 * radius * uphill
        line.set_data(*np.transpose([foot - along, foot + along]))
        arm.set_data(*np.transpose([foot, tip]))
        pivot.set_data(*foot[:, None])
        knob.set_data(*tip[:, None])
        shown = visible_points(curve)
        trace.set_data(curve.fpr[shown], curve.tpr[shown])
        point.set_data([counts.fpr], [counts.recall])
        numbers = f"({coef[0]:.3g}, {coef[1]:.3g})    intercept {intercept:.3g}"
        formula.set_text(f"{weights_word} {numbers}")
        figures.set_text(f"AUC {rate(curve.auc)}    Accuracy {rate(counts.accuracy)}")
        now.update(curve=curve, foot=foot, tip=tip, uphill=uphill, steepness=steepness)
        return {"coef": coef, "intercept": intercept, "auc": curve.auc, "confusion": counts}

    def turn_or_shift(at: Pointer) -> dict[str, float]:
        place = np.array([at.x, at.y])
        if at.pressed:
            now["turning"] = np.linalg.norm(place - now["tip"]) < 0.12 * radius
        if not now.get("turning"):
            return {"shift": float((place - middle) @ now["uphill"])}
        x, y = place - now["foot"]
        return {"angle": round(np.degrees(np.arctan2(y, x))) % 360}

    def score_of(height: float) -> float:
        return float(expit(now["steepness"] * (height - now["foot"] @ now["uphill"])))

    return Explorer(
        figure,
        update,
        moving=[surface, line, arm, pivot, knob, formula, trace, point, figures],
        controls={
            "angle": slider(tr("Turn (°)"), fitted["angle"], 0, 360, 1, ".0f"),
            "shift": slider(
                tr("Slide the line"), fitted["shift"], -reach, reach, reach / 100, ".3g"
            ),
            "steepness": slider(
                tr("Steepness"), fitted["steepness"], steepest / 100, steepest,
                steepest / 100, ".3g",
            ),
        },
        on_drag={plane: turn_or_shift},
        on_hover={square: lambda at: roc_tip(now["curve"], at, score_of)},
        extras=[Button(name, lambda to=values, **_: to) for name, values in presets.items()],
        plan=PagePlan(
            stops={
                "angle": [*range(0, 361, 15), 162, 342],
                "shift": reach * np.array([-1, -0.5, -0.25, -0.1, 0.1, 0.25, 0.5, 1]),
                "steepness": steepest * np.array([0.01, 0.1, 1]),
            },
            grips=[(knob, 0, ["angle"]), (line, None, ["shift"])],
        ),
    )  # fmt: skip


def _fitted_weights(model: Any, X: ArrayLike, pos_label: Any) -> tuple[np.ndarray, float]:
    coef = np.ravel(getattr(model, "coef_", [])).astype(float)
    if coef.shape != (2,) or not coef.any():
        raise ValueError(
            tr(
                "The model must be linear and fitted to two features, such as "
                "LogisticRegression().fit(X, y)."
            )
        )
    sign = -1 if hasattr(model, "classes_") and positive_column(model, X, pos_label) == 0 else 1
    return sign * coef, sign * float(np.ravel(model.intercept_)[0])


def _direction(degrees: float) -> np.ndarray:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _round_up(value: float) -> float:
    """Up to one significant digit."""
    unit = 10.0 ** np.floor(np.log10(value))
    return float(np.ceil(value / unit) * unit)
