"""Lesson 07: many classes."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rocteach.datasets import fashion
from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say
from rocteach.metrics import confusion, multiclass_roc, roc, roc_auc

COAT, SHIRT = 4, 6


@exercise("07.four_counts")
def one_class_against_the_rest() -> Question:
    data = fashion()
    predicted = data.scores.argmax(axis=1)
    c = confusion(data.labels == COAT, predicted == COAT)
    rest_of_diagonal = int((predicted == data.labels).sum()) - c.tp
    return Question(
        right=(c.tp, c.fn, c.fp, c.tn),
        praise=say(
            "Every class has a two-by-two matrix like this inside the large one.",
            th="ทุกคลาสมีตารางสองคูณสองแบบนี้ซ่อนอยู่ในตารางใหญ่",
        ),
        mistakes=[
            (
                (c.tp, c.fp, c.fn, ...),
                say(
                    "FN and FP are swapped. The truth is in rows, so the missed coats lie along Coat's row.",
                    th="FN กับ FP สลับกัน ผลเฉลยอยู่ตามแถว เสื้อโค้ตที่หลุดไปจึงอยู่ในแถวของเสื้อโค้ต",
                ),
            ),
            *(
                (
                    answer,
                    say(
                        "The total of a row or column includes the diagonal cell. Take TP away from it.",
                        th="ผลรวมของแถวหรือคอลัมน์มีช่องบนเส้นทแยงมุมรวมอยู่ด้วย ต้องลบ TP ออก",
                    ),
                )
                for answer in [(c.tp, c.tp + c.fn, ..., ...), (c.tp, ..., c.tp + c.fp, ...)]
            ),
            (
                (c.tp, c.fn, c.fp, rest_of_diagonal),
                say(
                    "Your TN is the rest of the diagonal. A mix-up between two other classes is a true negative for Coat too.",
                    th="TN ค่านี้นับเฉพาะช่องที่เหลือบนเส้นทแยงมุม การสับสนกันเองระหว่างคลาสอื่นก็เป็นผลลบจริงสำหรับเสื้อโค้ตเช่นกัน",
                ),
            ),
            (
                (c.tp, c.fn, c.fp, ...),
                say(
                    "Only TN is wrong. The four counts must add up to all the images.",
                    th="ผิดแค่ TN ทั้งสี่ค่าต้องรวมกันได้เท่ากับจำนวนภาพทั้งหมด",
                ),
            ),
        ],
        otherwise=say(
            "Start from TP, `matrix[4, 4]`. FN is the rest of its row, and FP the rest of its column.",
            th="เริ่มจาก TP คือ `matrix[4, 4]` ส่วนที่เหลือของแถวนั้นคือ FN และส่วนที่เหลือของคอลัมน์นั้นคือ FP",
        ),
    )


@exercise("07.macro")
def macro_auc() -> Question:
    def images(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        classes = int(rng.integers(3, 5))
        labels = rng.permutation(np.repeat(range(classes), rng.integers(2, 6, size=classes)))
        powers = np.exp(rng.normal(size=(len(labels), classes)) + np.eye(classes)[labels])
        return labels, powers / powers.sum(axis=1, keepdims=True)

    of_three = np.array([[7, 2, 1], [4, 5, 1], [3, 1, 6], [5, 4, 1], [1, 7, 2], [2, 3, 5]]) / 10
    of_four = np.array([[6, 1, 1, 2], [2, 2, 1, 5], [3, 4, 2, 1], [1, 2, 4, 3], [4, 1, 3, 2]]) / 10

    def mean_auc_of(score: Callable[[np.ndarray, int], np.ndarray]) -> Callable[..., Any]:
        return lambda labels, scores: np.mean(
            [roc_auc(labels == k, score(scores, k)) for k in range(scores.shape[1])]
        )

    def average(name: str) -> Callable[..., float]:
        return lambda labels, scores: getattr(multiclass_roc(labels, scores), name)

    return Question(
        right=average("macro_auc"),
        trials=[(np.array([0, 0, 0, 1, 1, 2]), of_three), (np.array([0, 0, 1, 2, 3]), of_four)],
        draw_trial=images,
        praise=say(
            "Each class answers from its own column, and gets one vote.",
            th="แต่ละคลาสใช้คอลัมน์ของตัวเอง และมีหนึ่งเสียงเท่ากัน",
        ),
        mistakes=[
            (
                mean_auc_of(lambda scores, _: scores.max(axis=1)),
                say(
                    "You used each row's largest score, which does not say which class it is for. Class `k` needs `scores[:, k]`.",
                    th="ฟังก์ชันนี้ใช้คะแนนสูงสุดของแต่ละแถว ซึ่งไม่บอกว่าเป็นคะแนนของคลาสไหน คลาส `k` ต้องใช้ `scores[:, k]`",
                ),
            ),
            (
                mean_auc_of(lambda scores, k: scores.argmax(axis=1) == k),
                say(
                    "You passed predictions, which leave a single point of each curve. Pass the scores.",
                    th="ฟังก์ชันนี้ส่งผลการทำนายเข้าไป เส้นโค้งแต่ละเส้นจึงเหลือจุดเดียว ต้องส่งคะแนน",
                ),
            ),
            (
                average("weighted_auc"),
                say(
                    "That is the weighted average. Macro gives every class the same weight.",
                    th="ค่านี้เป็นค่าเฉลี่ยแบบ weighted แบบ macro ต้องให้ทุกคลาสมีน้ำหนักเท่ากัน",
                ),
            ),
            (
                average("micro_auc"),
                say(
                    "That is the micro average, one curve from all the columns. Find an AUC for each class, then their mean.",
                    th="ค่านี้เป็นแบบ micro ซึ่งรวมทุกคอลัมน์เป็นเส้นเดียว ให้หา AUC ทีละคลาสแล้วจึงเฉลี่ย",
                ),
            ),
            (
                average("one_vs_one_auc"),
                say(
                    "That is one-vs-one. Set each class against all the rest at once.",
                    th="ค่านี้เป็นแบบ one-vs-one ข้อนี้ต้องเทียบแต่ละคลาสกับคลาสที่เหลือทั้งหมดพร้อมกัน",
                ),
            ),
        ],
        otherwise=say(
            "The macro AUC is one number: the plain mean of each class's AUC against the rest, from that class's own column.",
            th="Macro AUC เป็นตัวเลขค่าเดียว ได้จากการหา AUC ของแต่ละคลาสเทียบกับคลาสที่เหลือ โดยใช้คอลัมน์ของคลาสนั้นเอง แล้วนำมาเฉลี่ย",
        ),
    )


@exercise("07.search")
def false_positive_rate_of_a_search() -> Question:
    data = fashion()
    shirts = roc(data.labels == SHIRT, data.scores[:, SHIRT])
    threshold = shirts.best_threshold(min_recall=0.9)
    c = shirts.at(threshold)

    def about(value: float, within: float) -> NumberWhere:
        return NumberWhere(lambda answer: abs(answer - value) <= within, example=value)

    def found(fpr: float) -> float:
        return shirts.tpr[shirts.fpr <= fpr].max()

    return Question(
        # Read with a pointer, or to two decimals.
        right=about(c.fpr, 0.005),
        praise=say(
            f"A small share, but of a large crowd: {c.fp:,} other images beside {c.tp:,} shirts.",
            th=f"สัดส่วนน้อยก็จริง แต่มาจากกลุ่มใหญ่ จึงมีภาพอื่นติดมา {c.fp:,} ภาพ ขณะที่มีเสื้อเชิ้ต {c.tp:,} ภาพ",
        ),
        mistakes=[
            (
                about(c.specificity, 0.005),
                say(
                    "That is the share of the others that are kept out. Take it from 1.",
                    th="ค่านี้คือสัดส่วนของภาพอื่นที่ไม่ถูกแสดง ให้นำไปลบออกจาก 1",
                ),
            ),
            (
                about(1 - c.precision, 0.005),
                say(
                    "That is the share of the search results that are not shirts. Divide by all the other images instead.",
                    th="ค่านี้คือสัดส่วนของผลการค้นหาที่ไม่ใช่เสื้อเชิ้ต ข้อนี้ต้องหารด้วยจำนวนภาพอื่นทั้งหมด",
                ),
            ),
            (
                NumberWhere(lambda fpr: 0 <= fpr <= 1, example=0.02),
                lambda fpr: say(
                    f"With that share of the other images, the search shows {found(fpr):.1%} of the shirts, not 90%. On the Shirt curve, read the FPR where the TPR is 0.9.",
                    th=f"ถ้ายอมให้ภาพอื่นติดมาในสัดส่วนนี้ จะค้นเจอเสื้อเชิ้ต {found(fpr):.1%} ไม่ใช่ 90% ให้อ่านค่า FPR บนเส้นของเสื้อเชิ้ต ตรงจุดที่ TPR เป็น 0.9",
                ),
            ),
        ],
        otherwise=say(
            "The answer is a share between 0 and 1: the FPR on the Shirt curve where the TPR is 0.9.",
            th="คำตอบเป็นสัดส่วนระหว่าง 0 ถึง 1 คือค่า FPR บนเส้นของเสื้อเชิ้ต ตรงจุดที่ TPR เป็น 0.9",
        ),
    )


@exercise("07.confidence")
def auc_of_the_largest_score() -> Question:
    data = fashion()
    is_right = data.scores.argmax(axis=1) == data.labels
    theirs = f"{roc_auc(is_right, data.scores.max(axis=1)):.4f}"
    result = multiclass_roc(data.labels, data.scores)
    return Question(
        right="b",
        praise=say(
            f"Its positives are the right answers, not a class. It comes to {theirs}.",
            th=f"คลาสบวกของคำสั่งนี้คือข้อที่ตอบถูก ไม่ใช่สินค้าชนิดใด ค่าที่ได้คือ {theirs}",
        ),
        mistakes=[
            (
                "a",
                say(
                    f"It gives {theirs}, and the macro AUC is {result.macro_auc:.4f}. Macro needs every class's own column.",
                    th=f"คำสั่งนี้ได้ {theirs} แต่ macro AUC คือ {result.macro_auc:.4f} แบบ macro ต้องใช้คอลัมน์ของแต่ละคลาสเอง",
                ),
            ),
            (
                "c",
                say(
                    f"It gives {theirs}, and the micro AUC is {result.micro_auc:.4f}. Micro keeps all ten scores of an image; this keeps one.",
                    th=f"คำสั่งนี้ได้ {theirs} แต่ micro AUC คือ {result.micro_auc:.4f} แบบ micro ใช้คะแนนครบทั้งสิบค่าของแต่ละภาพ ส่วนคำสั่งนี้ใช้ค่าเดียว",
                ),
            ),
            (
                "d",
                say(
                    f"It gives {theirs}, near the accuracy of {is_right.mean():.4f} by chance. Accuracy is the mean of the first argument, and uses no score.",
                    th=f"คำสั่งนี้ได้ {theirs} ซึ่งบังเอิญใกล้กับ Accuracy {is_right.mean():.4f} แต่ Accuracy คือค่าเฉลี่ยของอาร์กิวเมนต์ตัวแรก และไม่ใช้คะแนนเลย",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )
