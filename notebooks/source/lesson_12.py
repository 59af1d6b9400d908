"""Lesson 12: pitfalls."""

from collections.abc import Callable

import numpy as np

from rocteach import datasets
from rocteach.exercises import Question, exercise
from rocteach.language import say
from rocteach.metrics import Confusion, confusion, roc


@exercise("12.perfect")
def scored_the_training_set() -> Question:
    return Question(
        right="b",
        praise=say(
            "The same loans were used to fit the model and to score it.",
            th="รายงานใช้สินเชื่อชุดเดียวกันทั้งฝึกและวัดผล",
        ),
        mistakes=[
            (
                "a",
                say(
                    "TPR and FPR are each worked out within one class, so a rare class does not raise the AUC.",
                    th="TPR และ FPR คิดแยกภายในแต่ละคลาส การที่คลาสหนึ่งมีน้อยจึงไม่ได้ทำให้ AUC สูงขึ้น",
                ),
            ),
            (
                "c",
                say(
                    "That part is right: an AUC needs scores. `predict` would throw their order away.",
                    th="ตรงนั้นถูกแล้ว AUC ต้องใช้คะแนน ถ้าใช้ `predict` ลำดับของคะแนนจะหายไป",
                ),
            ),
            (
                "d",
                say(
                    "With hundreds of loans, luck moves an AUC by a few hundredths. It cannot make an ordinary model perfect.",
                    th="เมื่อมีสินเชื่อหลายร้อยราย ความบังเอิญขยับ AUC ได้แค่ในทศนิยมตำแหน่งที่สอง ไม่พอจะทำให้แบบจำลองธรรมดาได้คะแนนเต็ม",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )


@exercise("12.noise")
def selected_before_the_split() -> Question:
    return Question(
        right=2,
        praise=say(
            "The genes were chosen with the labels of every patient, before any were held out.",
            th="ยีนถูกคัดโดยใช้ผลเฉลยของคนไข้ทุกคน ตั้งแต่ก่อนจะกันใครไว้ทดสอบ",
        ),
        mistakes=[
            (
                1,
                say(
                    "Scaling does belong after the split, but it never sees a label, so it cannot make noise match them.",
                    th="การปรับสเกลควรทำหลังแบ่งข้อมูลก็จริง แต่ขั้นนี้ไม่เห็นผลเฉลยเลย จึงทำให้ตัวเลขสุ่มไปตรงกับผลเฉลยไม่ได้",
                ),
            ),
            (
                3,
                say(
                    "Step 3 keeps fitting and scoring apart, as it should. The harm was done before it began.",
                    th="ขั้นที่ 3 แยกการฝึกกับการวัดผลไว้ถูกต้องแล้ว ความเสียหายเกิดขึ้นก่อนหน้านั้น",
                ),
            ),
        ],
        otherwise=say("Answer 1, 2 or 3.", th="ให้ตอบ 1, 2 หรือ 3"),
    )


@exercise("12.cancers")
def recall_of_the_malignant() -> Question:
    cancers = _confusion_of_report_3()
    return Question(
        right=cancers.recall,
        praise=say(
            "Here 0 is malignant, so the report gave the recall of the benign masses.",
            th="ในข้อมูลนี้ 0 คือเนื้อร้าย ค่าในรายงานจึงเป็น Recall ของก้อนเนื้อธรรมดา",
        ),
        mistakes=[
            (
                cancers.specificity,
                say(
                    "That is the report's figure. Are its positives really the cancers? Count them.",
                    th="ค่านี้คือตัวเลขในรายงาน คลาสบวกของรายงานคือเนื้อร้ายจริงหรือ ลองนับดู",
                ),
            ),
            (
                cancers.fpr,
                say(
                    "One minus the report's figure is still a share of the benign masses. Start from the cancers.",
                    th="หนึ่งลบด้วยค่าในรายงานก็ยังเป็นสัดส่วนของก้อนเนื้อธรรมดา ต้องคิดจากเนื้อร้าย",
                ),
            ),
            (
                1 - cancers.recall,
                say(
                    "That is the share of cancers missed. In `y_pred` too, 0 means malignant.",
                    th="ค่านี้คือสัดส่วนของมะเร็งที่หลุดไป ใน `y_pred` เลข 0 ก็หมายถึงเนื้อร้ายเช่นกัน",
                ),
            ),
            (
                cancers.precision,
                say(
                    "The right class, but that is its precision. Divide by all the real cancers; `y_test` comes first.",
                    th="เลือกคลาสถูกแล้ว แต่ค่านี้คือ Precision ต้องหารด้วยจำนวนเนื้อร้ายจริงทั้งหมด และใส่ `y_test` ก่อน",
                ),
            ),
        ],
        otherwise=say(
            "The answer is the share of the malignant masses that are called malignant. `cancer.target_names` says which label they have.",
            th="คำตอบคือสัดส่วนของเนื้อร้ายที่ถูกทำนายว่าเป็นเนื้อร้าย ดูได้จาก `cancer.target_names` ว่าเนื้อร้ายใช้เลขอะไร",
        ),
    )


def _confusion_of_report_3() -> Confusion:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import train_test_split
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    masses, is_malignant = datasets.breast_cancer()
    X, y = masses[["mean radius", "mean texture"]], 1 - is_malignant
    X_train, X_test, y_train, y_test = train_test_split(
        X, y, test_size=0.5, stratify=y, random_state=0
    )
    model = make_pipeline(StandardScaler(), LogisticRegression()).fit(X_train, y_train)
    return confusion(y_test, model.predict(X_test), pos_label=0)


@exercise("12.marker")
def area_where_the_clinic_works() -> Question:
    masses, is_malignant = datasets.breast_cancer()
    curves = [roc(is_malignant, masses[name]) for name in ("concavity error", "worst smoothness")]
    areas = [curve.partial_auc(max_fpr=0.1) for curve in curves]
    right = tuple(area.standardized for area in areas)
    recalls = tuple(curve.at(curve.best_threshold(max_fpr=0.1)).recall for curve in curves)
    swapped = say("The right numbers, but swapped.", th="ตัวเลขถูกแล้ว แต่ใส่สลับกัน")
    mixed = say(
        "One is a recall and the other an area. Use the same measure for both markers.",
        th="ค่าหนึ่งเป็น Recall ส่วนอีกค่าเป็นพื้นที่ ต้องใช้ตัวชี้วัดเดียวกันกับตัวบ่งชี้ทั้งสอง",
    )
    return Question(
        right=right,
        praise=say(
            "Where this clinic works, the marker with the lower AUC is ahead.",
            th="ในช่วงที่คลินิกนี้ใช้งาน ตัวบ่งชี้ที่ AUC ต่ำกว่ากลับเป็นฝ่ายนำ",
        ),
        also_right=[
            (
                recalls,
                say(
                    "That is each marker's recall at the clinic's FPR, and the one with the lower AUC is ahead.",
                    th="นี่คือ Recall ของตัวบ่งชี้แต่ละตัวที่ FPR ของคลินิก และตัวที่ AUC ต่ำกว่ากลับเป็นฝ่ายนำ",
                ),
            )
        ],
        mistakes=[
            (
                tuple(curve.auc for curve in curves),
                say(
                    "Those are the whole areas. This clinic cannot go past an FPR of 0.1.",
                    th="ค่าเหล่านี้คือพื้นที่ทั้งหมด แต่คลินิกนี้ใช้ FPR ได้ไม่เกิน 0.1",
                ),
            ),
            (
                tuple(area.raw for area in areas),
                say(
                    "That is the right part of the curve, but the raw area. Give `.standardized`, on which guessing scores 0.5.",
                    th="เลือกช่วงของเส้นโค้งถูกแล้ว แต่ค่านี้เป็นพื้นที่ดิบ ให้ตอบค่า `.standardized` ซึ่งการเดาสุ่มจะได้ 0.5",
                ),
            ),
            (
                tuple(curve.average_precision for curve in curves),
                say(
                    "Average precision also covers every threshold. Keep to an FPR of 0.1 or less.",
                    th="Average precision ก็รวมทุก Threshold เหมือนกัน ให้คิดเฉพาะช่วงที่ FPR ไม่เกิน 0.1",
                ),
            ),
            (right[::-1], swapped),
            (recalls[::-1], swapped),
            ((right[0], recalls[1]), mixed),
            ((recalls[0], right[1]), mixed),
        ],
        otherwise=say(
            "For each marker, give its best recall at an FPR of at most 0.1, or its `.standardized` area up to that FPR.",
            th="สำหรับตัวบ่งชี้แต่ละตัว ให้ตอบ Recall ที่ดีที่สุดเมื่อ FPR ไม่เกิน 0.1 หรือพื้นที่แบบ `.standardized` จนถึง FPR ค่านั้น",
        ),
    )


@exercise("12.group")
def good_customers_refused() -> Question:
    def in_group(formula: Callable[[Confusion], float]) -> Callable[..., float]:
        return lambda is_bad, refused, group: formula(confusion(is_bad[group], refused[group]))

    def customers(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        kind = rng.permutation(np.repeat(range(8), rng.integers(1, [5, 5, 3, 3, 3, 3, 3, 3])))
        return kind // 2 % 2, kind % 2 == 1, kind < 4

    is_bad = np.array([0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1])
    refused = np.array([1, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 1], dtype=bool)
    first_eight = np.arange(12) < 8
    return Question(
        right=in_group(lambda c: c.fpr),
        trials=[(is_bad, refused, first_eight), (is_bad, refused, ~first_eight)],
        draw_trial=customers,
        praise=say(
            "That is the group's FPR. Now compare `young` with `~young`.",
            th="นี่คือ FPR ของกลุ่ม ทีนี้ลองเทียบ `young` กับ `~young` ดู",
        ),
        mistakes=[
            (
                in_group(lambda c: (c.tp + c.fp) / c.total),
                say(
                    "That counts everyone who is refused. The claim is about customers who would repay.",
                    th="ค่านี้นับทุกคนที่ถูกปฏิเสธ แต่รายงานพูดถึงเฉพาะลูกค้าดี",
                ),
            ),
            (
                in_group(lambda c: c.fp / c.total),
                say(
                    "You divided by the whole group. Divide by its good customers.",
                    th="คำตอบนี้หารด้วยคนทั้งกลุ่ม ต้องหารด้วยจำนวนลูกค้าดีในกลุ่ม",
                ),
            ),
            (
                in_group(lambda c: c.recall),
                say(
                    "That is recall, the bad loans refused. Those who repay have `is_bad == 0`.",
                    th="ค่านี้คือ Recall ซึ่งนับหนี้เสียที่ถูกปฏิเสธ ลูกค้าดีคือคนที่ `is_bad == 0`",
                ),
            ),
            (
                in_group(lambda c: 1 - c.precision),
                say(
                    "You divided by the refused. Divide by the group's good customers.",
                    th="คำตอบนี้หารด้วยจำนวนคนที่ถูกปฏิเสธ ต้องหารด้วยจำนวนลูกค้าดีในกลุ่ม",
                ),
            ),
            (
                in_group(lambda c: c.specificity),
                say(
                    "That is the share of the group's good customers who are accepted. The claim is about being refused.",
                    th="ค่านี้คือสัดส่วนของลูกค้าดีในกลุ่มที่ได้รับอนุมัติ แต่รายงานพูดถึงการถูกปฏิเสธ",
                ),
            ),
            (
                lambda is_bad, refused, group: refused[group & ~is_bad].mean(),
                say(
                    "`is_bad` holds 0 and 1, so `~` does not make a mask of it. Use `(is_bad == 0)`.",
                    th="`is_bad` เก็บค่า 0 กับ 1 จึงใช้ `~` สร้าง mask ไม่ได้ ให้ใช้ `(is_bad == 0)`",
                ),
            ),
            (
                lambda is_bad, refused, group: confusion(is_bad, refused).fpr,
                say(
                    "The right rate, but for everyone. Keep only those in `group`.",
                    th="เลือกอัตราถูกแล้ว แต่คิดจากทุกคน ให้เลือกเฉพาะคนใน `group`",
                ),
            ),
        ],
        otherwise=say(
            "The claim is about those in `group` who would repay: what share of them is refused?",
            th="รายงานพูดถึงลูกค้าดีที่อยู่ใน `group` คนเหล่านี้ถูกปฏิเสธเป็นสัดส่วนเท่าไร",
        ),
    )
