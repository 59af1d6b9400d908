"""What the pointer does at each place of a grid over its axes, asked ahead for a saved page."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocteach.explore.live.pointer import Pointer

# Places along a side: to learn how a function behaves, in a square, and when height is ignored.
_TRIAL, _SIDE, _STRIP = 5, 48, 400

PointerAt = Callable[[float, float, bool], Pointer]


@dataclass(frozen=True)
class Grid:
    """A function's answers, row by row from the bottom left corner of a region."""

    columns: int
    answers: list[Any]

    def described(self, encode: Callable[[Any], Any]) -> dict[str, Any]:
        cells = [answer and encode(answer) for answer in self.answers]
        return {"columns": self.columns, "cells": cells}


def sampled(ask: Callable[[Pointer], Any], pointer_at: PointerAt, pressed: bool) -> Grid:
    """`pointer_at` takes shares of the region's width and height."""
    trial = _answers(ask, pointer_at, pressed, _TRIAL, _TRIAL)
    ignores_height = any(trial) and trial == trial[:_TRIAL] * _TRIAL
    columns, rows = (_STRIP, 1) if ignores_height else (_SIDE, _SIDE)
    return Grid(columns, _answers(ask, pointer_at, pressed, columns, rows))


def held_in_a_drag(drag: Callable[[Pointer], Any], pointer_at: PointerAt) -> list[str]:
    """The controls that only the press chooses, such as which case is picked up."""
    _answers(drag, pointer_at, True, 1, 1)
    trial: list[Mapping[str, Any]] = list(
        filter(None, _answers(drag, pointer_at, False, _TRIAL, _TRIAL))
    )
    first = trial[0] if trial else {}
    return [name for name in first if all(each.get(name) == first[name] for each in trial)]


def _answers(
    ask: Callable[[Pointer], Any], pointer_at: PointerAt, pressed: bool, columns: int, rows: int
) -> list[Any]:
    answers = []
    for up in np.linspace(0, 1, rows):
        for across in np.linspace(0, 1, columns):
            answer = None
            with suppress(Exception):  # there the page does nothing
                answer = ask(pointer_at(across, up, pressed))
            answers.append(answer or None)
    return answers
