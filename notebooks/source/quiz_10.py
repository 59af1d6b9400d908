"""Quiz 10: how sure?"""

from random import Random

import numpy as np
from scipy.special import ndtr, ndtri

from rocteach.language import say
from rocteach.metrics import auc_interval
from rocteach.quiz import Axis, Chart, Item, Series, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import POINTS, signed


@quiz("Plan a study", th="วางแผนการศึกษา")
def plan_a_study(rng: Random) -> Item:
    cases, times = 4 * rng.randint(6, 20), rng.choice([1.5, 2.5, 3, 4, 5])
    wanted = rng.choice([0.02, 0.03, 0.04])
    margin, right = wanted * times, round(cases * times**2)
    require(0.5 < margin * cases**0.5 < 0.8)
    return number(
        say(
            f"A first study with {cases} cases per class gave an AUC with a margin of ± {margin:g}. You want a margin of ± {wanted}.",
            th=f"การศึกษานำร่องที่มีคลาสละ {cases} ราย ได้ AUC ที่มีขอบเขตความคลาดเคลื่อน ± {margin:g} คุณต้องการให้เหลือ ± {wanted}",
        ),
        say(
            "By the rule for how the SE shrinks, how many cases per class must the new study have?",
            th="ตามหลักที่ SE ลดลงเมื่อข้อมูลมากขึ้น การศึกษาใหม่ต้องมีคลาสละกี่ราย",
        ),
        right,
        say(
            f"The margin shrinks with the square root of the cases. To divide it by {times}, you need {cases} × {times}² = {right:,} per class.",
            th=f"ขอบเขตความคลาดเคลื่อนลดลงตามรากที่สองของจำนวนราย ถ้าจะให้เล็กลง {times} เท่า ต้องมีคลาสละ {cases} × {times}² = {right:,} ราย",
        ),
        [
            (
                cases * times,
                say(
                    "That takes the margin to shrink in step with the cases. Four times the cases only halve it.",
                    th="ค่านั้นถือว่าขอบเขตลดลงเป็นสัดส่วนเดียวกับจำนวนราย แต่ข้อมูลสี่เท่าลดขอบเขตได้เพียงครึ่งเดียว",
                ),
            ),
            (
                cases * times**0.5,
                say(
                    f"That multiplies the cases by the square root of {times}. It is the margin that follows a square root, so the cases need a square.",
                    th=f"ค่านั้นคูณจำนวนรายด้วยรากที่สองของ {times} ที่จริงขอบเขตต่างหากที่ลดตามรากที่สอง จำนวนรายจึงต้องเพิ่มตามกำลังสอง",
                ),
            ),
            (
                2 * right,
                say(
                    "That counts both classes together. The question asks for one.",
                    th="ค่านั้นนับสองคลาสรวมกัน โจทย์ถามจำนวนต่อคลาส",
                ),
            ),
        ],
    )


