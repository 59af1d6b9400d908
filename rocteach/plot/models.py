"""A model's scores: getting them for any points, the sigmoid that makes them, and training."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit

from rocteach.display import listing
from rocteach.glossary import term
from rocteach.language import tr
from rocteach.metrics.arrays import as_column, plain, require_paired
from rocteach.plot.palette import (
    CURVES,
    OPERATING_POINT,
    RATE_LIMITS,
    REFERENCE_LINE,
    next_curve_style,
)
from rocteach.plot.style import NEW_AXES, describe, legend, picture

Floats = NDArray[np.float64]
Scorer = Callable[[Floats], Floats]


def scorer(model: Any, X: Any, pos_label: Any) -> Scorer:
    """The positive class's scores from a fitted scikit-learn classifier, or from a function."""
    if callable(model) and not hasattr(model, "classes_") and not isinstance(model, type):
        return lambda points: _one_score_each(model(points), points)
    column = positive_column(model, X, pos_label)

    def score(points: Floats) -> Floats:
        table: Any = points
        if hasattr(model, "feature_names_in_"):
            from pandas import DataFrame

            table = DataFrame(points, columns=model.feature_names_in_)
        if hasattr(model, "predict_proba"):
            return model.predict_proba(table)[:, column]
        margins = model.decision_function(table)
        return margins[:, column] if margins.ndim == 2 else margins * (1 if column else -1)

    return score


def positive_column(model: Any, X: Any, pos_label: Any) -> int:
    """Where the positive class is among those of a classifier that was fitted to X's features."""
    can_score = hasattr(model, "predict_proba") or hasattr(model, "decision_function")
    if not (can_score and hasattr(model, "classes_")):
        raise ValueError(
            tr(
                "The model must be a fitted classifier that gives scores. Call model.fit(X, y) "
                "first, and pass the model before X."
            )
        )
    fitted = list(getattr(model, "feature_names_in_", []))
    given = [name for name in getattr(X, "columns", []) if isinstance(name, str)]
    if getattr(model, "n_features_in_", 2) != 2 or (fitted and given and fitted != given):
        known = listing(fitted) or model.n_features_in_
        raise ValueError(
            tr(
                "The model was fitted to other features ({known}) than the two of X. Fit it to "
                "those two, in the same order.",
                known=known,
            )
        )
    classes = [plain(label) for label in model.classes_]
    if pos_label is None and len(classes) == 2:
        return 1
    if pos_label not in classes:
        choices = listing(classes)
        raise ValueError(
            tr(
                "pos_label={pos_label!r} is not a class of the model. Choose one of {choices}.",
                pos_label=pos_label,
                choices=choices,
            )
        )
    return classes.index(pos_label)


def _one_score_each(scores: Any, points: Floats) -> Floats:
    column = as_column(scores, "model(X)")
    require_paired(points, column, "model(X)", first="X")
    return column.astype(float)


@picture
def sigmoid(total: float = 0.0, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw the S-shaped curve by which logistic regression turns a total into a score.

    Parameters
    ----------
    total : float, default=0.0
        The total whose way to its score is marked.
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> ax = rt.plot.sigmoid(1.5)
    """
    if not np.isfinite(total):
        raise ValueError(tr("The total must be one finite number, such as total[0]."))
    reach, score = max(6.0, 1.1 * abs(total)), expit(total)
    totals = np.linspace(-reach, reach, 400)
    ax.plot(totals, expit(totals), color=CURVES[0])
    ax.plot([total, total, -reach], [-1, score, score], **REFERENCE_LINE)
    ax.plot(total, score, **OPERATING_POINT)
    ax.annotate(
        f"{total:.2f} → {score:.3f}", (total, score), xytext=(10, -12), textcoords="offset points"
    )
    ax.set(
        xlabel=tr("Total"),
        ylabel=term("score"),
        xlim=(-reach, reach),
        ylim=RATE_LIMITS,
        yticks=np.linspace(0, 1, 5),
    )
    describe(
        ax,
        tr("The sigmoid: an S-shaped curve from 0 to 1 that passes 0.5 at a total of 0."),
    )
    return ax


@picture
def training(history: Mapping[str, ArrayLike], measure: str, *, ax: Axes = NEW_AXES) -> Axes:
    """Draw a measure after each epoch, on the training and the validation set.

    Parameters
    ----------
    history : dict of str to array-like
        A value for each epoch, under the keys `measure` and `"val_" + measure`.
    measure : str
        Such as "loss" or "accuracy".
    ax : matplotlib Axes, optional
        Where to draw; new axes if not given.

    Returns
    -------
    ax : matplotlib Axes
        The axes drawn on.

    Examples
    --------
    >>> import rocteach as rt
    >>> history = {"loss": [0.9, 0.5, 0.3], "val_loss": [0.9, 0.6, 0.7]}
    >>> ax = rt.plot.training(history, "loss")
    """
    parts = {
        measure: tr("Training set"),
        f"val_{measure}": tr("Validation set"),
    }
    if any(key not in history for key in parts):
        needed, found = listing(parts), listing(history)
        raise ValueError(
            tr("history needs the keys {needed}, but has {found}.", needed=needed, found=found)
        )
    for key, name in parts.items():
        values = as_column(history[key], key)
        dots = "o" if len(values) <= 30 else ""
        epochs = np.arange(1, len(values) + 1)
        ax.plot(epochs, values, label=name, marker=dots, markersize=4, **next_curve_style(ax))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.set(xlabel="Epoch", ylabel=measure.capitalize())
    legend(ax, loc="best")
    describe(
        ax,
        tr("The {measure} after each epoch, on the training and validation sets.", measure=measure),
    )
    return ax
