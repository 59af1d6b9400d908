"""Lesson 01: the confusion matrix."""

from collections.abc import Callable

import numpy as np

from rocteach.exercises import Question, exercise
from rocteach.language import say
from rocteach.metrics import Confusion, confusion


@exercise("01.read")
def read_a_transposed_matrix() -> Question:
    c = Confusion(tp=90, fp=10, fn=60, tn=340)
    return Question(
        right=(c.recall, c.precision),
        praise=say(
            "The filter lets a good deal of junk through, but seldom buries good mail: the right way round for this job.",
            th="ตัวกรองนี้ปล่อยให้อีเมลขยะหลุดมาไม่น้อย แต่แทบไม่คัดอีเมลดีออกไป ซึ่งเหมาะกับงานแบบนี้",
        ),
        mistakes=[
            (
                (c.precision, c.recall),
                say(
                    "The two are swapped. This table has the truth in its columns, so the real junk is the first column.",
                    th="สองค่านี้สลับกัน ตารางนี้วางผลเฉลยตามคอลัมน์ อีเมลขยะจริงทั้งหมดจึงอยู่ในคอลัมน์แรก",
                ),
            ),
            (
                (c.tp / c.total, ...),
                say(
                    "Your recall is the junk that was caught, as a share of all the mail. Divide by the real junk only.",
                    th="Recall ที่ตอบมาเท่ากับขยะที่จับได้หารด้วยอีเมลทั้งหมด ต้องหารด้วยอีเมลขยะจริงเท่านั้น",
                ),
            ),
            (
                (c.specificity, ...),
                say(
                    "Your recall is the share of good mail that was kept, which is specificity. Junk is the positive class.",
                    th="ค่าที่ตอบเป็น Recall คือสัดส่วนของอีเมลดีที่ยังอยู่ในกล่องจดหมายเข้า ซึ่งเป็น Specificity คลาสบวกของข้อนี้คืออีเมลขยะ",
                ),
            ),
            (
                (c.recall, ...),
                say(
                    "Recall is right. For precision, divide the junk that was caught by all that went to the junk folder.",
                    th="Recall ถูกแล้ว ส่วน Precision ให้นำขยะที่จับได้หารด้วยอีเมลทั้งหมดที่ถูกส่งไปโฟลเดอร์อีเมลขยะ",
                ),
            ),
            (
                (..., c.precision),
                say(
                    "Precision is right. For recall, divide the junk that was caught by all the real junk, caught or not.",
                    th="Precision ถูกแล้ว ส่วน Recall ให้นำขยะที่จับได้หารด้วยขยะจริงทั้งหมด ทั้งที่จับได้และที่หลุด",
                ),
            ),
        ],
        otherwise=say(
            "Name the cells first. TP is junk that went to the junk folder; which is FN, and which FP?",
            th="ตั้งชื่อแต่ละช่องก่อน TP คือขยะที่ถูกส่งไปโฟลเดอร์อีเมลขยะ แล้วช่องไหนคือ FN ช่องไหนคือ FP",
        ),
    )


