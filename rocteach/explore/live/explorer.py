"""The live figure: a matplotlib figure, some controls, and a function that moves a few artists."""

from __future__ import annotations

import base64
import html
import math
import threading
import traceback
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from types import FunctionType
from typing import Any

import ipywidgets
import traitlets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from rocteach.explore.live.canvas import Canvas
from rocteach.explore.live.controls import Button, control_rows, move_by_key, set_typed
from rocteach.explore.live.flipbook import Flipbook, only_slider
from rocteach.explore.live.lattice import Lattice
from rocteach.explore.live.layers import DENSITY, Layers
from rocteach.explore.live.plan import PagePlan
from rocteach.explore.live.pointer import Pointer, Tip, TipArtists
from rocteach.explore.live.saving import page
from rocteach.explore.live.still import BoxWithStill
from rocteach.language import current_language, speaking, tr
from rocteach.plot.style import alt_text
from rocteach.writing import write


class _ControlValue(traitlets.TraitType):
    """A trait of the explorer that holds whatever its control accepts."""

    def validate(self, explorer: Explorer, value: Any) -> Any:
        name = str(self.name)
        control = explorer.controls[name]
        if isinstance(value, float) and math.isnan(value):
            raise ValueError(tr("{name} cannot be NaN.", name=name))
        control.value = value
        return control.value


