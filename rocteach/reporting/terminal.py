"""The report as plain text."""

import textwrap
import unicodedata
from collections.abc import Iterable, Sequence

from rocteach.language import tr
from rocteach.reporting import findings, sections, tables
from rocteach.reporting.analysis import Analysis, Model
from rocteach.reporting.sample import Sample

_WIDTH = 88


def as_text(report: Analysis) -> str:
    blocks = [
        _aligned(tables.used(report)),
        _aligned(tables.overview(report.models)) if report.models else "",
        _cautions(findings.about_cases(report)),
        *(_model(model, report.sample) for model in report.models),
    ]
    for section in sections.of_report(report):
        blocks.append(section.title)
        blocks += map(_aligned, section.tables + section.in_place_of_picture)
        blocks.append(_paragraphs(section.notes))
    if report.comparisons:
        blocks.append(_aligned(tables.comparisons(report.comparisons)))
        blocks.append(_paragraphs(findings.comparison_meaning(report.comparisons)))
    title = tr("What this report cannot tell")
    blocks.append(f"{title}\n{_paragraphs(findings.limits(report.sample))}")
    return "\n\n".join(filter(None, blocks))


def _model(model: Model, sample: Sample) -> str:
    meanings = [findings.auc_meaning(model), findings.precision_meaning(model)]
    meanings.append(findings.calibration_meaning(model))
    if not model.points:
        meanings.append(findings.no_threshold())
    lines = [tables.name_of(model), _cautions(findings.about_model(model)), _paragraphs(meanings)]
    for point in model.points:
        lines.append(f"\n  {tables.threshold_title(point)}")
        if point.rule:
            lines.append(_paragraphs([findings.point_meaning(point)], "    "))
        lines.append("    " + "  ".join(map(" ".join, tables.counts(point))))
        lines.append(textwrap.indent(_aligned(tables.rates(point)), "    "))
        lines.append(_paragraphs([" ".join(findings.point_notes(point, sample))], "    "))
    return "\n".join(filter(None, lines))


def _cautions(cautions: Iterable[findings.Caution]) -> str:
    return _paragraphs((caution.text for caution in cautions), "  ! ")


def _paragraphs(sentences: Iterable[str], bullet: str = "  - ") -> str:
    lines = []
    for sentence in sentences:
        lines.append(bullet[:-1])
        for word in sentence.split():
            if _width(lines[-1] + word) >= _WIDTH:
                lines.append("   ")
            lines[-1] += f" {word}"
    return "\n".join(lines)


def _width(text: str) -> int:
    """Thai vowels and tone marks sit on a letter and take no room of their own."""
    return sum(unicodedata.category(character) != "Mn" for character in text)


def _aligned(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - _width(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )
