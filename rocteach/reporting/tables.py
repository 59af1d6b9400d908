"""The tables that the terminal, the notebook and the page share. The first row is the header."""

import math
from collections.abc import Sequence

from rocteach import display
from rocteach.display import Rows, p_value_text
from rocteach.files.cells import printable
from rocteach.files.scores import class_rows, order_rows
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.metrics import AucComparison, AucInterval
from rocteach.metrics.matrix import CELLS
from rocteach.reporting.analysis import Analysis, Model, Pair
from rocteach.reporting.findings import LONGEST_NAME, threshold_name
from rocteach.reporting.sample import Estimate, Group
from rocteach.reporting.thresholds import OperatingPoint

Table = list[list[str]]
_WITHOUT_INTERVAL = ("f1", "kappa")
_SAME_IN_ANY_LANGUAGE = {
    "auc": "AUC", "fpr": "FPR", "npv": "NPV", "kappa": "Kappa", "macro_auc": "Macro AUC",
    "weighted_auc": "Weighted AUC", "micro_auc": "Micro AUC", "one_vs_one_auc": "One-vs-one AUC",
}  # fmt: skip


def title(key: str) -> str:
    return _SAME_IN_ANY_LANGUAGE.get(key) or term("positive" if key == "positives" else key)


def name_of(model: Model) -> str:
    return printable(model.name, LONGEST_NAME)


def used(report: Analysis) -> Rows:
    rows = [(tr("File"), printable(report.file, 120))] if report.file else []
    rows.append((tr("Label column"), printable(report.cases.label)))
    columns = report.classes.cases.columns if report.classes else list(map(name_of, report.models))
    if columns:
        heading = tr("Score columns") if len(columns) > 1 else tr("Score column")
        rows.append((heading, ", ".join(printable(name, LONGEST_NAME) for name in columns)))
    if report.classes:
        cases = report.classes.cases
        if cases.predicted is not None:
            rows.append((tr("Predicted column"), printable(cases.predicted)))
        rows += [
            (term("cases"), count(len(cases.y_true))),
            (tr("Rows dropped"), count(cases.dropped)),
        ]
    else:
        rows += dict.fromkeys(row for model in report.models for row in order_rows(model.cases))
        rows += class_rows(report.models[0].cases)
    if clusters := report.sample.clusters:
        sizes = f"{printable(clusters.column)} ({count(clusters.size)})"
        rows.append((tr("Clusters"), sizes))
    return rows


def estimate(found: Estimate) -> str:
    """A figure, with its interval in brackets if it has one."""
    # A precision at a low prevalence must not read as 0.000.
    digits = next((d for d in range(3, 9) if not 0 < found.estimate < 10.0 ** (1 - d)), 9)
    text, start, end = (rate(value, digits) for value in (found.estimate, found.low, found.high))
    if math.isnan(found.estimate + found.low + found.high):
        return text
    ends = tr("{start} to {end}", start=start, end=end)
    return f"{text} ({ends})"


def groups(heading: str, all_groups: Sequence[Group]) -> Table:
    first = all_groups[0]
    return [[heading, *map(title, [*first.sizes, *first.figures])]] + [
        [
            group_name(group),
            *map(count, group.sizes.values()),
            *map(estimate, group.figures.values()),
        ]
        for group in all_groups
    ]


def group_name(group: Group) -> str:
    return printable(group.name) or tr("(blank)")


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
    threshold, rule = threshold_name(point), point.rule
    if "cost_fn" in rule:
        miss, alarm = rule["cost_fn"], rule["cost_fp"]
        return tr(
            "Threshold {threshold}, where a miss costs {miss:g} and a false alarm {alarm:g}",
            threshold=threshold,
            miss=miss,
            alarm=alarm,
        )
    if rule:
        aim = (
            f"Recall ≥ {rule['min_recall']:g}"
            if "min_recall" in rule
            else f"FPR ≤ {rule['max_fpr']:g}"
        )
        return tr("Threshold {threshold}, for {aim}", threshold=threshold, aim=aim)
    if point.origin == "held_out":
        return tr("Threshold {threshold} (Youden, held-out half)", threshold=threshold)
    return f"{term('threshold')} {threshold}"


def rates(point: OperatingPoint) -> Rows:
    rows = [(title(key), estimate(found)) for key, found in point.intervals.items()]
    rows += [(title(key), rate(getattr(point.counts, key))) for key in _WITHOUT_INTERVAL]
    for key, found in point.in_use.items():
        figure = tr("Cost per case") if key == "cost" else title(key)
        if prevalence := point.prevalence:
            figure = tr(
                "{figure} at prevalence {prevalence:g}", figure=figure, prevalence=prevalence
            )
        rows.append((figure, estimate(found)))
    return rows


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
