"""What became of one student's work, kept between runs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from rocteach.classroom.cells import Student
from rocteach.classroom.examiner import Part, Result
from rocteach.language import say
from rocteach.writing import write

# Once said, these are not worth keeping.
_PASSING_NOTES = ("untouched", "superseded")


@dataclass
class Outcome:
    """Notebooks are known by their digests: `digest` counts now, and `accepted` all did once.

    `superseded` ones count again only by the teacher's choice, and `rivals` wait for it.
    `fingerprint` sums up all that the marks depend on, and is empty if nothing was run.
    `score` is the last one published. A note is its kind and its details.
    """

    status: str = "missing"
    file: str = ""
    digest: str = ""
    untouched: bool = False
    from_handouts: bool = False
    accepted: list[str] = field(default_factory=list)
    superseded: list[str] = field(default_factory=list)
    rivals: dict[str, str] = field(default_factory=dict)
    notes: list[list[str]] = field(default_factory=list)
    fingerprint: str = ""
    results: dict[str, Result] = field(default_factory=dict)
    lacked: list[str] = field(default_factory=list)
    score: float | None = None

    @classmethod
    def load(cls, path: Path) -> "Outcome":
        if not path.exists():
            return cls()
        stored = json.loads(path.read_bytes())
        stored["results"] = {
            name: Result([Part(**part) for part in result["parts"]], result["cause"])
            for name, result in stored["results"].items()
        }
        stored["notes"] = [note for note in stored["notes"] if note[0] not in _PASSING_NOTES]
        return cls(**stored)

    def note(self, *words: str) -> None:
        if list(words) not in self.notes:
            self.notes.append(list(words))

    def save(self, path: Path) -> None:
        write(path, json.dumps(asdict(self), indent=1, ensure_ascii=False))


@dataclass
class Row:
    """A student's outcome with the gradebook's final marks, each by its question's name."""

    student: Student
    outcome: Outcome
    scores: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        return sum(self.scores.values()) if self.scores else None

    @property
    def status(self) -> str:
        return "duplicate" if self.outcome.rivals else self.outcome.status

    @property
    def note(self) -> str:
        notes = list(self.outcome.notes)
        if self.outcome.rivals:
            notes.append(["rivals", "; ".join(self.outcome.rivals.values())])
        if self.scores and self.outcome.lacked:
            notes.append(["lacked", ", ".join(self.outcome.lacked)])
        return " ".join(_worded(*note) for note in notes)

    @property
    def needs_attention(self) -> bool:
        return self.status != "graded" or bool(self.note)

    @property
    def report(self) -> str:
        """What the teacher should know, without saying the status twice."""
        if self.status in ("graded", "duplicate", "mismatch"):
            return self.note
        return " ".join(filter(None, (explain(self.status), self.outcome.file, self.note)))


def _worded(kind: str, file: str, detail: str = "", owner: str = "") -> str:
    return {
        "dispute": say(
            f"{file}: handed in under {detail}, but it is the notebook of {owner}.",
            th=f"{file}: ส่งมาในชื่อของ {detail} แต่ข้างในเป็นงานของ {owner}",
        ),
        "chosen": say(f"The teacher chose {file}.", th=f"ผู้สอนเลือกไฟล์ {file}"),
        "replaces": say(f"{detail} replaced {file}.", th=f"ใช้ {detail} แทนไฟล์เดิม {file}"),
        "identical": say(f"Identical files: {file}.", th=f"มีหลายไฟล์ที่เหมือนกัน: {file}"),
        "rivals": say(f"Different files: {file}.", th=f"มีหลายไฟล์ที่ต่างกัน: {file}"),
        "untouched": say(
            f"Not graded: {file} is an untouched handout.",
            th=f"ไม่ได้ตรวจ {file} เพราะเป็นใบงานที่ยังไม่ได้ทำ",
        ),
        "superseded": say(
            f"Not graded: {file} was set aside earlier.",
            th=f"ไม่ได้ตรวจ {file} เพราะเคยใช้ไฟล์อื่นแทนไปแล้ว",
        ),
        "faulty": say(f"Not graded: {file} ({detail}).", th=f"ไม่ได้ตรวจ {file} ({detail})"),
        "lacked": say(
            f"The code asks for what grading lacks: {file}.",
            th=f"โค้ดเรียกใช้สิ่งที่ไม่มีตอนตรวจ: {file}",
        ),
    }[kind]


