"""A learner's own file: upload it, pick its columns, and drag a threshold across its scores."""

import base64
import html
import io
import textwrap
import threading
import warnings
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import ipywidgets
import pandas as pd
from matplotlib.figure import Figure

from rocteach import files
from rocteach.explore.live import Explorer
from rocteach.explore.threshold import threshold as threshold_explorer
from rocteach.files.cells import printable
from rocteach.files.choices import choose_label, choose_score
from rocteach.files.labels import choose_positive
from rocteach.files.table import Source, file_name
from rocteach.language import current_language, say, speaking
from rocteach.metrics import Confusion
from rocteach.plot.style import look
from rocteach.stills import STILL_TEXT

_MOST_LABELS = 20
_LONGEST_NAME = 12
_ALERT = "background:#FFF4E5;color:#663C00;padding:4px 10px"


def upload(
    path: Source | None = None,
    label: Hashable | None = None,
    score: Hashable | None = None,
    pos_label: object = None,
    drop_missing: bool = False,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
) -> "Upload":
    """Upload a CSV or xlsx file and explore it. State: `scores`, `threshold`, `confusion`.

    It starts from `path` if there is one, which the other arguments read as in `read_scores`.
    """
    widget = Upload()
    if path is not None:
        widget.load(path, label, score, pos_label, drop_missing, sheet=sheet, decimal=decimal)
    return widget


class Upload(ipywidgets.VBox):
    """Menus over a `threshold` explorer. Until they settle the cases, `message` says what lacks."""

    def __init__(self) -> None:
        self.scores: files.Scores | None = None
        self.explorer: Explorer | None = None
        self.message = ""
        self._source: Source | None = None
        self._table: pd.DataFrame | None = None
        self._language, self._changing = current_language(), False
        # Widget messages can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()

        self.button = ipywidgets.FileUpload(description=say("Upload a file", th="อัปโหลดไฟล์"))
        self.controls = _controls()
        self._caption, self._notice = ipywidgets.HTML(), ipywidgets.HTML()
        self._stage = ipywidgets.VBox()
        row = {"flex_flow": "row wrap", "align_items": "center"}
        top = ipywidgets.Box([self.button, ipywidgets.HTML(_size_note())], layout=row)
        menus = ipywidgets.Box(list(self.controls.values()), layout=row)
        super().__init__([top, menus, self._caption, self._notice, self._stage])
        self.add_class("rocteach-upload")
        self.button.layout.width = "auto"
        self.button.observe(self._receive, "value")
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self._follow(name), "value")
        self.message = say(
            "Upload a CSV or xlsx file with one row for each case: its true label and its score.",
            th="อัปโหลดไฟล์ CSV หรือ xlsx ที่มีแถวละหนึ่งตัวอย่าง โดยมีทั้งผลเฉลยและคะแนน",
        )
        self._show()

    @property
    def threshold(self) -> float | None:
        return self.explorer.threshold if self.explorer else None

    @threshold.setter
    def threshold(self, value: float) -> None:
        if self.explorer is None:
            raise ValueError(self.message)
        self.explorer.threshold = value

    @property
    def confusion(self) -> Confusion | None:
        return self.explorer.confusion if self.explorer else None

    def load(
        self,
        path: Source,
        label: Hashable | None = None,
        score: Hashable | None = None,
        pos_label: object = None,
        drop_missing: bool = False,
        *,
        sheet: str | None = None,
        decimal: str | None = None,
    ) -> None:
        """Start afresh on another file: no choice made for the last one carries over."""
        with self._one_change():
            self._source = path
            self.controls["drop_missing"].value = bool(drop_missing)
            self.controls["sheet"].value = sheet or ""
            self._table = None
            if decimal not in (None, ".", ","):
                raise ValueError(
                    say('decimal must be "." or ",".', th='decimal ต้องเป็น "." หรือ ","')
                )
            self.controls["decimal"].value = decimal
            self._read(label, score, pos_label)

    def _receive(self, _: Any) -> None:
        for file in self.button.value:
            source = io.BytesIO(file["content"])
            source.name = file["name"]
            # Emptied, the button holds no second copy, and the same file can be sent again.
            self.button.value = ()
            self.load(source)

    def _follow(self, changed: str) -> None:
        with self._lock:
            if self._changing or self._source is None:
                return
            with self._one_change():
                if changed == "sheet" or self._table is None:
                    self._read()
                elif changed == "decimal":
                    self._read(*self._chosen("label", "score", "pos_label"))
                else:
                    if changed == "label":
                        self._offer_labels()
                    self._explore()

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        """The old picture goes first, so that it is never taken for the new file's."""
        with self._lock, speaking(self._language):
            self._changing = True
            self._stage.children = ()
            if self.explorer is not None:
                _close(self.explorer)
            self.scores = self.explorer = None
            self.message = ""
            self._caption.value = _text(say("Reading…", th="กำลังอ่าน…"))
            try:
                yield
            except Exception as error:
                # Jupyter would hide this in its log, and the button would seem to do nothing.
                self.message = str(error) if isinstance(error, ValueError) else repr(error)
            finally:
                self._changing = False
            self._show()

    def _chosen(self, *names: str) -> list[Any]:
        return [self.controls[name].value for name in names]

    def _read(self, label: Any = None, score: Any = None, pos_label: object = None) -> None:
        assert self._source is not None
        sheet, decimal = self._chosen("sheet", "decimal")
        self._table, menus = None, self.controls
        for name in ("label", "score", "pos_label"):
            _offer(menus[name], [])
        table = files.read_table(self._source, as_text=decimal is not None, sheet=sheet or None)
        _offer(menus["label"], [*files.label_columns(table), *table.columns])
        _offer(menus["score"], [*files.score_columns(table), *table.columns])
        self._table = table
        for name, given in (("label", label), ("score", score)):
            if given is not None:
                menus[name].value = files.find_column(table, given)
        _settle(menus["label"], lambda: choose_label(table, self._chosen("score")))
        _settle(menus["score"], lambda: choose_score(table, menus["label"].value))
        self._offer_labels(pos_label)
        self._explore()

    def _offer_labels(self, pos_label: object = None) -> None:
        menu, label = self.controls["pos_label"], self.controls["label"].value
        _offer(menu, [])
        if self._table is not None and label is not None:
            values = files.label_values(self._table, label)[:_MOST_LABELS]
            _offer(menu, values)
            if pos_label is not None or files.obvious_positive(values):
                menu.value = values[choose_positive(values, pos_label, label)]

    def _explore(self) -> None:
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
        cases = files.scores_from_table(self._table, label, score, positive, drop, decimal=decimal)
        names = printable(cases.negative, _LONGEST_NAME), printable(cases.positive, _LONGEST_NAME)
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always", UserWarning)
            self.explorer = threshold_explorer(cases.y_true, cases.y_score, names=names)
        self.scores, self._stage.children = cases, (self.explorer,)
        # A label in a script that the font lacks is drawn as boxes, and the caption spells it.
        texts = dict.fromkeys(str(d.message) for d in doubts if d.category is UserWarning)
        self.message = " ".join(text for text in texts if not text.startswith("Glyph"))

    def _show(self) -> None:
        facts = [] if self._source is None else [printable(file_name(self._source), 100)]
        facts += (
            [f"{name}: {value}" for name, value in self.scores.class_rows()] if self.scores else []
        )
        self._caption.value = _text(" · ".join(filter(None, facts)))
        self._notice.value = self.message and _text(self.message, _ALERT, role="alert")
        for name, control in self.controls.items():
            # Few files need these two, and the reader's message names the one that is needed.
            if name in ("sheet", "decimal"):
                needed = bool(control.value) or f"--{name}" in self.message
            else:
                needed = self._table is not None
            control.layout.display = None if needed else "none"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        """The widget, and for a notebook that is only read, a still of its figure or its message."""
        with self._lock:
            if self.explorer is None:
                still, metadata = _card(self.message), {"image/png": {"alt": self.message}}
            else:
                data, metadata = self.explorer._repr_mimebundle_(**kwargs)
                still = data["image/png"]
        shown = {"image/png": still, "text/plain": STILL_TEXT}
        return super()._repr_mimebundle_(**kwargs) | shown, metadata

    def __repr__(self) -> str:
        return STILL_TEXT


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


