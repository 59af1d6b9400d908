"""The first cell of a notebook that may be opened alone, on Colab say, where rocteach is missing."""

import copy
import json
import re
from typing import Any

from rocteach.language import tr

TAG = "rocteach-start"

# A folder that is merely named rocteach, such as a clone, is found too, but has no origin.
_CELL = """\
# {comment}
import importlib.util

if not getattr(importlib.util.find_spec("rocteach"), "origin", None):
{action}"""
# No shell and no %pip, which would both read the spec. Colab hides what a child process prints.
_INSTALL = """\
    import subprocess
    import sys

    command = [sys.executable, "-m", "pip", "install", "--quiet", {spec}]
    pip = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if pip.returncode:
        raise RuntimeError(pip.stderr)
    importlib.invalidate_caches()"""
_EXPLAIN = """\
    raise ModuleNotFoundError(
        {advice}
    )"""


def self_starting[Notebook: dict[str, Any]](notebook: Notebook, spec: str | None) -> Notebook:
    """A copy of a notebook, whose first cell does nothing unless rocteach is missing.

    Parameters
    ----------
    notebook : dict or nbformat.NotebookNode
        If it has such a cell, tagged "rocteach-start", that is replaced.
    spec : str or None
        The URL or path from which the cell has pip install rocteach. A relative path starts
        at the notebook's folder. With None, the cell says what to do, in the current language.

    Returns
    -------
    dict or nbformat.NotebookNode
        Of the same type as `notebook`.

    Examples
    --------
    >>> from rocteach.lab.starter import self_starting
    >>> notebook = self_starting({"cells": []}, "https://example.org/rocteach.zip")
    >>> notebook["cells"][0]["metadata"]["tags"]
    ['rocteach-start']
    """
    node = type(notebook)
    metadata = node(tags=[TAG])
    if spec is None:
        metadata["jupyter"] = node(source_hidden=True)
    source = _explaining() if spec is None else _installing(checked_spec(spec))
    cell = node(
        cell_type="code", execution_count=None, metadata=metadata, outputs=[], source=source
    )
    # Before format 4.5, a cell may not have an id.
    if notebook.get("nbformat_minor", 5) >= 5:
        cell["id"] = TAG
    started = copy.deepcopy(notebook)
    started["cells"] = [cell, *(other for other in started["cells"] if not is_starter(other))]
    return started


def is_starter(cell: dict[str, Any]) -> bool:
    return TAG in cell.get("metadata", {}).get("tags", [])


def checked_spec(spec: str) -> str:
    """Refuse what pip would take for an option, or would look up by name in a package index."""
    spec = spec.strip()
    place = re.split(r"[;<>=]", spec)[0]
    if spec.startswith("-") or not re.search(r"[/\\]|\.(whl|zip|tar\.gz)$", place):
        raise ValueError(
            tr(
                "{spec!r} is not a URL or a path. rocteach is in no package index, so a name "
                "would install nothing, or a stranger's package. Give the address of its wheel, "
                "zip or repository.",
                spec=spec,
            )
        )
    return spec


def _installing(spec: str) -> str:
    comment = tr("Run this first. It installs rocteach, only if it is missing.")
    return _CELL.format(comment=comment, action=_INSTALL.format(spec=_literal(spec)))


def _explaining() -> str:
    comment = tr("Check that rocteach is installed.")
    advice = tr(
        "rocteach is not installed here. In a new cell, run %pip install ADDRESS, with the "
        "address of the course's wheel, zip or repository: ask your teacher, or see its README. "
        "Do not install it by name, as it is in no package index."
    )
    return _CELL.format(comment=comment, action=_EXPLAIN.format(advice=_literal(advice)))


def _literal(text: str) -> str:
    """A JSON string is a Python string too, in the double quotes that the lessons use."""
    return json.dumps(text, ensure_ascii=False)
