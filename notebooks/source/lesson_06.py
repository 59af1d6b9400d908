"""Lesson 06: a network, from the split to the report."""

import numpy as np

from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say
from rocteach.metrics import Confusion, roc


@exercise("06.averages")
def macro_and_weighted_recall() -> Question:
    c = Confusion(tn=855, fp=45, fn=60, tp=40)
    macro, weighted = (c.specificity + c.recall) / 2, c.accuracy
    return Question(
        right=(macro, weighted),
        praise=say(
            "The weighted figure looks fine, although most polluted wells are missed.",
            th="ค่าแบบ weighted ดูดี ทั้งที่บ่อปนเปื้อนหลุดไปเกินครึ่ง",
        ),
        mistakes=[
            (
                (weighted, macro),
                say(
                    "The two are swapped. Macro is the plain mean, with one vote for each class.",
                    th="สองค่านี้สลับกัน macro คือค่าเฉลี่ยธรรมดา ที่ให้คลาสละหนึ่งเสียง",
                ),
            ),
            (
                (c.recall, ...),
                say(
                    "Your first value is the recall of the polluted wells alone. The clean wells have a recall too; average the two.",
                    th="ค่าแรกเป็น Recall ของบ่อปนเปื้อนอย่างเดียว บ่อสะอาดก็มี Recall ของตัวเอง ต้องนำทั้งสองค่ามาเฉลี่ยกัน",
                ),
            ),
            (
                (macro, c.prevalence * c.specificity + (1 - c.prevalence) * c.recall),
                say(
                    "Your weights favour the small class. Each class is weighted by its own support, so the big one counts more.",
                    th="คำตอบนี้ให้น้ำหนักคลาสเล็กมากกว่า แต่ละคลาสต้องถ่วงด้วย support ของตัวเอง คลาสใหญ่จึงมีน้ำหนักมากกว่า",
                ),
            ),
            (
                (macro, ...),
                say(
                    "Macro is right. For weighted, multiply each recall by its class's size, add, and divide by all the wells.",
                    th="แบบ macro ถูกแล้ว ส่วนแบบ weighted ให้คูณ Recall ของแต่ละคลาสด้วยขนาดคลาส นำมารวมกัน แล้วหารด้วยจำนวนบ่อทั้งหมด",
                ),
            ),
            (
                (..., weighted),
                say(
                    "Weighted is right. For macro, add the two recalls and divide by 2.",
                    th="แบบ weighted ถูกแล้ว ส่วนแบบ macro ให้รวม Recall ทั้งสองค่าแล้วหารด้วย 2",
                ),
            ),
        ],
        otherwise=say(
            "A class's recall is its right answers over its own size. Find both before you average.",
            th="Recall ของคลาสหนึ่งคือจำนวนที่ตอบถูกหารด้วยขนาดของคลาสนั้น หาให้ครบทั้งสองคลาสก่อนแล้วจึงเฉลี่ย",
        ),
    )


@exercise("06.precision")
def lower_threshold_with_higher_precision() -> Question:
    wells, now = roc([1, 0, 0, 1, 1, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.2]), 0.75

    def gain(threshold: float) -> float:
        return wells.at(threshold).precision - start

    start = wells.at(now).precision
    return Question(
        right=NumberWhere(lambda t: t < now and gain(t) > 0, example=0.4),
        praise=say(
            "Recall and precision both went up. Precision usually falls with the threshold, but no law says so.",
            th="ครั้งนี้ Recall และ Precision เพิ่มขึ้นทั้งคู่ ปกติเมื่อลด Threshold แล้ว Precision มักลดลง แต่ไม่เสมอไป",
        ),
        mistakes=[
            (
                NumberWhere(lambda t: t >= now, example=0.85),
                say(f"The threshold must be lower than {now}.", th=f"Threshold ต้องต่ำกว่า {now}"),
            ),
            (
                NumberWhere(lambda t: gain(t) == 0, example=0.6),
                say(
                    "Half of the flagged wells are polluted there, just as before. Precision has to be higher than that.",
                    th="ที่ค่านี้ บ่อที่ได้ผลบวกเป็นบ่อปนเปื้อนครึ่งหนึ่งเท่าเดิม ต้องได้ Precision สูงกว่านี้",
                ),
            ),
            (
                NumberWhere(lambda t: gain(t) < 0, example=0.7),
                say(
                    "That lets in only a clean well, so precision falls. Keep going down.",
                    th="ค่านี้ทำให้มีบ่อสะอาดได้ผลบวกเพิ่มมาบ่อเดียว Precision จึงลดลง ลองลดต่อไปอีก",
                ),
            ),
        ],
        otherwise=say(
            "Give one threshold. A well is flagged when its score is at least that.",
            th="ให้ตอบ Threshold หนึ่งค่า บ่อที่คะแนนถึงค่านั้นจะได้ผลบวก",
        ),
    )