@quiz("Which gain is beyond luck", th="ผลต่างใดไม่ใช่ความบังเอิญ")
def read_the_intervals(rng: Random) -> Item:
    sure, large, loss = rng.randint(4, 6), rng.randint(7, 9), rng.randint(4, 6)
    gaps = [
        (sure, rng.randint(2, sure - 2)),
        (large, large + rng.randint(1, 2)),
        (0, 1),
        (-loss, loss - 2),
    ]
    whys = [
        "",
        say(
            "It has the largest gap, but its interval takes in 0, so the gain could be luck.",
            th="ตัวนั้นมีผลต่างมากที่สุด แต่ช่วงคลุม 0 อยู่ ที่เห็นว่าดีกว่าจึงอาจเป็นความบังเอิญ",
        ),
        say(
            "It has the narrowest interval, but that lies around 0: we are sure that any difference is small.",
            th="ตัวนั้นมีช่วงแคบที่สุด แต่ช่วงอยู่รอบ 0 สิ่งที่เรามั่นใจจึงมีเพียงว่าต่างกันน้อยมาก",
        ),
        say(
            "Its interval leaves out 0, but on the wrong side: it is worse than the old model.",
            th="ช่วงของตัวนั้นไม่คลุม 0 ก็จริง แต่อยู่ผิดฝั่ง แปลว่าแย่กว่าแบบจำลองเดิม",
        ),
    ]
    order = rng.sample(range(4), 4)
    name = POINTS[order.index(0)]
    return choice(
        say(
            "Four teams each compare a new model with the old one. A line shows the new AUC minus the old: its middle dot is the estimate, and its ends are the 95% interval.",
            th="สี่ทีมต่างนำแบบจำลองใหม่ของตนมาเทียบกับแบบจำลองเดิม แต่ละเส้นแสดง AUC ใหม่ลบ AUC เดิม จุดกลางคือค่าประมาณ และปลายสองข้างคือช่วงความเชื่อมั่น 95%",
        ),
        say(
            "Which new model is shown to be better, by more than luck?",
            th="แบบจำลองใหม่ตัวใดดีกว่าเดิมเกินกว่าที่ความบังเอิญจะอธิบายได้",
        ),
        0,
        {
            kind: (say(f"Model {letter}", th=f"แบบจำลอง {letter}"), whys[kind])
            for kind, letter in zip(order, POINTS, strict=True)
        },
        say(
            f"Only the interval of {name} lies wholly above 0. A small gap can be surer than a large one.",
            th=f"มีแต่ช่วงของ {name} ที่มากกว่า 0 ทั้งช่วง ผลต่างที่น้อยอาจเชื่อได้มากกว่าผลต่างที่มาก",
        ),
        chart=Chart(
            Axis(say("Gap in AUC", th="ผลต่างของ AUC"), [step / 20 for step in range(-2, 5)]),
            Axis(say("Model", th="แบบจำลอง"), list(POINTS)),
            [
                Series([((gaps[kind][0] + side * gaps[kind][1]) / 100, row) for side in (-1, 0, 1)])
                for row, kind in enumerate(order)
            ],
            Series([(0, -0.5), (0, 3.5)], say("No gap", th="ไม่ต่างกัน")),
        ),
        keep_order=True,
    )


@quiz("Write the sentence", th="เขียนข้อสรุป")
def write_the_sentence(rng: Random) -> Item:
    right, margin = rng.choice(["better", "worse", "open"]), rng.randint(15, 60) / 1000
    size = rng.uniform(0.35, 0.85) if right == "open" else rng.uniform(1.15, 1.6)
    gap = round(margin * size * {"better": 1, "worse": -1, "open": rng.choice([1, -1])}[right], 3)
    p = rounded(2 * ndtr(-1.96 * abs(gap) / margin))
    low, high = signed(gap - margin), signed(gap + margin)
    places = {
        "better": say("lies wholly above 0", th="มากกว่า 0 ทั้งช่วง"),
        "worse": say("lies wholly below 0", th="น้อยกว่า 0 ทั้งช่วง"),
        "open": say("takes in 0", th="คลุม 0"),
    }
    sentences = {
        "better": say(
            "The study shows that the new one ranks better.", th="ผลนี้แสดงว่าตัวใหม่เรียงลำดับได้ดีกว่า"
        ),
        "worse": say(
            "The study shows that the old one ranks better.", th="ผลนี้แสดงว่าตัวเดิมเรียงลำดับได้ดีกว่า"
        ),
        "open": say("The study cannot tell which one ranks better.", th="ผลนี้ยังบอกไม่ได้ว่าตัวใดดีกว่ากัน"),
    }
    options = {
        key: (
            sentence,
            say(
                f"That sentence suits an interval that {places[key]}. This one runs from {low} to {high}.",
                th=f"ข้อนั้นใช้ได้เมื่อช่วงความเชื่อมั่น{places[key]} แต่ช่วงนี้คือ {low} ถึง {high}",
            ),
        )
        for key, sentence in sentences.items()
    }
    options["equal"] = (
        say("The study shows that the two are equally good.", th="ผลนี้แสดงว่าทั้งสองตัวดีเท่ากัน"),
        say(
            "No p-value proves equality. The interval holds gaps other than 0, and the data fit those too.",
            th="ไม่มี p-value ค่าใดพิสูจน์ได้ว่าเท่ากัน ในช่วงนี้มีผลต่างที่ไม่ใช่ 0 ซึ่งสอดคล้องกับข้อมูลเช่นกัน",
        ),
    )
    options["chance"] = (
        say(f"The chance that the two are equal is {p}.", th=f"โอกาสที่ทั้งสองตัวดีเท่ากันคือ {p}"),
        say(
            "The p-value assumes that they are equal, and tells how often luck would then give a gap at least this large.",
            th="p-value คิดโดยสมมติไว้ก่อนว่าดีเท่ากัน แล้วบอกว่าความบังเอิญจะให้ผลต่างอย่างน้อยขนาดนี้บ่อยแค่ไหน",
        ),
    )
    return choice(
        say(
            f"On the same test cases, a new model's AUC minus the old one's is {signed(gap)} (95% interval {low} to {high}, p = {p}).",
            th=f"เมื่อวัดกับชุดทดสอบเดียวกัน AUC ของแบบจำลองตัวใหม่ลบด้วยของตัวเดิมได้ {signed(gap)} (ช่วงความเชื่อมั่น 95% คือ {low} ถึง {high} และ p = {p})",
        ),
        say(
            "At the usual 5% level, which sentence may go in the report?",
            th="ที่ระดับนัยสำคัญ 5% ข้อใดเขียนลงในรายงานได้",
        ),
        right,
        options,
        say(
            f"The interval holds the true gaps that fit the data, and it {places[right]}.",
            th=f"ช่วงความเชื่อมั่นคือผลต่างจริงที่สอดคล้องกับข้อมูล และช่วงนี้{places[right]}",
        ),
    )


