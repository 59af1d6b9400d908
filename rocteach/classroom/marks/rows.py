"""A student's row in the results, and the words for its statuses and notes."""

from dataclasses import dataclass, field

from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.record import QuestionResult, Record
from rocteach.language import say


@dataclass
class Row:
    """A student's record with the gradebook's final marks, each by its question's name."""

    student: Student
    record: Record
    scores: dict[str, float] = field(default_factory=dict)
    comments: dict[str, str] = field(default_factory=dict)
    to_mark: list[str] = field(default_factory=list)

    @property
    def score(self) -> float | None:
        return sum(self.scores.values()) if self.scores else None

    @property
    def status(self) -> str:
        return "duplicate" if self.record.rivals else self.record.status

    @property
    def note(self) -> str:
        record = self.record
        errors = [
            f"{name} ({result.cause})"
            for name, result in record.results.items()
            if result.cause and not all(part.passed for part in result.parts)
        ]
        standing = {
            "rivals": "; ".join(record.rivals.values()),
            "only_untouched": record.file if record.untouched else "",
            "lacked": ", ".join(record.lacked) if self.scores else "",
            "errors": ", ".join(errors),
        }
        notes = [*record.notes, *(note for note in standing.items() if note[1])]
        return " ".join(_worded(*note) for note in notes)

    @property
    def needs_attention(self) -> bool:
        return self.status != "graded" or bool(self.note)

    @property
    def report(self) -> str:
        """What the teacher should know, without saying the status twice."""
        if self.status in ("graded", "duplicate", "mismatch"):
            return self.note
        return " ".join(filter(None, (explain(self.status), self.record.file, self.note)))


def _worded(kind: str, file: str, detail: str = "", other: str = "") -> str:
    return {
        "dispute": say(
            f"{file}: handed in under {detail}, but it is the notebook of {other}.",
            th=f"{file}: ส่งมาในชื่อของ {detail} แต่ข้างในเป็นงานของ {other}",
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
            f"Not graded: {file} was set aside earlier. Choose it with --use if it should count.",
            th=f"ไม่ได้ตรวจ {file} เพราะเคยใช้ไฟล์อื่นแทนไปแล้ว หากต้องการใช้ไฟล์นี้ ให้เลือกด้วย --use",
        ),
        "fewer_marks": say(
            f"{file} earns {detail} automatic marks, and the earlier notebook {other}. It may be an "
            "old draft, so the earlier one still counts.",
            th=f"{file} ได้คะแนนอัตโนมัติ {detail} ส่วนไฟล์เดิมได้ {other} ไฟล์นี้อาจเป็นฉบับร่างเก่า จึงยังใช้ไฟล์เดิม",
        ),
        "less_text": say(
            f"{file} lacks some or all of the written answer {detail}. It may be an old draft, so "
            "the earlier notebook still counts.",
            th=f"คำตอบข้อ {detail} ใน {file} หายไปบางส่วนหรือทั้งหมด ไฟล์นี้อาจเป็นฉบับร่างเก่า จึงยังใช้ไฟล์เดิม",
        ),
        "only_untouched": say(
            f"{file} is an untouched handout. The student may have sent the wrong file.",
            th=f"{file} เป็นใบงานที่ยังไม่ได้ทำ นักศึกษาอาจส่งผิดไฟล์",
        ),
        "needs_limits": say(
            f"This time the notebook stopped ({file}), so its earlier marks were kept. Grade again "
            "with the --timeout or --memory that you mean to allow.",
            th=f"รอบนี้ notebook รันไม่จบ ({file}) จึงคงคะแนนเดิมไว้ โปรดตรวจอีกครั้งโดยระบุ --timeout หรือ --memory ที่ต้องการ",
        ),
        "errors": say(
            f"Marks were lost where code stopped: {file}.",
            th=f"เสียคะแนนในข้อที่โค้ดหยุดกลางคัน: {file}",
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
            "The file is not a notebook of this assignment.", th="ไฟล์ที่ส่งไม่ใช่ notebook ของงานชิ้นนี้"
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


def explain_name_error(result: QuestionResult, master: Master) -> str:
    name, cause = result.undefined, result.origin_cause
    if not cause:
        return say(
            f"`{name}` had no value. Look for a typo, or for a cell that was deleted.",
            th=f"`{name}` ยังไม่มีค่า ลองดูว่าพิมพ์ชื่อผิดหรือลบเซลล์ที่กำหนดค่านี้ไปหรือเปล่า",
        )
    if not result.origin:
        return say(
            f"`{name}` had no value, because a cell that you added stopped first ({cause}).",
            th=f"`{name}` ยังไม่มีค่า เพราะเซลล์ที่คุณเพิ่มเองหยุดไปก่อน ({cause})",
        )
    title = master.questions[result.origin].title
    if cause == "blank":
        return say(
            f"`{name}` had no value, because “{title}” has no answer.",
            th=f"`{name}` ยังไม่มีค่า เพราะยังไม่ได้ตอบข้อ “{title}”",
        )
    return say(
        f"`{name}` had no value, because your code for “{title}” stopped first ({cause}).",
        th=f"`{name}` ยังไม่มีค่า เพราะโค้ดของคุณในข้อ “{title}” หยุดไปก่อน ({cause})",
    )
