"""Find a lesson's questions, and draw their variants from a seed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from importlib import import_module
from random import Random

from rocteach.bundle import NOTEBOOKS
from rocteach.language import current_language
from rocteach.quiz.item import Item

LESSONS = sorted(int(path.stem[-2:]) for path in NOTEBOOKS.glob("source/quiz_[0-9][0-9].py"))
MOST_VARIANTS = 50
_MOST_DRAWS = 100_000


class UnfitDraw(Exception):
    """The numbers drawn make a poor question."""


def require(condition: object) -> None:
    """Inside a question: draw again unless this holds."""
    if not condition:
        raise UnfitDraw


@dataclass(frozen=True)
class Template:
    """A question of the bank, from which variants are drawn."""

    draw: Callable[[Random], Item]
    english: str
    translations: dict[str, str]

    @property
    def lesson(self) -> str:
        return self.draw.__module__[-2:]

    @property
    def name(self) -> str:
        return f"{self.lesson}.{self.draw.__name__}"

    @property
    def title(self) -> str:
        return self.translations.get(current_language(), self.english)

    def variants(self, seed: str, count: int) -> list[Item]:
        """Different variants. They hold the same numbers in each language, whatever else is drawn."""
        rng = Random(f"{seed} {self.name}")
        found: dict[str, Item] = {}
        for _ in range(_MOST_DRAWS):
            try:
                item = self.draw(rng)
                require(item.is_clear)
            except UnfitDraw:
                continue
            if not item.keep_order:
                item = replace(item, answers=rng.sample(item.answers, len(item.answers)))
            found.setdefault(repr((item.story, item.ask, item.table, item.chart)), item)
            if len(found) == count:
                return list(found.values())
        raise RuntimeError(f"{self.name} has only {len(found)} variants, not {count}.")


def quiz(title: str, **translations: str) -> Callable[[Callable[[Random], Item]], Template]:
    """Make a function in `quiz_NN.py` a question of that lesson. Only teachers see the title."""
    return lambda draw: Template(draw, title, translations)


def questions_of(lesson: int) -> list[Template]:
    if lesson not in LESSONS:
        return []
    module = import_module(f"{__package__}.quiz_{lesson:02}")
    return [value for value in vars(module).values() if isinstance(value, Template)]