@exercise("01.false_alarms")
def false_alarm_rate() -> Question:
    def of_counts(formula: Callable[[Confusion], float]) -> Callable[..., float]:
        return lambda y_true, y_pred: formula(confusion(y_true, y_pred))

    def patients(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        cell = rng.permutation(np.repeat(range(4), rng.integers(1, 6, size=4)))
        return cell // 2, cell % 2

    return Question(
        right=of_counts(lambda c: c.fpr),
        trials=[(np.array([0, 0, 0, 0, 0, 1, 1, 1]), np.array([1, 0, 0, 0, 0, 1, 1, 0]))],
        draw_trial=patients,
        praise=say(
            "That is the false positive rate, FP / (FP + TN).", th="นี่คืออัตราผลบวกปลอม FP / (FP + TN)"
        ),
        mistakes=[
            (
                of_counts(lambda c: c.fp / c.total),
                say(
                    "You divided by everyone, not by the healthy.",
                    th="คำตอบนี้หารด้วยจำนวนคนทั้งหมด ต้องหารด้วยจำนวนคนปกติเท่านั้น",
                ),
            ),
            (
                of_counts(lambda c: 1 - c.precision),
                say(
                    "You divided by the flagged, which gives 1 − precision. Divide by the healthy.",
                    th="คำตอบนี้หารด้วยจำนวนคนที่ได้ผลบวก จึงได้ 1 − Precision ต้องหารด้วยจำนวนคนปกติ",
                ),
            ),
            (
                of_counts(lambda c: c.fp / (c.tp + c.fn)),
                say(
                    "You divided by the infected. Divide by the healthy, those with `y_true == 0`.",
                    th="คำตอบนี้หารด้วยจำนวนผู้ติดเชื้อ ต้องหารด้วยจำนวนคนปกติ คือคนที่ `y_true == 0`",
                ),
            ),
            (
                of_counts(lambda c: c.fp / c.tn),
                say(
                    "That is FP / TN. The healthy who are flagged are healthy too, so divide by FP + TN.",
                    th="ค่านี้คือ FP / TN คนปกติที่ได้ผลบวกก็ยังเป็นคนปกติ ตัวหารจึงต้องเป็น FP + TN",
                ),
            ),
            (
                of_counts(lambda c: c.specificity),
                say(
                    "That is specificity, the healthy who are cleared. Count the healthy who are flagged.",
                    th="ค่านี้คือ Specificity ซึ่งนับคนปกติที่ได้ผลลบ ข้อนี้ต้องนับคนปกติที่ได้ผลบวก",
                ),
            ),
            (
                of_counts(lambda c: 1 - c.recall),
                say(
                    "That is the share of the infected who are missed. A false alarm happens to a healthy person.",
                    th="ค่านี้คือสัดส่วนของผู้ติดเชื้อที่หลุดไป ส่วนการเตือนผิดเกิดกับคนปกติ",
                ),
            ),
            (
                of_counts(lambda c: c.fp),
                say(
                    "That is the number of false alarms. Divide it by the number of the healthy.",
                    th="ค่านี้คือจำนวนครั้งที่เตือนผิด ต้องหารด้วยจำนวนคนปกติอีกที",
                ),
            ),
            (
                lambda y_true, y_pred: (~y_true & y_pred).sum() / (~y_true).sum(),
                say(
                    "`y_true` holds 0 and 1, so `~` does not make a mask of it: it gives −1 and −2. Use `(y_true == 0)`.",
                    th="`y_true` เก็บค่า 0 กับ 1 ใส่ `~` แล้วจึงได้ −1 กับ −2 ไม่ใช่ mask ให้ใช้ `(y_true == 0)`",
                ),
            ),
        ],
        otherwise=say(
            "The false positive rate is the number of the healthy who are flagged, over the number of the healthy.",
            th="อัตราผลบวกปลอมคือจำนวนคนปกติที่ได้ผลบวก หารด้วยจำนวนคนปกติทั้งหมด",
        ),
    )


@exercise("01.baseline")
def f1_of_flagging_everyone() -> Question:
    ward = Confusion(tp=80, fp=20, fn=0, tn=0)
    return Question(
        right=ward.f1,
        praise=say(
            "Flagging everyone beats the seller's 0.88. Always ask for the baseline.",
            th="แค่ให้ผลบวกทุกคนก็ชนะ 0.88 ของผู้ขายแล้ว จึงต้องถามหา baseline เสมอ",
        ),
        mistakes=[
            (
                (ward.precision + ward.recall) / 2,
                say(
                    "That is the ordinary mean. F1 is the harmonic mean.",
                    th="ค่านี้คือค่าเฉลี่ยธรรมดา F1 ต้องใช้ค่าเฉลี่ยฮาร์โมนิก",
                ),
            ),
            (
                ward.precision,
                say(
                    "That is the precision. Recall is 1, since nobody is missed; now combine the two.",
                    th="ค่านี้คือ Precision ส่วน Recall เท่ากับ 1 เพราะไม่มีใครหลุด ให้นำสองค่านี้มาหาค่าเฉลี่ยฮาร์โมนิก",
                ),
            ),
            (
                ward.recall,
                say(
                    "Recall is 1, but F1 takes in precision too, and some of the flagged are healthy.",
                    th="Recall เท่ากับ 1 ก็จริง แต่ F1 คิดจาก Precision ด้วย และในคนที่ได้ผลบวกก็มีคนปกติปนอยู่",
                ),
            ),
            (
                0.88,
                say(
                    "0.88 is the seller's figure. Flagging everyone scores a little differently, so give three decimals.",
                    th="0.88 คือตัวเลขของผู้ขาย ถ้าให้ผลบวกทุกคนจะได้ต่างจากนี้เล็กน้อย จึงต้องตอบทศนิยมสามตำแหน่ง",
                ),
            ),
            (
                ward.f1 / 2,
                say(
                    "Half of the right answer: the formula has a 2 on top.",
                    th="ได้ครึ่งเดียวของคำตอบ สูตรมีเลข 2 อยู่ที่ตัวเศษด้วย",
                ),
            ),
            (
                Confusion(tp=5, fp=95, fn=0, tn=0).f1,
                say(
                    "That is the baseline at a prevalence of 5%. On this ward it is 80%.",
                    th="ค่านี้คือ baseline เมื่อความชุกเป็น 5% แต่หอผู้ป่วยนี้มีความชุก 80%",
                ),
            ),
        ],
        otherwise=say(
            "Imagine 100 patients, all flagged. Count TP, FP and FN, then find precision and recall.",
            th="ลองนึกถึงคนไข้ 100 คนที่ได้ผลบวกทุกคน นับ TP, FP และ FN แล้วหา Precision กับ Recall",
        ),
    )
