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
from rocteach.language import tr

_MOST_LABELS = 20
_SELDOM_NEEDED = ("sheet", "decimal")


class FileMenus:
    """Each menu offers what the file holds, and is set wherever the file leaves no choice."""

    def __init__(self) -> None:
        self.controls = _controls()
        self.source: Source | None = None
        self._table: pd.DataFrame | None = None
        self._asked: set[str] = set()

    def open(
        self,
        source: Source,
        drop_missing: bool = False,
        sheet: str | None = None,
        decimal: str | None = None,
        **columns: Any,
    ) -> None:
        self.source, self._table = source, None
        self._asked.clear()
        self.controls["drop_missing"].value = bool(drop_missing)
        _offer(self.controls["sheet"], [] if sheet is None else [sheet], chosen=sheet)
        require_decimal_mark(decimal)
        self.controls["decimal"].value = decimal
        self._read(**columns)

    def follow(self, changed: str) -> None:
        """Bring the other menus in line with the one that changed."""
        if changed == "sheet" or self._table is None:
            self._read()
        elif changed == "decimal":
            self._read(*self._chosen("label", "score", "pos_label"))
        elif changed == "label" or self.controls["label"].value is None:
            self._settle_columns()

    def cases(self) -> files.Scores:
        """The labels and scores chosen. The reader asks about any menu that is still blank."""
        assert self._table is not None
        label, score, positive, drop, decimal = self._chosen(
            "label", "score", "pos_label", "drop_missing", "decimal"
        )
        return files.scores_from_table(self._table, label, score, positive, drop, decimal=decimal)

    def ask(self, doubt: files.ChoiceNeededError) -> str:
        """Bring out the control that settles the doubt, and say what to do with it."""
        if doubt.option not in self.controls:
            return str(doubt)
        self._asked.add(doubt.option)
        if doubt.option == "sheet":
            _offer(self.controls["sheet"], doubt.choices)
        control = self.controls[doubt.option].description
        if doubt.option == "drop_missing":
            advice = tr('Fill them in, or tick "{control}".', control=control)
        elif doubt.option == "pos_label":
            advice = tr(
                'Under "{control}", choose the one that high scores point to.', control=control
            )
        else:
            advice = tr('Choose under "{control}".', control=control)
        return f"{doubt.cause} {advice}"

    def show_needed(self) -> None:
        for name, control in self.controls.items():
            if name in _SELDOM_NEEDED:
                needed = control.value is not None or name in self._asked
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
        table = files.read_table(self.source, as_text=decimal is not None, sheet=sheet)
        _offer(menus["label"], [*files.label_columns(table), *table.columns])
        _offer(menus["score"], [*files.score_columns(table), *table.columns])
        self._table = table
        for name, given in (("label", label), ("score", score)):
            if given is not None:
                menus[name].value = files.find_column(table, given)
        self._settle_columns(pos_label)

    def _settle_columns(self, pos_label: object = None) -> None:
        table, menus = self._table, self.controls
        assert table is not None
        scores = [name for name in self._chosen("score") if name is not None]
        _settle(menus["label"], lambda: choose_label(table, scores))
        label, decimal = self._chosen("label", "decimal")
        _settle(menus["score"], lambda: choose_score(table, label, decimal))
        values = [] if label is None else files.label_values(table, label)[:_MOST_LABELS]
        _offer(menus["pos_label"], values)
        if values and (pos_label is not None or files.obvious_positive(values)):
            menus["pos_label"].value = values[choose_positive(values, pos_label, label)]


def _controls() -> dict[str, Any]:
    def made(kind: Any, description: str, **traits: Any) -> Any:
        layout = {"width": "auto", "max_width": "22em", "margin": "2px 14px 2px 2px"}
        style = {"description_width": "initial"}
        return kind(description=description, layout=layout, style=style, **traits)

    menu = ipywidgets.Dropdown
    marks = [("1.5", "."), ("1,5", ",")]
    return {
        "label": made(menu, tr("Label column")),
        "pos_label": made(menu, tr("Positive class")),
        "score": made(menu, tr("Score column")),
        "drop_missing": made(ipywidgets.Checkbox, tr("Drop rows with missing values")),
        "sheet": made(menu, tr("Sheet")),
        "decimal": made(menu, tr("Decimal mark"), options=marks, value=None),
    }


def _offer(menu: ipywidgets.Dropdown, choices: Iterable[Hashable], chosen: Hashable = None) -> None:
    """New options. The browser tells options apart by their text."""
    options: dict[str, Hashable] = {}
    for choice in dict.fromkeys(choices):
        text = printable(choice)
        options[f"{text} ({len(options) + 1})" if text in options else text] = choice
    menu.value = None
    menu.options = list(options.items())
    menu.value = chosen


def _settle(menu: ipywidgets.Dropdown, only_candidate: Callable[[], Hashable]) -> None:
    if menu.value is None:
        with suppress(ValueError):
            menu.value = only_candidate()