class Explorer(BoxWithStill):
    """A matplotlib figure that follows its controls, the pointer and the arrow keys.

    Parameters
    ----------
    figure : matplotlib.figure.Figure
        What is not in `moving` is rendered once, so limits and ticks stay put.
    update : callable
        Gets each control's value by name, and changes the moving artists. If it returns a dict,
        the entries become attributes of the explorer.
    moving : artists
        Those that `update` changes, alone or in lists, as `ax.plot` and `ax.bar` return them.
        They are painted over the still ones unless their `zorder` is below 1, as an image's is.
        Hatching and formulas in `$…$` are not painted.
    controls : dict of str to widget
        Made with `rt.explore.slider`, or any ipywidgets control with a `value`.
    on_drag : dict of Axes to callable, optional
        Each function takes a `Pointer` and returns a dict of new values for controls.
    on_hover : dict of Axes to callable, optional
        Each function takes a `Pointer` and returns a `Tip`, or None.
    handles : artists, optional
        The moving artists on which a finger drags in any direction. Elsewhere a vertical swipe
        scrolls the page. By default, all the moving lines, marks and bars in the axes of `on_drag`.
    extras : list of widgets, optional
        More widgets for the row of controls, such as buttons.
    flipbook : bool, default False
        Send the picture at every step ahead of time. It needs exactly one control, made with
        `rt.explore.slider`. `update` is then also run for values that no one has chosen, so it
        must only move artists, and give the same picture for the same value.
    plan : PagePlan, optional
        How `save` should record it.

    Attributes
    ----------
    figure, controls
        As given. Each control's value is an attribute too, to read, assign and `observe`.
    error : Exception or None
        What `update` raised. It shows under the picture until a later update succeeds.

    Examples
    --------
    >>> import rocteach as rt
    >>> def heads(tosses):
    ...     ax = rt.plot.panels()
    ...     bars = ax.bar(["heads"], [tosses])
    ...     def update(count):
    ...         bars[0].set_height(count)
    ...         return {"share": count / tosses}
    ...     controls = {"count": rt.explore.slider("Heads", 0, 0, tosses, 1)}
    ...     return rt.explore.Explorer(ax.figure, update, moving=bars, controls=controls)
    >>> explorer = heads(20)
    >>> explorer.count = 15
    >>> explorer.share
    0.75
    """

    def __init__(
        self,
        figure: Figure,
        update: Callable[..., Any],
        *,
        moving: Artist | Iterable[Any],
        controls: Mapping[str, ipywidgets.ValueWidget],
        on_drag: Mapping[Axes, Callable[[Pointer], Mapping[str, Any] | None]] | None = None,
        on_hover: Mapping[Axes, Callable[[Pointer], Tip | None]] | None = None,
        handles: Artist | Iterable[Any] | None = None,
        extras: Iterable[ipywidgets.Widget] = (),
        flipbook: bool = False,
        plan: PagePlan | None = None,
    ) -> None:
        self._plan, self._extras = plan or PagePlan(), list(extras)
        self._flipbook_slider = only_slider(controls) if flipbook else None
        if figure.canvas.manager is not None:
            from matplotlib import pyplot

            pyplot.close(figure)  # or the notebook would show it a second time
        self.figure, self.controls = figure, dict(controls)
        self.error: Exception | None = None
        self._update, self._language = _on_one_figure(update, figure), current_language()
        self._on_drag, self._on_hover = on_drag or {}, on_hover or {}
        self._hovering: Pointer | None = None
        self._keys_move = list(controls.values())
        self._changing, self._outdated = False, False
        # Widget messages can arrive on another thread than the one that runs cells.
        self._lock = threading.RLock()
        self._run_update()

        self._tip = TipArtists(figure)
        moving = list(_artists(moving, "moving"))
        if handles is None:
            handles = [artist for artist in moving if artist.axes in self._on_drag]
        self._layers = Layers(figure, [*moving, *self._tip.artists], _artists(handles, "handles"))
        self.canvas = Canvas(
            figure, self._layers, self._on_drag, self._on_hover, self._handle, self._flipbook_slider
        )
        self._flipbook = self._flipbook_slider and Flipbook(
            self._flipbook_slider, self._flipbook_page, self.canvas
        )
        self._repaint()
        self._notice = ipywidgets.HTML(layout={"display": "none"})
        super().__init__(
            [self.canvas, control_rows(list(controls.values()), self._extras), self._notice],
            layout={"max_width": f"{figure.bbox.width / DENSITY:.0f}px"},
        )
        self.add_class("rocteach-explorer")
        self._expose_controls()
        for button in self._extras:
            if isinstance(button, Button):
                button.on_click(lambda clicked: self.set(**clicked.change(**self._values())))

    def set(self, **values: Any) -> None:
        """Change several controls, and repaint once.

        Parameters
        ----------
        **values
            The new value of each control, by name.

        Examples
        --------
        >>> import rocteach as rt
        >>> explorer = rt.explore.confusion()
        >>> explorer.set(prevalence=0.5, sensitivity=0.9)
        >>> explorer.confusion.tp
        450
        """
        changes = [(self.controls[name], value) for name, value in values.items()]
        with self._one_repaint():
            for control, value in changes:
                control.value = value

    def save(self, path: str | PathLike[str]) -> None:
        """Write one self-contained page on which the explorer is live with no Python.

        The page holds the picture at each combination of the controls' stops, and opens where
        they stand. Past 4,000 pictures, or about 3 MB, it takes fewer stops and says so. `update`
        is run for each, so it must work from its arguments and only move artists.

        Parameters
        ----------
        path : str or path
            The HTML file to write. One that exists is replaced.

        Examples
        --------
        >>> import rocteach as rt
        >>> import pathlib, tempfile
        >>> with tempfile.TemporaryDirectory() as folder:
        ...     path = pathlib.Path(folder, "page.html")
        ...     rt.explore.threshold([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).save(path)
        ...     print(path.stat().st_size < 300_000)
        True
        """
        write(Path(path), self.to_html())

    def to_html(self) -> str:
        """Make the page that `save` writes.

        In a frame, it fits the width, and posts `{rocteachHeight: n}` to its parent.

        Returns
        -------
        str
            A whole HTML document.

        Examples
        --------
        >>> import rocteach as rt
        >>> rt.explore.threshold([0, 0, 1, 1], [0.1, 0.4, 0.35, 0.8]).to_html()[:15]
        '<!doctype html>'
        """
        gripped = [line.axes for line, *_ in self._plan.grips]
        on_drag = {ax: drag for ax, drag in self._on_drag.items() if ax not in gripped}
        on_hover = self._on_hover if self._plan.fixed_tips else {}
        with self._elsewhere():
            lattice = Lattice(self.controls, self._extras, self._plan)
            return page(
                self._layers, self.canvas, lattice, on_drag, on_hover, self._page_at, self._tip_page
            )

    def close(self) -> None:
        """Take the explorer and its controls off the screen, and let the kernel forget them.

        Examples
        --------
        >>> import rocteach as rt
        >>> rt.explore.confusion().close()
        """
        # Python also calls this on an explorer that was refused half-made.
        if "_notice" in vars(self):
            _close_parts(self)
            super().close()

    def _values(self) -> dict[str, Any]:
        return {name: control.value for name, control in self.controls.items()}

    def _expose_controls(self) -> None:
        if taken := next((name for name in self.controls if hasattr(self, name)), None):
            raise ValueError(
                tr(
                    "A control cannot be called {taken!r}: every explorer uses that name.",
                    taken=taken,
                )
            )
        self.add_traits(**{name: _ControlValue() for name in self.controls})
        for name, control in self.controls.items():
            setattr(self, name, control.value)
            control.observe(self._follow, "value")

    def _follow(self, _: Any) -> None:
        with self._one_repaint():
            self._outdated = True

    def _handle(self, event: dict[str, Any], pointer: Pointer | None) -> None:
        with self._one_repaint():
            match event["type"]:
                case "key":
                    move_by_key(self._keys_move, event["key"], event["steps"])
                case "typed":
                    by_id = {control.model_id: control for control in self.controls.values()}
                    set_typed(by_id[event["control"]], event["text"])
                case "press" | "drag" if pointer is not None:
                    self._hovering = pointer
                    self._drag(pointer)
                case _:
                    self._hovering = pointer

    def _drag(self, pointer: Pointer) -> None:
        if values := self._on_drag[pointer.ax](pointer):
            self.set(**values)
            self._keys_move = [each for name, each in self.controls.items() if name in values]

    @contextmanager
    def _one_repaint(self) -> Iterator[None]:
        with self._lock, speaking(self._language):
            if self._changing:
                yield
                return
            self._changing = True
            try:
                yield
                self._repaint()
            except Exception as error:
                # Jupyter would hide this in its log, and the picture would just stop moving.
                self._show_error(error)
            finally:
                self._changing = False
            # Last, so that an observer of one value finds all the results that follow from it.
            for name, control in self.controls.items():
                setattr(self, name, control.value)

    def _repaint(self) -> None:
        if self._outdated:
            self._run_update()
        self._tip.hide()
        at, slider = self._hovering, self._flipbook_slider
        if at is not None and at.ax in self._on_hover and (tip := self._on_hover[at.ax](at)):
            self._tip.show(at.ax, tip)
            slider = None  # the flipbook's pages have no tip, and would make it blink
        self.canvas.frame = self._layers.frame() | {"at": slider and slider.value / slider.unit}
        if self.error is not None:
            self.error, self._notice.layout.display = None, "none"

    def _run_update(self) -> None:
        results = self._update(**self._values())
        if isinstance(results, Mapping):
            self.__dict__.update(results)
        self._outdated = False

    @contextmanager
    def _elsewhere(self) -> Iterator[None]:
        """Lend the figure out for pictures at other values. The explorer stays as it is."""
        with self._lock, speaking(self._language):
            self._tip.hide()
            try:
                yield
            finally:
                self._tip.hide()
                with suppress(Exception):  # it shows under the picture already
                    self._update(**self._values())

    def _page_at(self, values: Mapping[str, Any]) -> list[bytes]:
        """Blank if `update` fails: a saved page then says so, and a flipbook asks the kernel."""
        with suppress(Exception):
            self._update(**values)
            return self._layers.parts()
        return []

    def _tip_page(self, ax: Axes, tip: Tip) -> list[bytes]:
        self._tip.show(ax, tip)
        return self._layers.parts(only=self._tip.artists)

    def _flipbook_page(self, value: float) -> list[bytes]:
        with self._elsewhere():
            return self._page_at(dict.fromkeys(self.controls, value))

    def _show_error(self, error: Exception) -> None:
        self.error = error
        heading = tr("The picture could not be updated.")
        details = html.escape("".join(traceback.format_exception(error, limit=-2)))
        self._notice.value = (
            f'<div role="alert" style="background:#FDECEA;color:#611A15;padding:4px 10px">'
            f'<b>{heading}</b><pre style="white-space:pre-wrap;line-height:1.3;color:inherit">{details}</pre></div>'
        )
        self._notice.layout.display = None

    def _still(self) -> tuple[str, dict[str, Any]]:
        with self._lock:
            self._tip.hide()
            still = base64.b64encode(self._layers.whole()).decode()
        width = round(self.figure.bbox.width / DENSITY)
        return still, {"width": width, "alt": alt_text(self.figure)}


