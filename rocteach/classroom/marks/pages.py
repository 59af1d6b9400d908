"""The feedback page and the class summary.

Feedback holds marks, the master's advice and the teacher's comments. It holds nothing that
a student's code printed or raised, since that code has seen the inputs of hidden tests.
"""

import ast
import math
import re
import statistics
from collections import Counter
from dataclasses import dataclass
from functools import cache

from markdown_it import MarkdownIt
from markupsafe import Markup

from rocteach import bundle
from rocteach.classroom.marks import likeness
from rocteach.classroom.marks.rows import Row, explain, explain_name_error
from rocteach.classroom.master.cells import Master, Question
from rocteach.language import current_language
from rocteach.templating import templates

_MOST_BARS = 25
_TEMPLATES = templates("rocteach.classroom.marks")
_TEMPLATES.filters["points"] = lambda points: f"{round(points, 2):g}"
# HTML in a comment stays text, and no picture is fetched when the page is opened.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")
_TEMPLATES.filters["markdown"] = lambda text: Markup(_MARKDOWN.render(text))
# The tests decide the points, and a heading's "(3 points)" may lag behind them.
_TEMPLATES.filters["heading"] = lambda title: re.sub(r" *\([\d.]+ (points?|คะแนน)\)$", "", title)
_TEMPLATES.filters["titled"] = lambda name, master: "“{}”".format(
    _TEMPLATES.filters["heading"](master.questions[name].title)
)


@dataclass(frozen=True)
class Difficulty:
    """How a class did on a question. `advice` is what most of those who lost marks were told."""

    question: Question
    marked: int
    missed: int
    share_earned: float
    advice: str


def feedback(master: Master, row: Row) -> str:
    lost = [
        question
        for name, question in master.questions.items()
        if name not in row.to_mark and row.scores.get(name, math.inf) < question.points - 1e-9
    ]
    revisit = sorted({lesson for question in lost for lesson in question.lessons})
    return _render("feedback.html", master=master, row=row, lost=lost, revisit=revisit)


def summary(editions: dict[str, Master], rows: list[Row], unmatched: list[str]) -> str:
    master = editions[current_language()]
    scored = [row for row in rows if row.scores]
    scores = [row.score for row in rows if row.score is not None]
    width = math.ceil(master.points / _MOST_BARS)
    counts = Counter(int(max(0, min(score, master.points)) // width) for score in scores)
    bars = [(bar * width, counts[bar]) for bar in range(int(master.points // width) + 1)]
    # Until a question is marked, only its blank answers have a score.
    unmarked = Counter(name for row in rows for name in row.to_mark)
    questions = [
        _difficulty(question, editions, rows)
        for name, question in master.questions.items()
        if name not in unmarked
    ]
    return _render(
        "summary.html",
        master=master,
        rows=rows,
        unmatched=unmatched,
        scores=scores,
        median=statistics.median(scores or [0]),
        bars=bars,
        questions=sorted((q for q in questions if q.marked), key=lambda q: q.share_earned),
        unmarked=[(master.questions[name], count) for name, count in unmarked.items()],
        misfits=list(likeness.misfits(scored)),
        alike=list(likeness.alike_essays(master, scored)),
        attention=[row for row in rows if row.needs_attention],
    )


def _difficulty(question: Question, editions: dict[str, Master], rows: list[Row]) -> Difficulty:
    texts = {key: _advice_in(each.asked(question.name, seed=0)) for key, each in editions.items()}
    translation = {
        theirs: ours
        for edition in texts.values()
        for theirs, ours in zip(edition, texts[current_language()], strict=False)
    }
    marked = [row for row in rows if row.scores]
    scores = [row.scores[question.name] for row in marked]
    advice = Counter(
        translation.get(part.advice, part.advice)
        for row in (marked if question.test else [])
        for part in row.record.results[question.name].parts
        if not part.passed and not part.cause
    )
    return Difficulty(
        question,
        marked=len(scores),
        missed=sum(score < question.points - 1e-9 for score in scores),
        share_earned=statistics.fmean(scores or [0]) / question.points,
        advice=max(advice, key=advice.__getitem__, default=""),
    )


def _advice_in(question: Question) -> list[str]:
    """In the same order in every edition, since they share their code."""
    nodes = ast.walk(ast.parse(question.test))
    return [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]


@cache
def _lesson_file(number: int) -> str:
    return next((path.name for path in bundle.NOTEBOOKS.glob(f"{number:02}_*.ipynb")), "")


def _render(template: str, **content: object) -> str:
    return _TEMPLATES.get_template(template).render(
        content,
        explain=explain,
        explain_name_error=explain_name_error,
        lesson_file=_lesson_file,
        language=current_language(),
    )
