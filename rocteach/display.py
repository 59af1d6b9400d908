"""How results and warnings are shown: as a table in a notebook, and as text elsewhere."""

import inspect
import warnings
from collections.abc import Iterable
from html import escape
from itertools import islice
from typing import Any

from rocteach.glossary import rate
from rocteach.language import tr

Rows = list[tuple[str, str]]


class Tabular:
    """A result that shows as a small table, in a notebook and as text."""

    def _rows(self) -> Rows:
        raise NotImplementedError

    def _note(self) -> str:
        return ""

    def __repr__(self) -> str:
        lines = [f"{name}: {value}" for name, value in self._rows()]
        return "\n".join([*lines, self._note()]).rstrip()

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th style="text-align:left">{escape(name)}</th><td>{escape(value)}</td></tr>'
            for name, value in self._rows()
        )
        note = self._note()
        return f"<table>{rows}</table>" + (f"<p>{escape(note)}</p>" if note else "")


def decimals(value: float) -> str:
    return rate(value, digits=4)


def span(low: float, high: float, digits: int = 4) -> str:
    start, end = rate(low, digits), rate(high, digits)
    return tr("{start} to {end}", start=start, end=end)


def interval_row(low: float, high: float, level: float) -> tuple[str, str]:
    percent = f"{level * 100:g}%"
    return tr("{percent} interval", percent=percent), span(low, high)


def p_value_text(p_value: float) -> str:
    return "< 0.0001" if p_value < 0.0001 else decimals(p_value)


def listing(values: Iterable[Any], most: int = 6) -> str:
    """The first few values, as they would be typed in Python."""
    first = [repr(value) for value in islice(values, most + 1)]
    return ", ".join(first[:most]) + (", …" if len(first) > most else "")


def warn(message: str) -> None:
    """A warning that points at the caller's line, however deep in the package it arises."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__name__", "").startswith("rocteach."):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, stacklevel=level)
