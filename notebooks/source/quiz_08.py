"""Quiz 08: rare positives."""

from itertools import pairwise
from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import Confusion, average_precision, roc
from rocteach.metrics.counting import area
from rocteach.quiz import Axis, Chart, Item, Series, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import rising


@quiz("Precision where positives are rare", th="Precision เมื่อคลาสบวกมีน้อย")
def foresee_precision(rng: Random) -> Item:
    tp, fp, one_in = rng.randint(350, 480), rng.randint(8, 40), rng.choice([20, 25, 40, 50, 100])
    tpr, fpr, p = tp / 500, fp / 500, 1 / one_in
    right = Confusion(
        tp=p * tpr, fp=(1 - p) * fpr, fn=p * (1 - tpr), tn=(1 - p) * (1 - fpr)
    ).precision
    return number(
        say(
            f"A paper tests a detector on 500 faulty parts and 500 sound ones. It flags {tp} of the faulty and {fp} of the sound. In your factory the parts look the same, but only one in {one_in} is faulty.",
            th=f"งานวิจัยหนึ่งทดสอบเครื่องตรวจกับชิ้นส่วนเสีย 500 ชิ้นและชิ้นส่วนดี 500 ชิ้น เครื่องเตือนชิ้นเสีย {tp} ชิ้นและชิ้นดี {fp} ชิ้น ชิ้นส่วนในโรงงานของคุณมีลักษณะเหมือนกัน แต่เสียเพียงหนึ่งใน {one_in} ชิ้น",
        ),
        say("What precision will you get?", th="ในโรงงานของคุณจะได้ Precision เท่าใด"),
        right,
        say(
            f"TPR {tpr} and FPR {fpr} carry over. Each faulty part comes with {one_in - 1} sound ones, so precision is {tpr} / ({tpr} + {one_in - 1} × {fpr}) = {rounded(right)}.",
            th=f"TPR {tpr} และ FPR {fpr} ยังใช้ได้เหมือนเดิม ชิ้นเสียหนึ่งชิ้นมากับชิ้นดี {one_in - 1} ชิ้น Precision จึงเป็น {tpr} / ({tpr} + {one_in - 1} × {fpr}) = {rounded(right)}",
        ),
        [
            (
                tp / (tp + fp),
                say(
                    "That is the paper's precision, where half of the parts were faulty. Precision moves with the prevalence.",
                    th="ค่านั้นคือ Precision ในงานวิจัย ซึ่งมีชิ้นเสียครึ่งหนึ่ง Precision เปลี่ยนไปตามความชุก",
                ),
            ),
            (
                tpr,
                say(
                    "That is the recall, which does carry over. Precision is a share of the alarms.",
                    th="ค่านั้นคือ Recall ซึ่งไม่เปลี่ยนตามความชุก แต่ Precision เป็นสัดส่วนของการเตือนทั้งหมด",
                ),
            ),
            (
                p * tpr,
                say(
                    "That is the true alarms as a share of all parts. Divide by all the alarms, true and false.",
                    th="ค่านั้นคือการเตือนที่ถูกต้องเทียบกับชิ้นส่วนทั้งหมด ต้องหารด้วยการเตือนทั้งหมด ทั้งที่ถูกและผิด",
                ),
            ),
        ],
    )


