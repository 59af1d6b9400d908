"""The parts of a report that every form lays out alike: many classes, and groups side by side."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from rocteach.display import p_value_text
from rocteach.files.cells import listed, printable, quoted
from rocteach.glossary import count, rate, term
from rocteach.language import say
from rocteach.reporting import findings, tables
from rocteach.reporting.analysis import Analysis, ManyClasses, Model
from rocteach.reporting.sample import Breakdown
from rocteach.reporting.tables import Table

# A wider matrix is a picture on the page, and whole only in the JSON.
_MOST_WRITTEN_OUT = 12


@dataclass(frozen=True)
class Section:
    """The page draws its `subject`; the other forms show `in_place_of_picture`."""

    title: str
    subject: ManyClasses | Breakdown
    tables: list[Table]
    notes: list[str]
    in_place_of_picture: list[Table]


def of_report(report: Analysis) -> list[Section]:
    if classes := report.classes:
        return [_classes(classes), *_groups(classes.breakdown, None)]
    return [section for model in report.models for section in _groups(model.breakdown, model)]


def _classes(result: ManyClasses) -> Section:
    overall = [
        [say("All classes", th="ทุกคลาสรวมกัน"), say("Value", th="ค่า")],
        [term("accuracy"), tables.estimate(result.accuracy)],
        [tables.title("kappa"), rate(result.kappa)],
        *([tables.title(key), rate(value, 4)] for key, value in result.averages.items()),
    ]
    names = [printable(each.name, 20) for each in result.each]
    matrix = [[f"{term('truth')} ↓  {term('prediction')} →", *names]] + [
        [name, *map(count, row)] for name, row in zip(names, result.matrix.tolist(), strict=True)
    ]
    title = say("Classes", th="ผลของแต่ละคลาส")
    each = tables.groups(say("Class", th="คลาส"), result.each)
    written = [matrix] if len(names) <= _MOST_WRITTEN_OUT else []
    return Section(title, result, [overall, each], list(_class_notes(result)), written)


def _class_notes(result: ManyClasses) -> Iterator[str]:
    yield findings.brackets()
    if result.cases.predicted is None:
        yield say(
            "Each case is given the class with its highest score, or in a tie the first.",
            th="แต่ละตัวอย่างทำนายเป็นคลาสที่ได้คะแนนสูงสุด ถ้าเท่ากันใช้คลาสที่มาก่อน",
        )
    commonest = findings.percent(result.matrix.sum(axis=1).max() / result.matrix.sum())
    yield say(
        f"Always naming the commonest class is already {commonest} accurate. Kappa is 0 for as "
        "much agreement as chance gives, and 1 for no mistakes.",
        th=f"แค่ตอบคลาสที่พบบ่อยที่สุดทุกครั้งก็ถูกแล้ว {commonest} "
        "ส่วน Kappa เป็น 0 เมื่อถูกเท่ากับความบังเอิญ และเป็น 1 เมื่อไม่ผิดเลย",
    )
    wrong = result.matrix * ~np.eye(len(result.matrix), dtype=bool)
    if wrong.any():
        truth, called = (quoted(result.each[at].name) for at in divmod(wrong.argmax(), len(wrong)))
        cases = count(wrong.max().item())
        yield say(
            f"The commonest mistake is to take {truth} for {called} (cases: {cases}).",
            th=f"ที่ผิดบ่อยที่สุดคือทำนาย {truth} เป็น {called} ({cases} ตัวอย่าง)",
        )
    if result.curves is None:
        yield say(
            "Predicted labels cannot be ranked, so there is no curve or AUC. Those need scores.",
            th="ผลการทำนายที่เป็นชื่อคลาสนำมาเรียงลำดับไม่ได้ จึงไม่มีเส้นโค้งหรือ AUC ถ้าต้องการต้องใช้คะแนน",
        )
        return
    baseline = rate(result.curves.micro_auc_baseline, 4)
    yield say(
        "A class's AUC sets it against all the rest. The macro average counts each class equally, "
        "the weighted one by its size, and one-vs-one each pair of classes. The micro AUC pools "
        f"every score, and giving all cases the same scores can reach {baseline}.",
        th="AUC ของแต่ละคลาสเทียบคลาสนั้นกับคลาสที่เหลือทั้งหมด Macro ให้น้ำหนักทุกคลาสเท่ากัน "
        "Weighted ถ่วงตามขนาดคลาส และ One-vs-one เฉลี่ยจากทุกคู่คลาส ส่วน Micro รวมคะแนนทุกคอลัมน์ "
        f"ซึ่งแค่ให้คะแนนทุกตัวอย่างเหมือนกันก็อาจได้ถึง {baseline}",
    )


def _groups(breakdown: Breakdown | None, model: Model | None) -> Iterator[Section]:
    if breakdown is None:
        return
    column = printable(breakdown.column)
    title = say(f"By {column}", th=f"แยกตาม {column}")
    table = tables.groups(column, breakdown.groups)
    notes = [findings.brackets()]
    if model and model.points:
        point = model.points[0]
        threshold = findings.threshold_name(point)
        notes.append(
            say(
                f"Recall and FPR are at the threshold {threshold}, on the half that did not choose it.",
                th=f"Recall และ FPR คิดที่ Threshold {threshold} จากข้อมูลครึ่งที่ไม่ได้ใช้เลือก",
            )
            if point.origin == "held_out"
            else say(
                f"Recall and FPR are at the threshold {threshold}.",
                th=f"Recall และ FPR คิดที่ Threshold {threshold}",
            )
        )
    title = f"{title} ({tables.name_of(model)})" if model else title
    yield Section(title, breakdown, [table], [*_test_notes(breakdown), *notes], [])


def _test_notes(breakdown: Breakdown) -> Iterator[str]:
    if not breakdown.are_apart:
        yield say(
            "Some clusters have rows in more than one group, so an unpaired test does not apply.",
            th="บางคลัสเตอร์มีแถวอยู่มากกว่าหนึ่งกลุ่ม จึงใช้การทดสอบแบบไม่จับคู่ไม่ได้",
        )
    tests = breakdown.p_holm
    for key, p_holm in tests.items():
        figure, p = tables.title(key), p_value_text(p_holm)
        p = p if p.startswith("<") else f"= {p}"
        if p_holm < 0.05:
            yield say(
                f"{figure} differs between the groups by more than chance readily explains (p {p}).",
                th=f"{figure} ของแต่ละกลุ่มต่างกันเกินกว่าจะเป็นเรื่องบังเอิญ (p {p})",
            )
        else:
            yield say(
                f"These cases do not show that {figure} differs between the groups (p {p}).",
                th=f"ข้อมูลชุดนี้ยังไม่แสดงว่า {figure} ของแต่ละกลุ่มต่างกัน (p {p})",
            )
    if not tests:
        return
    yield say(
        "Each p is from an unpaired test of all the groups at once (Cochran's Q), with Holm's "
        "allowance for the other figures tested. A large p does not prove the groups equal.",
        th="ค่า p มาจากการทดสอบแบบไม่จับคู่ของทุกกลุ่มพร้อมกัน (Cochran's Q) และปรับด้วยวิธี Holm "
        "ตามจำนวนค่าที่ทดสอบแล้ว ค่า p สูงไม่ได้พิสูจน์ว่าทุกกลุ่มเท่ากัน",
    )
    if lacking := listed(
        group.name
        for group in breakdown.groups
        if not all(group.figures[key].low < group.figures[key].high for key in tests)
    ):
        yield say(
            f"A figure with no interval is left out of its test, as in {lacking}.",
            th=f"ค่าที่ไม่มีช่วงความเชื่อมั่นจะไม่นำมาทดสอบ เช่นในกลุ่ม {lacking}",
        )
