"""Lesson 09: choosing a threshold."""

from collections.abc import Callable

import numpy as np

from rocteach.exercises import Question, ShownAs, exercise
from rocteach.language import say
from rocteach.metrics import Roc, roc


@exercise("09.formula")
def threshold_from_costs() -> Question:
    cost_fp, cost_fn = 150, 2850
    return Question(
        right=cost_fp / (cost_fp + cost_fn),
        praise=say(
            "Shipping a faulty part is so costly that a small risk is reason enough to scrap.",
            th="การส่งชิ้นชำรุดออกไปเสียหายมาก เสี่ยงเพียงเล็กน้อยก็คุ้มที่จะคัดทิ้งแล้ว",
        ),
        mistakes=[
            (
                cost_fn / (cost_fp + cost_fn),
                say(
                    "That is what you get with the costs swapped. Scrapping a good part is the false positive, and its cost goes on top.",
                    th="จะได้ค่านี้ถ้าสลับต้นทุนกัน การคัดชิ้นดีทิ้งคือผลบวกปลอม ต้นทุนส่วนนี้ต้องเป็นตัวเศษ",
                ),
            ),
            (
                cost_fp / cost_fn,
                say(
                    "Close, but that is the ratio of the costs. Divide by their sum.",
                    th="ใกล้แล้ว แต่ค่านี้คืออัตราส่วนของต้นทุน ต้องหารด้วยผลรวมของทั้งสอง",
                ),
            ),
            (
                cost_fn / cost_fp,
                say(
                    "That is how many false alarms a miss is worth. The threshold is a probability, between 0 and 1.",
                    th="ค่านี้บอกว่าการหลุดเสียหายเป็นกี่เท่าของการเตือนผิด ส่วน Threshold เป็นความน่าจะเป็น ต้องอยู่ระหว่าง 0 ถึง 1",
                ),
            ),
            (
                0.5,
                say(
                    "0.5 is right only when the two mistakes cost the same.",
                    th="0.5 ใช้ได้เฉพาะเมื่อความผิดพลาดสองแบบมีต้นทุนเท่ากัน",
                ),
            ),
        ],
        otherwise=say(
            "Shipping costs 2850 × r on average at a risk of r, and scrapping 150 × (1 − r). At what r are they equal?",
            th="ให้ r เป็นโอกาสที่จะชำรุด ถ้าส่งออกไป ต้นทุนเฉลี่ยคือ 2850 × r ถ้าคัดทิ้งคือ 150 × (1 − r) สองค่านี้เท่ากันเมื่อ r เป็นเท่าไร",
        ),
    )


