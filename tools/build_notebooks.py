"""Build and run the lessons of both editions.

python -m tools.build_notebooks             those whose source changed
python -m tools.build_notebooks 03 04       these, changed or not
python -m tools.build_notebooks --all       all; git sees a change only where an output changed
"""

import argparse
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from rocteach.language import LANGUAGES
from rocteach.lessons import EDITIONS, built_path, lesson_page, tidy_outputs


def is_stale(source: Path, language: str) -> bool:
    path = built_path(source, language)
    return not path.exists() or _inputs(nbformat.read(path, 4)) != _inputs(
        lesson_page(source, language)
    )


def _inputs(notebook: NotebookNode) -> list[tuple[str, str, list[str]]]:
    return [(cell.cell_type, cell.source, cell.metadata.get("tags", [])) for cell in notebook.cells]


def build(source: Path, language: str) -> None:
    notebook, path = lesson_page(source, language), built_path(source, language)
    path.parent.mkdir(exist_ok=True)
    started = time.perf_counter()
    NotebookClient(
        notebook, timeout=120, record_timing=False, store_widget_state=False, coalesce_streams=True,
        resources={"metadata": {"path": path.parent}},
    ).execute()  # fmt: skip
    print(f"{language} {source.stem}: ran in {time.perf_counter() - started:.1f} s", flush=True)
    tidy_outputs(notebook)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", help="lesson numbers")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--lang", choices=LANGUAGES, help="one edition only")
    options = parser.parse_args()
    for source, language in EDITIONS:
        if options.lang not in (None, language):
            continue
        named = source.name[:2] in options.lessons
        if named or options.all or (not options.lessons and is_stale(source, language)):
            build(source, language)


if __name__ == "__main__":
    main()
