"""One self-contained page on which an explorer is live with no Python."""

import base64
import io
import json
import zlib
from collections.abc import Callable, Mapping
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from PIL import Image

from rocteach.bundle import FONTS
from rocteach.explore.live.canvas import Canvas, joined
from rocteach.explore.live.gestures import held_in_a_drag, sampled
from rocteach.explore.live.lattice import Lattice, Values
from rocteach.explore.live.layers import Layers
from rocteach.explore.live.pointer import Pointer, Tip
from rocteach.language import current_language
from rocteach.templating import templates

_HERE = Path(__file__).parent
_LATIN = "".join(map(chr, range(32, 127))) + "°±×·½–—‘’“”…−∞≈≤≥"
_THAI = "".join(map(chr, range(0xE01, 0xE5C)))


def page(
    layers: Layers,
    canvas: Canvas,
    lattice: Lattice,
    on_drag: Mapping[Axes, Callable[[Pointer], Any]],
    on_hover: Mapping[Axes, Callable[[Pointer], Any]],
    page_at: Callable[[Values], list[bytes]],
    tip_page: Callable[[Axes, Tip], list[bytes]],
) -> str:
    """The pointer is asked first, while the figure still stands at the controls' values."""
    scene = canvas.scene
    shown = {key: scene.get(key) for key in ("width", "height", "regions", "overlay_at")}
    cuts, axes = layers.cuts(), layers.figure.axes
    at = {ax: partial(canvas.pointer_in, ax) for ax in canvas.axes}
    tips = {ax: sampled(hover, at[ax], pressed=False) for ax, hover in on_hover.items()}
    drags = {ax: sampled(drag, at[ax], pressed=True) for ax, drag in on_drag.items()}
    held = {ax: held_in_a_drag(drag, at[ax]) for ax, drag in on_drag.items()}
    if len(lattice.stops) == 1:
        ((name, stops),) = lattice.stops.items()
        # Where scores crowd together, the slider's steps would skip much of a curve.
        stops.visit(each[name] for grid in drags.values() for each in grid.answers if each)

    book = lattice.record(page_at)
    tip_number = cache(lambda ax, tip: book.add(tip_page(ax, tip)))
    data: dict[str, Any] = lattice.described(canvas.axes) | {
        "scene": shown | {"cuts": cuts},
        "drags": [
            drags[ax].described(lattice.nearest) | {"held": held[ax]} if ax in drags else None
            for ax in canvas.axes
        ],
        "tips": [
            tips[ax].described(partial(tip_number, ax)) if ax in tips else None
            for ax in canvas.axes
        ],
    }
    letters = "".join([*book.letters, *(each for c in data["controls"] for each in c["labels"])])
    letters += "".join(each.control.description for each in lattice.stops.values())
    letters += "".join(button.description for button in lattice.buttons) + lattice.note
    return _template().render(
        language=current_language(),
        descriptions=[label for ax in axes if _is_sentence(label := str(ax.get_label()))],
        width=scene["width"] / scene["density"],
        background=_webp(scene["background"]),
        overlay=_webp(scene["overlay"]) if "overlay" in scene else None,
        fonts=web_fonts(letters),
        lattice=lattice,
        controls=sorted(data["controls"], key=partial(_order, lattice)),
        data=_text(zlib.compress(json.dumps(data, separators=(",", ":")).encode())),
        book=_text(book.packed()),
        script=_script(),
    )


def _is_sentence(label: str) -> bool:
    return bool(label) and not label.startswith("<")


def _order(lattice: Lattice, control: dict[str, Any]) -> int:
    return int(lattice.stops[control["name"]].control.layout.order or 0)


@cache
def _template() -> Any:
    return templates("rocteach.explore.live").get_template("explorer.html")


def _script() -> str:
    painter = [_HERE / "painter" / f"{name}.js" for name in ("book", "events", "shapes")]
    return joined([*painter, *sorted((_HERE / "page").glob("*.js"))])


def _text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _webp(png: bytes) -> str:
    file = io.BytesIO()
    Image.open(io.BytesIO(png)).save(file, "webp", lossless=True, method=2, quality=50)
    return _text(file.getvalue())


def web_fonts(letters: str) -> dict[str, str]:
    """Each weight as WOFF in base64, with whole alphabets, so that most pages share one cut of each font."""
    has_thai = current_language() == "th" or not set(letters).isdisjoint(_THAI)
    wanted = "".join(sorted({*letters.replace("\n", ""), *_LATIN, *_THAI * has_thai}))
    return {weight: _cut_down(path, wanted) for weight, path in FONTS.items()}


@lru_cache(8)
def _cut_down(path: Path, letters: str) -> str:
    from fontTools import subset

    options = subset.Options(flavor="woff", hinting=False)
    cutter, file = subset.Subsetter(options), io.BytesIO()
    cutter.populate(text=letters)
    with subset.load_font(path, options) as font:
        cutter.subset(font)
        subset.save_font(font, file, options)
    return _text(file.getvalue())
