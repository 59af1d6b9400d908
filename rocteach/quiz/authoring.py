"""Small helpers for writing questions."""

from collections.abc import Iterable, Sequence
from random import Random

from rocteach.glossary import term
from rocteach.metrics import Roc, roc
from rocteach.quiz.chart import Axis, Chart, Series

POINTS = "PQRS"


def listed(values: Iterable[float]) -> str:
    return ", ".join(f"{value:g}" for value in values)


def signed(value: float) -> str:
    """A number with a true minus sign, and without the dust of floating point."""
    return f"{round(value, 6):zg}".replace("-", "−")


def rising(rng: Random, count: int, low: int, high: int, per: int = 10) -> list[float]:
    """Different multiples of 1 / `per`, from `low` to `high` of them."""
    return [step / per for step in sorted(rng.sample(range(low, high + 1), count))]


def curve_of(positives: Sequence[float], negatives: Sequence[float]) -> Roc:
    return roc([1] * len(positives) + [0] * len(negatives), [*positives, *negatives])


def roc_series(
    points: Iterable[tuple[float, float]], names: Sequence[str] = (), label: str = ""
) -> Series:
    """A curve from (0, 0) to (1, 1), through these points."""
    return Series([(0, 0), *points, (1, 1)], label, ["", *names, ""] if names else ())


def roc_chart(*series: Series, halves: bool = False) -> Chart:
    chance = Series([(0, 0), (1, 1)], term("chance"))
    return Chart(Axis("FPR", halves=halves), Axis("TPR", halves=halves), series, chance)
