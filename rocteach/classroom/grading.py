"""Grade a class: find each student's file, run those that changed, and publish the results."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import closing
from importlib.metadata import version
from pathlib import Path

from joblib import Parallel, delayed
from nbgrader.api import Gradebook
from tqdm import tqdm

from rocteach.classroom import gradebook, notebooks
from rocteach.classroom.cells import Master, Student
from rocteach.classroom.collect import collect
from rocteach.classroom.course import Course, data_digest, file_name, write
from rocteach.classroom.kernel import Kernel
from rocteach.classroom.marking import Marked, mark
from rocteach.classroom.master import read_editions
from rocteach.classroom.outcome import Outcome
from rocteach.classroom.owners import Claim, sort_out
from rocteach.classroom.process import Limits
from rocteach.classroom.rehearsal import require_sound
from rocteach.classroom.results import ClassResults, publish
from rocteach.classroom.submission import Submission
from rocteach.language import say


def grade(
    assignment: str,
    submissions: Path,
    course: Course,
    limits: Limits,
    use: Mapping[str, str] | None = None,
    jobs: int = -1,
    force: bool = False,
) -> ClassResults:
    """`use` names the file to grade for a student. One with no file here keeps their result."""
    editions = _editions(course, assignment)
    entry, students = course.entry(assignment), course.students(assignment)

    with gradebook.open_gradebook(course) as book, tempfile.TemporaryDirectory() as spool:
        gradebook.register(book, course, editions[entry["language"]])
        files = collect(submissions, course.folder, Path(spool))
        for id, name in (use or {}).items():
            entry["chosen"][id] = _choose(id, name, entry["students"], files).digest
        course.save()
        claims, strays = sort_out(files, students, assignment, entry["chosen"])

        in_book = gradebook.read_marks(book, assignment)
        outcomes, waiting = {}, {}
        for student in students:
            outcome = outcomes[student.id] = Outcome.load(_record(course, assignment, student))
            stored = course.nbgrader_copy("submitted", assignment, student)
            if file := _update(outcome, claims.get(student.id), Path(spool), stored):
                fingerprint = _fingerprint(file, editions[student.language], student, limits)
                lost = file_name(student.id) not in in_book
                if force or lost or fingerprint != outcome.fingerprint:
                    outcome.fingerprint, waiting[student] = fingerprint, file
                    continue
            outcome.save(_record(course, assignment, student))

        for marked in _run_all(editions, waiting, limits, jobs):
            student = marked.student
            _store(book, course, editions[student.language], marked, waiting[student])
            outcome = outcomes[student.id]
            outcome.status, outcome.results = marked.status, marked.results
            # Written last: after an interruption, a student without it is graded again.
            outcome.save(_record(course, assignment, student))
        return publish(book, course, editions, outcomes, strays, ran=len(waiting))


def _run_all(
    editions: dict[str, Master], waiting: dict[Student, Path], limits: Limits, jobs: int
) -> Iterator[Marked]:
    if not waiting:
        return
    # If the model answers fail under these limits, a whole class would lose marks unnoticed.
    first = next(iter(waiting))
    with closing(Kernel(limits)) as kernel:
        require_sound(editions[first.language], first, kernel)
    cores = Parallel(
        jobs if len(waiting) > 1 else 1,
        return_as="generator_unordered",
        batch_size=1,
        idle_worker_timeout=5,  # Or workers would outlive a killed command by minutes.
    )
    runs = cores(
        delayed(mark)(editions[student.language], student, file, limits)
        for student, file in waiting.items()
    )
    yield from tqdm(runs, desc=editions["en"].name, total=len(waiting))


def _editions(course: Course, assignment: str) -> dict[str, Master]:
    if assignment not in course.record["assignments"]:
        raise ValueError(
            say(
                f"{assignment} has not been handed out from {course.folder}. "
                "Check --course, or run `rocteach assign` first.",
                th=f"ยังไม่ได้แจกงาน {assignment} จาก {course.folder} "
                "โปรดตรวจสอบ --course หรือรัน `rocteach assign` ก่อน",
            )
        )
    editions = read_editions(course.master(assignment))
    if data_digest(editions["en"]) != course.entry(assignment)["data"]:
        raise ValueError(
            say(
                f"The given code of {course.master(assignment)} is no longer what was handed out. "
                "Undo the change, or accept it by running `rocteach assign` again.",
                th=f"โค้ดที่โจทย์ให้มาใน {course.master(assignment)} ไม่ตรงกับที่แจกไปแล้ว "
                "โปรดย้อนการแก้ไข หรือยืนยันโดยรัน `rocteach assign` อีกครั้ง",
            )
        )
    return editions


def _choose(
    id: str, name: str, students: Mapping[str, object], files: list[Submission]
) -> Submission:
    wanted = "/" + Path(name).as_posix()
    usable = [file for file in files if not file.fault]
    exact = [file for file in usable if wanted == "/" + file.name]
    matches = exact or [file for file in usable if ("/" + file.name).endswith(wanted)]
    if id not in students or len(matches) != 1:
        raise ValueError(
            say(
                f"--use {id} {name}: give an id from the roster, and one notebook's path "
                "within the submissions, as the grades file spells it.",
                th=f"--use {id} {name}: ต้องระบุ id ที่อยู่ในรายชื่อ และ path ของ notebook "
                "หนึ่งไฟล์ภายในโฟลเดอร์งานที่ส่ง ตามที่เขียนไว้ในไฟล์คะแนน",
            )
        )
    return matches[0]


def _update(outcome: Outcome, claim: Claim | None, spool: Path, stored: Path) -> Path | None:
    """Note what was found for a student, and give the notebook if there is one to grade."""
    outcome.kept = bool(outcome.fingerprint) and (claim is None or claim.indirect)
    if outcome.kept:
        outcome.notes = claim.notes if claim else []
        return stored
    if claim is None:
        return None
    earlier = outcome.file if outcome.fingerprint else ""
    outcome.file, outcome.notes = claim.file.name if claim.file else "", claim.notes
    if claim.file is None or claim.status:
        outcome.status, outcome.fingerprint, outcome.results = claim.status, "", {}
        return None
    file = spool / claim.file.digest
    if earlier not in ("", outcome.file) and file.read_bytes() != stored.read_bytes():
        outcome.notes.append(say(f"Replaces {earlier}.", th=f"ใช้แทนไฟล์เดิม {earlier}"))
    return file


def _fingerprint(file: Path, master: Master, student: Student, limits: Limits) -> str:
    rules = (master, student.seed, limits.seconds, limits.megabytes, bool(limits.sandbox))
    return hashlib.sha256(f"{rules}{version('rocteach')}".encode() + file.read_bytes()).hexdigest()


def _store(book: Gradebook, course: Course, master: Master, marked: Marked, file: Path) -> None:
    notebook = notebooks.graded(master, marked.cells, marked.results)
    path = course.nbgrader_copy("autograded", master.name, marked.student)
    earlier = json.loads(path.read_bytes())["cells"] if path.exists() else []
    before = {cell.get("id"): "".join(cell["source"]) for cell in earlier}
    after = {cell.id: cell.source for cell in notebook.cells}
    changed = {
        question.grade_id
        for question in master.questions.values()
        if before.get(question.answer_id) != after[question.answer_id]
    }
    gradebook.save_marks(book, master.name, marked.student, notebook, changed)
    write(path, notebooks.as_text(notebook))
    write(course.nbgrader_copy("submitted", master.name, marked.student), file.read_bytes())


def _record(course: Course, assignment: str, student: Student) -> Path:
    return course.personal("records", assignment, student, ".json")
