"""A course on disk, and handouts filled in as students would."""

import csv
import functools
import io
import json
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from rocteach import set_language
from rocteach.classroom.course import FORMAT, Course
from rocteach.classroom.marks.gradebook import open_gradebook
from rocteach.classroom.master.reader import read_editions
from rocteach.classroom.sandbox.bubblewrap import sandbox_command
from rocteach.cli import main


def sandbox_or_skip(private=()):
    try:
        return tuple(sandbox_command(private))
    except ValueError as error:
        if os.environ.get("CI") and sys.platform == "linux":
            raise
        pytest.skip(str(error))


@functools.cache
def sandbox_option():
    """Tests that are not about the sandbox still run on a machine that has none."""
    try:
        sandbox_command([])
    except ValueError:
        return ["--no-sandbox"]
    return []


class Class:
    def __init__(self, folder: Path, names, assignment="example", language="en"):
        self.folder, self.assignment, self.language = folder, assignment, language
        self.course, self.inbox = folder / "course", folder / "inbox"
        self.inbox.mkdir(parents=True)
        self.course.mkdir()
        record = {"format": FORMAT, "seed": "the-secret-of-this-course", "assignments": {}}
        (self.course / "course.json").write_text(json.dumps(record))
        self.master_file = self.course / "assignments" / f"{assignment}.md"
        assert self.hand_out(names) == 0, self.said
        self.master = read_editions(self.master_file, [language])[language]

    def hand_out(self, names):
        return self.assign(names, "--lang", self.language)

    def run(self, *words):
        said = io.StringIO()
        with patch.dict(os.environ), redirect_stdout(said), redirect_stderr(said):
            code = main([*map(str, words), "--course", str(self.course)])
        self.said = said.getvalue()
        return code

    def roster(self, names):
        roster = self.folder / "roster.csv"
        with roster.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "name"), *names.items()])
        return "--roster", roster

    def assign(self, names, *options):
        return self.run("assign", self.assignment, *self.roster(names), *options)

    def grade(self, *options, source=None):
        words = ("grade", self.assignment, source or self.inbox, "--jobs", 1, *sandbox_option())
        assert self.run(*words, *options) == 0, self.said
        return self.grades()

    def refresh(self, *options):
        assert self.run("grade", self.assignment, "--jobs", 1, *sandbox_option(), *options) == 0, (
            self.said
        )
        return self.grades()

    def mark(self, id, cell, score):
        """As Formgrader does."""
        with open_gradebook(Course.open(self.course)) as book:
            grade = book.find_grade(cell, self.assignment, self.assignment, id)
            grade.manual_score, grade.needs_manual_grade = score, False
            book.db.commit()

    def graded_copy(self, id):
        name = self.assignment
        return json.loads((self.course / "autograded" / id / name / f"{name}.ipynb").read_bytes())

    def grades(self):
        text = (self.course / "grades" / f"{self.assignment}.csv").read_text(encoding="utf-8-sig")
        return {row["id"]: row for row in csv.DictReader(io.StringIO(text))}

    def feedback(self, id):
        return (self.course / "feedback" / self.assignment / f"{id}.html").read_text("utf-8")

    def summary(self):
        return (self.course / "grades" / f"{self.assignment}-summary.html").read_text("utf-8")

    def handout(self, id):
        return json.loads((self.course / "handouts" / self.assignment / f"{id}.ipynb").read_bytes())

    def solved(self, id, **answers):
        """The handout with the model answers, except for those given."""
        notebook = self.handout(id)
        for name, question in self.master.questions.items():
            model = question.solution if question.test else "In my own words."
            cell(notebook, question.answer_id)["source"] = answers.get(name, model)
        return self.filled(notebook, id)

    def filled(self, notebook, id):
        """With this student's choices in the blanks of its code."""
        seed = int(self.handout(id)["metadata"]["rocteach"]["seed"])
        for each in notebook["cells"]:
            each["source"] = self.master.fill(each["source"], seed)
        return notebook

    def hand_in(self, name, notebook):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook if isinstance(notebook, bytes) else as_bytes(notebook))
        return path


class Posted(Class):
    """A class with one notebook for all, and no roster yet."""

    def __init__(self, folder, assignment="example", *options):
        self.options = options
        super().__init__(folder, {}, assignment)

    def hand_out(self, names):
        return self.run("assign", self.assignment, *self.options)

    def feedback(self, id):
        return super().feedback(f"{self.assignment}-{id}")

    def signed(self, id, file=None):
        path = self.course / "handouts" / self.assignment / (file or f"{self.assignment}.ipynb")
        notebook = json.loads(path.read_bytes())
        identity = cell(notebook, "identity")
        typed = json.dumps(id, ensure_ascii=False)
        identity["source"] = identity["source"].replace('student_id = ""', f"student_id = {typed}")
        return notebook

    def worked(self, id, file=None, **answers):
        """With the model answers, except for those given. `example` has them as typed numbers."""
        notebook = self.signed(id, file)
        seed = self.names_of(notebook, "identity")["seed"]
        for name, question in self.master.questions.items():
            model = self.master.asked(name, seed).solution if question.test else "In my own words."
            cell(notebook, question.answer_id)["source"] = answers.get(name, model)
        if self.assignment == "example" and "missed" not in answers:
            typed = "missed, recall = {missed}, {recall}".format_map(self.names_of(notebook))
            cell(notebook, "missed-answer")["source"] = typed
        return notebook

    def names_of(self, notebook, only=""):
        """What running the notebook leaves, as on a student's machine."""
        names = {}
        with redirect_stdout(io.StringIO()):
            for each in notebook["cells"]:
                if each["cell_type"] == "code" and each["id"].startswith(only):
                    exec(each["source"], names)
        set_language("en")
        return names


def as_bytes(notebook):
    return json.dumps(notebook).encode()


def cell(notebook, id):
    return next(cell for cell in notebook["cells"] if cell.get("id") == id)


def add_cell(notebook, source, *, after, kind="code"):
    position = notebook["cells"].index(cell(notebook, after)) + 1
    added = {"cell_type": kind, "metadata": {}, "source": source, "id": f"new-{position}"}
    notebook["cells"].insert(position, added)
    return notebook


def without(notebook, unwanted):
    notebook["cells"] = [cell for cell in notebook["cells"] if not unwanted(cell)]
    return notebook


def stripped(notebook):
    for cell in notebook["cells"]:
        cell["metadata"] = {}
        del cell["id"]
    return notebook | {"metadata": {}}
