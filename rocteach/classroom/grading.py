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
from rocteach.classroom.course import Course, course_part, data_digest, file_name
from rocteach.classroom.intake import take_in
from rocteach.classroom.kernel import Kernel
from rocteach.classroom.marking import Marked, mark
from rocteach.classroom.master import read_editions
from rocteach.classroom.outcome import Outcome
from rocteach.classroom.owners import sort_out
from rocteach.classroom.process import Limits
from rocteach.classroom.rehearsal import require_sound
from rocteach.classroom.results import ClassResults, publish
from rocteach.classroom.submission import Submission
from rocteach.language import say
from rocteach.writing import write


def grade(
    assignment: str,
    submissions: Path | None,
    course: Course,
    limits: Limits,
    use: Mapping[str, str] | None = None,
    jobs: int = -1,
    force: bool = False,
) -> ClassResults:
    """`use` names the file to grade for a student. One with no file here keeps their result."""
    editions = _editions(course, assignment)
    entry, students = course.entry(assignment), course.students(assignment)

    outcomes = {
        student.id: Outcome.load(_record(course, assignment, student)) for student in students
    }

    with gradebook.open_gradebook(course) as book:
        gradebook.register(book, course, editions[entry["language"]])
        strays = _receive(course, assignment, submissions, use or {}, outcomes)

        in_book, waiting, fingerprints = gradebook.read_marks(book, assignment), {}, {}
        for student in students:
            if (outcome := outcomes[student.id]).digest:
                fingerprint = _fingerprint(outcome, editions[student.language], student, limits)
                lost = file_name(student.id) not in in_book
                if force or lost or fingerprint != outcome.fingerprint:
                    waiting[student] = _accepted(course, assignment, student, outcome)
                    fingerprints[student] = fingerprint

        for marked in _run_all(editions, waiting, limits, jobs):
            student = marked.student
            _store(book, course, editions, marked, waiting[student])
            outcome = outcomes[student.id]
            outcome.status, outcome.results = marked.status, marked.results
            outcome.lacked, outcome.fingerprint = marked.lacked, fingerprints[student]
            # Written last: after an interruption, a student without it is graded again.
            outcome.save(_record(course, assignment, student))
        results = publish(book, course, editions, outcomes, strays, ran=len(waiting))
    for row in results.rows:
        if row.outcome.score != row.score:
            row.outcome.score = row.score
            row.outcome.save(_record(course, assignment, row.student))
    return results


def _receive(
    course: Course,
    assignment: str,
    source: Path | None,
    use: Mapping[str, str],
    outcomes: dict[str, Outcome],
) -> list[str]:
    """Keep the notebook that counts for each student, and give the files that are nobody's."""
    place = course_part(source) if source else ""
    if source and place not in ("", "handouts") and not (place == "accepted" and source.is_file()):
        raise ValueError(
            say(
                f"{source} is written by rocteach and is never searched. Keep downloads in a folder "
                "of their own. To refresh marks and feedback only, leave SUBMISSIONS out.",
                th=f"{source} เป็นที่ที่ rocteach เขียนเอง จึงไม่ค้นหางานในนั้น โปรดเก็บงานที่ดาวน์โหลดไว้"
                "ในโฟลเดอร์อื่น หากจะปรับเฉพาะคะแนนและผลการตรวจ ไม่ต้องระบุ SUBMISSIONS",
            )
        )
    students, given = course.students(assignment), course.entry(assignment)["students"]
    with tempfile.TemporaryDirectory() as spool:
        files = collect(source, Path(spool)) if source else []
        chosen = {id: _choose(id, name, given, files) for id, name in use.items()}
        settled = {file.digest for file in chosen.values()}
        settled.update(*(outcome.accepted for outcome in outcomes.values()))
        claims, strays = sort_out(files, students, assignment, settled)
        for student in students:
            id, outcome = student.id, outcomes[student.id]
            has_work = outcome.status != "missing" or outcome.digest
            if place == "handouts" and has_work and not outcome.from_handouts and id not in chosen:
                continue
            if claims[id].files or claims[id].disputes:
                outcome.from_handouts = place == "handouts"
            if file := take_in(outcome, claims[id], given[id]["handouts"], chosen.get(id)):
                content = Path(spool, file.digest).read_bytes()
                write(_accepted(course, assignment, student, outcome), content)
            outcome.save(_record(course, assignment, student))
    return strays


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
                "Undo the change: students solve the old data. If nobody has started, run "
                "`rocteach assign` with --replace and send the new handouts.",
                th=f"โค้ดที่โจทย์ให้มาใน {course.master(assignment)} ไม่ตรงกับที่แจกไปแล้ว "
                "โปรดย้อนการแก้ไข เพราะนักศึกษาทำงานกับข้อมูลชุดเดิม หากยังไม่มีใครเริ่มทำ "
                "ให้รัน `rocteach assign` พร้อม --replace แล้วแจกใบงานใหม่",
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


def _fingerprint(outcome: Outcome, master: Master, student: Student, limits: Limits) -> str:
    rules = (master, student.seed, limits.seconds, limits.megabytes, bool(limits.sandbox))
    return hashlib.sha256(f"{rules}{version('rocteach')}{outcome.digest}".encode()).hexdigest()


def _store(
    book: Gradebook, course: Course, editions: dict[str, Master], marked: Marked, file: Path
) -> None:
    master = editions[marked.student.language]
    notebook = notebooks.graded(master, marked.cells, marked.results, editions.values())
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


def _accepted(course: Course, assignment: str, student: Student, outcome: Outcome) -> Path:
    number = outcome.accepted.index(outcome.digest) + 1
    return course.personal("accepted", assignment, student, "") / f"v{number}.ipynb"


def _record(course: Course, assignment: str, student: Student) -> Path:
    return course.personal("records", assignment, student, ".json")
