"""Lesson 03: the ROC curve."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from rocteach import datasets, metrics
from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("03.queue")
def queue_from_the_corners() -> Question:
    corners = np.array([(0, 0), (0, 0.5), (0.5, 0.5), (0.5, 0.75), (1, 0.75), (1, 1)])
    legs = np.rint(np.diff(corners, axis=0) * (2, 4)).astype(int)
    queue = "".join("H" * healthy + "S" * sick for healthy, sick in legs)

    def letters(answer: Any) -> Any:
        if isinstance(answer, list | tuple) and all(isinstance(part, str) for part in answer):
            answer = "".join(answer)
        return re.sub(r"\W", "", answer).upper() if isinstance(answer, str) else answer

    def where_it_strays(answer: Any) -> str:
        if sorted(str(answer)) != sorted(queue):
            return say(
                "The queue has six letters: four S and two H.",
                th="คิวต้องมีตัวอักษรหกตัว เป็น S สี่ตัว และ H สองตัว",
            )
        steps = next(n for n in range(1, 7) if answer[:n] != queue[:n])
        point = f"({answer[:steps].count('H') / 2:g}, {answer[:steps].count('S') / 4:g})"
        return say(
            f"Letter {steps} takes the walk to {point}, which is not on the curve.",
            th=f"ตัวอักษรตัวที่ {steps} พาเดินไปถึงจุด {point} ซึ่งไม่อยู่บนเส้นโค้ง",
        )

    return Question(
        right=queue,
        tidy=letters,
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
        otherwise=where_it_strays,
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
    def patients(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        y = rng.permutation(np.repeat([0, 1], rng.integers(3, 7, size=2)))
        return y, rng.integers(-4, 5, size=len(y)) * rng.choice([0.001, 0.25, 1000])

    def without_the_straights(y: np.ndarray, score: np.ndarray) -> tuple[Any, ...]:
        from sklearn.metrics import roc_curve

        return roc_curve(y, score)[:2]

    return Question(
        right=_changed(lambda rates: rates),
        trials=[
            (np.array([0, 1, 0, 1, 1]), np.array([0.1, 0.9, 0.6, 0.4, 0.7])),
            (np.array([0, 1, 0, 1, 0]), np.array([2.0, 5.0, 5.0, 8.0, -1.0])),
        ],
        draw_trial=patients,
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
                    "After (0, 0) your points run backwards, as when the thresholds rise. They must fall; `[::-1]` reverses an array.",
                    th="ถัดจาก (0, 0) จุดเรียงย้อนทาง แบบที่ได้เมื่อ Threshold เรียงจากน้อยไปมาก ต้องเรียงจากมากไปน้อย โดยกลับลำดับได้ด้วย `[::-1]`",
                ),
            ),
            (
                _changed(lambda rates: np.hstack([rates[:, :1], rates[:, :-1]])),
                say(
                    "Your curve starts with (0, 0) twice and never reaches (1, 1), as happens with `>`. Flag with `>=`.",
                    th="เส้นนี้เริ่มด้วย (0, 0) สองครั้งและไปไม่ถึง (1, 1) ซึ่งเป็นผลของการเทียบด้วย `>` ต้องใช้ `>=`",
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
            (
                without_the_straights,
                say(
                    "The curve is right, but some points on its straight stretches are left out, as scikit-learn's `roc_curve` leaves them out. Give one for each distinct score.",
                    th="เส้นโค้งถูกแล้ว แต่บางจุดบนช่วงที่เป็นเส้นตรงหายไป แบบเดียวกับที่ `roc_curve` ของ scikit-learn ตัดออก ข้อนี้ต้องการหนึ่งจุดต่อคะแนนหนึ่งค่า",
                ),
            ),
        ],
        otherwise=say(
            "The result is two arrays, FPR and then TPR: first (0, 0), then one point for each distinct score, from the highest down.",
            th="ผลลัพธ์ต้องเป็นอาร์เรย์สองชุด คือ FPR และ TPR เริ่มจากจุด (0, 0) ตามด้วยหนึ่งจุดต่อคะแนนหนึ่งค่า เรียงจากคะแนนมากไปน้อย",
        ),
    )


@exercise("03.last")
def fpr_that_finds_everyone() -> Question:
    curve = metrics.roc(*datasets.blob_scores())
    threshold = curve.best_threshold(min_recall=1)
    lowest = curve.at(threshold)

    def missed(fpr: float) -> int:
        return int(lowest.tp - curve.tp[curve.fpr <= fpr + 1e-9].max())

    return Question(
        # Up to the next hundredth, since the slider's step flags a few more of the healthy.
        right=NumberWhere(lambda fpr: lowest.fpr - 1e-6 <= fpr <= 0.9401, example=lowest.fpr),
        praise=say(
            f"To miss nobody, the clinic needs an FPR of {lowest.fpr:.3f}: it must alarm nearly all of the healthy.",
            th=f"ถ้าไม่ยอมให้คนป่วยหลุดเลย FPR ต้องสูงถึง {lowest.fpr:.3f} คือคนปกติเกือบทุกคนจะได้ผลบวกไปด้วย",
        ),
        mistakes=[
            (
                NumberWhere(lambda value: abs(value - threshold) < 0.001, example=threshold),
                say(
                    "That is about the threshold which finds everyone. Give the FPR at that threshold.",
                    th="ค่านี้ใกล้กับ Threshold ที่ทำให้เจอคนป่วยครบ แต่โจทย์ถามหา FPR ที่ Threshold นั้น",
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
                NumberWhere(lambda fpr: lowest.fpr < fpr <= 1, example=1),
                say(
                    "That finds everyone, but so does a lower FPR. Stop as soon as FN is 0.",
                    th="ค่านี้เจอครบก็จริง แต่ FPR ที่ต่ำกว่านี้ก็เจอครบได้ ให้หยุดทันทีที่ FN เป็น 0",
                ),
            ),
            (
                NumberWhere(lambda fpr: 0 <= fpr < lowest.fpr, example=0.5),
                lambda fpr: say(
                    f"At that FPR, FN is still {missed(fpr)}. Lower the threshold until it is 0: the curve can seem to touch the top before it does.",
                    th=f"ที่ FPR ค่านี้ยังมีคนป่วยหลุดอยู่ {missed(fpr)} คน ต้องลด Threshold จน FN เป็น 0 เส้นโค้งอาจดูเหมือนชนขอบบนแล้วทั้งที่ยังไม่ถึง",
                ),
            ),
        ],
        otherwise=say(
            "The answer is the lowest FPR at which FN is 0. It is a share, between 0 and 1.",
            th="คำตอบคือ FPR ที่ต่ำที่สุดที่ทำให้ FN เป็น 0 โดยตอบเป็นสัดส่วนระหว่าง 0 ถึง 1",
        ),
    )