def typical_se(sick: int, healthy: int) -> float:
    """DeLong's SE on scores that are spread evenly through two bells, with an AUC of 0.8."""
    bells = [ndtri((np.arange(size) + 0.5) / size) for size in (sick, healthy)]
    y, score = np.repeat([1, 0], [sick, healthy]), np.concatenate([bells[0] + 1.19, bells[1]])
    return auc_interval(y, score, method="delong").se


@quiz("The rarer class sets the limit", th="คลาสที่มีน้อยเป็นตัวจำกัด")
def surest_study(rng: Random) -> Item:
    rare = 10 * rng.randint(14, 20)
    plans = [
        (rare, rare * rng.randint(2, 3)),
        (5 * rng.randint(3, 6), 100 * rng.randint(15, 30)),
        (100 * rng.randint(6, 12), 5 * rng.randint(4, 7)),
        (rare // 2, rare // 2),
    ]
    if rng.random() < 0.5:
        plans = [(healthy, sick) for sick, healthy in plans]
    errors = [typical_se(*plan) for plan in plans]
    order = dict(zip(rng.sample(range(4), 4), POINTS, strict=True))
    best = errors.index(min(errors))

    def why(plan: int) -> str:
        sick, healthy = plans[plan]
        if sick == healthy:
            return say(
                f"Its classes are equal, but another plan has more of both. Its SE would be about {rounded(errors[plan])}.",
                th=f"แผนนั้นมีสองคลาสเท่ากัน แต่มีแผนอื่นที่มากกว่าทั้งสองคลาส แผนนั้นจะได้ SE ราว {rounded(errors[plan])}",
            )
        return say(
            f"It has many people, but only {min(sick, healthy)} in one class, and those set the limit. Its SE would be about {rounded(errors[plan])}.",
            th=f"แผนนั้นมีคนมาก แต่คลาสหนึ่งมีเพียง {min(sick, healthy)} คน ซึ่งเป็นตัวจำกัด จะได้ SE ราว {rounded(errors[plan])}",
        )

    return choice(
        say(
            "There are four plans for a study of a marker whose AUC is about 0.8.",
            th="มีแผนการศึกษาสี่แผนสำหรับตัวบ่งชี้ที่มี AUC ราว 0.8",
        ),
        say(
            "Which will give the narrowest interval for the AUC?",
            th="แผนใดจะให้ช่วงความเชื่อมั่นของ AUC แคบที่สุด",
        ),
        best,
        {plan: (say(f"Plan {name}", th=f"แผน {name}"), why(plan)) for plan, name in order.items()},
        say(
            f"The rarer class sets the limit, and {order[best]} has the most in its rarer class. Its SE would be about {rounded(errors[best])}.",
            th=f"คลาสที่มีน้อยกว่าเป็นตัวจำกัด และแผน {order[best]} มีคนในคลาสนั้นมากที่สุด จะได้ SE ราว {rounded(errors[best])}",
        ),
        table=[
            [say("Plan", th="แผน"), say("Sick", th="คนป่วย"), say("Healthy", th="คนปกติ")],
            *([name, *(f"{size:,}" for size in plans[plan])] for plan, name in order.items()),
        ],
        keep_order=True,
    )
