"""Confidence in the predicted class, which many tools call a score although it is none.

It is high for a sure negative as well as for a sure positive, and with two classes never below 0.5.
"""

from collections.abc import Hashable
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from rocteach.files.cells import folded, quoted
from rocteach.files.columns import LABEL, PREDICTION, mentions
from rocteach.files.labels import classes_of
from rocteach.language import tr

_FEWEST_TO_TELL = 6


def could_be_confidence(scores: NDArray[Any]) -> bool:
    return len(scores) >= _FEWEST_TO_TELL and bool(0.5 <= scores.min() < scores.max() <= 1)


def confidence_doubt(name: Hashable) -> str:
    column = quoted(name)
    return tr(
        "No value in column {column} is below 0.5, so it may be the confidence in the predicted "
        "class, which is high for a sure negative too. If so, save the probability of the "
        "positive class instead, beside labels that are true and not predicted. Use this column "
        "only if a higher value always points to the positive class.",
        column=column,
    )


def refuse_confidence(
    cases: pd.DataFrame, label: Hashable, name: Hashable, scores: NDArray[Any]
) -> None:
    """Refuse scores from 0.5 up that run high for both classes in a column of predictions."""
    truth = set(map(folded, classes_of(cases[label]).names))
    for heading, cells in cases.items():
        if heading == label or not (mentions(PREDICTION, heading) or mentions(LABEL, heading)):
            continue
        predicted = classes_of(cells)
        if set(map(folded, predicted.names)) != truth:
            continue
        first, second = (scores[predicted.codes == code] for code in (0, 1))
        if first.max() > second.min() and second.max() > first.min():
            column, predictions = quoted(name), quoted(heading)
            raise ValueError(
                tr(
                    "Column {column} looks like the confidence in the predicted class: it is "
                    "never below 0.5, whichever class {predictions} holds. A score must rise "
                    "with the positive class. Make a column that is {column} where the "
                    "prediction is positive, and 1 minus it elsewhere. If the two are unrelated, "
                    "delete {predictions}.",
                    column=column,
                    predictions=predictions,
                )
            )
