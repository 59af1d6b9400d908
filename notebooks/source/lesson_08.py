"""Lesson 08: rare positives."""

from collections.abc import Callable

import numpy as np

from rocteach import datasets
from rocteach.exercises import NumberWhere, Question, exercise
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
                    "That is what you get if the false alarms are a quarter of the true ones. They are a quarter of all the alarms.",
                    th="จะได้ค่านี้ถ้าคิด 25% จากการเตือนที่ถูกเท่านั้น แต่การเตือนผิดเป็น 25% ของการเตือนทั้งหมด",
                ),
            ),
            (
                false_alarms / recall / honest,
                say(
                    "That is what you get if every fraud is found. Only 90% of them are.",
                    th="จะได้ค่านี้ถ้าจับการทุจริตได้ทั้งหมด แต่ข้อนี้จับได้เพียง 90%",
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
                    "To four decimals that is 0. The answer is small, but not that small.",
                    th="เมื่อปัดเป็นทศนิยมสี่ตำแหน่ง ค่านี้เป็น 0 คำตอบมีค่าน้อยก็จริง แต่ไม่น้อยถึงขนาดนั้น",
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

    def items(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, int]:
        y = rng.permutation(np.repeat([0, 1], rng.integers(4, 8, size=2)))
        return y, rng.permutation(100)[: len(y)] / 100, int(rng.integers(2, len(y)))

    y_true = np.array([0, 1, 0, 0, 1, 0, 1, 0, 0, 1])
    y_score = np.array([0.2, 0.9, 0.1, 0.8, 0.7, 0.35, 0.6, 0.5, 0.05, 0.3])
    return Question(
        right=lambda y, score, k: top(y, score, k).mean(),
        trials=[(y_true, y_score, k) for k in (3, 5, 1)],
        draw_trial=items,
        praise=say(
            "That is precision at k, the measure to use when time sets the number of alarms.",
            th="นี่คือ precision at k ซึ่งเหมาะกับงานที่เวลาเป็นตัวกำหนดว่าจะตรวจได้กี่ชิ้น",
        ),
        mistakes=[
            (
                lambda y, score, k: top(y, -score, k).mean(),
                say(
                    "You took the lowest scores. `np.argsort` puts those first, so the highest are at the other end.",
                    th="ฟังก์ชันนี้หยิบคะแนนต่ำสุดมา `np.argsort` เรียงจากน้อยไปมาก คะแนนสูงสุดจึงอยู่ท้ายแถว",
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
            "The answer is the share of positives among the k items with the highest scores.",
            th="คำตอบคือสัดส่วนของคลาสบวกใน k ชิ้นที่ได้คะแนนสูงสุด",
        ),
    )


@exercise("08.half_and_half")
def threshold_for_both_halves() -> Question:
    fashion = datasets.fashion()
    curve = roc(fashion.labels == 6, fashion.scores[:, 6])

    def finds_half(threshold: float) -> bool:
        return curve.at(threshold).recall >= 0.5

    def precision(threshold: float, prevalence: float = 0.01) -> float:
        counts = curve.at(threshold)
        true_alarms = prevalence * counts.recall
        alarms = true_alarms + (1 - prevalence) * counts.fpr
        return true_alarms / alarms if alarms else np.nan

    def where(test: Callable[[float], bool], example: float) -> NumberWhere:
        return NumberWhere(lambda threshold: 0 <= threshold <= 1 and test(threshold), example)

    return Question(
        right=where(lambda t: finds_half(t) and precision(t) >= 0.5, 0.75),
        praise=say(
            "Both are met, and only in a narrow range of thresholds.",
            th="ผ่านทั้งสองเงื่อนไข และมี Threshold ที่ผ่านอยู่เพียงช่วงแคบ ๆ",
        ),
        mistakes=[
            (
                where(lambda t: not finds_half(t), 0.9),
                lambda t: say(
                    f"Too high: TPR is {curve.at(t).recall:.3f}, so more than half of the shirts get past.",
                    th=f"สูงเกินไป TPR เหลือ {curve.at(t).recall:.3f} เสื้อเชิ้ตจึงหลุดไปเกินครึ่ง",
                ),
            ),
            (
                where(lambda t: precision(t, 0.1) >= 0.5, 0.5),
                lambda t: say(
                    f"That would do at a prevalence of 10%, but at 1% its precision is only {precision(t):.3f}. Go higher.",
                    th=f"ค่านี้ใช้ได้ถ้าความชุกเป็น 10% แต่ที่ 1% จะได้ Precision เพียง {precision(t):.3f} ต้องเพิ่ม Threshold อีก",
                ),
            ),
            (
                where(finds_half, 0.02),
                lambda t: say(
                    f"Far too low: at a prevalence of 1% its precision is only {precision(t):.3f}.",
                    th=f"ต่ำเกินไปมาก ที่ความชุก 1% จะได้ Precision เพียง {precision(t):.3f}",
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
