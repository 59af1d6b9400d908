"""Lesson 15: judging a language model."""

import numpy as np

from rocteach.exercises import Question, exercise
from rocteach.language import say


@exercise("15.kappa")
def kappa_of_a_rare_flag() -> Question:
    agreed, chance = 184 / 200, 0.08 * 0.04 + 0.92 * 0.96
    return Question(
        right=(agreed - chance) / (1 - chance),
        tolerance=0.005,
        praise=say(
            "Most of that 92% was to be had by luck.",
            th="92% ที่เห็นนั้น ส่วนใหญ่ตอบสุ่ม ๆ ก็ได้อยู่แล้ว",
        ),
        mistakes=[
            (
                agreed,
                say(
                    "That is the plain agreement. Kappa asks how far it is above chance.",
                    th="ค่านี้คือสัดส่วนที่ตอบตรงกันเฉย ๆ ส่วน kappa ถามว่าสูงกว่าความบังเอิญแค่ไหน",
                ),
            ),
            (
                (agreed - 0.5) / (1 - 0.5),
                say(
                    "That takes chance to be a half. Two labellers who nearly always say no agree by luck far more often.",
                    th="ค่านี้ถือว่าโอกาสตรงกันโดยบังเอิญคือครึ่งหนึ่ง แต่ถ้าทั้งสองฝ่ายตอบ no เกือบตลอด จะตรงกันโดยบังเอิญบ่อยกว่านั้นมาก",
                ),
            ),
            (
                chance,
                say(
                    "That is the agreement by chance. Now see how far above it they got.",
                    th="ค่านี้คือสัดส่วนที่ตรงกันโดยบังเอิญ ขั้นต่อไปคือดูว่าทำได้สูงกว่านี้แค่ไหน",
                ),
            ),
            (
                agreed - chance,
                say(
                    "That is the gain over chance. Divide it by the most that could be gained, 1 − chance.",
                    th="ค่านี้คือส่วนที่ดีกว่าความบังเอิญ ต้องหารด้วยส่วนที่ดีกว่าได้มากที่สุด คือ 1 − chance",
                ),
            ),
        ],
        otherwise=say(
            "Kappa is (agreed − chance) / (1 − chance). Chance adds two ways to agree: both flag, and neither does.",
            th="Kappa คือ (agreed − chance) / (1 − chance) โดย chance รวมสองกรณี คือบังเอิญแจ้งทั้งคู่ กับบังเอิญไม่แจ้งทั้งคู่",
        ),
    )


@exercise("15.perfect")
def recall_of_a_perfect_model() -> Question:
    caught, false_alarms = 18, 49
    return Question(
        right=caught / (caught + false_alarms),
        # Enough for two decimals, yet it tells 18 / 67 from 18 / 68.
        tolerance=0.0015,
        praise=say(
            "Every one of its misses is really the judge's false alarm.",
            th="ทุกรายที่นับว่าแบบจำลองหาไม่เจอ แท้จริงคือรายที่กรรมการเตือนผิด",
        ),
        mistakes=[
            (
                1,
                say(
                    "That is its true recall. The report knows only the judge's labels, and takes them all to be right.",
                    th="ค่านี้คือ Recall จริง แต่รายงานรู้จักเพียงผลเฉลยของกรรมการ และถือว่าถูกทุกข้อ",
                ),
            ),
            (
                caught / 20,
                say(
                    "That divides by the 20 that the model flags, so it is the reported precision. Recall divides by all that the judge calls abusive.",
                    th="ค่านี้หารด้วย 20 ข้อความที่แบบจำลองแจ้ง จึงเป็น Precision ในรายงาน ส่วน Recall ต้องหารด้วยทุกข้อความที่กรรมการว่าหยาบคาย",
                ),
            ),
            (
                20 / (caught + false_alarms),
                say(
                    "The judge missed 2 of the model's 20, so those count as the model's false alarms.",
                    th="ใน 20 ข้อความที่แบบจำลองแจ้ง กรรมการมองข้ามไป 2 ข้อความ สองข้อความนี้จึงถูกนับว่าแบบจำลองเตือนผิด",
                ),
            ),
            (
                caught / (caught + 50),
                say(
                    "That takes 5% of all the messages. An FPR counts only the 980 that are not abusive.",
                    th="ค่านี้คิด 5% จากข้อความทั้งหมด แต่ FPR คิดจาก 980 ข้อความที่ไม่หยาบคายเท่านั้น",
                ),
            ),
            (
                caught / false_alarms,
                say(
                    "That divides by the judge's false alarms alone. It also calls 18 others abusive, rightly.",
                    th="ค่านี้หารด้วยรายที่กรรมการเตือนผิดอย่างเดียว ต้องรวมอีก 18 ข้อความที่กรรมการแจ้งถูกด้วย",
                ),
            ),
        ],
        otherwise=say(
            "Count the messages that the judge calls abusive, rightly or wrongly. What share of them does the model flag?",
            th="นับข้อความที่กรรมการว่าหยาบคายทั้งหมด ทั้งที่ถูกและผิด แล้วดูว่าแบบจำลองแจ้งกี่ส่วนในจำนวนนั้น",
        ),
    )


