"""Time `rocteach assign` and `rocteach grade` beside `nbgrader autograde`, on made-up classes.

    python tools/benchmark_grading.py --compared 60 --alone 600
    python tools/benchmark_grading.py --compared 4 --alone 0    # only to see that it works

Each command is timed whole, start-up included. Both graders get the same files, made from the
class's one notebook, and must give the same marks. nbgrader runs every cell; rocteach skips those
that only display something.
"""

import argparse
import ast
import csv
import json
import platform
import random
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from textwrap import indent

from joblib import cpu_count
from nbgrader.api import Gradebook
from nbgrader.preprocessors import SaveCells

from rocteach.classroom.course import Course
from rocteach.classroom.handout import Choices, seed_of
from rocteach.classroom.master.notebooks import notebook_of
from rocteach.classroom.master.reader import read_editions

SHARE_ANSWERED = 0.85
ONE_PASTES_IN = 10


def timed(folder: Path, *words: str) -> float:
    started = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", *words], cwd=folder, capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - started


def hand_in(folder: Path, assignment: str, ids: list[str]) -> None:
    """Most questions get the model answer, and the rest none. A few students paste a friend's."""
    master = read_editions(folder / f"course/assignments/{assignment}.md")["en"]
    solutions = {question.answer_id: question.solution for question in master.questions.values()}
    key, chance = Course.open(folder / "course").key(assignment), random.Random(0)
    posted = (folder / "course/handouts" / assignment / f"{assignment}.ipynb").read_bytes()
    for number, id in enumerate(ids):
        notebook = json.loads(posted)
        seed = seed_of(id if number % ONE_PASTES_IN else ids[number - 1], key)
        for cell in notebook["cells"]:
            cell["source"] = cell["source"].replace('student_id = ""', f'student_id = "{id}"')
            if cell["id"] in solutions and chance.random() < SHARE_ANSWERED:
                cell["source"] = master.fill(solutions[cell["id"]], seed)
        copy = folder / "inbox" / id / assignment / f"{assignment}.ipynb"
        copy.parent.mkdir(parents=True)
        copy.write_text(json.dumps(notebook), encoding="utf-8")


def nbgrader_course(folder: Path, assignment: str) -> Path:
    """The same work as a plain nbgrader course, where a check cell holds its hidden test."""
    master = read_editions(folder / f"course/assignments/{assignment}.md")["en"]
    tests = {name: as_cell(each.test, master.choices) for name, each in master.questions.items()}
    cells = [
        replace(cell, source=cell.source + tests[cell.question]) if cell.role == "check" else cell
        for cell in master.cells
    ]
    plain = folder / "plain"
    shutil.copytree(folder / "inbox", plain / "submitted")
    url = f"sqlite:///{shutil.copy(folder / 'blank.db', plain / 'gradebook.db')}"
    place = {"notebook": assignment, "assignment": assignment, "db_url": url}
    SaveCells().preprocess(notebook_of(master, cells), {"nbgrader": place})
    return plain


def as_cell(test: str, choices: Choices) -> str:
    """Its value is the marks. As in rocteach, a failing line between the parts does not end it."""
    code = "\n".join(
        f"with suppress(Exception):\n{indent(ast.unparse(statement), '    ')}"
        for statement in ast.parse(test).body
    )
    return f"""
from contextlib import suppress
from rocteach.classroom.checks import Parts
from rocteach.classroom.handout import fill
part = Parts()
exec(fill({code!r}, {choices!r}, seed))
part.earned"""


def measure(folder: Path, assignment: str, size: int, compared: bool) -> dict[str, float]:
    ids = [f"{6400001 + number}" for number in range(size)]
    roster = "id,name\n" + "".join(f"{id},Student {id}\n" for id in ids)
    (folder / "roster.csv").write_text(roster, encoding="utf-8")
    course = ("--course", "course")
    assign = ("rocteach", "assign", assignment, *course)
    grade = ("rocteach", "grade", assignment, "inbox", "--roster", "roster.csv", *course)

    seconds = {"`rocteach assign`": timed(folder, *assign)}
    hand_in(folder, assignment, ids)
    shutil.copy(folder / "course/gradebook.db", folder / "blank.db")
    seconds["`rocteach grade`"] = timed(folder, *grade)
    seconds["`rocteach grade`, nothing changed"] = timed(folder, *grade)
    with (folder / f"course/grades/{assignment}.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    if [row["status"] for row in rows] != ["graded"] * size:
        sys.exit("Some submissions were not graded.")
    if compared:
        plain = nbgrader_course(folder, assignment)
        seconds["`nbgrader autograde`"] = timed(plain, "nbgrader", "autograde", assignment)
        with Gradebook(f"sqlite:///{plain / 'gradebook.db'}") as book:
            for row in rows:
                theirs = book.find_submission(assignment, row["id"]).score
                if abs(theirs - float(row["score"])) > 1e-6:
                    sys.exit(f"{row['id']}: {row['score']} here, {theirs} from nbgrader.")
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--assignment", default="hw1")
    parser.add_argument("--compared", type=int, default=60, help="class size for both graders")
    parser.add_argument("--alone", type=int, default=600, help="for rocteach only; 0 to skip")
    options = parser.parse_args()

    print(
        f"{options.assignment}, {cpu_count()} cores ({platform.machine()}), "
        f"Python {platform.python_version()}, nbgrader {version('nbgrader')}\n"
    )
    print("| Command | Students | Seconds | Seconds each |\n|---|---:|---:|---:|")
    ratio = None
    for size, compared in ((options.compared, True), (options.alone, False)):
        if not size:
            continue
        with tempfile.TemporaryDirectory() as folder:
            seconds = measure(Path(folder), options.assignment, size, compared)
        for command, total in seconds.items():
            print(f"| {command} | {size} | {total:.1f} | {total / size:.3f} |", flush=True)
        if compared:
            ratio = seconds["`nbgrader autograde`"] / seconds["`rocteach grade`"]
    if ratio:
        print(f"\n`rocteach grade` is {ratio:.1f} times as fast, and the marks agree.")


if __name__ == "__main__":
    main()