def _size_note() -> str:
    # A server drops a message that is too long before any Python sees it.
    note = say(
        "Up to 200 MB under rocteach lab, but 10 MB on most other Jupyter servers. If the file is larger, "
        'or nothing happens, drag it into the file list and run rt.explore.upload("name.csv").',
        th="รับได้ถึง 200 MB เมื่อเปิดด้วย rocteach lab แต่เซิร์ฟเวอร์ Jupyter อื่นมักรับได้เพียง 10 MB "
        'ถ้าไฟล์ใหญ่กว่านั้นหรือเลือกแล้วเงียบไป ให้ลากไฟล์ไปวางในรายการไฟล์ แล้วรัน rt.explore.upload("name.csv")',
    )
    return _text(note, "font-size:0.9em;opacity:0.75;max-width:48em;margin-left:8px")


def _text(words: str, style: str = "", role: str = "status") -> str:
    return f'<div role="{role}" style="line-height:1.5;{style}">{html.escape(words)}</div>'


def _card(message: str) -> str:
    lines, picture = textwrap.wrap(message, 100), io.BytesIO()
    with look(), warnings.catch_warnings(action="ignore", category=UserWarning):
        figure = Figure(figsize=(9, 0.3 + 0.25 * len(lines)))
        figure.text(0.01, 0.5, "\n".join(lines), va="center", parse_math=False)
        figure.savefig(picture, format="png", dpi=100)
    return base64.b64encode(picture.getvalue()).decode()


def _close(widget: ipywidgets.Widget) -> None:
    """Closing a box leaves its parts open, and they would keep the old cases in memory."""
    own = [getattr(widget, name, None) for name in ("layout", "style")]
    widget.close()
    for part in filter(None, [*getattr(widget, "children", ()), *own]):
        _close(part)
