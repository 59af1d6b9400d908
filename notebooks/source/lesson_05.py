"""Lesson 05: flipped and skewed."""

import numpy as np
from scipy.special import logit

from rocteach import datasets, metrics
from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say


@exercise("05.opposite")
def rates_of_doing_the_opposite() -> Question:
    test = metrics.Confusion(tp=2, fn=8, fp=7, tn=3)
    opposite = metrics.Confusion(tp=test.fn, fn=test.tp, fp=test.tn, tn=test.fp)
    return Question(
        right=(opposite.tpr, opposite.fpr),
        praise=say(
            "A point below the diagonal has become one above it.",
            th="จุดที่เคยอยู่ใต้เส้นทแยงมุมย้ายขึ้นมาอยู่เหนือเส้นแล้ว",
        ),
        mistakes=[
            (
                (test.fpr, test.tpr),
                say(
                    "You swapped the rates, which would swap who is sick. The sick are the same people; only the answers change.",
                    th="คำตอบนี้สลับสองอัตรากัน ซึ่งเท่ากับสลับว่าใครป่วย แต่คนป่วยยังเป็นคนเดิม สิ่งที่เปลี่ยนคือผลตรวจ",
                ),
            ),
            (
                (opposite.fpr, opposite.tpr),
                say(
                    "The right numbers in the wrong places. TPR is about the sick.",
                    th="ตัวเลขถูกแต่วางสลับที่ TPR ต้องคิดจากคนป่วย",
                ),
            ),
            (
                (opposite.tpr, ...),
                say(
                    "TPR is right. Your false alarms are the healthy people whom the test cleared.",
                    th="TPR ถูกแล้ว ส่วนคนที่เราเตือนผิดคือคนปกติที่ชุดตรวจเดิมให้ผลลบ",
                ),
            ),
        ],
        otherwise=say(
            "You flag those whom the test clears. What share of the sick is that, and what share of the healthy?",
            th="เราให้ผลบวกกับคนที่ชุดตรวจให้ผลลบ คนกลุ่มนั้นคิดเป็นสัดส่วนเท่าไรของคนป่วย และเท่าไรของคนปกติ",
        ),
    )


@exercise("05.useless")
def turn_of_a_useless_model() -> Question:
    X, y = datasets.blobs()

    def auc_within(low: float, high: float, example: float) -> Such:
        def test(degrees: float) -> bool:
            if not np.isfinite(degrees):
                return False
            turn = np.radians(degrees)
            return low <= round(metrics.roc_auc(y, X @ [np.cos(turn), np.sin(turn)]), 3) <= high

        return Such(test, example)

    return Question(
        right=auc_within(0.48, 0.52, example=162),
        praise=say(
            "Read forwards or backwards, this model tells you nothing.",
            th="แบบจำลองนี้จะอ่านตรงหรืออ่านกลับทางก็ไม่ได้อะไรเลย",
        ),
        mistakes=[
            (
                Such(lambda value: 0 < value < 1, example=0.5),
                say(
                    "That looks like the AUC. Give the turn, in degrees.",
                    th="ค่านี้ดูเหมือน AUC โจทย์ถามหามุมหมุนเป็นองศา",
                ),
            ),
            (
                auc_within(0, 0.2, example=258),
                say(
                    "That AUC is very low, so the model is good when read backwards. Useless is 0.5.",
                    th="มุมนี้ได้ AUC ต่ำมาก อ่านกลับทางก็กลายเป็นแบบจำลองที่ดี ค่าที่ไร้ประโยชน์คือ 0.5",
                ),
            ),
            (
                auc_within(0.2, 0.48, example=180),
                say(
                    "At that turn the AUC is below 0.48: the model knows something, backwards.",
                    th="มุมนี้ได้ AUC ต่ำกว่า 0.48 แบบจำลองยังรู้อะไรอยู่บ้าง เพียงแต่กลับทาง",
                ),
            ),
            (
                auc_within(0.52, 1, example=153),
                say(
                    "At that turn the AUC is above 0.52: the model still knows something.",
                    th="มุมนี้ได้ AUC สูงกว่า 0.52 แบบจำลองยังรู้อะไรอยู่บ้าง",
                ),
            ),
        ],
        otherwise=say(
            "Read the turn off its slider: a number from 0 to 360.",
            th="อ่านมุมจากแถบเลื่อนชื่อ หมุน ซึ่งมีค่าตั้งแต่ 0 ถึง 360",
        ),
    )


@exercise("05.intercept")
def intercept_in_place_of_a_threshold() -> Question:
    (intercept,), total = datasets.blob_model().intercept_, logit(0.8)
    return Question(
        right=intercept - total,
        tolerance=0.015,
        praise=say(
            "The line of 0.5 now lies where the line of 0.8 was.",
            th="ตอนนี้เส้นแบ่งของ 0.5 ย้ายไปทับตำแหน่งเดิมของเส้น 0.8 พอดี",
        ),
        mistakes=[
            (
                intercept + total,
                say(
                    "The right distance, the wrong way. To flag fewer patients, lower the intercept.",
                    th="ระยะถูกแต่ผิดทิศ ถ้าต้องการให้ผลบวกน้อยลง ต้องลด intercept",
                ),
            ),
            (
                Such(lambda value: abs(abs(value - intercept) - 0.3) < 0.015, intercept - 0.3),
                say(
                    "0.3 is a gap between scores, but the intercept is added to the total. Which total gives 0.8?",
                    th="0.3 เป็นผลต่างของคะแนน แต่ intercept บวกเข้าที่ผลรวม ผลรวมเท่าไรจึงได้คะแนน 0.8",
                ),
            ),
            (
                Such(lambda value: abs(abs(value) - total) < 0.015, -total),
                say(
                    "That is the size of the change. Subtract it from the fitted `intercept`.",
                    th="ค่านี้คือขนาดที่ต้องปรับ ให้นำไปหักออกจาก `intercept` เดิม",
                ),
            ),
        ],
        otherwise=say(
            "Find the total that gives a score of 0.8, and lower the intercept by that much. Give three decimals.",
            th="หาผลรวมที่ให้คะแนน 0.8 แล้วลด intercept ลงเท่ากับค่านั้น ตอบทศนิยมสามตำแหน่ง",
        ),
    )
