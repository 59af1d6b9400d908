"""Lesson 11: calibration."""

import math

import numpy as np

from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("11.auc")
def what_an_auc_proves() -> Question:
    return Question(
        right="d",
        praise=say(
            "The AUC speaks of order, and of nothing else.", th="AUC บอกเรื่องลำดับเพียงเรื่องเดียว"
        ),
        mistakes=[
            (
                "a",
                say(
                    "That would be calibration. Divide every score by 10 and this patient gets 0.08, with the same AUC.",
                    th="ข้อนี้เป็นเรื่องการปรับเทียบ ถ้าหารคะแนนทุกค่าด้วย 10 คนไข้รายนี้จะได้ 0.08 โดยที่ AUC เท่าเดิม",
                ),
            ),
            (
                "b",
                say(
                    "The 97% is a share of pairs, one sick and one healthy. It says nothing about a single score.",
                    th="97% เป็นสัดส่วนของคู่คนป่วยกับคนปกติที่เรียงถูก ไม่ได้บอกอะไรเกี่ยวกับคะแนนค่าใดค่าหนึ่ง",
                ),
            ),
            (
                "c",
                say(
                    "Not always. Scores in the right order can be so far from the truth that the lazy model beats them.",
                    th="ไม่เสมอไป คะแนนที่เรียงลำดับถูกอาจห่างจากความจริงมากจนแพ้จอมขี้เกียจได้",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )


@exercise("11.skill")
def brier_skill() -> Question:
    def brier(y: np.ndarray, p: np.ndarray | float) -> float:
        return float(np.mean((p - y) ** 2))

    def mails(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        y = rng.permutation(np.repeat([0, 1], rng.integers(1, 7, size=2)))
        return y, rng.integers(1, 20, size=len(y)) / 20

    return Question(
        right=lambda y, p: 1 - brier(y, p) / brier(y, y.mean()),
        trials=[
            (np.array([0, 0, 0, 1]), np.array([0.1, 0.2, 0.4, 0.7])),
            (np.array([1, 0, 0, 0, 0]), np.array([0.9, 0.8, 0.7, 0.6, 0.5])),
        ],
        draw_trial=mails,
        praise=say(
            "It can be negative even when the ranking is perfect.",
            th="ค่านี้ติดลบได้ แม้จะเรียงลำดับถูกทุกคู่",
        ),
        mistakes=[
            (
                lambda y, p: brier(y, p) / brier(y, y.mean()),
                say(
                    "That is the share that is left. Take it from 1.",
                    th="ค่านี้คือสัดส่วนที่ยังเหลืออยู่ ต้องนำไปลบออกจาก 1",
                ),
            ),
            (
                lambda y, p: brier(y, y.mean()) - brier(y, p),
                say(
                    "That is the amount removed. Divide it by the lazy model's score to get a share.",
                    th="ค่านี้คือปริมาณที่ลดลง ต้องหารด้วย Brier score ของจอมขี้เกียจจึงจะเป็นสัดส่วน",
                ),
            ),
            (
                lambda y, p: 1 - brier(y, p) / brier(y, 0.5),
                say(
                    "Your lazy model says 0.5. It should say the prevalence, `y.mean()`.",
                    th="คำตอบนี้ให้จอมขี้เกียจตอบ 0.5 แต่ต้องตอบเท่ากับความชุก คือ `y.mean()`",
                ),
            ),
            (
                lambda y, p: 1 - brier(y, p) / brier(y, p.mean()),
                say(
                    "Your lazy model says the mean score. The prevalence is the mean of `y`.",
                    th="คำตอบนี้ให้จอมขี้เกียจตอบเท่ากับคะแนนเฉลี่ย แต่ความชุกคือค่าเฉลี่ยของ `y`",
                ),
            ),
            (
                brier,
                say(
                    "That is the Brier score itself. Now compare it with the lazy model's.",
                    th="ค่านี้คือ Brier score เอง ยังต้องนำไปเทียบกับของจอมขี้เกียจ",
                ),
            ),
        ],
        otherwise=say(
            "The skill is 1 − the model's Brier score / the lazy model's. A Brier score is the mean of the squared gaps, and the lazy model always says the prevalence.",
            th="Brier skill คือ 1 − (Brier score ของแบบจำลอง / ของจอมขี้เกียจ) โดย Brier score คือค่าเฉลี่ยของผลต่างยกกำลังสอง และจอมขี้เกียจตอบเท่ากับความชุกเสมอ",
        ),
    )


@exercise("11.town")
def shift_for_a_new_prevalence() -> Question:
    best = math.log(1 / 9)
    return Question(
        right=best,
        # The Brier score is nearly flat around its lowest point.
        tolerance=0.31,
        praise=say(
            "The dots are back on the diagonal, and the ROC curve never moved.",
            th="จุดกลับมาอยู่บนเส้นทแยงมุมแล้ว โดยที่เส้นโค้ง ROC ไม่ขยับเลย",
        ),
        mistakes=[
            (
                NumberWhere(lambda shift: shift > 0, -best),
                say(
                    "A positive shift raises every probability. In this town they are too high already.",
                    th="ระยะเลื่อนที่เป็นบวกทำให้ความน่าจะเป็นทุกค่าสูงขึ้น แต่ในเมืองนี้คะแนนสูงเกินจริงอยู่แล้ว",
                ),
            ),
            (
                NumberWhere(lambda shift: best < shift <= 0, -1),
                say(
                    "Not far enough: on average the model still says more than happens.",
                    th="ยังเลื่อนไม่พอ โดยเฉลี่ยแบบจำลองยังให้ความน่าจะเป็นสูงกว่าที่เกิดจริง",
                ),
            ),
            (
                NumberWhere(lambda shift: shift < best, -4),
                say(
                    "Too far: on average, more happens now than the model says.",
                    th="เลื่อนมากเกินไป ตอนนี้โดยเฉลี่ยเกิดจริงมากกว่าที่แบบจำลองบอก",
                ),
            ),
        ],
        otherwise=say(
            "Give the value of the Shift slider at which the Brier score is lowest.",
            th='ให้ตอบค่าของแถบ "ระยะเลื่อน" ที่ทำให้ Brier score ต่ำที่สุด',
        ),
    )
