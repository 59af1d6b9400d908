"""One variant of a question: what the student sees, and the `Question` that judges the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import isfinite

from rocteach.exercises import Question
from rocteach.exercises.checking import judge
from rocteach.exercises.feedback import Feedback
from rocteach.language import tr
from rocteach.quiz.chart import Chart

Table = Sequence[Sequence[object]]
# Three decimals are asked for. Rounding along the way on a calculator must not cost the mark.
TOLERANCE = 0.00501


@dataclass(frozen=True)
class Item:
    """All of it is plain text. A table has headings in its first row and its first column.

    `answers` holds the right answer and the known wrong ones, in the order of showing. The
    question's `praise` is the worked solution.
    """

    story: str
    ask: str
    question: Question
    answers: Sequence[float | str]
    table: Table = ()
    chart: Chart | None = None
    keep_order: bool = False

    @property
    def is_choice(self) -> bool:
        return isinstance(self.question.right, str)

    @property
    def is_whole(self) -> bool:
        return isinstance(self.question.right, int)

    @property
    def is_clear(self) -> bool:
        """Whether no reply could be taken for two of the answers."""
        if self.is_choice:
            return len(set(self.answers)) == len(self.answers)
        values = [float(answer) for answer in self.answers]
        return all(map(isfinite, values)) and all(
            abs(a - b) > 2 * self.question.tolerance for a, b in combinations(values, 2)
        )

    @property
    def options(self) -> list[tuple[str, Feedback]]:
        """Each answer as it is shown, with the checker's verdict on it."""
        return [(self.shown(answer), judge(self.question, answer)) for answer in self.answers]

    @property
    def form(self) -> str:
        """How to write a number. Moodle takes neither 80% nor 4/5."""
        if self.is_whole:
            return tr("Answer with a whole number, and no unit.")
        return tr("Answer with three decimals, as in 0.123: not a percentage or a fraction.")

    def shown(self, answer: float | str) -> str:
        if isinstance(answer, str):
            return answer
        return f"{answer:,}" if self.is_whole else rounded(answer)


def rounded(value: float) -> str:
    """Three decimals, as a student would round: 0.5625 is 0.563, where Python gives 0.562."""
    return f"{value * (1 + 1e-12):z.3f}".replace("-", "−")


def number(
    story: str,
    ask: str,
    right: float,
    working: str,
    mistakes: Sequence[tuple[float, str]],
    *,
    table: Table = (),
    chart: Chart | None = None,
) -> Item:
    """A question answered with a number, which is a whole one if `right` is an int.

    Each mistake is a value, with a message that says how one gets it.
    """
    whole = isinstance(right, int)
    mistakes = [(round(value) if whole else float(value), why) for value, why in mistakes]
    question = Question(right, working, mistakes, _otherwise(), tolerance=0 if whole else TOLERANCE)
    return Item(story, ask, question, [right, *(value for value, _ in mistakes)], table, chart)


def choice[Key](
    story: str,
    ask: str,
    right: Key,
    options: Mapping[Key, tuple[str, str]],
    working: str,
    *,
    table: Table = (),
    chart: Chart | None = None,
    keep_order: bool = False,
) -> Item:
    """A question answered by picking an option. `right` is the key of the right one.

    Each option is a text, with the message for whoever picks it when it is wrong. Options are
    shuffled, unless they are names such as P, Q and R, and the question deals those out itself.
    """
    mistakes = [option for key, option in options.items() if key != right]
    question = Question(options[right][0], working, mistakes, _otherwise())
    texts = [text for text, _ in options.values()]
    return Item(story, ask, question, texts, table, chart, keep_order)


def _otherwise() -> str:
    return tr("Compare your steps with the worked solution.")
