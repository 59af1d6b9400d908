"""Lesson 10: how sure?"""

import numpy as np

from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("10.plan")
def cases_for_a_margin() -> Question:
    pilot, se, margin = 40, 0.05, 0.02
    shrink = 1.96 * se / margin

    def about(cases: float) -> NumberWhere:
        """Wide enough for two standard errors in place of 1.96, and for rounding."""
        return NumberWhere(lambda answer: 0.97 * cases <= answer <= 1.05 * cases, cases)

    return Question(
        right=about(pilot * shrink**2),
        praise=say(
            "A margin five times smaller costs about twenty-five times the cases.",
            th="จะให้ขอบเขตความคลาดเคลื่อนเล็กลงห้าเท่า ต้องใช้คนเพิ่มเป็นราวยี่สิบห้าเท่า",
        ),
        mistakes=[
            (
                about(pilot * shrink),
                say(
                    "That takes k times the cases for a margin k times smaller. It needs k² times the cases.",
                    th="จำนวนนี้เพิ่มคนเพียง k เท่า แต่ถ้าจะให้ขอบเขตความคลาดเคลื่อนเล็กลง k เท่า ต้องใช้คน k² เท่า",
                ),
            ),
            (
                about(pilot * (se / margin) ** 2),
                say(
                    "That brings the SE down to 0.02. The margin is 1.96 times the SE.",
                    th="จำนวนนี้ทำให้ SE เหลือ 0.02 แต่ขอบเขตความคลาดเคลื่อนคือ 1.96 เท่าของ SE",
                ),
            ),
            (
                about(pilot * se / margin),
                say(
                    "That is too few. The margin is 1.96 times the SE, and a margin k times smaller takes k² times the cases.",
                    th="จำนวนนี้ยังน้อยไป ขอบเขตความคลาดเคลื่อนคือ 1.96 เท่าของ SE และถ้าจะให้เล็กลง k เท่า ต้องใช้คน k² เท่า",
                ),
            ),
            (
                about(2 * pilot * shrink**2),
                say(
                    "That is enough for both classes together. Give the number for one.",
                    th="จำนวนนี้พอสำหรับสองคลาสรวมกัน ให้ตอบจำนวนของคลาสเดียว",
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
            th="นำขอบเขตความคลาดเคลื่อนของการศึกษานำร่อง คือ 1.96 SE หารด้วยขอบเขตความคลาดเคลื่อนที่ต้องการ แล้วนึกว่าการลดขอบเขตความคลาดเคลื่อนลงครึ่งหนึ่งต้องใช้คนสี่เท่า",
        ),
    )


@exercise("10.recall_se")
def bootstrap_a_recall() -> Question:
    def of_endless_resamples(found: np.ndarray) -> float:
        return float(found.std() / np.sqrt(len(found)))

    return Question(
        right=of_endless_resamples,
        trials=[(np.repeat([1, 0], counts),) for counts in ([5, 4], [40, 10])],
        draw_trial=lambda rng: (np.repeat([1, 0], rng.integers(8, 60, size=2)),),
        # About five times the wobble of 2,000 resamples of the smallest trial, so any seed passes.
        tolerance=0.012,
        praise=say(
            "That is the bootstrap: resample, measure, and see how the measurements spread.",
            th="นี่คือ bootstrap สุ่มซ้ำ วัดค่า แล้วดูว่าค่าที่วัดได้กระจายแค่ไหน",
        ),
        mistakes=[
            (
                lambda found: 0.0,
                say(
                    "Your SE is next to 0, whatever the data. It is the standard deviation of the recalls, divided by nothing. Each resample is drawn afresh and puts its picks back: a mere shuffle changes nothing.",
                    th="SE ที่ได้แทบเป็น 0 ไม่ว่าข้อมูลจะเป็นอย่างไร SE คือส่วนเบี่ยงเบนมาตรฐานของ Recall จากทุกรอบ โดยไม่ต้องหารด้วยอะไรอีก และแต่ละรอบต้องสุ่มใหม่แบบใส่คืน การสลับลำดับเฉย ๆ ไม่ทำให้ค่าเปลี่ยน",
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
                    th="ค่านี้คือขอบเขตความคลาดเคลื่อน ให้คืนค่า SE โดยไม่ต้องคูณ 1.96",
                ),
            ),
        ],
        otherwise=say(
            "The SE is the standard deviation of 2,000 recalls, each from a resample as long as `found`.",
            th="SE คือส่วนเบี่ยงเบนมาตรฐานของ Recall 2,000 ค่า แต่ละค่าได้จากการสุ่มซ้ำที่มีจำนวนเท่ากับ `found`",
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
                    th="ข้อนี้อ่าน p-value กลับด้าน ที่ถูกคือ ถ้าทั้งสองดีเท่ากัน การศึกษา 20 ใน 100 ครั้งจะเจอผลต่างใหญ่เท่านี้ขึ้นไป",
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


@exercise("10.perfect")
def lowest_recall_after_no_miss() -> Question:
    def lowest(z: float) -> float:
        return 20 / (20 + z**2)

    def errors_away(recall: float) -> float:
        return (1 - recall) / np.sqrt(recall * (1 - recall) / 20)

    return Question(
        # From three decimals up to two, as a grid of candidates gives them.
        right=NumberWhere(lambda answer: 0.8385 <= answer <= 0.8401, lowest(1.96)),
        praise=say(
            "No miss in twenty is good news, but it is far from proof of a perfect test.",
            th="ไม่พลาดเลยในยี่สิบรายเป็นข่าวดี แต่ยังห่างไกลจากการพิสูจน์ว่าชุดตรวจนี้ไม่มีวันพลาด",
        ),
        mistakes=[
            (
                1.0,
                say(
                    "That is the recall found, and the top of the interval. Lower candidates fit too, when each is measured by its own SE.",
                    th="ค่านี้คือ Recall ที่วัดได้ และเป็นขอบบนของช่วง ค่าที่ต่ำกว่านี้ก็ยังผ่านได้ ถ้าวัดด้วย SE ของค่านั้นเอง",
                ),
            ),
            (
                NumberWhere(lambda answer: 0.1599 <= answer <= 0.1615, 1 - lowest(1.96)),
                say(
                    "That is the largest share of patients that the test may miss. Give the share that it finds.",
                    th="ค่านี้คือสัดส่วนคนป่วยที่ชุดตรวจอาจพลาดได้มากที่สุด ให้ตอบสัดส่วนที่หาเจอ",
                ),
            ),
            (
                NumberWhere(lambda r: 0.01 <= r < 1, lowest(1)),
                lambda r: say(
                    f"That candidate is {errors_away(r):.2f} of its own SE from the recall found. The interval ends at the one that is 1.96 SE away.",
                    th=f"ค่านี้ห่างจาก Recall ที่วัดได้ {errors_away(r):.2f} เท่าของ SE ของค่านั้นเอง แต่ขอบของช่วงอยู่ตรงค่าที่ห่าง 1.96 SE",
                ),
            ),
        ],
        otherwise=say(
            "Find the lowest `r` between 0 and 1 for which `1 - r` is at most 1.96 times the SE at that `r`.",
            th="ให้หาค่า `r` ที่ต่ำที่สุดระหว่าง 0 ถึง 1 ที่ทำให้ `1 - r` ไม่เกิน 1.96 เท่าของ SE ที่ค่า `r` นั้น",
        ),
    )
