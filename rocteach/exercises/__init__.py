"""The checker of exercises.

The questions named `03.…` lie beside their lesson, in `notebooks/source/lesson_03.py`, and are
imported as `rocteach.exercises.lesson_03`.
"""

from rocteach.bundle import NOTEBOOKS
from rocteach.exercises.checking import check, exercise
from rocteach.exercises.question import NumberWhere, Question, ShownAs

__all__ = ["NumberWhere", "Question", "ShownAs", "check", "exercise"]
__path__.append(str(NOTEBOOKS / "source"))
