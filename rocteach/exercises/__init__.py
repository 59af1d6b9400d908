"""The checks of the lessons' exercises. `lesson_03.py` holds the questions named `03.…`."""

from rocteach.exercises.checking import check

__all__ = ["check"]