@quiz("Average precision from a picture", th="หา average precision จากภาพ")
def add_the_steps(rng: Random) -> Item:
    recalls, precisions = [*rising(rng, 2, 2, 8), 1], rising(rng, 3, 1, 9)[::-1]
    gains = [after - before for before, after in pairwise([0, *recalls])]
    alarms = np.diff([0, *(r / p - r for r, p in zip(recalls, precisions, strict=True))])
    right = roc(
        [1, 1, 1, 0, 0, 0], [3, 2, 1] * 2, sample_weight=[*gains, *alarms]
    ).average_precision
    require(precisions[-1] < 0.35)
    terms = " + ".join(f"{gain:g} × {p}" for gain, p in zip(gains, precisions, strict=True))
    return number(
        say(
            "A fraud detector gives only three different scores, so its precision–recall curve has three points.",
            th="ระบบตรวจจับทุจริตให้คะแนนได้เพียงสามระดับ เส้นโค้ง precision–recall จึงมีสามจุดดังภาพ",
        ),
        say("What is its average precision?", th="Average precision เท่ากับเท่าใด"),
        right,
        say(
            f"Multiply each gain in recall by the precision at the point that it reaches: {terms} = {rounded(right)}.",
            th=f"นำ Recall ที่เพิ่มขึ้นในแต่ละช่วง คูณด้วย Precision ของจุดปลายช่วงนั้น ได้ {terms} = {rounded(right)}",
        ),
        [
            (
                area(np.array([0, *recalls]), np.array([1, *precisions])),
                say(
                    "That adds trapezoids, starting from a precision of 1. No threshold reaches those straight lines: use steps.",
                    th="ค่านั้นคิดแบบสี่เหลี่ยมคางหมู โดยเริ่มจาก Precision 1 แต่ไม่มี Threshold ใดไปถึงเส้นตรงเหล่านั้นได้ ต้องคิดแบบขั้นบันได",
                ),
            ),
            (
                np.mean(precisions),
                say(
                    "That is the plain mean of the three precisions. Each must count as much as the recall that it adds.",
                    th="ค่านั้นคือค่าเฉลี่ยธรรมดาของ Precision สามค่า แต่ละค่าต้องมีน้ำหนักตาม Recall ที่เพิ่มขึ้น",
                ),
            ),
            (
                np.dot(gains, [1, *precisions[:-1]]),
                say(
                    "That draws each step at the height of the point before it, starting from 1. Use the precision at which those frauds are found.",
                    th="ค่านั้นใช้ความสูงของจุดก่อนหน้าในแต่ละขั้น โดยเริ่มจาก 1 ต้องใช้ Precision ของจุดที่หารายการทุจริตเหล่านั้นเจอ",
                ),
            ),
        ],
        chart=Chart(
            Axis("Recall"),
            Axis("Precision"),
            [Series(list(zip(recalls, precisions, strict=True)), joined=False)],
        ),
    )


@quiz("The baseline of average precision", th="Baseline ของ average precision")
def guessing(rng: Random) -> Item:
    shirts, others = 10 * rng.randint(10, 35), 100 * rng.randint(7, 15)
    right = average_precision([1] * shirts + [0] * others, [0.5] * (shirts + others))
    return number(
        say(
            f"A test set has {shirts} shirts, the positive class, and {others:,} other clothes. You need a baseline for a model's average precision.",
            th=f"ชุดทดสอบมีเสื้อเชิ้ตซึ่งเป็นคลาสบวก {shirts} ตัว และเสื้อผ้าอื่น {others:,} ตัว คุณต้องการ baseline ไว้เทียบกับ average precision ของแบบจำลอง",
        ),
        say(
            "What average precision does a model get by giving every item the same score?",
            th="แบบจำลองที่ให้คะแนนทุกตัวเท่ากันจะได้ average precision เท่าใด",
        ),
        right,
        say(
            f"Its one threshold flags everything, so every shirt is found at a precision of {shirts} / {shirts + others:,} = {rounded(right)}, the prevalence.",
            th=f"Threshold ค่าเดียวที่มีทำให้ทุกตัวได้ผลบวก เสื้อเชิ้ตทุกตัวจึงถูกพบที่ Precision {shirts} / {shirts + others:,} = {rounded(right)} ซึ่งก็คือความชุก",
        ),
        [
            (
                0.5,
                say(
                    "That is its AUC. On a precision–recall plot, guessing is a flat line whose height depends on the classes' sizes.",
                    th="ค่านั้นคือ AUC ของมัน ในกราฟ precision–recall การเดาสุ่มเป็นเส้นแนวนอนที่ความสูงขึ้นกับขนาดของสองคลาส",
                ),
            ),
            (
                (1 + right) / 2,
                say(
                    "That is the trapezoid from a precision of 1 down to the only real point. Nothing can reach that line.",
                    th="ค่านั้นคือสี่เหลี่ยมคางหมูที่ลากจาก Precision 1 ลงมาหาจุดจริงจุดเดียวที่มี ซึ่งไม่มีทางทำได้ตามเส้นนั้น",
                ),
            ),
            (
                shirts / others,
                say(
                    "That divides the shirts by the other clothes. Precision divides by all that are flagged, shirts included.",
                    th="ค่านั้นหารเสื้อเชิ้ตด้วยเสื้อผ้าอื่น Precision ต้องหารด้วยทุกตัวที่ได้ผลบวก รวมเสื้อเชิ้ตด้วย",
                ),
            ),
        ],
    )


