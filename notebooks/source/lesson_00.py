"""Lesson 00: start here."""

from rocteach import datasets, metrics
from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say


@exercise("00.threshold")
def threshold_within_both_limits() -> Question:
    at = metrics.roc(*datasets.blob_scores()).at
    return Question(
        right=Such(lambda t: at(t).fn <= 20 and at(t).fp <= 150, example=0.2),
        praise=say(
            "That threshold keeps both kinds of mistake within the clinic's limits.",
            th="Threshold ค่านี้คุมความผิดพลาดทั้งสองแบบให้อยู่ในเกณฑ์ของคลินิกได้",
        ),
        mistakes=[
            (
                Such(lambda t: t > 1, example=20),
                say(
                    "The threshold is a score between 0 and 1, not a number of patients. Read it off the slider.",
                    th="Threshold เป็นคะแนนระหว่าง 0 ถึง 1 ไม่ใช่จำนวนคนไข้ อ่านค่าได้จากแถบเลื่อน",
                ),
            ),
            (
                Such(lambda t: at(t).fn > 20, example=0.5),
                say(
                    "That sends more than 20 sick patients home. Lower the threshold to call more of them back.",
                    th="ค่านี้ปล่อยคนป่วยกลับบ้านเกิน 20 คน ลองลด Threshold ลงเพื่อเรียกคนกลับมามากขึ้น",
                ),
            ),
            (
                Such(lambda t: at(t).fp > 150, example=0.05),
                say(
                    "Few of the sick are missed, but there are more than 150 false alarms. Raise the threshold a little.",
                    th="คนป่วยหลุดน้อยแล้ว แต่เตือนผิดเกิน 150 คน ลองเพิ่ม Threshold ขึ้นอีกหน่อย",
                ),
            ),
        ],
        otherwise=say(
            "Move the line until FN is at most 20 and FP at most 150.",
            th="เลื่อนเส้นจน FN ไม่เกิน 20 และ FP ไม่เกิน 150",
        ),
    )
