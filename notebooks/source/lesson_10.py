"""Lesson 10: how sure?"""

import numpy as np

from rocteach.exercises.question import Question, Such, exercise
from rocteach.language import say


@exercise("10.plan")
def cases_for_a_margin() -> Question:
    pilot, se, margin = 40, 0.05, 0.02
    shrink = 1.96 * se / margin

    def about(cases: float) -> Such:
        """Wide enough for two standard errors in place of 1.96, and for rounding."""
        return Such(lambda answer: 0.97 * cases <= answer <= 1.05 * cases, cases)

    return Question(
        right=about(pilot * shrink**2),
        praise=say(
            "A margin five times smaller costs about twenty-five times the cases.",
            th="จะให้ระยะเผื่อเล็กลงห้าเท่า ต้องใช้คนเพิ่มเป็นราวยี่สิบห้าเท่า",
        ),
        mistakes=[
            (
                about(pilot * shrink),
                say(
                    "A margin k times smaller takes k² times the cases.",
                    th="ถ้าต้องการให้ระยะเผื่อเล็กลง k เท่า ต้องใช้คน k² เท่า",
                ),
            ),
            (
                about(pilot * (se / margin) ** 2),
                say(
                    "That brings the SE down to 0.02. The margin is 1.96 times the SE.",
                    th="จำนวนนี้ทำให้ SE เหลือ 0.02 แต่ระยะเผื่อคือ 1.96 เท่าของ SE",
                ),
            ),
            (
                about(pilot * se / margin),
                say(
                    "Two things are missing: the margin is 1.96 times the SE, and a margin k times smaller takes k² times the cases.",
                    th="ยังขาดสองอย่าง ระยะเผื่อคือ 1.96 เท่าของ SE และถ้าจะให้เล็กลง k เท่า ต้องใช้คน k² เท่า",
                ),
            ),
            (
                about(2 * pilot * shrink**2),
                say(
                    "That is both classes together. Give the number for one.",
                    th="จำนวนนี้คือสองคลาสรวมกัน ให้ตอบจำนวนของคลาสเดียว",
                ),
            ),
            (
                about(pilot * (2 * shrink) ** 2),
                say(
                    "That makes the whole interval 0.02 wide. It may reach 0.02 on each side.",
                    th="จำนวนนี้ทำให้ทั้งช่วงกว้าง 0.02 แต่โจทย์ยอมให้ยื่นออกไปข้างละ 0.02",
                ),
            ),
        ],
        otherwise=say(
            "Divide the first study's margin, 1.96 SE, by the margin that you want. Half the margin takes four times the cases.",
            th="นำระยะเผื่อของการทดลองนำร่อง คือ 1.96 SE หารด้วยระยะเผื่อที่ต้องการ แล้วนึกว่าการลดระยะเผื่อลงครึ่งหนึ่งต้องใช้คนสี่เท่า",
        ),
    )


@exercise("10.recall_se")
def bootstrap_a_recall() -> Question:
    def of_endless_resamples(found: np.ndarray) -> float:
        return float(found.std() / np.sqrt(len(found)))

    return Question(
        right=of_endless_resamples,
        trials=[(np.repeat([1, 0], counts),) for counts in ([40, 10], [6, 4], [150, 50])],
        # Five times the wobble of 2,000 resamples of the smallest trial, so any seed passes.
        tolerance=0.012,
        praise=say(
            "That is the bootstrap: resample, measure, and see how the measurements spread.",
            th="นี่คือ bootstrap สุ่มซ้ำ วัดค่า แล้วดูว่าค่าที่วัดได้กระจายแค่ไหน",
        ),
        mistakes=[
            (
                lambda found: 0.0,
                say(
                    "Your recalls hardly vary. Draw `len(found)` patients afresh in each round, and put each pick back: a mere shuffle changes nothing.",
                    th="Recall ที่ได้แทบไม่แกว่งเลย แต่ละรอบต้องสุ่มใหม่ `len(found)` คนแบบใส่คืน การสลับลำดับเฉย ๆ ไม่ทำให้ค่าเปลี่ยน",
                ),
            ),
            (
                np.mean,
                say(
                    "That is the recall itself. The SE is the standard deviation of the resampled recalls.",
                    th="ค่านี้คือ Recall เอง ส่วน SE คือส่วนเบี่ยงเบนมาตรฐานของ Recall ที่ได้จากการสุ่มซ้ำ",
                ),
            ),
            (
                np.std,
                say(
                    "That is how single patients vary. Take the mean of each whole resample first, then the spread of those means.",
                    th="ค่านี้คือการกระจายของคนไข้รายคน ต้องหาค่าเฉลี่ยของการสุ่มซ้ำแต่ละรอบก่อน แล้วจึงหาการกระจายของค่าเฉลี่ยเหล่านั้น",
                ),
            ),
            (
                lambda found: of_endless_resamples(found) ** 2,
                say(
                    "That is the square of the SE. Use `np.std`.",
                    th="ค่านี้คือ SE ยกกำลังสอง ให้ใช้ `np.std`",
                ),
            ),
            (
                lambda found: 1.96 * of_endless_resamples(found),
                say(
                    "That is the margin. Return the SE itself, without the 1.96.",
                    th="ค่านี้คือระยะเผื่อ ให้คืนค่า SE โดยไม่ต้องคูณ 1.96",
                ),
            ),
        ],
        otherwise=say(
            "Each resample must be as long as `found`, and its mean is its recall.",
            th="การสุ่มซ้ำแต่ละรอบต้องมีจำนวนเท่ากับ `found` และค่าเฉลี่ยของรอบนั้นคือ Recall",
        ),
    )


@exercise("10.sentence")
def report_an_unsettled_gap() -> Question:
    return Question(
        right="c",
        praise=say(
            '"We cannot tell yet" is a finding, and it differs from "there is no difference".',
            th='"ยังบอกไม่ได้" ก็เป็นข้อสรุปอย่างหนึ่ง และไม่เหมือนกับ "ไม่ต่างกัน"',
        ),
        mistakes=[
            (
                "a",
                say(
                    "A large p-value is no proof that they are equal. A gain of 0.10 fits these data too.",
                    th="p-value สูงไม่ได้พิสูจน์ว่าดีเท่ากัน ตัวใหม่อาจดีกว่าถึง 0.10 ก็ยังสอดคล้องกับข้อมูลนี้",
                ),
            ),
            (
                "b",
                say(
                    "That turns the p-value round. It says: if they were equal, 20% of studies would find a gap at least this large.",
                    th="ข้อนี้อ่าน p-value กลับด้าน ที่ถูกคือ ถ้าทั้งสองดีเท่ากัน การทดลอง 20 ใน 100 ครั้งจะเจอผลต่างใหญ่เท่านี้ขึ้นไป",
                ),
            ),
            (
                "d",
                say(
                    "An interval tries to catch the true gap. Future results scatter around that truth, not around our result, so more of them fall outside.",
                    th="ช่วงความเชื่อมั่นพยายามครอบคลุมผลต่างจริง ส่วนผลในอนาคตจะกระจายรอบค่าจริง ไม่ใช่รอบผลของเรา จึงมักหลุดนอกช่วงบ่อยกว่านั้น",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )
