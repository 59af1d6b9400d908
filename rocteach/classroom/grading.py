"""Grade a class: find each student's file, run those that changed, and publish the results."""

import hashlib
import tempfile
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from importlib.metadata import version
from pathlib import Path

from joblib import Parallel, delayed
from nbgrader.api import Gradebook
from tqdm import tqdm

from rocteach.classroom.course import Course, file_name
from rocteach.classroom.enrolling import Roster, carry_over, enrol_for_grading
from rocteach.classroom.intake.receive import Inbox, NewVersion
from rocteach.classroom.intake.restore import restore_file
from rocteach.classroom.marks import gradebook
from rocteach.classroom.marks.formgrader import graded_copy
from rocteach.classroom.marks.likeness import LONGEST_ESSAY
from rocteach.classroom.marks.results import ClassResults, publish
from rocteach.classroom.marks.scoring import Scored, score_file
from rocteach.classroom.marks.trial import check_master, check_within
from rocteach.classroom.master.cells import Cell, Master, Student
from rocteach.classroom.master.notebooks import as_text
from rocteach.classroom.record import Record, total
from rocteach.classroom.sandbox.process import Limits
from rocteach.language import tr
from rocteach.writing import write


def grade(
    assignment: str,
    submissions: Path | None,
    course: Course,
    sandbox: Callable[[], tuple[str, ...]],
    limits: Mapping[str, int],
    use: Mapping[str, str],
    jobs: int = -1,
    force: bool = False,
    roster: Roster | None = None,
) -> ClassResults:
    """`limits` are remembered for later runs. `use` names the file to grade for a student.

    A student with no file among the submissions keeps their result. `sandbox` is asked for only
    if there is work to run, so that marks can be refreshed on any system.
    """
    editions = handed_out(course, assignment)
    if roster:
        enrol_for_grading(course, assignment, roster)
    carry_over(course, assignment)
    entry = course.entry(assignment)
    entry["limits"] = entry.get("limits", {}) | dict(limits)
    records = {
        student.id: Record.load(course.personal("records", assignment, student, ".json"))
        for student in course.students(assignment)
    }
    with gradebook.open_gradebook(course) as book, tempfile.TemporaryDirectory() as spool:
        gradebook.register(book, course, editions[entry["language"]])
        inbox = Inbox(course, editions["en"], records, Path(spool))
        new_versions = inbox.receive(submissions, use)
        gradebook.add_students(book, course.students(assignment))
        grader = _Grader(book, inbox, editions, Limits((), **entry["limits"]), jobs)
        waiting = grader.out_of_date(force)
        if first := next(iter(waiting | new_versions), None):
            grader = replace(grader, limits=replace(grader.limits, sandbox=sandbox()))
            check_master(editions[first.language], first)
            check_within(grader.limits, editions[first.language], first)
        course.save()
        for scored in grader.run(waiting):
            grader.renew(scored, limits_are_known=bool(entry["limits"]))
        for scored in grader.run({student: new.path for student, new in new_versions.items()}):
            grader.weigh(new_versions[scored.student], scored)
        return publish(book, course, editions, records, ran=len(waiting | new_versions))


@dataclass(frozen=True)
class _Grader:
    book: Gradebook
    inbox: Inbox
    editions: dict[str, Master]
    limits: Limits
    jobs: int

    def out_of_date(self, force: bool) -> dict[Student, Path]:
        """The notebooks that count and whose marks may not be what they would be now."""
        assignment, records = self.inbox.master.name, self.inbox.records
        in_book = gradebook.read_marks(self.book, assignment)
        students = self.inbox.course.students(assignment)
        for student in students:
            if file_name(student.id) not in in_book:
                records[student.id].fingerprint = ""
        return {
            student: self.inbox.counting(student)
            for student in students
            if records[student.id].digest
            if force or records[student.id].fingerprint != self._fingerprint(student)
        }

    def run(self, files: dict[Student, Path]) -> Iterator[Scored]:
        if not files:
            return
        cores = Parallel(
            self.jobs if len(files) > 1 else 1,
            return_as="generator_unordered",
            batch_size=1,
            idle_worker_timeout=5,  # Or workers would outlive a killed command by minutes.
        )
        runs = cores(
            delayed(score_file)(self.editions[student.language], student, file, self.limits)
            for student, file in files.items()
        )
        for scored in tqdm(runs, desc=self.inbox.master.name, total=len(files)):
            # `assign` could not try the version of a typed id, and a faulty one must cost no marks.
            if scored.typed_id and any(each.is_mistaken for each in scored.results.values()):
                worker = replace(scored.student, seed=scored.seed)
                check_master(self.editions[worker.language], worker)
            yield scored

    def renew(self, scored: Scored, limits_are_known: bool) -> None:
        """Format 1 kept no limits, so earlier marks may rest on higher ones than the defaults."""
        record = self.inbox.records[scored.student.id]
        newly_stopped = record.status == "graded" and scored.status in ("timeout", "out_of_memory")
        if record.fingerprint and newly_stopped and not limits_are_known:
            record.note("needs_limits", scored.status)
        else:
            self.store(scored, changed=set() if record.fingerprint else None)

    def weigh(self, new: NewVersion, scored: Scored) -> None:
        """Nothing tells which of two notebooks is the later, so only a better one counts at once."""
        student = scored.student
        master, record = self.editions[student.language], self.inbox.records[student.id]
        before = _answers(master, restore_file(master, student, self.inbox.counting(student)))
        after = _answers(master, scored.cells)
        changed = {name for name in before if before[name] != after[name]}
        written = sorted(changed - scored.results.keys())
        cut = [name for name in written if after[name] in before[name]]
        reworded = [name for name in written if before[name] not in after[name]]
        earned, earlier = total(scored.results.values()), total(record.results.values())
        if new.chosen or (earned >= earlier and not cut and (earned > earlier or not reworded)):
            self.inbox.accept(student, new)
            self.store(scored, changed)
            return
        record.rivals |= {record.digest: record.file, new.digest: new.name}
        if earned < earlier:
            record.note("fewer_marks", new.name, f"{earned:g}", f"{earlier:g}")
        else:
            record.note("less_text" if cut else "other_text", new.name, ", ".join(cut or reworded))
        record.save()

    def store(self, scored: Scored, changed: set[str] | None) -> None:
        """The teacher's marks on the `changed` questions, or on all, ask for a second look."""
        student, course = scored.student, self.inbox.course
        master, record = self.editions[student.language], self.inbox.records[student.id]
        editions = self.editions.values()
        notebook = graded_copy(master, scored.cells, scored.results, editions, scored.seed)
        names = master.questions if changed is None else changed
        cells = {master.questions[name].grade_id for name in names}
        gradebook.save_marks(self.book, master.name, student, notebook, cells)
        write(course.nbgrader_copy("autograded", master.name, student), as_text(notebook))
        # Formgrader counts these folders. They stay empty, since Autograde would run what they hold.
        submitted = course.nbgrader_copy("submitted", master.name, student).parent
        submitted.mkdir(parents=True, exist_ok=True)
        record.status, record.results, record.lacked = scored.status, scored.results, scored.lacked
        record.typed_id = scored.typed_id
        answers = _answers(master, scored.cells).items()
        record.essays = {n: text[:LONGEST_ESSAY] for n, text in answers if n not in scored.results}
        # Written last: after an interruption, a student without it is graded again.
        record.fingerprint = self._fingerprint(student)
        record.save()

    def _fingerprint(self, student: Student) -> str:
        limits = (self.limits.seconds, self.limits.megabytes)
        rules = (self.editions[student.language], student.seed, limits, version("rocteach"))
        return hashlib.sha256(
            f"{rules}{self.inbox.records[student.id].digest}".encode()
        ).hexdigest()


def _answers(master: Master, cells: list[Cell]) -> dict[str, str]:
    """The text of each answer, empty where it is as it was handed out."""
    return {
        cell.question: "" if cell.source == master.starter(cell.question).source else cell.source
        for cell in cells
        if cell.role == "answer"
    }


def handed_out(course: Course, assignment: str) -> dict[str, Master]:
    folder, master = course.folder, course.master(assignment)
    if assignment not in course.record["assignments"]:
        raise ValueError(
            tr(
                "{assignment} has not been handed out from {folder}. Check --course, or run "
                "`rocteach assign` first.",
                assignment=assignment,
                folder=folder,
            )
        )
    editions = course.editions(assignment, master)
    if editions["en"].data_digest != course.entry(assignment)["data"]:
        raise ValueError(
            tr(
                "The given code of {master} is no longer what was handed out. Undo the change: "
                "students solve the old data. If nobody has started, run `rocteach assign` with "
                "--replace and send the new handouts.",
                master=master,
            )
        )
    return editions
