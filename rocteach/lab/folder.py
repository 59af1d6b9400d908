"""Copy the lessons to a working folder, and never over a learner's work."""

import hashlib
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rocteach.bundle import NOTEBOOKS
from rocteach.lab.starter import self_starting
from rocteach.language import LANGUAGES, speaking
from rocteach.writing import write

# Which version of each lesson the folder was given.
RECORD = ".rocteach-lessons.json"
FORMAT = 2
# Format 1 recorded only digests of files, so the digests of those lessons' text are shipped.
_FORMAT_1_TEXTS = Path(__file__).with_name("lessons-0.1.0.json")


class Version(NamedTuple):
    """Digests of a lesson's file, and of the text of its cells, which running it leaves alone."""

    file: str
    text: str


@dataclass
class Copied:
    """The lessons that were replaced by a newer version, and those kept although there is one."""

    renewed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)


def lessons_by_language(source: Path = NOTEBOOKS) -> dict[str, list[str]]:
    """Each edition's lessons, in order: English at the top, another language in its own folder."""
    folders = {"en": source} | {path.name: path for path in sorted(source.glob("[!.]*/"))}
    lessons = {
        language: sorted(path.relative_to(source).as_posix() for path in folder.glob("*.ipynb"))
        for language, folder in folders.items()
    }
    return {language: names for language, names in lessons.items() if names}


def copy_lessons(folder: Path, source: Path = NOTEBOOKS, spec: str | None = None) -> Copied:
    """Add missing lessons, and renew those in which the learner wrote nothing.

    With a `spec`, the lessons install rocteach from there. The folder keeps it until given another.
    """
    given, copied = read_record(folder), Copied()
    spec = _recorded_spec(folder) if spec is None else spec
    for language, names in lessons_by_language(source).items():
        for name in names:
            target, content = folder / name, _lesson(source / name, language, spec)
            newest = version_of(content)
            # With no record of a lesson, nothing shows that it is old.
            last = given.get(name, newest)
            if not target.exists():
                write(target, content)
            elif version_of(target.read_bytes()).text not in (last.text, newest.text):
                if last.text != newest.text:
                    copied.outdated.append(name)
                continue
            elif last != newest:
                write(target, content)
                copied.renewed.append(name)
            given[name] = newest
    lessons = {name: version._asdict() for name, version in given.items()}
    record = {"format": FORMAT, "install_from": spec, "lessons": lessons}
    write(folder / RECORD, json.dumps(record, indent=1))
    return copied


def _lesson(path: Path, language: str, spec: str | None) -> bytes:
    if spec is None:
        return path.read_bytes()
    with speaking(language if language in LANGUAGES else "en"):
        notebook = self_starting(json.loads(path.read_bytes()), spec)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def _recorded_spec(folder: Path) -> str | None:
    try:
        return json.loads((folder / RECORD).read_bytes())["install_from"]
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        return None


def read_record(folder: Path) -> dict[str, Version]:
    """The version of each lesson as it was copied; nothing, if the record is lost or broken."""
    try:
        record = json.loads((folder / RECORD).read_bytes())
        if record["format"] == 1:
            texts = json.loads(_FORMAT_1_TEXTS.read_bytes())
            return {name: Version(file, texts[name]) for name, file in record["sha256"].items()}
        return {name: Version(**digests) for name, digests in record["lessons"].items()}
    except (FileNotFoundError, ValueError, KeyError, TypeError, AttributeError):
        return {}


def version_of(content: bytes) -> Version:
    """The digests of a notebook. A file that is no notebook counts as text from end to end."""
    try:
        text = json.dumps(_written(json.loads(content)["cells"])).encode()
    except (ValueError, KeyError, TypeError, AttributeError):
        text = content
    return Version(hashlib.sha256(content).hexdigest(), hashlib.sha256(text).hexdigest())


def _written(cells: list[dict]) -> list[tuple]:
    """What a person puts in cells. Blank ones are left out: running the last cell adds one."""
    return [
        (
            cell["cell_type"],
            source,
            cell["metadata"].get("tags", []),
            cell["metadata"].get("slideshow", {}).get("slide_type", ""),
        )
        for cell in cells
        if (source := "".join(cell["source"]).strip())
    ]
