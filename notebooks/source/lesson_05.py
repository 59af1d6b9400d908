"""Lesson 05: flipped and skewed."""

import numpy as np
from scipy.special import logit

from rocteach import datasets, metrics
from rocteach.exercises import NumberWhere, Question, exercise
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
                    "Those are the test's own rates, swapped, which would swap who is sick. The sick are the same people; only the answers change.",
                    th="สองค่านี้คืออัตราเดิมของชุดตรวจที่นำมาสลับกัน ซึ่งเท่ากับสลับว่าใครป่วย แต่คนป่วยยังเป็นคนเดิม สิ่งที่เปลี่ยนคือผลตรวจ",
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
                    "TPR is right. The healthy whom you flag are those whom the test cleared.",
                    th="TPR ถูกแล้ว ส่วนคนปกติที่เราให้ผลบวกคือคนปกติที่ชุดตรวจเดิมให้ผลลบ",
                ),
            ),
            (
                (..., opposite.fpr),
                say(
                    "FPR is right. The sick whom you flag are those whom the test cleared.",
                    th="FPR ถูกแล้ว ส่วนคนป่วยที่เราให้ผลบวกคือคนป่วยที่ชุดตรวจเดิมให้ผลลบ",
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

    def auc(degrees: float) -> float:
        """To the three decimals that the explorer shows."""
        turn = np.radians(degrees)
        return round(metrics.roc_auc(y, X @ [np.cos(turn), np.sin(turn)]), 3)

    def auc_within(low: float, high: float, example: float) -> NumberWhere:
        return NumberWhere(lambda degrees: low <= auc(degrees) <= high, example)

    return Question(
        right=auc_within(0.48, 0.52, example=162),
        praise=say(
            "Read forwards or backwards, this model tells you nothing.",
            th="แบบจำลองนี้จะอ่านตรงหรืออ่านกลับทางก็ไม่ได้อะไรเลย",
        ),
        mistakes=[
            (
                NumberWhere(lambda value: 0.48 <= value <= 0.52, example=0.5),
                say(
                    "That is the AUC to aim for. Give the turn that brings it about, in degrees.",
                    th="ค่านี้คือ AUC ที่ต้องการ แต่โจทย์ถามหามุมหมุนเป็นองศาที่ทำให้ได้ AUC นี้",
                ),
            ),
            (
                auc_within(0, 0.2, example=258),
                lambda degrees: say(
                    f"At that turn the AUC is {auc(degrees):.3f}, so the model is good when read backwards. Useless is 0.5.",
                    th=f"มุมนี้ได้ AUC {auc(degrees):.3f} อ่านกลับทางก็กลายเป็นแบบจำลองที่ดี ค่าที่ไร้ประโยชน์คือ 0.5",
                ),
            ),
            (
                auc_within(0.2, 0.48, example=180),
                lambda degrees: say(
                    f"At that turn the AUC is {auc(degrees):.3f}, below 0.48: the model knows something, backwards.",
                    th=f"มุมนี้ได้ AUC {auc(degrees):.3f} ซึ่งต่ำกว่า 0.48 แบบจำลองยังรู้อะไรอยู่บ้าง เพียงแต่กลับทาง",
                ),
            ),
            (
                auc_within(0.52, 1, example=153),
                lambda degrees: say(
                    f"At that turn the AUC is {auc(degrees):.3f}, above 0.52: the model still knows something.",
                    th=f"มุมนี้ได้ AUC {auc(degrees):.3f} ซึ่งสูงกว่า 0.52 แบบจำลองยังรู้อะไรอยู่บ้าง",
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
        # Allows for working by hand with two decimals.
        tolerance=0.01,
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
                NumberWhere(
                    lambda value: abs(abs(value - intercept) - 0.3) < 0.015, intercept - 0.3
                ),
                say(
                    "That moves the intercept by 0.3, which is a gap between scores. The intercept is added to the total; which total gives 0.8?",
                    th="ค่านี้ห่างจาก intercept เดิม 0.3 ซึ่งเป็นผลต่างของคะแนน แต่ intercept บวกเข้าที่ผลรวม ผลรวมเท่าไรจึงได้คะแนน 0.8",
                ),
            ),
            (
                NumberWhere(lambda value: abs(abs(value) - total) < 0.015, -total),
                say(
                    "That is only the size of the change. Lower the fitted `intercept` by that much.",
                    th="ค่านี้เป็นแค่ขนาดที่ต้องปรับ ต้องนำไปลด `intercept` เดิมลง",
                ),
            ),
        ],
        otherwise=say(
            "With the new intercept, a patient whose score was 0.8 must get a total of 0.",
            th="เมื่อใช้ intercept ค่าใหม่ คนไข้ที่เคยได้คะแนน 0.8 ต้องได้ผลรวมเป็น 0",
        ),
    )