@exercise("09.hull")
def the_point_under_the_hull() -> Question:
    curve = Roc(
        np.arange(5, 0, -1), tp=np.array([0, 5, 6, 9, 10, 10]), fp=np.array([0, 1, 3, 5, 7, 10])
    )
    corners = curve.hull()
    return Question(
        right=next(name for point, name in enumerate("abcd", 1) if point not in corners),
        praise=say(
            "It lies in a dent, under the line that joins its neighbours.",
            th="จุดนี้อยู่ในรอยเว้า ใต้เส้นตรงที่เชื่อมจุดสองข้าง",
        ),
        mistakes=[
            (
                "a",
                say(
                    "Setting a finds the least, but it wins when false alarms are costly: try a ruler of slope 2.",
                    th="ระดับ a จับได้น้อยที่สุดก็จริง แต่ชนะเมื่อการเตือนผิดมีต้นทุนสูง ลองใช้ไม้บรรทัดความชัน 2 ดู",
                ),
            ),
            (
                "c",
                say(
                    "Setting c is a corner of the hull: a ruler of slope 0.75 touches it last.",
                    th="ระดับ c เป็นมุมหนึ่งของ convex hull ไม้บรรทัดความชัน 0.75 จะแตะจุดนี้เป็นจุดสุดท้าย",
                ),
            ),
            (
                "d",
                say(
                    "Setting d raises the most false alarms, but misses nothing. It wins when misses are very costly.",
                    th="ระดับ d เตือนผิดมากที่สุดก็จริง แต่ไม่มีรายใดหลุดเลย จึงชนะเมื่อการหลุดมีต้นทุนสูงมาก",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )


@exercise("09.honest")
def choose_on_validation_and_pay_on_test() -> Question:
    def cheapest(curve: Roc, cost_fp: float, cost_fn: float) -> float:
        return curve.best_threshold(cost_fp=cost_fp, cost_fn=cost_fn)

    def bill(
        chosen_on: int = 0,
        paid_on: int = 1,
        rule: Callable[[Roc, float, float], float] = cheapest,
        prices: Callable[[float, float], tuple[float, float]] = lambda fp, fn: (fp, fn),
    ) -> Callable[..., float]:
        def total(validation: Roc, test: Roc, cost_fp: float, cost_fn: float) -> float:
            curves = (validation, test)
            counts = curves[paid_on].at(rule(curves[chosen_on], cost_fp, cost_fn))
            return float(np.dot(prices(cost_fp, cost_fn), (counts.fp, counts.fn)))

        return total

    def written(y: list[int], score: list[float]) -> ShownAs:
        return ShownAs(roc(y, score), f"rt.roc({y}, {score})")

    def two_sets(rng: np.random.Generator) -> tuple[ShownAs, ShownAs, int, int]:
        def cases() -> ShownAs:
            y = np.repeat([0, 1], rng.permutation([3, 6]))
            return written(y.tolist(), (rng.normal(0.45 + 0.1 * y, 0.15)).round(2).tolist())

        # With prime costs above the size of a class, no two thresholds tie for the cheapest.
        cost_fp, cost_fn = rng.permutation([7, 11, 23, 41])[:2].tolist()
        return cases(), cases(), cost_fp, cost_fn

    validation = written([0, 1, 0, 0, 1], [0.1, 0.3, 0.4, 0.6, 0.8])
    test = written([1, 0, 0, 1, 0, 0, 1], [0.2, 0.35, 0.4, 0.5, 0.6, 0.7, 0.9])
    return Question(
        right=bill(),
        trials=[(validation, test, 2, 7), (validation, test, 9, 1)],
        draw_trial=two_sets,
        praise=say(
            "Chosen on one set and paid on the other: a number that you can report.",
            th="เลือกจากชุดหนึ่งและวัดกับอีกชุด ตัวเลขนี้นำไปรายงานได้",
        ),
        mistakes=[
            (
                bill(paid_on=0),
                say(
                    "That is the cost on the validation set, which chose the threshold. Count the mistakes on the test set.",
                    th="ค่านี้คือต้นทุนในชุดตรวจสอบซึ่งใช้เลือก Threshold ต้องนับความผิดพลาดในชุดทดสอบ",
                ),
            ),
            (
                bill(chosen_on=1),
                say(
                    "You let the test set choose its own threshold, so the cost is too good. Choose on the validation set.",
                    th="ฟังก์ชันนี้ให้ชุดทดสอบเลือก Threshold เอง ต้นทุนจึงดูดีเกินจริง ต้องเลือกจากชุดตรวจสอบ",
                ),
            ),
            (
                bill(chosen_on=1, paid_on=0),
                say(
                    "The two sets have swapped jobs. Choose on validation, and pay on test.",
                    th="ข้อมูลสองชุดสลับหน้าที่กัน ต้องเลือกจากชุดตรวจสอบ และวัดกับชุดทดสอบ",
                ),
            ),
            (
                bill(rule=lambda curve, *_: curve.best_threshold()),
                say(
                    "That is the cost at the threshold of Youden's J, which `best_threshold` gives unless you pass it `cost_fp=` and `cost_fn=`.",
                    th="ค่านี้คือต้นทุนที่ Threshold ตามดัชนี Youden ซึ่ง `best_threshold` จะใช้ถ้าไม่ได้ส่ง `cost_fp=` และ `cost_fn=` ไปด้วย",
                ),
            ),
            (
                bill(rule=lambda curve, fp, fn: cheapest(curve, fn, fp)),
                say(
                    "The costs are swapped where you choose the threshold.",
                    th="ตอนเลือก Threshold ใส่ต้นทุนสองค่าสลับกัน",
                ),
            ),
            (
                bill(prices=lambda *_: (1, 5)),
                say(
                    "The threshold is right, but the total uses the bank's prices, 1 and 5. Use the arguments.",
                    th="Threshold ถูกแล้ว แต่ผลรวมยังใช้ราคา 1 กับ 5 ของธนาคาร ให้ใช้ค่าจากอาร์กิวเมนต์",
                ),
            ),
            (
                bill(prices=lambda fp, fn: (fn, fp)),
                say(
                    "The threshold is right, but the prices are swapped in the total.",
                    th="Threshold ถูกแล้ว แต่ราคาในผลรวมสลับกัน",
                ),
            ),
        ],
        otherwise=say(
            "The answer is the total cost of the test set's mistakes, at the threshold that is cheapest on the validation set.",
            th="คำตอบคือต้นทุนรวมของความผิดพลาดในชุดทดสอบ เมื่อใช้ Threshold ที่มีต้นทุนต่ำที่สุดในชุดตรวจสอบ",
        ),
    )


@exercise("09.youden")
def the_price_in_youdens_rule() -> Question:
    sick, healthy = 2, 98
    return Question(
        right=healthy / sick,
        praise=say(
            "A strong assumption, for a paper that meant to make none.",
            th="เป็นข้อสมมติที่มีผลมาก สำหรับงานที่ตั้งใจว่าจะไม่สมมติอะไรเลย",
        ),
        mistakes=[
            (
                1,
                say(
                    "J weighs the two rates equally, not the two mistakes. One miss moves TPR far more than one false alarm moves FPR.",
                    th="J ให้น้ำหนักอัตราสองค่าเท่ากัน ไม่ใช่ความผิดพลาดสองแบบเท่ากัน คนป่วยมีน้อย หลุดหนึ่งราย TPR จึงขยับมาก ส่วนเตือนผิดหนึ่งครั้ง FPR ขยับนิดเดียว",
                ),
            ),
            (
                sick / healthy,
                say(
                    "Upside down: that is what one false alarm is worth in misses.",
                    th="กลับเศษกับส่วนกัน ค่านี้คือราคาของการเตือนผิดหนึ่งครั้งเมื่อเทียบกับการหลุด",
                ),
            ),
            (
                (sick + healthy) / sick,
                say(
                    "Nearly. That is everyone over the sick, but only the healthy can get a false alarm.",
                    th="เกือบถูก ค่านี้คือจำนวนคนทั้งหมดหารด้วยคนป่วย แต่การเตือนผิดเกิดได้กับคนปกติเท่านั้น",
                ),
            ),
        ],
        otherwise=say(
            "The slope is 1 when cost of an FP × negatives equals cost of an FN × positives.",
            th="ความชันเป็น 1 เมื่อ ต้นทุนของ FP × จำนวนคลาสลบ เท่ากับ ต้นทุนของ FN × จำนวนคลาสบวก",
        ),
    )