@exercise("15.sure")
def accuracy_when_sure() -> Question:
    def sure(p: np.ndarray, at_least: float) -> np.ndarray:
        return np.maximum(p, 1 - p) >= at_least

    def right(y: np.ndarray, p: np.ndarray) -> np.ndarray:
        return (p >= 0.5) == y

    def reviews(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, float]:
        # Sixteenths are exact in binary, so 1 - p meets the limit just when it should.
        p = rng.permutation([1, 15, *rng.integers(1, 16, size=7)]) / 16
        return rng.integers(0, 2, size=len(p)), p, int(rng.integers(8, 15)) / 16

    return Question(
        right=lambda y, p, at_least: right(y, p)[sure(p, at_least)].mean(),
        trials=[
            (np.array([1, 0, 0, 1, 0]), np.array([0.9, 0.8, 0.6, 0.4, 0.1]), 0.7),
            (np.array([1, 1, 0, 0]), np.array([0.875, 0.25, 0.5, 0.125]), 0.75),
        ],
        draw_trial=reviews,
        praise=say(
            "Always report it with the share of cases that were kept.",
            th="เวลารายงานค่านี้ ต้องบอกด้วยว่าเก็บไว้กี่ส่วนของทั้งหมด",
        ),
        mistakes=[
            (
                lambda y, p, at_least: right(y, p)[p >= at_least].mean(),
                say(
                    "That keeps only the sure yeses. A `p` of 0.1 is a no with a confidence of 0.9.",
                    th="คำตอบนี้เก็บเฉพาะรายที่มั่นใจว่า yes แต่ `p` เท่ากับ 0.1 ก็คือตอบ no ด้วยความมั่นใจ 0.9",
                ),
            ),
            (
                lambda y, p, at_least: (right(y, p) & sure(p, at_least)).mean(),
                say(
                    "That divides by all the cases. Divide by those that are kept.",
                    th="คำตอบนี้หารด้วยจำนวนทั้งหมด ต้องหารด้วยจำนวนที่เก็บไว้เท่านั้น",
                ),
            ),
            (
                lambda y, p, at_least: y[sure(p, at_least)].mean(),
                say(
                    "That is the share of the kept cases that are positive. A no can be right too.",
                    th="ค่านี้คือสัดส่วนของคลาสบวกในรายที่เก็บไว้ แต่การตอบ no ก็เป็นคำตอบที่ถูกได้",
                ),
            ),
            (
                lambda y, p, at_least: right(y, p)[np.maximum(p, 1 - p) > at_least].mean(),
                say(
                    "That drops a case whose confidence is exactly `at_least`. Use `>=`.",
                    th="คำตอบนี้ทิ้งรายที่ความมั่นใจเท่ากับ `at_least` พอดี ให้ใช้ `>=`",
                ),
            ),
            (
                lambda y, p, at_least: right(y, p)[sure(p, at_least)].sum(),
                say(
                    "That counts the right answers. Divide by the number of cases that are kept.",
                    th="ค่านี้คือจำนวนข้อที่ตอบถูก ต้องหารด้วยจำนวนที่เก็บไว้อีกที",
                ),
            ),
            (
                lambda y, p, at_least: right(y, p).mean(),
                say(
                    "That is the accuracy on all the cases. Keep only the sure ones first.",
                    th="ค่านี้คือ Accuracy ของทุกราย ต้องคัดเฉพาะรายที่มั่นใจก่อน",
                ),
            ),
        ],
        otherwise=say(
            "Keep the cases where the larger of `p` and `1 - p` is `at_least` or more. Among them, how often does `p >= 0.5` equal `y`?",
            th="เก็บรายที่ค่าที่มากกว่าระหว่าง `p` กับ `1 - p` มีค่าตั้งแต่ `at_least` ขึ้นไป แล้วดูว่าในกลุ่มนั้น `p >= 0.5` ตรงกับ `y` กี่ส่วน",
        ),
    )


@exercise("15.unread")
def a_test_that_it_has_not_read() -> Question:
    return Question(
        right="c",
        praise=say(
            "It cannot have read what had not been written.",
            th="สิ่งที่ยังไม่มีใครเขียน แบบจำลองย่อมไม่เคยอ่าน",
        ),
        mistakes=[
            (
                "a",
                say(
                    "That narrows the interval around the same figure, flattered or not.",
                    th="วิธีนี้ทำให้ช่วงความเชื่อมั่นแคบลง แต่ถ้าตัวเลขสูงเกินจริง ก็ยังสูงเกินจริงอยู่เท่าเดิม",
                ),
            ),
            (
                "b",
                say(
                    "A split hides cases from you. The model did its reading before you split.",
                    th="การแบ่งชุดข้อมูลซ่อนข้อมูลจากเราได้ แต่แบบจำลองอ่านไปตั้งแต่ก่อนเราแบ่งแล้ว",
                ),
            ),
            (
                "d",
                say(
                    "It keeps no list of what it read. Its reply would be one more output to test.",
                    th="แบบจำลองไม่มีบัญชีว่าเคยอ่านอะไร คำตอบที่ได้ก็เป็นแค่ผลทำนายอีกอันที่ต้องพิสูจน์",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )
