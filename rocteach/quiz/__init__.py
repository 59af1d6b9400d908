"""Quizzes and exams: `rocteach quiz OUT`, and the self-test that ends a lesson on the site.

The questions of lesson 03 lie beside it, in `notebooks/source/quiz_03.py`. Each is a function that
draws an `Item` from a random generator. `bank` finds them and draws their variants, and `moodle`
and `pages` write those out.
"""

from rocteach.bundle import NOTEBOOKS
from rocteach.quiz.bank import quiz, require
from rocteach.quiz.chart import Axis, Chart, Series
from rocteach.quiz.item import Item, choice, number, rounded

__all__ = ["Axis", "Chart", "Item", "Series", "choice", "number", "quiz", "require", "rounded"]
__path__.append(str(NOTEBOOKS / "source"))
