"""What became of one student's work, kept between runs."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path

from rocteach.classroom.cells import Student
from rocteach.classroom.course import write
from rocteach.classroom.examiner import Part, Result
from rocteach.language import say


@dataclass
class Outcome:
    """`fingerprint` sums up all that the marks depend on, and is empty if nothing was run.

    `kept` says that the file comes from an earlier run, since the last brought none.
    """

    status: str = "missing"
    file: str = ""
    notes: list[str] = field(default_factory=list)
    fingerprint: str = ""
    kept: bool = False
    results: dict[str, Result] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> "Outcome":
        if not path.exists():
            return cls()
        stored = json.loads(path.read_bytes())
        stored["results"] = {
            name: Result([Part(**part) for part in result["parts"]], result["cause"])
            for name, result in stored["results"].items()
        }
        return cls(**stored)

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
    def needs_attention(self) -> bool:
        return self.outcome.status != "graded" or bool(self.outcome.notes)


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
        "duplicate": say(
            "Different files were handed in. The teacher must choose one.",
            th="มีงานที่ส่งหลายไฟล์และเนื้อหาต่างกัน ต้องรอผู้สอนเลือกไฟล์ที่จะตรวจ",
        ),
        "mismatch": say(
            "The file's name and contents point to different students. The teacher must decide.",
            th="ชื่อไฟล์กับเนื้อหาระบุนักศึกษาคนละคน ต้องรอผู้สอนพิจารณา",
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
        "blank": say("No answer was found.", th="ไม่พบคำตอบ"),
    }.get(cause) or say(f"Your code stopped with {cause}.", th=f"โค้ดของคุณหยุดเพราะเกิด {cause}")
