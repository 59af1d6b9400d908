"""Find the lesson that a learner was in."""

import json
from pathlib import Path

from rocteach.bundle import NOTEBOOKS
from rocteach.lab.folder import lessons_by_language, read_record, version_of

# JupyterLab keeps its open tabs here, so that each working folder remembers its own.
WORKSPACES = ".rocteach-workspaces"


def lesson_to_open(folder: Path, language: str | None, source: Path = NOTEBOOKS) -> tuple[str, str]:
    """The language and the name of the lesson that the learner was in, or else of the first.

    A `language` asks for the same lesson in that edition. Call this before the lessons are
    renewed, which erases the signs of a save.
    """
    editions = lessons_by_language(source)
    language_of = {name: code for code, names in editions.items() for name in names}
    recent = [_front_tab(folder), *_saved_latest_first(folder)]
    last = next((name for name in recent if name in language_of), editions["en"][0])
    language = language or language_of[last]
    same = (name for name in editions[language] if Path(name).name == Path(last).name)
    return language, next(same, editions[language][0])


def _front_tab(folder: Path) -> str:
    try:
        workspace = json.loads(min((folder / WORKSPACES).glob("default-*")).read_bytes())
        return workspace["data"]["layout-restorer:data"]["main"]["current"].partition(":")[2]
    except (ValueError, KeyError, TypeError, AttributeError):
        return ""


def _saved_latest_first(folder: Path) -> list[str]:
    saved = [
        name
        for name, given in read_record(folder).items()
        if (folder / name).is_file() and version_of((folder / name).read_bytes()) != given
    ]
    return sorted(saved, key=lambda name: (folder / name).stat().st_mtime, reverse=True)
