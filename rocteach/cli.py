"""The `rocteach` command."""

import argparse
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from rocteach.commands import assign, grade, lab, quiz, report, site


def main(arguments: Sequence[str] | None = None) -> int:
    # Windows would write redirected output in a code page that lacks Thai and arrows.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    parser = argparse.ArgumentParser(
        prog="rocteach", description="A course on judging a classifier, in English and Thai."
    )
    parser.add_argument("--version", action="version", version=version("rocteach"))
    commands = parser.add_subparsers(title="commands", required=True, dest="command")
    for command in (lab, report, assign, grade, quiz, site):
        command.add_to(commands)

    words = list(sys.argv[1:] if arguments is None else arguments)
    # argparse would take the first of JupyterLab's options for the optional folder.
    cut = words.index("--") if words[:1] == ["lab"] and "--" in words else len(words)
    options = parser.parse_args(words[:cut], argparse.Namespace(passed_on=words[cut + 1 :]))
    try:
        return options.run(options) or 0
    except (ValueError, OSError) as error:
        print(f"rocteach {options.command}: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
