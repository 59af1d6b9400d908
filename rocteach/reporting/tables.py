"""The tables that the terminal, the notebook and the page share. The first row is the header."""

from collections.abc import Sequence

from rocteach import display
from rocteach.display import Rows, p_value_text
from rocteach.files.cells import printable
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.metrics import AucComparison, AucInterval
from rocteach.metrics.matrix import CELLS
from rocteach.reporting.analysis import Model, OperatingPoint, Pair
from rocteach.reporting.findings import LONGEST_NAME, number

Table = list[list[str]]
RATES = ("recall", "specificity", "precision", "accuracy", "f1")


def name_of(model: Model) -> str:
    return printable(model.name, LONGEST_NAME)


def used(file: str, models: Sequence[Model]) -> Rows:
    cases = models[0].cases
    names = ", ".join(map(name_of, models))
    one, several = tr("Score column"), tr("Score columns")
    return [
        *([(tr("File"), printable(file, 120))] if file else []),
        (tr("Label column"), printable(cases.label)),
        (several if len(models) > 1 else one, names),
        *cases.class_rows(),
    ]


def interval_title() -> str:
    return tr("95% interval")


def span(interval: AucInterval | AucComparison | None) -> str:
    if interval is None:
        return term("undefined")
    if not interval.informative:
        return tr("uninformative")
    return display.span(interval.low, interval.high)


def overview(models: Sequence[Model]) -> Table:
    return [[term("score"), "AUC", interval_title(), "Average precision", "Brier"]] + [
        [
            name_of(model),
            rate(model.curve.auc, 4),
            span(model.interval),
            rate(model.curve.average_precision, 4),
            rate(model.calibration.brier, 4) if model.calibration else "–",
        ]
        for model in models
    ]


def threshold_title(point: OperatingPoint) -> str:
    threshold = number(point.threshold)
    if point.origin == "held_out":
        return tr("Threshold {threshold} (Youden, held-out half)", threshold=threshold)
    return f"{term('threshold')} {threshold}"


def rates(point: OperatingPoint) -> Rows:
    return [(term(key), rate(getattr(point.counts, key))) for key in RATES]


def counts(point: OperatingPoint) -> Rows:
    return [(key.upper(), count(getattr(point.counts, key))) for key in CELLS]


def comparisons(pairs: Sequence[Pair]) -> Table:
    header = [tr("Pair"), tr("AUC difference"), interval_title()]
    table = [[*header, "p", "p (Holm)"]] + [
        [
            f"{printable(pair.a, LONGEST_NAME)} − {printable(pair.b, LONGEST_NAME)}",
            f"{pair.test.difference:+.4f}",
            span(pair.test),
            p_value_text(pair.test.p_value) if pair.test.informative else term("undefined"),
            p_value_text(pair.p_holm),
        ]
        for pair in pairs
    ]
    return table if len(pairs) > 1 else [row[:-1] for row in table]
