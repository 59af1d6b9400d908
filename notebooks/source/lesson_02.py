"""Lesson 02: scores and thresholds."""

from collections.abc import Callable
from operator import ge, gt
from typing import Any

import numpy as np

from rocteach import datasets, metrics
from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("02.line")
def b_on_the_boundary() -> Question:
    model = datasets.blob_model()
    (per_a, per_b), (start,) = model.coef_[0], model.intercept_
    without_b = start + 10 * per_a
    return Question(
        right=-without_b / per_b,
        # Allows for working by hand from the three decimals that the lesson prints.
        tolerance=0.007,
        praise=say(
            "That is where the dashed line of 0.5 crosses a = 10.",
            th="ตรงนี้คือจุดที่เส้นประของ Threshold 0.5 ตัดกับแนว a = 10",
        ),
        mistakes=[
            (
                (0.5 - without_b) / per_b,
                say(
                    "That makes the total 0.5. It is the score that must be 0.5; which total gives that?",
                    th="ค่านี้ทำให้ผลรวมเท่ากับ 0.5 แต่ค่าที่ต้องเป็น 0.5 คือคะแนน ผลรวมต้องเป็นเท่าไรจึงได้คะแนนนี้",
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
            "A score of 0.5 means a total of 0, so b must make `start + per_a * 10 + per_b * b` equal to 0.",
            th="คะแนน 0.5 หมายถึงผลรวมเป็น 0 จึงต้องหา b ที่ทำให้ `start + per_a * 10 + per_b * b` เท่ากับ 0",
        ),
    )


@exercise("02.fix")
def fix_the_false_positive_rate() -> Question:
    def rate(formula: Callable[[Any], float], reaches: Any = ge) -> Callable[..., float]:
        return lambda y, score, threshold: formula(metrics.confusion(y, reaches(score, threshold)))

    def patients(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
        """Each class has patients below the threshold, on it and above it."""
        y, side = np.divmod(rng.permutation(np.repeat(range(6), rng.integers(1, 4, size=6))), 3)
        tenths = int(rng.integers(3, 8))
        return y, (tenths + (side - 1) * rng.integers(1, 3, size=len(y))) / 10, tenths / 10

    y = np.array([0, 0, 0, 0, 0, 1, 1, 1])
    score = np.array([0.1, 0.2, 0.3, 0.5, 0.7, 0.4, 0.6, 0.9])
    return Question(
        right=rate(lambda c: c.fpr),
        trials=[(y, score, 0.5), (y, score, 0.25), (y, score, 0.65)],
        draw_trial=patients,
        praise=say("Both faults are fixed.", th="แก้ถูกครบทั้งสองแห่งแล้ว"),
        mistakes=[
            (
                rate(lambda c: c.specificity, gt),
                say(
                    "That gives just what the faulty function gives. Start with the last line: whom does it count?",
                    th="ผลยังเหมือนกับฟังก์ชันเดิมที่ผิด เริ่มดูจากบรรทัดสุดท้ายก่อนว่ากำลังนับใคร",
                ),
            ),
            (
                rate(lambda c: c.specificity),
                say(
                    "That is specificity, the share of the healthy who are not flagged. FPR counts those who are: it has FP on top, not TN.",
                    th="ค่านี้คือ Specificity หรือสัดส่วนของคนปกติที่ได้ผลลบ ส่วน FPR นับคนปกติที่ได้ผลบวก ตัวเศษจึงเป็น FP ไม่ใช่ TN",
                ),
            ),
            (
                rate(lambda c: c.fpr, gt),
                say(
                    "The fraction is right now. But a score that equals the threshold must be flagged too.",
                    th="สูตรถูกแล้ว แต่คะแนนที่เท่ากับ Threshold พอดีต้องได้ผลบวกด้วย",
                ),
            ),
            (
                rate(lambda c: c.tpr),
                say(
                    "That is TPR, the share of the sick who are flagged. Look at the healthy.",
                    th="ค่านี้คือ TPR ซึ่งคิดจากคนป่วย ข้อนี้ต้องคิดจากคนปกติ",
                ),
            ),
            (
                rate(lambda c: c.fp / (c.fp + c.tp)),
                say(
                    "That is FP / (FP + TP), a share of the flagged. FPR divides by the healthy, FP + TN.",
                    th="ค่านี้คือ FP / (FP + TP) ซึ่งคิดจากคนที่ได้ผลบวก ตัวหารของ FPR คือจำนวนคนปกติ หรือ FP + TN",
                ),
            ),
            (
                rate(lambda c: c.fp / c.total),
                say(
                    "You divided by everyone. FPR divides by the healthy, FP + TN.",
                    th="คำตอบนี้หารด้วยจำนวนคนทั้งหมด ตัวหารของ FPR คือจำนวนคนปกติ หรือ FP + TN",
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
    _, score = datasets.blob_scores()

    def flagged(threshold: float) -> int:
        return int((score >= threshold).sum())

    return Question(
        right=NumberWhere(lambda t: 375 <= flagged(t) <= 400, example=np.sort(score)[-400]),
        praise=say(
            "The appointments go to the patients with the highest scores, and nobody is turned away.",
            th="คิวทั้งหมดตกเป็นของคนไข้ที่คะแนนสูงสุด และไม่มีใครมาแล้วไม่ได้ตรวจ",
        ),
        mistakes=[
            (
                NumberWhere(lambda t: not 0 <= t <= 1, example=400),
                say(
                    "The threshold is a score between 0 and 1. Read it off the slider.",
                    th="Threshold เป็นคะแนนระหว่าง 0 ถึง 1 อ่านค่าได้จากแถบเลื่อน",
                ),
            ),
            (
                NumberWhere(lambda t: flagged(t) > 400, example=0.5),
                lambda t: say(
                    f"That flags {flagged(t)} people, TP and FP together, and there are only 400 appointments. Raise the threshold.",
                    th=f"ค่านี้ทำให้มีคนได้ผลบวก {flagged(t)} คน เมื่อรวมทั้ง TP และ FP แต่มีคิวเพียง 400 คิว ต้องเพิ่ม Threshold",
                ),
            ),
            (
                NumberWhere(lambda t: flagged(t) < 375, example=0.9),
                lambda t: say(
                    f"That flags {flagged(t)} people, and leaves more than 25 of the 400 appointments empty. Lower the threshold.",
                    th=f"ค่านี้ทำให้มีคนได้ผลบวก {flagged(t)} คน คิวจึงว่างเกิน 25 จาก 400 คิว ต้องลด Threshold",
                ),
            ),
        ],
        otherwise=say(
            "Move the line until TP + FP is between 375 and 400.",
            th="เลื่อนเส้นจน TP + FP อยู่ระหว่าง 375 ถึง 400",
        ),
    )
