"""The tables that the terminal, the notebook and the page share. The first row is the header."""

from collections.abc import Sequence

from rocteach.files.cells import printable
from rocteach.glossary import count, rate, term
from rocteach.language import say
from rocteach import display
from rocteach.metrics import AucComparison, AucInterval
from rocteach.display import Rows, p_value_text
from rocteach.metrics.matrix import CELLS
from rocteach.reporting.analysis import Model, OperatingPoint, Pair
from rocteach.reporting.findings import number

Table = list[list[str]]
RATES = ("recall", "specificity", "precision", "accuracy", "f1")


def used(file: str, models: Sequence[Model]) -> Rows:
    cases = models[0].cases
    names = ", ".join(printable(model.name) for model in models)
    return [
        *([(say("File", th="ไฟล์"), printable(file, 120))] if file else []),
        (say("Label column", th="คอลัมน์ผลเฉลย"), printable(cases.label)),
        (say("Score column" + "s" * (len(models) > 1), th="คอลัมน์คะแนน"), names),
        *cases.class_rows(),
    ]


def interval_title() -> str:
    return say("95% interval", th="ช่วงความเชื่อมั่น 95%")


def span(interval: AucInterval | AucComparison | None) -> str:
    if interval is None:
        return term("undefined")
    if not interval.informative:
        return say("uninformative", th="บอกไม่ได้")
    return display.span(interval.low, interval.high)


def overview(models: Sequence[Model]) -> Table:
    return [[term("score"), "AUC", interval_title(), "Average precision", "Brier"]] + [
        [
            printable(model.name),
            rate(model.curve.auc, 4),
            span(model.interval),
            rate(model.curve.average_precision, 4),
            rate(model.calibration.brier, 4) if model.calibration else "–",
        ]
        for model in models
    ]


def threshold_title(point: OperatingPoint) -> str:
    held_out = say(" (Youden, held-out half)", th=" (เลือกด้วยดัชนี Youden วัดกับครึ่งที่กันไว้)")
    return f"{term('threshold')} {number(point.threshold)}{held_out * (point.origin == 'held_out')}"


def rates(point: OperatingPoint) -> Rows:
    return [(term(key), rate(getattr(point.counts, key))) for key in RATES]


def counts(point: OperatingPoint) -> Rows:
    return [(key.upper(), count(getattr(point.counts, key))) for key in CELLS]


def comparisons(pairs: Sequence[Pair]) -> Table:
    header = [say("Pair", th="คู่"), say("AUC difference", th="ผลต่าง AUC"), interval_title()]
    table = [[*header, "p", "p (Holm)"]] + [
        [
            f"{printable(pair.a)} − {printable(pair.b)}",
            f"{pair.test.difference:+.4f}",
            span(pair.test),
            p_value_text(pair.test.p_value) if pair.test.informative else term("undefined"),
            p_value_text(pair.p_holm),
        ]
        for pair in pairs
    ]
    return table if len(pairs) > 1 else [row[:-1] for row in table]
