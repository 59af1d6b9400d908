"""The widget behind `upload`: a button, the file's menus, and the explorer of what they choose."""

import base64
import html
import io
import textwrap
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets
from matplotlib.figure import Figure

from rocteach import files
from rocteach.explore.live import Explorer
from rocteach.explore.live.still import BoxWithStill
from rocteach.explore.threshold import threshold as threshold_explorer
from rocteach.files.cells import printable
from rocteach.files.scores import class_rows, doubt_about
from rocteach.files.table import Source, file_name
from rocteach.language import current_language, speaking, tr
from rocteach.metrics import Confusion
from rocteach.plot.style import course_style
from rocteach.uploading.button import FileButton
from rocteach.uploading.menus import FileMenus

_LONGEST_NAME = 12


class Upload(BoxWithStill):
    """Menus over a `threshold` explorer. Until they settle the cases, `message` says what lacks."""

    def __init__(self) -> None:
        self.scores: files.Scores | None = None
        self.explorer: Explorer | None = None
        self.message = ""
        self._menus = FileMenus()
        self._language, self._changing = current_language(), False
        # Widget messages can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()

        self.button = FileButton(tr("Upload a file"), self.load)
        self.controls = self._menus.controls
        self._caption, self._notice = ipywidgets.HTML(), ipywidgets.HTML()
        self._stage = ipywidgets.VBox()
        row = {"flex_flow": "row wrap", "align_items": "center"}
        top = ipywidgets.Box([self.button, ipywidgets.HTML(_size_note())], layout=row)
        menus = ipywidgets.Box(list(self.controls.values()), layout=row)
        super().__init__([top, menus, self._caption, self._notice, self._stage])
        self.add_class("rocteach-upload")
        for name, control in self.controls.items():
            control.observe(lambda _, name=name: self._follow(name), "value")
        self.message = tr(
            "Upload a CSV or xlsx file with one row for each case: its true label and its score."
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

    def load(self, source: Source, **choices: Any) -> None:
        """Start afresh on another file: no choice made for the last one carries over."""
        with self._one_change():
            self._menus.open(source, **choices)
            self._explore()

    def _follow(self, changed: str) -> None:
        with self._lock:
            if self._changing or self._menus.source is None:
                return
            with self._one_change():
                self._menus.follow(changed)
                self._explore()

    @contextmanager
    def _one_change(self) -> Iterator[None]:
        """The old picture goes first, so that it is never taken for the new file's."""
        with self._lock, speaking(self._language):
            self._changing = True
            self._stage.children = ()
            if self.explorer is not None:
                self.explorer.close()
            self.scores = self.explorer = None
            self.message = ""
            self._caption.value = _line(tr("Reading…"))
            try:
                yield
            except files.ChoiceNeededError as doubt:
                self.message = self._menus.ask(doubt)
            except Exception as error:
                # Jupyter would hide this in its log, and the button would seem to do nothing.
                self.message = str(error) if isinstance(error, ValueError) else repr(error)
            finally:
                self._changing = False
            self._show()

    def _explore(self) -> None:
        cases = self._menus.cases()
        names = printable(cases.negative, _LONGEST_NAME), printable(cases.positive, _LONGEST_NAME)
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("always", UserWarning)
            self.explorer = threshold_explorer(cases.y_true, cases.y_score, names=names)
        self.scores, self._stage.children = cases, (self.explorer,)
        # A label in a script that the font lacks is drawn as boxes, and the caption spells it.
        texts = dict.fromkeys(str(d.message) for d in doubts if d.category is UserWarning)
        notes = [doubt_about(cases), *(text for text in texts if not text.startswith("Glyph"))]
        self.message = " ".join(filter(None, notes))

    def _show(self) -> None:
        source = self._menus.source
        facts = [] if source is None else [printable(file_name(source), 100)]
        facts += (
            [f"{name}: {value}" for name, value in class_rows(self.scores)] if self.scores else []
        )
        self._caption.value = _line(" · ".join(filter(None, facts)))
        self._notice.value = self.message and _alert(self.message)
        self._menus.show_needed()

    def _still(self) -> tuple[str, dict[str, Any]]:
        with self._lock:
            if self.explorer is None:
                return _card(self.message), {"alt": self.message}
            return self.explorer._still()


def _size_note() -> str:
    # A server drops a message that is too long before any Python sees it.
    note = tr(
        "Up to 200 MB under rocteach lab, but 10 MB on most other Jupyter servers. If the file "
        "is larger, or nothing happens, drag it into the file list and run "
        'rt.explore.upload("name.csv").'
    )
    return _line(note, "font-size:0.9em;opacity:0.75;max-width:48em;margin-left:8px")


def _line(words: str, style: str = "", role: str = "status") -> str:
    return f'<div role="{role}" style="line-height:1.5;{style}">{html.escape(words)}</div>'


def _alert(words: str) -> str:
    return _line(words, "background:#FFF4E5;color:#663C00;padding:4px 10px", role="alert")


def _card(message: str) -> str:
    """The message as a PNG in base64, for a notebook that is only read."""
    lines, picture = textwrap.wrap(message, 100), io.BytesIO()
    with course_style(), warnings.catch_warnings(action="ignore", category=UserWarning):
        figure = Figure(figsize=(9, 0.3 + 0.25 * len(lines)))
        figure.text(0.01, 0.5, "\n".join(lines), va="center", parse_math=False)
        figure.savefig(picture, format="png", dpi=100)
    return base64.b64encode(picture.getvalue()).decode()
