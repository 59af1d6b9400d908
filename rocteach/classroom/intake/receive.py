"""Take in a download: find each student's notebook in it, and keep the first that they send."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from rocteach.classroom.course import Course, course_part
from rocteach.classroom.enrolling import enrol_typed
from rocteach.classroom.intake.collect import collect
from rocteach.classroom.intake.owners import match_owners
from rocteach.classroom.intake.submission import Submission
from rocteach.classroom.intake.versions import pick_version
from rocteach.classroom.intake.worksheet import students_by_number
from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.record import Record
from rocteach.language import LANGUAGES, tr
from rocteach.writing import write

_SHORTEST_LANDMARK = 40


@dataclass(frozen=True)
class NewVersion:
    """A notebook for a student who already has one. `chosen` says that the teacher named it."""

    name: str
    digest: str
    path: Path
    chosen: bool


@dataclass(frozen=True)
class Inbox:
    """`spool` is a scratch folder for the notebooks of the download."""

    course: Course
    master: Master
    records: dict[str, Record]
    spool: Path

    def receive(self, source: Path | None, use: Mapping[str, str]) -> dict[Student, NewVersion]:
        """Update the records, and give the notebooks that might replace earlier work."""
        from_handouts = _is_handouts(source)
        files = collect(source, self.spool, self._landmarks()) if source else []
        students = self._class_of(files)
        chosen = {id: self._choose(id, name, files) for id, name in use.items()}
        settled = {file.digest for file in chosen.values()}
        settled.update(*(record.accepted for record in self.records.values()))
        participants = students_by_number(self.course, self.master.name)
        claims, unmatched = match_owners(files, students, self.master.name, settled, participants)
        self._remember_unmatched(source, unmatched, settled | {file.digest for file in files})

        new_versions = {}
        for student in students:
            record, claim = self.records[student.id], claims[student.id]
            is_chosen = student.id in chosen
            if from_handouts and not is_chosen and record.has_own_work:
                continue
            if claim.files or claim.disputes:
                record.from_handouts = from_handouts
            for dispute in claim.disputes:
                record.note(*dispute)
            if is_chosen:
                record.superseded += [file.digest for file in claim.notebooks]
                record.note("chosen", chosen[student.id].name)
            file = chosen.get(student.id) or pick_version(record, claim, self._handouts(student))
            if file and file.language in LANGUAGES:
                student = self._speaking(student, file.language)
            if file and (version := self._take(student, file, is_chosen)):
                new_versions[student] = version
            record.save()
        return new_versions

    def accept(self, student: Student, version: NewVersion, untouched: bool = False) -> None:
        record = self.records[student.id]
        record.accept(version.name, version.digest, untouched)
        self._keep_copy(student, version)
        record.save()

    def counting(self, student: Student) -> Path:
        """The course's copy of the notebook that counts."""
        record = self.records[student.id]
        folder = self.course.personal("accepted", self.master.name, student, "")
        return folder / f"v{record.accepted.index(record.digest) + 1}.ipynb"

    def _class_of(self, files: list[Submission]) -> list[Student]:
        """The students, who are known by the ids that they typed until there is a roster."""
        course, assignment = self.course, self.master.name
        key = course.key(assignment)
        accepted = {digest for record in self.records.values() for digest in record.accepted}
        for file in (file for file in files if file.digest not in accepted):
            if file.key not in ("", key) and assignment in file.says("assignment"):
                file.fault = "other_course"
        enrol_typed(course, assignment, [file.typed_id for file in files if file.key == key])
        students = course.students(assignment)
        for student in (student for student in students if student.id not in self.records):
            path = course.personal("records", assignment, student, ".json")
            self.records[student.id] = Record.load(path)
        return students

    def _speaking(self, student: Student, language: str) -> Student:
        """Feedback is in the language of the notebook that a student chose."""
        self.course.entry(self.master.name)["students"][student.id]["language"] = language
        return replace(student, language=language)

    def _take(self, student: Student, file: Submission, chosen: bool) -> NewVersion | None:
        record = self.records[student.id]
        version = NewVersion(file.name, file.digest, self.spool / file.digest, chosen)
        if record.digest not in ("", file.digest) and not record.untouched:
            return version
        if file.digest == record.digest and not chosen:  # An old download settles no doubt.
            self._keep_copy(student, version)
        else:
            self.accept(student, version, not chosen and file.wording in self._handouts(student))
        return None

    def _keep_copy(self, student: Student, version: NewVersion) -> None:
        if version.path.exists():
            write(self.counting(student), version.path.read_bytes())

    def _handouts(self, student: Student) -> list[str]:
        entry = self.course.entry(self.master.name)
        return [*entry["students"][student.id]["handouts"], *entry.get("posted", ())]

    def _landmarks(self) -> set[str]:
        remembered = self.course.entry(self.master.name).get("texts", ())
        texts = {text for text in remembered if len(text) >= _SHORTEST_LANDMARK}
        return texts | {cell.id for cell in self.master.cells if cell.question}

    def _choose(self, id: str, name: str, files: list[Submission]) -> Submission:
        """A file of the download, or else the one that counts already."""
        record = self.records.get(id)
        kept = [Submission(record.file, record.digest)] if record and record.digest else []
        readable = [file for file in files if file.fault in ("", "other_course")]
        matches = _called(name, readable) or _called(name, kept)
        if not record or len(matches) != 1:
            raise ValueError(
                tr(
                    "--use {id} {name}: give an id from the roster, and one notebook's path "
                    "within the submissions, as the grades file spells it.",
                    id=id,
                    name=name,
                )
            )
        return matches[0]

    def _remember_unmatched(
        self, source: Path | None, unmatched: list[Submission], judged: set[str]
    ) -> None:
        """They stay listed until their download is graded without them, or they turn up again."""
        if source is None:
            return
        entry = self.course.entry(self.master.name)
        judged = judged - {""}
        entry["unmatched"] = {
            download: {name: digest for name, digest in files.items() if digest not in judged}
            for download, files in entry.get("unmatched", {}).items()
        }
        entry["unmatched"][str(source.resolve())] = {_label(f): f.digest for f in unmatched}


def _label(file: Submission) -> str:
    detail = file.fault or (file.key and f'student_id = "{file.typed_id}"')
    return f"{file.name} ({detail})" if detail else file.name


def _called(name: str, files: list[Submission]) -> list[Submission]:
    wanted = "/" + Path(name).as_posix()
    exact = [file for file in files if wanted == "/" + file.name]
    return exact or [file for file in files if ("/" + file.name).endswith(wanted)]


def _is_handouts(source: Path | None) -> bool:
    """Of a course's own folders, only its handouts and one accepted notebook can be graded."""
    place = course_part(source) if source else ""
    if source and place not in ("", "handouts") and not (place == "accepted" and source.is_file()):
        raise ValueError(
            tr(
                "{source} is written by rocteach and is never searched. Keep downloads in a "
                "folder of their own. To refresh marks and feedback only, leave SUBMISSIONS out.",
                source=source,
            )
        )
    return place == "handouts"
