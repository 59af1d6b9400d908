"""`rocteach site`: the course as static files."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from rocteach.language import LANGUAGES, speaking, tr

_EXTRA = ("furo", "jupytext", "latex2mathml", "myst_parser", "nbclient", "sphinx_revealjs")


def add_to(commands: Any) -> None:
    parser = commands.add_parser(
        "site",
        help="build the course as a web site, with slides",
        description="Run every lesson, and write it as a page on which each explorer is live with "
        "no Python. The files work from disk, from any static host and in a learning platform.",
    )
    parser.add_argument("out", type=Path, metavar="OUT", help="a new folder, or an earlier build")
    parser.add_argument(
        "--lang", choices=LANGUAGES, help="one language (default: all, and a switch)"
    )
    parser.add_argument(
        "--install-from", metavar="SPEC",
        help="the pip URL or path from which the pages' notebooks install rocteach; "
        "one on GitHub also gives links to Colab",
    )  # fmt: skip
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    with speaking(options.lang or "en"):
        if not all(map(find_spec, _EXTRA)):
            raise ValueError(
                tr(
                    "This command needs the site extra. In the rocteach folder: pip install "
                    '".[site]"'
                )
            )
        from rocteach.site.building import build

        out = options.out.expanduser().resolve()
        build(
            out,
            [options.lang] if options.lang else LANGUAGES,
            options.install_from,
            progress=lambda lesson: print(f"{lesson.language} {lesson.name}\n", end="", flush=True),
        )
        page = out / "index.html"
        print(tr("The site is ready. Open {page}", page=page))