@quiz("Which figures feel the prevalence", th="ค่าใดเปลี่ยนตามความชุก")
def what_carries_over(rng: Random) -> Item:
    frauds, honest = 100 * rng.randint(2, 9), 1000 * rng.randint(2, 9)
    steady = rng.choice(["AUC", "TPR", "FPR"])
    moving = rng.choice(
        [say("precision", th="Precision"), say("average precision", th="Average precision")]
    )
    times_frauds, times_honest = rng.choice([(1, 5), (2, 10), (5, 1), (10, 2), (5, 5), (10, 10)])
    way = int(np.sign(times_frauds - times_honest))
    causes = {
        -1: say("frauds become a smaller share", th="สัดส่วนของรายการทุจริตลดลง"),
        0: say("the share of frauds is unchanged", th="สัดส่วนของรายการทุจริตเท่าเดิม"),
        1: say("frauds become a larger share", th="สัดส่วนของรายการทุจริตเพิ่มขึ้น"),
    }
    verbs = {-1: say("falls", th="ลดลง"), 0: say("stays", th="คงที่"), 1: say("rises", th="สูงขึ้น")}

    def option(first: int, second: int) -> tuple[str, str]:
        text = say(
            f"The {steady} {verbs[first]}, and the {moving} {verbs[second]}.",
            th=f"{steady} {verbs[first]} และ {moving} {verbs[second]}",
        )
        if first:
            return text, say(
                f"The {steady} depends on how each class scores, and not on how large the classes are.",
                th=f"{steady} ขึ้นกับว่าแต่ละคลาสได้คะแนนอย่างไร ไม่ขึ้นกับขนาดของคลาส",
            )
        return text, say(
            f"That happens when {causes[second]}. Compare the shares, and not the counts.",
            th=f"ข้อนั้นเกิดเมื่อ{causes[second]} ให้เทียบสัดส่วน ไม่ใช่จำนวน",
        )

    pairs = [(0, -1), (0, 0), (0, 1), (-1, -1), (1, 1)]
    return choice(
        say(
            f"A good but imperfect model was tested on {frauds} frauds and {honest:,} honest payments. In use it meets {frauds * times_frauds:,} frauds and {honest * times_honest:,} honest payments. Each class scores as it did before, and the threshold is the same.",
            th=f"แบบจำลองที่ดีแต่ยังไม่สมบูรณ์ถูกทดสอบกับรายการทุจริต {frauds} รายการและรายการปกติ {honest:,} รายการ เมื่อใช้จริงเจอรายการทุจริต {frauds * times_frauds:,} รายการและรายการปกติ {honest * times_honest:,} รายการ แต่ละคลาสได้คะแนนแบบเดิม และใช้ Threshold เดิม",
        ),
        say("What should you expect?", th="ควรคาดว่าผลจะเป็นอย่างไร"),
        (0, way),
        {pair: option(*pair) for pair in pairs},
        say(
            f"Here {causes[way]}. The {moving} follows that share, and the {steady} cannot feel it.",
            th=f"ในข้อนี้{causes[way]} ค่า {moving} เป็นไปตามสัดส่วนนี้ ส่วน {steady} ไม่ขึ้นกับสัดส่วนนี้เลย",
        ),
    )