def _close_parts(widget: ipywidgets.Widget) -> None:
    """Closing a box leaves its parts open, and they would keep the cases in memory."""
    own = [getattr(widget, name, None) for name in ("layout", "style")]
    for part in filter(None, [*getattr(widget, "children", ()), *own]):
        part.close()
        _close_parts(part)


def _artists(given: Any, argument: str) -> Iterator[Artist]:
    """The artists in lists and containers of any depth. `ax.errorbar` leaves None among its own."""
    if isinstance(given, Artist):
        yield given
    elif isinstance(given, Iterable) and not isinstance(given, str):
        for part in given:
            yield from _artists(part, argument)
    elif given is not None:
        kind = type(given).__name__
        raise ValueError(
            tr(
                "{argument} cannot hold a value of type {kind}. Give it matplotlib artists, such "
                "as what ax.plot, ax.bar or ax.text returns.",
                argument=argument,
                kind=kind,
            )
        )


def _on_one_figure(update: Callable[..., Any], figure: Figure) -> Callable[..., Any]:
    """`update`, stopped once another cell has reused a global name for one of the figure's artists.

    It would go on to move that cell's figure, and leave old numbers standing in this one.
    """
    if not isinstance(update, FunctionType):
        return update
    shared = update.__globals__
    own = {
        name: artist
        for name in update.__code__.co_names
        if isinstance(artist := shared.get(name), Artist) and artist.figure is figure
    }

    def guarded(**values: Any) -> Any:
        for name, artist in own.items():
            if shared.get(name) is not artist:
                raise ValueError(
                    tr(
                        "Another cell has reused the name {name}, which update needs. Put this "
                        "explorer's code inside a function, so that its names are its own, and "
                        "run it again.",
                        name=name,
                    )
                )
        return update(**values)

    return guarded
