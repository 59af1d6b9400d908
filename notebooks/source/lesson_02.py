"""Lesson 02: scores and thresholds."""

from collections.abc import Callable
from operator import ge, gt
from typing import Any

import numpy as np

from rocteach import datasets, metrics
from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say


@exercise("02.line")
def b_on_the_boundary() -> Question:
    model = datasets.blob_model()
    (per_a, per_b), (start,) = model.coef_[0], model.intercept_
    without_b = start + 10 * per_a
    return Question(
        right=-without_b / per_b,
        tolerance=0.015,
        praise=say(
            "That is where the dashed line of 0.5 crosses a = 10.",
            th="ตรงนี้คือจุดที่เส้นประของ Threshold 0.5 ตัดกับแนว a = 10",
        ),
        mistakes=[
            (
                (0.5 - without_b) / per_b,
                say(
                    "You set the total to 0.5. It is the score that is 0.5; which total gives that?",
                    th="คำตอบนี้ตั้งให้ผลรวมเท่ากับ 0.5 แต่ค่าที่ต้องเป็น 0.5 คือคะแนน ผลรวมต้องเป็นเท่าไรจึงได้คะแนนนี้",
                ),
            ),
            (
                without_b / per_b,
                say(
                    "The size is right, but an amount cannot be negative. A minus sign got lost.",
                    th="ขนาดถูกแล้ว แต่ปริมาณสารติดลบไม่ได้ มีเครื่องหมายลบตกหล่นไปตอนย้ายข้าง",
                ),
            ),
            (
                -start / per_b,
                say(
                    "That is for a patient with no substance a. This one has 10 units.",
                    th="ค่านี้เป็นของคนไข้ที่ไม่มีสาร a เลย แต่คนนี้มีอยู่ 10 หน่วย",
                ),
            ),
            (
                -(start + 10 * per_b) / per_a,
                say(
                    "The substances are swapped: a is 10, and b is the unknown.",
                    th="สารสองตัวสลับกัน โจทย์ให้ a เท่ากับ 10 และถามหา b",
                ),
            ),
        ],
        otherwise=say(
            "A score of 0.5 means a total of 0. Solve for b, and give three decimals.",
            th="คะแนน 0.5 หมายถึงผลรวมเป็น 0 แก้สมการหา b แล้วตอบทศนิยมสามตำแหน่ง",
        ),
    )


@exercise("02.fix")
def fix_the_false_positive_rate() -> Question:
    def rate(name: str, reaches: Callable[[Any, Any], Any]) -> Callable[..., float]:
        return lambda y, score, threshold: getattr(
            metrics.confusion(y, reaches(score, threshold)), name
        )

    y = np.array([0, 0, 0, 0, 0, 1, 1, 1])
    score = np.array([0.1, 0.2, 0.3, 0.5, 0.7, 0.4, 0.6, 0.9])
    return Question(
        right=rate("fpr", ge),
        trials=[(y, score, 0.5), (y, score, 0.25), (y, score, 0.65)],
        praise=say("Both faults are fixed.", th="แก้ถูกครบทั้งสองแห่งแล้ว"),
        mistakes=[
            (
                rate("specificity", gt),
                say(
                    "Both faults are still there. Start with the last line: whom does it count?",
                    th="ยังผิดอยู่ทั้งสองแห่ง เริ่มจากบรรทัดสุดท้ายก่อน ตัวเศษกำลังนับใคร",
                ),
            ),
            (
                rate("specificity", ge),
                say(
                    "The threshold is handled rightly, but this is specificity. FPR has FP on top, not TN.",
                    th="เทียบกับ Threshold ถูกแล้ว แต่ค่านี้คือ Specificity ตัวเศษของ FPR คือ FP ไม่ใช่ TN",
                ),
            ),
            (
                rate("fpr", gt),
                say(
                    "The fraction is right now. But a score that equals the threshold must be flagged too.",
                    th="สูตรถูกแล้ว แต่คะแนนที่เท่ากับ Threshold พอดีต้องได้ผลบวกด้วย",
                ),
            ),
            (
                rate("tpr", ge),
                say(
                    "That is TPR, the share of the sick who are flagged. Look at the healthy.",
                    th="ค่านี้คือ TPR ซึ่งคิดจากคนป่วย ข้อนี้ต้องคิดจากคนปกติ",
                ),
            ),
        ],
        otherwise=say(
            "FPR is the share of the healthy whose score reaches the threshold.",
            th="FPR คือสัดส่วนของคนปกติที่คะแนนถึง Threshold",
        ),
    )


@exercise("02.appointments")
def threshold_that_fills_the_appointments() -> Question:
    y, score = datasets.blob_scores()

    def fills(count: int) -> bool:
        return 375 <= count <= 400

    def flagged(threshold: float) -> int:
        return int((score >= threshold).sum())

    return Question(
        right=Such(lambda t: fills(flagged(t)), example=np.sort(score)[-400]),
        praise=say(
            "The appointments go to the patients with the highest scores, and nobody is turned away.",
            th="คิวทั้งหมดตกเป็นของคนไข้ที่คะแนนสูงสุด และไม่มีใครมาแล้วไม่ได้ตรวจ",
        ),
        mistakes=[
            (
                Such(lambda t: not 0 <= t <= 1, example=400),
                say(
                    "The threshold is a score between 0 and 1. Read it off the slider.",
                    th="Threshold เป็นคะแนนระหว่าง 0 ถึง 1 อ่านค่าได้จากแถบเลื่อน",
                ),
            ),
            (
                Such(
                    lambda t: fills((score[y == 1] >= t).sum()),
                    example=np.sort(score[y == 1])[-400],
                ),
                say(
                    "You counted only TP. The false alarms come to their appointments too.",
                    th="คำตอบนี้นับแค่ TP แต่คนที่ถูกเตือนผิดก็ต้องมาตามนัดเหมือนกัน",
                ),
            ),
            (
                Such(lambda t: flagged(t) > 400, example=0.5),
                say(
                    "That flags more than 400 people. Raise the threshold.",
                    th="ค่านี้ทำให้มีคนได้ผลบวกเกิน 400 คน ต้องเพิ่ม Threshold",
                ),
            ),
            (
                Such(lambda t: flagged(t) < 375, example=0.9),
                say(
                    "That leaves more than 25 appointments empty. Lower the threshold.",
                    th="ค่านี้ทำให้คิวว่างเกิน 25 คิว ต้องลด Threshold",
                ),
            ),
        ],
        otherwise=say(
            "Move the line until TP + FP is between 375 and 400.",
            th="เลื่อนเส้นจน TP + FP อยู่ระหว่าง 375 ถึง 400",
        ),
    )
