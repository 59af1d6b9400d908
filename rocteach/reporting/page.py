"""The report as HTML: a page that needs no other file, and a summary for a notebook."""

from importlib.metadata import version

from rocteach.files.cells import printable
from rocteach.glossary import rate
from rocteach.language import tr
from rocteach.reporting import findings, sections, tables
from rocteach.reporting.analysis import LONG_CASES, Analysis, with_progress, without_warnings
from rocteach.templating import embedded_fonts, templates

_TEMPLATES = templates(
    "rocteach.reporting", rate=rate, printable=printable, findings=findings, tables=tables
)


def as_page(report: Analysis) -> str:
    # matplotlib takes longer to load than a text report takes to make.
    from rocteach.reporting import figures

    models = report.models
    is_long = len(models) > 3 or len(report.cases.y_true) > LONG_CASES
    with without_warnings():
        drawing = with_progress(models, tr("Drawing"), is_long)
        images = list(map(figures.of_model, drawing))
        together = figures.together(models) if len(models) > 1 else []
        parts = [(part, figures.of_section(part.subject)) for part in sections.of_report(report)]
        live = _live_threshold(report)
    return _TEMPLATES.get_template("page.html").render(
        report=report,
        images=images,
        together=together,
        live=live,
        sections=parts,
        overlaid=figures.MOST_OVERLAID,
        fonts=embedded_fonts(),
        version=version("rocteach"),
    )


def _live_threshold(report: Analysis) -> str:
    """It takes about a second, so only the first column has one, and none in a long report."""
    if not report.models or len(report.cases.y_true) > LONG_CASES:
        return ""
    from rocteach.reporting import live

    return live.as_html(report.models[0])


def as_summary(report: Analysis) -> str:
    return _TEMPLATES.get_template("summary.html").render(
        report=report, sections=sections.of_report(report)
    )