def explain(cause: str) -> str:
    """A status, or why an answer gave no value, in words for the student and the teacher."""
    return {
        "graded": say("Graded.", th="ตรวจแล้ว"),
        "missing": say("Nothing was handed in.", th="ไม่พบงานที่ส่ง"),
        "corrupt": say("The file is damaged and cannot be opened.", th="ไฟล์เสียหาย เปิดอ่านไม่ได้"),
        "not_a_notebook": say(
            "The file is not a notebook (.ipynb).", th="ไฟล์ที่ส่งไม่ใช่ notebook (.ipynb)"
        ),
        "too_large": say("The file is past the size limit.", th="ไฟล์ใหญ่เกินกำหนด"),
        "wrong_assignment": say(
            "The file belongs to another assignment.", th="ไฟล์ที่ส่งเป็นของงานชิ้นอื่น"
        ),
        "other_course": say(
            "The notebook has other data: another course folder handed it out, or its seed was "
            "changed. The teacher must look into it.",
            th="notebook นี้ใช้ข้อมูลคนละชุด เพราะแจกจากโฟลเดอร์รายวิชาอื่นหรือมีการแก้ seed ต้องรอผู้สอนพิจารณา",
        ),
        "duplicate": say(
            "Different files were handed in. The teacher must choose one.",
            th="มีงานที่ส่งหลายไฟล์และเนื้อหาต่างกัน ต้องรอผู้สอนเลือกไฟล์ที่จะตรวจ",
        ),
        "mismatch": say(
            "The file's name and contents point to different students. The teacher must decide.",
            th="ชื่อไฟล์หรือโฟลเดอร์กับเนื้อหาระบุนักศึกษาคนละคน ต้องรอผู้สอนพิจารณา",
        ),
        "timeout": say(
            "Some code ran past the time limit. Look for an endless loop.",
            th="มีโค้ดที่รันเกินเวลาที่กำหนด ลองดูว่ามีลูปที่ไม่รู้จบหรือไม่",
        ),
        "out_of_memory": say(
            "Some code used more memory than is allowed.", th="มีโค้ดที่ใช้หน่วยความจำเกินกำหนด"
        ),
        "too_much_output": say(
            "Some code gave a result that is too large.", th="มีโค้ดที่ให้ผลลัพธ์ใหญ่เกินกำหนด"
        ),
        "kernel_died": say("Some code crashed Python.", th="มีโค้ดที่ทำให้ Python หยุดทำงาน"),
        "ModuleNotFoundError": say(
            "Your code needs a package that grading lacks.", th="โค้ดของคุณต้องใช้แพ็กเกจที่ไม่มีตอนตรวจ"
        ),
        "EOFError": say(
            "Your code waits for input, and nobody types during grading.",
            th="โค้ดของคุณรอรับค่าจากแป้นพิมพ์ แต่ตอนตรวจไม่มีใครพิมพ์ให้",
        ),
        "rounded": say(
            "An answer is rounded too far. Keep at least three decimals.",
            th="มีคำตอบที่ปัดเศษมากเกินไป ให้เก็บทศนิยมอย่างน้อยสามตำแหน่ง",
        ),
        "blank": say("No answer was found.", th="ไม่พบคำตอบ"),
    }.get(cause) or say(f"Your code stopped with {cause}.", th=f"โค้ดของคุณหยุดเพราะเกิด {cause}")
