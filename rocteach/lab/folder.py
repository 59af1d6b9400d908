"""Copy the lessons to a working folder, and never over a learner's work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path

from rocteach.bundle import NOTEBOOKS, lesson_folder
from rocteach.language import LANGUAGES
from rocteach.writing import write

# The digest of each lesson as it was copied: what still matches it holds no work of the learner's.
RECORD = ".rocteach-lessons.json"
FORMAT = 1


@dataclass
class Copied:
    fresh: list[str] = field(default_factory=list)
    # Changed by the learner, while the course has a newer version.
    outdated: list[str] = field(default_factory=list)


def copy_lessons(folder: Path, source: Path = NOTEBOOKS) -> Copied:
    """Add missing lessons and renew untouched ones, in every language."""
    digests, copied = _read_record(folder), Copied()
    for language in LANGUAGES:
        for lesson in sorted(
            (source / lesson_folder(language).relative_to(NOTEBOOKS)).glob("*.ipynb")
        ):
            name = lesson.relative_to(source).as_posix()
            target, content = folder / name, lesson.read_bytes()
            newest = _digest(content)
            present = _digest(target.read_bytes()) if target.exists() else None
            if present not in (None, newest, digests.get(name)):
                if digests.get(name) != newest:
                    copied.outdated.append(name)
                continue
            if present != newest:
                # Half a lesson, left by an interruption, would pass for an edited one.
                write(target, content)
                copied.fresh.append(name)
            digests[name] = newest
    write(folder / RECORD, json.dumps({"format": FORMAT, "sha256": digests}, indent=1))
    return copied


def _read_record(folder: Path) -> dict[str, str]:
    """Without a readable record, every notebook that differs counts as the learner's."""
    try:
        return dict(json.loads((folder / RECORD).read_bytes())["sha256"])
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
