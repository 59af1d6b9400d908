"""The parts of a report that every form lays out alike: many classes, and groups side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rocteach.display import p_value_text
from rocteach.files.cells import listed, printable, quoted
from rocteach.glossary import count, rate, term
from rocteach.language import tr
from rocteach.reporting import findings, tables
from rocteach.reporting.analysis import Analysis, ManyClasses, Model
from rocteach.reporting.sample import Breakdown
from rocteach.reporting.tables import Table

# A wider matrix is a picture on the page, and whole only in the JSON.
_MOST_WRITTEN_OUT = 12


@dataclass(frozen=True)
class Section:
    """The page draws its `subject`; the other forms show `in_place_of_picture`."""

    title: str
    subject: ManyClasses | Breakdown
    tables: list[Table]
    notes: list[str]
    in_place_of_picture: list[Table]


def of_report(report: Analysis) -> list[Section]:
    if classes := report.classes:
        return [_classes(classes), *_groups(classes.breakdown, None)]
    return [section for model in report.models for section in _groups(model.breakdown, model)]


def _classes(result: ManyClasses) -> Section:
    overall = [
        [tr("All classes"), tr("Value")],
        [term("accuracy"), tables.estimate(result.accuracy)],
        [tables.title("kappa"), rate(result.kappa)],
        *([tables.title(key), rate(value, 4)] for key, value in result.averages.items()),
    ]
    names = [printable(each.name, 20) for each in result.each]
    matrix = [[f"{term('truth')} ↓  {term('prediction')} →", *names]] + [
        [name, *map(count, row)] for name, row in zip(names, result.matrix.tolist(), strict=True)
    ]
    title = tr("Classes")
    each = tables.groups(tr("Class"), result.each)
    written = [matrix] if len(names) <= _MOST_WRITTEN_OUT else []
    return Section(title, result, [overall, each], list(_class_notes(result)), written)


def _class_notes(result: ManyClasses) -> Iterator[str]:
    yield findings.brackets()
    if result.cases.predicted is None:
        yield tr("Each case is given the class with its highest score, or in a tie the first.")
    commonest = findings.percent(result.matrix.sum(axis=1).max() / result.matrix.sum())
    yield tr(
        "Always naming the commonest class is already {commonest} accurate. Kappa is 0 for as "
        "much agreement as chance gives, and 1 for no mistakes.",
        commonest=commonest,
    )
    wrong = result.matrix * ~np.eye(len(result.matrix), dtype=bool)
    if wrong.any():
        truth, called = (quoted(result.each[at].name) for at in divmod(wrong.argmax(), len(wrong)))
        cases = count(wrong.max().item())
        yield tr(
            "The commonest mistake is to take {truth} for {called} (cases: {cases}).",
            truth=truth,
            called=called,
            cases=cases,
        )
    if result.curves is None:
        yield tr(
            "Predicted labels cannot be ranked, so there is no curve or AUC. Those need scores."
        )
        return
    baseline = rate(result.curves.micro_auc_baseline, 4)
    yield tr(
        "A class's AUC sets it against all the rest. The macro average counts each class "
        "equally, the weighted one by its size, and one-vs-one each pair of classes. The micro "
        "AUC pools every score, and giving all cases the same scores can reach {baseline}.",
        baseline=baseline,
    )


def _groups(breakdown: Breakdown | None, model: Model | None) -> Iterator[Section]:
    if breakdown is None:
        return
    column = printable(breakdown.column)
    title = tr("By {column}", column=column)
    table = tables.groups(column, breakdown.groups)
    notes = [findings.brackets()]
    if model and model.points:
        point = model.points[0]
        threshold = findings.threshold_name(point)
        notes.append(
            tr(
                "Recall and FPR are at the threshold {threshold}, on the half that did not "
                "choose it.",
                threshold=threshold,
            )
            if point.origin == "held_out"
            else tr("Recall and FPR are at the threshold {threshold}.", threshold=threshold)
        )
    title = f"{title} ({tables.name_of(model)})" if model else title
    yield Section(title, breakdown, [table], [*_test_notes(breakdown), *notes], [])


def _test_notes(breakdown: Breakdown) -> Iterator[str]:
    if not breakdown.are_apart:
        yield tr(
            "Some clusters have rows in more than one group, so an unpaired test does not apply."
        )
    tests = breakdown.p_holm
    for key, p_holm in tests.items():
        figure, p = tables.title(key), p_value_text(p_holm)
        p = p if p.startswith("<") else f"= {p}"
        if p_holm < 0.05:
            yield tr(
                "{figure} differs between the groups by more than chance readily explains (p {p}).",
                figure=figure,
                p=p,
            )
        else:
            yield tr(
                "These cases do not show that {figure} differs between the groups (p {p}).",
                figure=figure,
                p=p,
            )
    if not tests:
        return
    yield tr(
        "Each p is from an unpaired test of all the groups at once (Cochran's Q), with Holm's "
        "allowance for the other figures tested. A large p does not prove the groups equal."
    )
    if lacking := listed(
        group.name
        for group in breakdown.groups
        if not all(group.figures[key].low < group.figures[key].high for key in tests)
    ):
        yield tr(
            "A figure with no interval is left out of its test, as in {lacking}.", lacking=lacking
        )
