"""Lesson 03: the ROC curve."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rocteach import datasets, metrics
from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say


@exercise("03.queue")
def queue_from_the_corners() -> Question:
    corners = np.array([(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 0.75), (1, 0.75), (1, 1)])
    legs = np.rint(np.diff(corners, axis=0) * (2, 4)).astype(int)
    queue = "".join("H" * healthy + "S" * sick for healthy, sick in legs)
    return Question(
        right=queue,
        praise=say(
            "A ROC curve is the queue, drawn.", th="เส้นโค้ง ROC ก็คือคิวของคนไข้ที่วาดออกมาเป็นภาพนั่นเอง"
        ),
        mistakes=[
            (
                queue[::-1],
                say(
                    "That is the queue from the back. The walk from (0, 0) meets the highest score first.",
                    th="คิวนี้เรียงจากท้ายมาหัว การเดินจาก (0, 0) จะเจอคนที่คะแนนสูงสุดก่อน",
                ),
            ),
            (
                queue.translate(str.maketrans("SH", "HS")),
                say(
                    "The classes are swapped. TPR, the second number, rises when a sick patient is flagged.",
                    th="สองคลาสสลับกัน ตัวเลขตัวหลังคือ TPR ซึ่งเพิ่มขึ้นเมื่อคนป่วยได้ผลบวก",
                ),
            ),
            (
                "".join("S" if sick else "H" for _, sick in legs),
                say(
                    "That is five patients, and there are six. One stretch of the curve is two steps long.",
                    th="คิวนี้มีห้าคน แต่โจทย์มีหกคน มีอยู่ช่วงหนึ่งของเส้นที่ยาวสองก้าว",
                ),
            ),
        ],
        otherwise=say(
            "Write six letters with no spaces: an S for each rise of 0.25 in TPR, an H for each rise of 0.5 in FPR.",
            th="เขียนตัวอักษรหกตัวติดกัน TPR เพิ่มขึ้น 0.25 คือ S หนึ่งตัว และ FPR เพิ่มขึ้น 0.5 คือ H หนึ่งตัว",
        ),
    )


def _rates(y: np.ndarray, score: np.ndarray) -> np.ndarray:
    """FPR in the first row and TPR in the second."""
    curve = metrics.roc(y, score)
    return np.array([curve.fpr, curve.tpr])


def _changed(change: Callable[[np.ndarray], np.ndarray]) -> Callable[..., tuple[Any, ...]]:
    return lambda y, score: tuple(change(_rates(y, score)))


def _one_at_a_time(first_point: int) -> Callable[..., tuple[Any, ...]]:
    def walk(y: np.ndarray, score: np.ndarray) -> tuple[Any, ...]:
        places = np.argsort(np.argsort(score))
        return tuple(_rates(y, places)[:, first_point:])

    return walk


def _at(thresholds_for: Callable[[np.ndarray], np.ndarray]) -> Callable[..., tuple[Any, ...]]:
    def rates(y: np.ndarray, score: np.ndarray) -> tuple[Any, ...]:
        flagged = score >= thresholds_for(score)[:, None]
        return flagged[:, y == 0].mean(axis=1), flagged[:, y == 1].mean(axis=1)

    return rates


@exercise("03.curve")
def own_roc_curve() -> Question:
    return Question(
        right=_changed(lambda rates: rates),
        trials=[
            (np.array([0, 1, 0, 1, 1]), np.array([0.1, 0.9, 0.6, 0.4, 0.7])),
            (np.array([0, 1, 0, 1, 0]), np.array([2.0, 5.0, 5.0, 8.0, -1.0])),
        ],
        praise=say(
            "That is the exact curve, with ties, on any scale.",
            th="ได้เส้นโค้งที่แท้จริงแล้ว ใช้ได้ทั้งกับคะแนนที่เท่ากันและคะแนนทุกสเกล",
        ),
        mistakes=[
            (
                _changed(lambda rates: rates[:, 1:]),
                say(
                    "Only (0, 0) is missing. Begin with a threshold that nobody reaches.",
                    th="ขาดแค่จุด (0, 0) ให้เริ่มด้วย Threshold ที่ไม่มีใครไปถึง",
                ),
            ),
            (
                _changed(lambda rates: rates[::-1]),
                say("Return FPR first, then TPR.", th="ต้องคืนค่า FPR ก่อน แล้วจึงเป็น TPR"),
            ),
            (
                _changed(lambda rates: rates[:, ::-1]),
                say(
                    "The points are right, but run backwards. Start from the highest threshold.",
                    th="จุดถูกต้องแล้ว แต่เรียงย้อนทาง ให้เริ่มจาก Threshold ที่สูงที่สุด",
                ),
            ),
            (
                _changed(lambda rates: np.roll(rates[:, ::-1], 1, axis=1)),
                say(
                    "After infinity your thresholds rise. Reverse the scores with `[::-1]`.",
                    th="ถัดจากอนันต์ ค่า Threshold ยังเรียงจากน้อยไปมาก ให้กลับลำดับด้วย `[::-1]`",
                ),
            ),
            (
                _changed(lambda rates: np.hstack([rates[:, :1], rates[:, :-1]])),
                say(
                    "Your curve never reaches (1, 1). Flag with `>=`, not `>`.",
                    th="เส้นนี้ไปไม่ถึง (1, 1) ต้องเทียบด้วย `>=` ไม่ใช่ `>`",
                ),
            ),
            (
                _at(lambda score: np.append(np.inf, np.sort(score)[::-1])),
                say(
                    "The curve is right, but a score that two patients share gives its point twice. Take each score once, with `np.unique`.",
                    th="เส้นโค้งถูกแล้ว แต่คะแนนที่ซ้ำกันทำให้ได้จุดเดิมสองครั้ง ให้ใช้ `np.unique` เพื่อเก็บคะแนนค่าละครั้ง",
                ),
            ),
            (
                _one_at_a_time(first_point=0),
                say(
                    "You drew a tie as steps. Patients who share a score move together, and give one point.",
                    th="คำตอบนี้วาดคะแนนที่เท่ากันเป็นขั้นบันได คนที่คะแนนเท่ากันต้องก้าวพร้อมกันและให้จุดเดียว",
                ),
            ),
            (
                _one_at_a_time(first_point=1),
                say(
                    "That is the walk of one patient at a time. It still lacks (0, 0), and it splits ties.",
                    th="นี่คือการเดินทีละคน ซึ่งยังขาดจุด (0, 0) และยังแยกคนที่คะแนนเท่ากันออกจากกัน",
                ),
            ),
        ],
        otherwise=say(
            "Take the thresholds from the scores, not from a fixed list: infinity, then each distinct score, falling.",
            th="Threshold ต้องมาจากคะแนน ไม่ใช่ค่าที่กำหนดไว้ตายตัว เริ่มจากอนันต์ ตามด้วยคะแนนที่ไม่ซ้ำกัน เรียงจากมากไปน้อย",
        ),
    )


@exercise("03.last")
def fpr_that_finds_everyone() -> Question:
    curve = metrics.roc(*datasets.blob_scores())
    threshold = curve.best_threshold(min_recall=1)
    lowest = curve.at(threshold)
    return Question(
        right=lowest.fpr,
        # The slider's nearest step flags a few more of the healthy than the exact threshold does.
        tolerance=0.0045,
        praise=say(
            "To miss nobody, the clinic must alarm nearly all of the healthy.",
            th="ถ้าไม่ยอมให้หลุดเลย คลินิกต้องเตือนผิดคนปกติเกือบทุกคน",
        ),
        mistakes=[
            (
                Such(lambda value: 0 <= value < 2 * threshold, example=threshold),
                say(
                    "That looks like the threshold. Give the FPR at that threshold.",
                    th="ค่านี้ดูเหมือน Threshold โจทย์ถามหา FPR ที่ Threshold นั้น",
                ),
            ),
            (
                lowest.fp,
                say(
                    "That is the number of false alarms. Divide it by the number of the healthy.",
                    th="ค่านี้คือจำนวนคนที่ถูกเตือนผิด ต้องหารด้วยจำนวนคนปกติอีกที",
                ),
            ),
            (
                Such(lambda fpr: lowest.fpr < fpr <= 1, example=1),
                say(
                    "That finds everyone, but so does a lower FPR. Stop as soon as FN is 0.",
                    th="ค่านี้เจอครบก็จริง แต่ FPR ที่ต่ำกว่านี้ก็เจอครบได้ ให้หยุดทันทีที่ FN เป็น 0",
                ),
            ),
            (
                Such(lambda fpr: 0 <= fpr < lowest.fpr, example=0.5),
                say(
                    "At that FPR somebody is still missed, even if the curve seems to touch the top. Watch FN.",
                    th="ที่ FPR ค่านี้ยังมีคนหลุดอยู่ แม้เส้นโค้งจะดูเหมือนชนขอบบนแล้วก็ตาม ให้ดูที่ช่อง FN",
                ),
            ),
        ],
        otherwise=say(
            "Lower the threshold until FN is 0, and read FPR, a share between 0 and 1.",
            th="ลด Threshold จน FN เป็น 0 แล้วอ่านค่า FPR ซึ่งเป็นสัดส่วนระหว่าง 0 ถึง 1",
        ),
    )
