"""Lesson 13: your own data."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from rocteach import datasets
from rocteach.exercises.question import Question, Such, exercise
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
        "Below 0.5: you made the benign masses positive. Read the clinic's note again.",
        th="ได้ต่ำกว่า 0.5 เพราะให้ก้อนเนื้อธรรมดาเป็นคลาสบวก ลองอ่านโน้ตของคลินิกอีกครั้ง",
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
            "Make 1 the positive class, and leave out the rows whose radius is impossible.",
            th="ให้ 1 เป็นคลาสบวก แล้วตัดแถวที่รัศมีมีค่าเป็นไปไม่ได้ออก",
        ),
    )


@exercise("13.promise")
def lower_end_of_recall() -> Question:
    from scipy.stats import binomtest

    def ends(count: float, total: float) -> Any:
        return binomtest(int(count), int(total)).proportion_ci()

    return Question(
        right=lambda c: ends(c.tp, c.tp + c.fn).low,
        trials=[(Confusion(tp=40, fp=57, fn=10, tn=893),), (Confusion(tp=10, fp=3, fn=0, tn=27),)],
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
                lambda c: c.recall - 1.96 * np.sqrt(c.recall * (1 - c.recall) / (c.tp + c.fn)),
                say(
                    "With no misses the SE is 0, and you would promise 100%. Use the exact interval.",
                    th="ถ้าไม่มีใครหลุดเลย SE จะเป็น 0 และกลายเป็นรับปาก 100% ให้ใช้ช่วงแบบ exact",
                ),
            ),
        ],
        otherwise=say(
            "Give `binomtest` the number found and the number of the sick, and return one end of `proportion_ci()`.",
            th="ส่งจำนวนที่ตรวจพบและจำนวนคนป่วยให้ `binomtest` แล้วคืนค่าขอบด้านหนึ่งของ `proportion_ci()`",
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
            th="ต้องมากถึงเท่านี้ ตัวกรองที่มี FPR 1% จึงจะแทบไม่มีโอกาสรอดหมดด้วยความบังเอิญ",
        ),
        mistakes=[
            (
                100,
                say(
                    "With an FPR of 1%, more than a third of all tests of 100 mails are spotless.",
                    th="ถ้า FPR เป็น 1% การทดสอบด้วยอีเมล 100 ฉบับจะรอดหมดบ่อยกว่าหนึ่งในสาม",
                ),
            ),
            (
                Such(lambda n: abs(n - one_sided) <= 1, one_sided),
                say(
                    "That allows luck one test in 20. Our interval allows one in 40 at each end.",
                    th="ค่านี้เผื่อความบังเอิญไว้ 1 ใน 20 แต่ช่วงของเราเผื่อข้างละ 1 ใน 40",
                ),
            ),
            (
                Such(lambda n: right - 1 <= n < right, right - 1),
                say(
                    "Very nearly. Mails come whole, so round up.",
                    th="เกือบแล้ว อีเมลต้องเป็นจำนวนเต็ม จึงต้องปัดขึ้น",
                ),
            ),
        ],
        otherwise=say(
            "Find the smallest n for which `0.99 ** n` is at most `1 / 40`.",
            th="หา n ที่น้อยที่สุดที่ทำให้ `0.99 ** n` ไม่เกิน `1 / 40`",
        ),
    )
