"""Build the whole site, and put it in place without touching a file that is not its own."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat

from rocteach.lab.starter import checked_spec, self_starting
from rocteach.language import speaking, tr
from rocteach.lessons import SOURCES, own_name
from rocteach.site import pages, slides
from rocteach.site.rendering import render
from rocteach.site.running import Lesson, run_lessons
from rocteach.writing import write

# The files that the last build wrote.
RECORD = ".rocteach-site.json"
_REPOSITORY = re.compile(r"https://github\.com/([\w-]+/[\w.-]+?)(?:\.git)?(?:[/@#]|$)")


def build(
    out: Path,
    languages: Sequence[str],
    spec: str | None = None,
    *,
    sources: Sequence[Path] = SOURCES,
    progress: Callable[[Lesson], None] = lambda lesson: None,
) -> None:
    """The first language goes in `out`, and each other in a folder named for it."""
    previous = _last_build(out)
    spec = None if spec is None else checked_spec(spec)
    places = {language: f"{language}/" for language in languages} | {languages[0]: ""}
    with TemporaryDirectory() as scratch:
        draft = Path(scratch, "site")
        lessons = run_lessons(
            sources, {key: draft / place for key, place in places.items()}, progress
        )
        for language, place in places.items():
            edition = [lesson for lesson in lessons if lesson.language == language]
            colab = colab_address(spec)
            with speaking(language):
                slides.build(edition, draft / place)
                _write_pages(edition, draft / place, spec, colab and colab + place, places)
        # GitHub Pages would otherwise hide `_static`.
        write(draft / ".nojekyll", "")
        _put_in_place(draft, out, previous)


def colab_address(spec: str | None) -> str | None:
    """Colab opens a notebook only from GitHub, so from the branch that the site is published on."""
    found = _REPOSITORY.search(spec or "")
    return found and f"https://colab.research.google.com/github/{found[1]}/blob/gh-pages/"


def _write_pages(
    lessons: Sequence[Lesson],
    folder: Path,
    spec: str | None,
    colab: str | None,
    places: Mapping[str, str],
) -> None:
    language, names = lessons[0].language, [lesson.name for lesson in lessons]
    up = "../" if places[language] else ""
    switches = {
        other: {"name": own_name(other), "path": up + place}
        for other, place in places.items()
        if other != language
    }
    decks = {name: deck for name in names if (folder / (deck := f"slides/{name}.html")).exists()}
    with TemporaryDirectory() as scratch:
        for lesson in lessons:
            notebook = f"notebooks/{lesson.name}.ipynb"
            write(folder / notebook, nbformat.writes(self_starting(lesson.notebook, spec)))
            links = {
                "notebook": notebook,
                "colab": colab and colab + notebook,
                "slides": decks.get(lesson.name),
            }
            write(Path(scratch, f"{lesson.name}.md"), pages.lesson_text(lesson, links, names))
        write(Path(scratch, "index.md"), pages.home_text(lessons, decks))
        render(Path(scratch), folder, switches)


def _last_build(out: Path) -> set[str]:
    if (out / RECORD).exists():
        return set(json.loads((out / RECORD).read_bytes())["files"])
    if out.exists() and (not out.is_dir() or any(out.glob("[!.]*"))):
        raise ValueError(
            tr("{out} holds something that is not this site. Name a new or empty folder.", out=out)
        )
    return set()


def _put_in_place(draft: Path, out: Path, previous: set[str]) -> None:
    def files(folder: Path) -> set[str]:
        return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}

    names = files(draft)
    for name in (previous - names) & files(out):
        (out / name).unlink()
    write(out / RECORD, json.dumps({"format": 1, "files": sorted(names)}, indent=1))
    for name in names:
        write(out / name, (draft / name).read_bytes())
