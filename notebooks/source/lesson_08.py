"""Lesson 08: rare positives."""

from collections.abc import Callable

import numpy as np

from rocteach import datasets
from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say
from rocteach.metrics import roc


@exercise("08.budget")
def fpr_that_a_precision_allows() -> Question:
    frauds, honest, recall, precision = 100, 9900, 0.9, 0.75
    found = recall * frauds
    false_alarms = found / precision - found
    return Question(
        right=false_alarms / honest,
        tolerance=5e-5,
        praise=say(
            "Three false alarms in a thousand honest payments: on a ROC plot you could not tell that from 0.",
            th="เตือนผิดได้แค่สามในพันรายการที่สุจริต บนกราฟ ROC แทบแยกไม่ออกจาก 0",
        ),
        mistakes=[
            (
                1 - precision,
                say(
                    "That is the share of the alarms that are false. FPR is a share of the honest payments.",
                    th="ค่านี้คือสัดส่วนของการเตือนที่ผิด แต่ FPR เป็นสัดส่วนของรายการที่สุจริต",
                ),
            ),
            (
                false_alarms,
                say(
                    "That is the number of false alarms in 10,000 payments. Divide it by the honest ones.",
                    th="ค่านี้คือจำนวนครั้งที่เตือนผิดใน 10,000 รายการ ต้องหารด้วยจำนวนรายการที่สุจริตอีกที",
                ),
            ),
            (
                (1 - precision) * found / honest,
                say(
                    "You took a quarter of the true alarms. The false ones are a quarter of all the alarms.",
                    th="คำตอบนี้คิด 25% จากการเตือนที่ถูกเท่านั้น แต่การเตือนผิดเป็น 25% ของการเตือนทั้งหมด",
                ),
            ),
            (
                false_alarms / recall / honest,
                say(
                    "You counted every fraud as found. Only 90% of them are.",
                    th="คำตอบนี้นับว่าจับการทุจริตได้ทั้งหมด แต่จับได้เพียง 90%",
                ),
            ),
            (
                1 - false_alarms / honest,
                say(
                    "That is the specificity. FPR is what it leaves of 1.",
                    th="ค่านี้คือ Specificity ส่วน FPR คือ 1 ลบด้วยค่านี้",
                ),
            ),
            (
                0,
                say(
                    "The answer is small, but not 0. Keep four decimals.",
                    th="คำตอบมีค่าน้อยแต่ไม่ใช่ 0 ให้ตอบทศนิยมสี่ตำแหน่ง",
                ),
            ),
        ],
        otherwise=say(
            "Imagine 10,000 payments. Count TP, then the FP that precision allows, then divide by the honest payments.",
            th="ลองนึกถึง 10,000 รายการ หา TP ก่อน แล้วหา FP ที่ยอมได้ตาม Precision จากนั้นหารด้วยจำนวนรายการที่สุจริต",
        ),
    )


@exercise("08.top_k")
def precision_of_the_highest_scores() -> Question:
    def top(y_true: np.ndarray, y_score: np.ndarray, k: int) -> np.ndarray:
        return y_true[np.argsort(-y_score)[:k]]

    y_true = np.array([0, 1, 0, 0, 1, 0, 1, 0, 0, 1])
    y_score = np.array([0.2, 0.9, 0.1, 0.8, 0.7, 0.35, 0.6, 0.5, 0.05, 0.3])
    return Question(
        right=lambda y, score, k: top(y, score, k).mean(),
        trials=[(y_true, y_score, k) for k in (3, 5, 1)],
        praise=say(
            "That is precision at k, the measure to use when time sets the number of alarms.",
            th="นี่คือ precision at k ซึ่งเหมาะกับงานที่เวลาเป็นตัวกำหนดว่าจะตรวจได้กี่ชิ้น",
        ),
        mistakes=[
            (
                lambda y, score, k: top(y, -score, k).mean(),
                say(
                    "You took the lowest scores. `np.argsort` sorts upwards, so sort `-y_score`.",
                    th="ฟังก์ชันนี้หยิบคะแนนต่ำสุดมา `np.argsort` เรียงจากน้อยไปมาก จึงต้องเรียง `-y_score`",
                ),
            ),
            (
                lambda y, score, k: y[:k].mean(),
                say(
                    "You took the first k as they came. Sort them by score first.",
                    th="ฟังก์ชันนี้หยิบ k ชิ้นแรกตามลำดับเดิม ต้องเรียงตามคะแนนก่อน",
                ),
            ),
            (
                lambda y, score, k: top(y, score, k).sum() / y.sum(),
                say(
                    "You divided by all the positives, which gives recall. Divide by k.",
                    th="ฟังก์ชันนี้หารด้วยจำนวนคลาสบวกทั้งหมด จึงได้ Recall ต้องหารด้วย k",
                ),
            ),
            (
                lambda y, score, k: top(y, score, k).sum(),
                say(
                    "That is the number found. Divide it by k.",
                    th="ค่านี้คือจำนวนที่หาเจอ ต้องหารด้วย k อีกที",
                ),
            ),
            (
                lambda y, score, k: top(score, score, k).mean(),
                say(
                    "You averaged the scores. Use them to choose the cases, then average the truth.",
                    th="ฟังก์ชันนี้เฉลี่ยคะแนน คะแนนมีไว้ใช้เลือกเท่านั้น สิ่งที่ต้องเฉลี่ยคือผลเฉลย",
                ),
            ),
        ],
        otherwise=say(
            "Find the positions of the k highest scores, and look those up in `y_true`.",
            th="หาตำแหน่งของคะแนนสูงสุด k ค่า แล้วนำตำแหน่งนั้นไปดูใน `y_true`",
        ),
    )


