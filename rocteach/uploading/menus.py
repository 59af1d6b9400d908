"""The menus that say how to read a file: its sheet, columns, positive class and decimal mark."""

from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from typing import Any

import ipywidgets
import pandas as pd

from rocteach import files
from rocteach.files.cells import printable
from rocteach.files.choices import choose_label, choose_score
from rocteach.files.labels import choose_positive
from rocteach.files.numbers import require_decimal_mark
from rocteach.files.table import Source
from rocteach.language import say

_MOST_LABELS = 20


class FileMenus:
    """Each menu offers what the file holds, and is set wherever the file leaves no choice."""

    def __init__(self) -> None:
        self.controls = _controls()
        self.source: Source | None = None
        self._table: pd.DataFrame | None = None

    def open(
        self,
        source: Source,
        drop_missing: bool = False,
        sheet: str | None = None,
        decimal: str | None = None,
        **columns: Any,
    ) -> None:
        self.source, self._table = source, None
        self.controls["drop_missing"].value = bool(drop_missing)
        self.controls["sheet"].value = sheet or ""
        require_decimal_mark(decimal)
        self.controls["decimal"].value = decimal
        self._read(**columns)

    def follow(self, changed: str) -> None:
        """Bring the other menus in line with the one that changed."""
        if changed == "sheet" or self._table is None:
            self._read()
        elif changed == "decimal":
            self._read(*self._chosen("label", "score", "pos_label"))
        elif changed == "label":
            self._offer_labels()

    def cases(self) -> files.Scores:
        """The labels and scores chosen, or a ValueError that says what is still to choose."""
        assert self._table is not None
        label, score, positive, drop, decimal = self._chosen(
            "label", "score", "pos_label", "drop_missing", "decimal"
        )
        if label is None:
            raise ValueError(say("Choose the column of true labels.", th="เลือกคอลัมน์ที่เป็นผลเฉลย"))
        if score is None:
            raise ValueError(say("Choose the column of scores.", th="เลือกคอลัมน์ที่เป็นคะแนน"))
        if positive is None and len(self.controls["pos_label"].options) == 2:
            raise ValueError(
                say(
                    "Choose the positive class: the label that high scores point to.",
                    th="เลือกคลาสบวก คือผลเฉลยที่ควรได้คะแนนสูง",
                )
            )
        return files.scores_from_table(self._table, label, score, positive, drop, decimal=decimal)

    def show_needed(self, message: str) -> None:
        for name, control in self.controls.items():
            # Few files need these two, and the reader's message names the one that is needed.
            if name in ("sheet", "decimal"):
                needed = bool(control.value) or f"--{name}" in message
            else:
                needed = self._table is not None
            control.layout.display = None if needed else "none"

    def _chosen(self, *names: str) -> list[Any]:
        return [self.controls[name].value for name in names]

    def _read(self, label: Any = None, score: Any = None, pos_label: object = None) -> None:
        assert self.source is not None
        sheet, decimal = self._chosen("sheet", "decimal")
        self._table, menus = None, self.controls
        for name in ("label", "score", "pos_label"):
            _offer(menus[name], [])
        table = files.read_table(self.source, as_text=decimal is not None, sheet=sheet or None)
        _offer(menus["label"], [*files.label_columns(table), *table.columns])
        _offer(menus["score"], [*files.score_columns(table), *table.columns])
        self._table = table
        for name, given in (("label", label), ("score", score)):
            if given is not None:
                menus[name].value = files.find_column(table, given)
        _settle(menus["label"], lambda: choose_label(table, self._chosen("score")))
        _settle(menus["score"], lambda: choose_score(table, menus["label"].value))
        self._offer_labels(pos_label)

    def _offer_labels(self, pos_label: object = None) -> None:
        menu, label = self.controls["pos_label"], self.controls["label"].value
        _offer(menu, [])
        if self._table is not None and label is not None:
            values = files.label_values(self._table, label)[:_MOST_LABELS]
            _offer(menu, values)
            if pos_label is not None or files.obvious_positive(values):
                menu.value = values[choose_positive(values, pos_label, label)]


def _controls() -> dict[str, Any]:
    def made(kind: Any, description: str, **traits: Any) -> Any:
        layout = {"width": "auto", "max_width": "22em", "margin": "2px 14px 2px 2px"}
        style = {"description_width": "initial"}
        return kind(description=description, layout=layout, style=style, **traits)

    menu = ipywidgets.Dropdown
    marks = [("1.5", "."), ("1,5", ",")]
    return {
        "label": made(menu, say("Label column", th="คอลัมน์ผลเฉลย")),
        "pos_label": made(menu, say("Positive class", th="คลาสบวก")),
        "score": made(menu, say("Score column", th="คอลัมน์คะแนน")),
        "drop_missing": made(
            ipywidgets.Checkbox, say("Drop rows with missing values", th="ตัดแถวที่ข้อมูลไม่ครบ")
        ),
        "sheet": made(ipywidgets.Text, say("Sheet", th="ชีต"), continuous_update=False),
        "decimal": made(menu, say("Decimal mark", th="จุดทศนิยม"), options=marks, value=None),
    }


def _offer(menu: ipywidgets.Dropdown, choices: Iterable[Hashable]) -> None:
    """New options, with none of them chosen. The browser tells options apart by their text."""
    options: dict[str, Hashable] = {}
    for choice in dict.fromkeys(choices):
        text = printable(choice)
        options[f"{text} ({len(options) + 1})" if text in options else text] = choice
    menu.value = None
    menu.options = list(options.items())
    menu.value = None


def _settle(menu: ipywidgets.Dropdown, only_candidate: Callable[[], Hashable]) -> None:
    if menu.value is None:
        with suppress(ValueError):
            menu.value = only_candidate()
