"""Lesson 00: start here."""

from rocteach import datasets, metrics
from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("00.threshold")
def threshold_within_both_limits() -> Question:
    at = metrics.roc(*datasets.blob_scores()).at
    return Question(
        right=NumberWhere(lambda t: at(t).fn <= 20 and at(t).fp <= 150, example=0.2),
        praise=say(
            "That threshold keeps both kinds of mistake within the clinic's limits.",
            th="Threshold ค่านี้คุมความผิดพลาดทั้งสองแบบให้อยู่ในเกณฑ์ของคลินิกได้",
        ),
        mistakes=[
            (
                NumberWhere(lambda t: not 0 <= t <= 1, example=20),
                say(
                    "The threshold is a score between 0 and 1. Read it off the slider.",
                    th="Threshold เป็นคะแนนระหว่าง 0 ถึง 1 อ่านค่าได้จากแถบเลื่อน",
                ),
            ),
            (
                NumberWhere(lambda t: at(t).fn > 20, example=0.5),
                lambda t: say(
                    f"That sends {at(t).fn} sick patients home, and the limit is 20. Lower the threshold to call more of them back.",
                    th=f"ค่านี้ปล่อยคนป่วยกลับบ้าน {at(t).fn} คน แต่คลินิกยอมได้ไม่เกิน 20 คน ลองลด Threshold ลงเพื่อเรียกคนกลับมามากขึ้น",
                ),
            ),
            (
                NumberWhere(lambda t: at(t).fp > 150, example=0.05),
                lambda t: say(
                    f"Few of the sick are missed, but there are {at(t).fp} false alarms, and the limit is 150. Raise the threshold.",
                    th=f"คนป่วยหลุดน้อยแล้ว แต่มีการเตือนผิด {at(t).fp} ราย ซึ่งเกิน 150 ลองเพิ่ม Threshold ขึ้น",
                ),
            ),
        ],
        otherwise=say(
            "Move the line until FN is at most 20 and FP at most 150.",
            th="เลื่อนเส้นจน FN ไม่เกิน 20 และ FP ไม่เกิน 150",
        ),
    )