@exercise("08.half_and_half")
def threshold_for_both_halves() -> Question:
    fashion = datasets.fashion()
    curve = roc(fashion.labels == 6, fashion.scores[:, 6])

    def finds_half(threshold: float) -> bool:
        return curve.at(threshold).recall >= 0.5

    def is_half_right(threshold: float, prevalence: float = 0.01) -> bool:
        counts = curve.at(threshold)
        return prevalence * counts.recall >= (1 - prevalence) * counts.fpr

    def where(test: Callable[[float], bool], example: float) -> Such:
        return Such(lambda threshold: 0 <= threshold <= 1 and test(threshold), example)

    return Question(
        right=where(lambda t: finds_half(t) and is_half_right(t), 0.75),
        praise=say(
            "Both are met, and only in a narrow range of thresholds.",
            th="ผ่านทั้งสองเงื่อนไข และมี Threshold ที่ผ่านอยู่เพียงช่วงแคบ ๆ",
        ),
        mistakes=[
            (
                where(lambda t: not finds_half(t), 0.9),
                say(
                    "Too high: more than half of the shirts get past. Watch TPR.",
                    th="สูงเกินไป เสื้อเชิ้ตหลุดไปเกินครึ่ง ให้ดูค่า TPR",
                ),
            ),
            (
                where(lambda t: is_half_right(t, 0.1), 0.5),
                say(
                    "That works at a prevalence of 10%. At 1%, most of its alarms are false; go higher.",
                    th="ค่านี้ใช้ได้เมื่อความชุกเป็น 10% แต่ที่ 1% การเตือนส่วนใหญ่จะผิด ต้องเพิ่ม Threshold อีก",
                ),
            ),
            (
                where(finds_half, 0.02),
                say(
                    "Far too low: most alarms are false. Watch the precision as you raise it.",
                    th="ต่ำเกินไปมาก การเตือนส่วนใหญ่ผิด ให้เพิ่ม Threshold แล้วคอยดู Precision",
                ),
            ),
        ],
        otherwise=say(
            "The threshold is a score, between 0 and 1.",
            th="Threshold เป็นค่าคะแนน จึงอยู่ระหว่าง 0 ถึง 1",
        ),
    )


@exercise("08.balanced")
def what_a_balanced_test_set_flatters() -> Question:
    return Question(
        right="d",
        praise=say(
            "Average precision is made of precisions, and each of those mixes the two classes.",
            th="Average precision สร้างจากค่า Precision ซึ่งทุกค่านำสองคลาสมาคิดปนกัน",
        ),
        mistakes=[
            (
                "a",
                say(
                    "Recall looks at the faulty parts alone. Adding sound ones cannot move it.",
                    th="Recall ดูเฉพาะชิ้นที่เสีย จะเพิ่มชิ้นดีเข้าไปเท่าไรก็ไม่เปลี่ยน",
                ),
            ),
            (
                "b",
                say(
                    "There will be more false alarms, but in step with the sound parts, so their rate stays.",
                    th="จำนวนครั้งที่เตือนผิดจะเพิ่มจริง แต่เพิ่มตามจำนวนชิ้นดี อัตราจึงเท่าเดิม",
                ),
            ),
            (
                "c",
                say(
                    "AUC compares one faulty part with one sound part, however many there are of each.",
                    th="AUC เทียบชิ้นเสียหนึ่งชิ้นกับชิ้นดีหนึ่งชิ้น ไม่ว่าแต่ละฝ่ายจะมีกี่ชิ้น",
                ),
            ),
        ],
        otherwise=say(
            'Answer with one letter, from "a" to "d".', th='ตอบเป็นตัวอักษรตัวเดียว ตั้งแต่ "a" ถึง "d"'
        ),
    )
