"""Lesson 13: your own data."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rocteach import datasets
from rocteach.exercises import NumberWhere, Question, ShownAs, exercise
from rocteach.language import say
from rocteach.metrics import Confusion, roc_auc

if TYPE_CHECKING:
    from pandas import DataFrame

_NOT_MEASURED = -99


def clinic_table() -> "DataFrame":
    """Real radii of breast masses, with made-up gaps that are filled with a code."""
    masses, is_malignant = datasets.breast_cancer()
    table = masses[["mean radius"]].set_axis(["radius"], axis="columns")
    table.insert(0, "diagnosis", 2 - is_malignant)
    table.loc[7::12, "radius"] = _NOT_MEASURED
    return table


@exercise("13.clinic")
def auc_without_the_code_for_missing() -> Question:
    table = clinic_table()
    measured = table[table.radius != _NOT_MEASURED]
    honest, naive = (roc_auc(t.diagnosis, t.radius, pos_label=1) for t in (measured, table))
    positive = say(
        "That is the AUC with the benign masses as the positive class. Read the clinic's note again.",
        th="ค่านี้คือ AUC เมื่อให้ก้อนเนื้อธรรมดาเป็นคลาสบวก ลองอ่านโน้ตของคลินิกอีกครั้ง",
    )
    return Question(
        right=honest,
        praise=say(
            f"With the rows of −99 left in, it would have been {naive:.3f}.",
            th=f"ถ้าไม่ตัดแถวที่เป็น −99 ออก จะได้เพียง {naive:.3f}",
        ),
        mistakes=[
            (
                naive,
                say(
                    "That is the AUC of the file as it stands. What is the smallest radius in it?",
                    th="ค่านี้คือ AUC ของไฟล์ตามที่ได้รับมา ลองดูว่ารัศมีที่น้อยที่สุดในไฟล์เป็นเท่าไร",
                ),
            ),
            (1 - naive, positive),
            (1 - honest, positive),
        ],
        otherwise=say(
            "The answer is the AUC of the radius for finding the malignant masses, over the rows that hold a real measurement.",
            th="คำตอบคือ AUC ของการใช้รัศมีหาเนื้อร้าย โดยคิดเฉพาะแถวที่เป็นค่าที่วัดได้จริง",
        ),
    )


@exercise("13.promise")
def lower_end_of_recall() -> Question:
    from scipy.stats import binomtest

    def ends(count: float, total: float, **options: Any) -> Any:
        return binomtest(int(count), int(total)).proportion_ci(**options)

    def counts(tp: int, fp: int, fn: int, tn: int) -> tuple[ShownAs]:
        return (
            ShownAs(Confusion(tp=tp, fp=fp, fn=fn, tn=tn), f"(TP {tp}, FP {fp}, FN {fn}, TN {tn})"),
        )

    return Question(
        right=lambda c: ends(c.tp, c.tp + c.fn).low,
        trials=[counts(40, 57, 10, 893), counts(10, 3, 0, 27)],
        draw_trial=lambda rng: counts(*rng.integers(1, 60, size=4).tolist()),
        praise=say(
            "For a recall, the bad end is the lower one.",
            th="สำหรับ Recall ขอบด้านที่แย่กว่าคือขอบล่าง",
        ),
        mistakes=[
            (
                lambda c: c.recall,
                say(
                    "That is the recall of this one sample. The true one may well be lower.",
                    th="ค่านี้คือ Recall ของข้อมูลชุดนี้ชุดเดียว ค่าจริงอาจต่ำกว่านี้",
                ),
            ),
            (
                lambda c: ends(c.tp, c.tp + c.fn).high,
                say(
                    'That is the best that the recall could be. "At least" needs the worst.',
                    th='ค่านี้คือ Recall ในกรณีดีที่สุด แต่คำว่า "อย่างน้อย" ต้องดูกรณีแย่ที่สุด',
                ),
            ),
            (
                lambda c: ends(c.tp, c.total).low,
                say(
                    "You counted out of everyone. Recall is out of the sick.",
                    th="คำตอบนี้คิดจากคนทั้งหมด แต่ Recall คิดจากคนป่วยเท่านั้น",
                ),
            ),
            (
                lambda c: ends(c.tp, c.tp + c.fp).low,
                say(
                    "Out of the flagged, it is precision. The sick are TP + FN.",
                    th="ถ้าคิดจากคนที่ได้ผลบวกจะเป็น Precision จำนวนคนป่วยคือ TP + FN",
                ),
            ),
            (
                lambda c: ends(c.tp, c.tp + c.fn, method="wilson").low,
                say(
                    "That is the lower end of Wilson's interval, a common one. This lesson uses the exact interval, which is `binomtest`'s default.",
                    th="ค่านี้คือขอบล่างของช่วงแบบ Wilson ซึ่งก็นิยมใช้กัน แต่บทนี้ใช้ช่วงแบบ exact ซึ่งเป็นค่าเริ่มต้นของ `binomtest`",
                ),
            ),
            (
                lambda c: c.recall - 1.96 * np.sqrt(c.recall * (1 - c.recall) / (c.tp + c.fn)),
                say(
                    "That is the recall less 1.96 SE. With no misses the SE is 0, and you would promise 100%. Use the exact interval.",
                    th="ค่านี้คือ Recall ลบด้วย 1.96 SE ถ้าไม่มีใครหลุดเลย SE จะเป็น 0 และกลายเป็นรับปาก 100% ให้ใช้ช่วงแบบ exact",
                ),
            ),
        ],
        otherwise=say(
            "The promise is the worse end of the exact 95% interval for the share of the sick who are found.",
            th="ค่าที่รับปากได้คือขอบด้านที่แย่กว่าของช่วงความเชื่อมั่น 95% แบบ exact สำหรับสัดส่วนของคนป่วยที่ตรวจพบ",
        ),
    )


@exercise("13.spotless")
def mails_for_a_spotless_promise() -> Question:
    def needed(luck: float) -> int:
        return math.ceil(math.log(luck) / math.log(0.99))

    right, one_sided = needed(0.025), needed(0.05)
    return Question(
        right=right,
        praise=say(
            "Only then is a spotless record too rare to be the luck of a filter with an FPR of 1%.",
            th="ต้องมากถึงเท่านี้ ตัวกรองที่มี FPR 1% จึงแทบไม่มีโอกาสผ่านการทดสอบโดยไม่พลาดเลยเพราะโชคช่วย",
        ),
        mistakes=[
            (
                100,
                say(
                    "With an FPR of 1%, more than a third of all tests of 100 mails are spotless.",
                    th="ถ้า FPR เป็น 1% การทดสอบด้วยอีเมล 100 ฉบับยังมีโอกาสไม่พลาดเลยมากกว่าหนึ่งในสาม",
                ),
            ),
            (
                NumberWhere(lambda n: abs(n - one_sided) <= 1, one_sided),
                say(
                    "That allows luck one test in 20. Our interval allows one in 40 at each end.",
                    th="ค่านี้เผื่อความบังเอิญไว้ 1 ใน 20 แต่ช่วงของเราเผื่อข้างละ 1 ใน 40",
                ),
            ),
            (
                NumberWhere(lambda n: right - 1 < n < right, right - 0.5),
                say(
                    "Very nearly. Mails come whole, so round up.",
                    th="เกือบแล้ว อีเมลต้องเป็นจำนวนเต็ม จึงต้องปัดขึ้น",
                ),
            ),
            (
                NumberWhere(lambda n: 1 <= n < right, right - 1),
                lambda n: say(
                    f"With an FPR of 1%, a test of that many mails is spotless {0.99**n:.3%} of the time. That must come down to 2.5%, one test in 40.",
                    th=f"ถ้า FPR เป็น 1% การทดสอบด้วยอีเมลจำนวนเท่านี้ยังมีโอกาสไม่พลาดเลย {0.99**n:.3%} ต้องลดให้เหลือไม่เกิน 2.5% หรือ 1 ใน 40",
                ),
            ),
            (
                NumberWhere(lambda n: n > right, 1000),
                say(
                    "That is enough, but fewer mails would do. Give the smallest number.",
                    th="จำนวนนี้พอแล้ว แต่น้อยกว่านี้ก็ยังพอ ให้ตอบจำนวนที่น้อยที่สุด",
                ),
            ),
        ],
        otherwise=say(
            "Find the smallest n for which `0.99 ** n` is at most `1 / 40`.",
            th="หา n ที่น้อยที่สุดที่ทำให้ `0.99 ** n` ไม่เกิน `1 / 40`",
        ),
    )