@exercise("06.best_epoch")
def epoch_of_least_validation_loss() -> Question:
    early = {
        "loss": [0.7, 0.5, 0.4, 0.3, 0.2, 0.1],
        "accuracy": [0.5, 0.7, 0.8, 0.85, 0.9, 0.95],
        "val_loss": [0.72, 0.55, 0.48, 0.5, 0.6, 0.8],
        "val_accuracy": [0.5, 0.7, 0.76, 0.78, 0.75, 0.7],
    }
    bumpy = early | {"val_loss": [0.9, 0.6, 0.65, 0.52, 0.5, 0.58]}
    still_falling = early | {"val_loss": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4]}
    only_rising = early | {"val_loss": [1.1, 1.2, 1.3, 1.4, 1.5, 1.6]}

    def jumbled(rng: np.random.Generator) -> tuple[dict[str, list[float]]]:
        epochs = rng.integers(4, 9)
        return ({key: (rng.permutation(range(20, 99))[:epochs] / 100).tolist() for key in early},)

    return Question(
        right=lambda history: np.argmin(history["val_loss"]) + 1,
        trials=[(early,), (bumpy,), (still_falling,), (only_rising,)],
        draw_trial=jumbled,
        praise=say(
            "After that epoch the network improves only on its homework.",
            th="หลัง epoch นั้น โครงข่ายเก่งขึ้นเฉพาะกับข้อมูลที่ใช้ฝึก",
        ),
        mistakes=[
            (
                lambda history: np.argmin(history["val_loss"]),
                say(
                    "One too few: positions in a list start at 0, and epochs at 1.",
                    th="คำตอบน้อยไป 1 เพราะตำแหน่งในลิสต์เริ่มจาก 0 แต่ epoch เริ่มจาก 1",
                ),
            ),
            *(
                (
                    lambda history, first=first: np.argmin(history["loss"]) + first,
                    say(
                        "That is where the training loss is lowest, and it goes on falling while a network overfits. Use `val_loss`.",
                        th="นี่คือจุดที่ loss ของชุดฝึกต่ำที่สุด ซึ่งยังลดลงได้เรื่อย ๆ แม้เกิด overfitting แล้ว ให้ใช้ `val_loss`",
                    ),
                )
                for first in (0, 1)
            ),
            (
                lambda history: min(history["val_loss"]),
                say(
                    "That is the lowest loss itself. Return the epoch in which it happened.",
                    th="ค่านี้คือ loss ที่ต่ำที่สุด ข้อนี้ต้องการ epoch ที่ได้ค่านั้น",
                ),
            ),
            (
                lambda history: np.argmax(history["val_loss"]) + 1,
                say(
                    "That is the epoch of the highest loss. With a loss, lower is better.",
                    th="นี่คือ epoch ที่ loss สูงที่สุด ค่า loss ยิ่งต่ำจึงยิ่งดี",
                ),
            ),
            (
                lambda history: np.argmax(history["val_accuracy"]) + 1,
                say(
                    "The right set, but you went by its accuracy. This exercise asks for its loss.",
                    th="เลือกชุดข้อมูลถูกแล้ว แต่ไปดูจาก Accuracy ข้อนี้ให้ดูจาก loss",
                ),
            ),
        ],
        otherwise=say(
            'The answer is the epoch, counted from 1, in which `history["val_loss"]` is lowest.',
            th='คำตอบคือ epoch ที่ `history["val_loss"]` ต่ำที่สุด โดยเริ่มนับจาก 1',
        ),
    )


@exercise("06.report")
def what_to_report() -> Question:
    return Question(
        right="c",
        praise=say(
            "She chose on her test set, so she needs a new one.",
            th="เธอใช้ชุดทดสอบเลือกค่าไปแล้ว จึงต้องหาชุดทดสอบใหม่",
        ),
        mistakes=[
            (
                "a",
                say(
                    "The network never learned from it, but she did: the threshold was picked because it looks good on those very cases.",
                    th="โครงข่ายไม่ได้เรียนจากชุดนี้ก็จริง แต่เธอใช้ชุดนี้เลือก Threshold ค่าที่ได้จึงดูดีกับข้อมูลชุดนี้เป็นพิเศษ",
                ),
            ),
            (
                "b",
                say(
                    "The network was fitted to those cases, so they flatter it too.",
                    th="โครงข่ายถูกฝึกให้เข้ากับตัวอย่างชุดนั้น ผลจึงดูดีเกินจริงเช่นกัน",
                ),
            ),
            (
                "d",
                say(
                    "Both sets have now steered a choice. Averaging does not take the flattery out.",
                    th="ทั้งสองชุดถูกใช้ตัดสินใจไปแล้ว นำมาเฉลี่ยกันก็ยังดูดีเกินจริงอยู่ดี",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )
