"""The templates of the package's HTML pages, in which users' text stays text."""

import base64
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from rocteach.bundle import FONTS
from rocteach.language import tr


def templates(package: str, **helpers: Any) -> Environment:
    """Those in the package's `templates` folder. Each can call `tr` and the `helpers`."""
    environment = Environment(
        loader=PackageLoader(package),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(helpers, tr=tr)
    return environment


def embedded_fonts() -> dict[str, str]:
    """Each weight of the bundled font in base64, for a page that must stand alone."""
    return {weight: base64.b64encode(path.read_bytes()).decode() for weight, path in FONTS.items()}
