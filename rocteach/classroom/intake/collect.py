"""Find the handed-in files in a folder, its subfolders and its zips, and leave them untouched."""

import io
import lzma
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Set
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

import chardet

from rocteach.classroom.course import FILES, FOLDERS, LOCK
from rocteach.classroom.intake.submission import Submission, read_submission
from rocteach.language import tr
from rocteach.writing import write

MAX_BYTES = 50 * 2**20
MAX_FILES_IN_A_STUDENTS_ZIP = 200
_DEEPEST_ZIP = 3
_BEST_COMPRESSION = 100
_MARKED_AS_UTF8 = 0x800
_DEBRIS = {".ipynb_checkpoints", "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"}
_UNREADABLE = (OSError, EOFError, RuntimeError, ValueError)
_UNREADABLE_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError)


def collect(source: Path, spool: Path, landmarks: Set[str] = frozenset()) -> list[Submission]:
    """Every file but editors' debris. Each notebook is copied to `spool`, named by its digest.

    `landmarks` are the ids and texts by which a cell of the handout is known.
    The cells are left out, so that memory does not grow with what a class pastes into them.
    """
    if not source.exists():
        raise ValueError(tr("{source} does not exist.", source=source))
    found = []
    for name, path in _paths(source):
        for submission, content in _read(name, partial(_open, path), depth=0):
            if not submission.fault:
                write(spool / submission.digest, content)
            signs = (
                sign for cell in submission.cells for sign in (*cell.names, cell.source.strip())
            )
            known = not landmarks.isdisjoint(signs)
            found.append(replace(submission, cells=[], has_handout_cells=known))
    return sorted(found, key=lambda submission: submission.name)


def _paths(source: Path) -> Iterator[tuple[str, Path]]:
    if source.is_file():
        yield source.name, source
    for folder, subfolders, files in os.walk(source.resolve()):
        if FILES.issubset(files):  # This course, a backup of it or last year's.
            subfolders[:] = [name for name in subfolders if name not in FOLDERS]
            files = [name for name in files if name not in (*FILES, LOCK)]
        for path in (Path(folder, name) for name in files):
            name = path.relative_to(source.resolve()).as_posix()
            # A link that came out of a student's archive could point at the solutions.
            if path.is_file() and path.resolve().is_relative_to(source.resolve()):
                yield name.encode(errors="replace").decode(), path


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _read(
    name: str, opened: Callable[[], IO[bytes]], depth: int
) -> Iterator[tuple[Submission, bytes]]:
    path = PurePosixPath(name)
    if _DEBRIS.intersection(path.parts) or path.name.startswith("._"):
        return
    is_zip = path.suffix.lower() == ".zip"
    try:
        with opened() as file:
            if is_zip and depth == 0:  # The whole class's download may be of any size.
                yield from _unzip(name, file, depth)
            elif len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                matters = is_zip or path.suffix.lower() == ".ipynb"
                yield Submission(name, fault="too_large" if matters else "not_a_notebook"), b""
            elif is_zip:
                yield from _unzip(name, io.BytesIO(content), depth)
            else:
                yield read_submission(name, content), content
    except (*_UNREADABLE, *_UNREADABLE_ZIP):
        yield Submission(name, fault="corrupt"), b""


def _unzip(name: str, file: IO[bytes], depth: int) -> Iterator[tuple[Submission, bytes]]:
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        size = sum(member.file_size for member in members)
        crowded = len(members) > MAX_FILES_IN_A_STUDENTS_ZIP or size > 2 * MAX_BYTES
        bomb = size > max(2 * MAX_BYTES, _BEST_COMPRESSION * file.seek(0, os.SEEK_END))
        if depth == _DEEPEST_ZIP or bomb or (depth and crowded):
            yield Submission(name, fault="too_large"), b""
            return
        for member in members:
            yield from _read(f"{name}/{_name_of(member)}", partial(archive.open, member), depth + 1)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows and macOS write Thai names into a zip without saying in which encoding."""
    if member.flag_bits & _MARKED_AS_UTF8:
        return member.filename
    raw = member.filename.encode("cp437", errors="replace")
    encoding = chardet.detect(raw, include_encodings=["ascii", "utf-8", "cp874"])["encoding"]
    return raw.decode(encoding or "cp437", errors="replace")
