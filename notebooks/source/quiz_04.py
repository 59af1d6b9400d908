"""Quiz 04: AUC."""

from itertools import pairwise
from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.metrics.counting import area
from rocteach.quiz import Item, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import curve_of, listed, rising, roc_chart, roc_series


@quiz("Count the pairs", th="นับคู่")
def count_the_pairs(rng: Random) -> Item:
    sick = sorted(rng.choices(range(2, 8), k=4), reverse=True)
    healthy = sorted(rng.choices(range(1, 7), k=rng.choice([4, 5])), reverse=True)
    right, pairs = curve_of(sick, healthy).auc, len(sick) * len(healthy)
    ties, won = sum(map(healthy.count, sick)), sum(s > h for s in sick for h in healthy)
    require(0.55 < right < 0.95)
    return number(
        say(
            f"A radiologist rates scans from 1 (surely healthy) to 7 (surely sick). The sick patients get {listed(sick)}. The healthy ones get {listed(healthy)}.",
            th=f"รังสีแพทย์ให้คะแนนภาพสแกนตั้งแต่ 1 (ปกติแน่) ถึง 7 (ป่วยแน่) คนป่วยได้ {listed(sick)} ส่วนคนปกติได้ {listed(healthy)}",
        ),
        say("What is the AUC of the ratings?", th="คะแนนชุดนี้มี AUC เท่าใด"),
        right,
        say(
            f"Of the {pairs} pairs, the sick patient wins {won} and ties {ties}. AUC = ({won} + {ties} / 2) / {pairs} = {rounded(right)}.",
            th=f"จากทั้งหมด {pairs} คู่ คนป่วยได้คะแนนสูงกว่า {won} คู่ และเสมอ {ties} คู่ AUC = ({won} + {ties} / 2) / {pairs} = {rounded(right)}",
        ),
        [
            (
                won / pairs,
                say(
                    "That gives nothing for a tie. A tie counts one half.",
                    th="ค่านั้นไม่ให้แต้มคู่ที่เสมอเลย คู่เสมอต้องนับครึ่งหนึ่ง",
                ),
            ),
            (
                (won + ties) / pairs,
                say(
                    "That counts a tie as a win. A tie counts one half.",
                    th="ค่านั้นนับคู่เสมอเป็นชนะ คู่เสมอต้องนับเพียงครึ่งหนึ่ง",
                ),
            ),
            (
                1 - right,
                say(
                    "That scores the pairs for the healthy patient. A pair is won when the sick patient is rated higher.",
                    th="ค่านั้นนับแต้มให้ฝ่ายคนปกติ คู่ที่เรียงถูกคือคู่ที่คนป่วยได้คะแนนสูงกว่า",
                ),
            ),
        ],
    )


@quiz("The area by trapezoids", th="หาพื้นที่ด้วยสี่เหลี่ยมคางหมู")
def add_the_trapezoids(rng: Random) -> Item:
    inner = list(zip(rising(rng, 2, 1, 7), rising(rng, 2, 3, 9), strict=True))
    require(all(tpr > fpr for fpr, tpr in inner))
    curve = roc_series(inner)
    right = area(*np.transpose(curve.points))
    strips = [(b[0] - a[0], a[1], b[1]) for a, b in pairwise(curve.points)]
    terms = " + ".join(f"{width:g} × {(left + end) / 2:g}" for width, left, end in strips)
    return number(
        say(
            "An inspector grades welds as good, doubtful or bad. This is the ROC curve of those grades, with cracked welds as the positive class.",
            th="ผู้ตรวจให้เกรดรอยเชื่อมสามระดับ คือ ดี น่าสงสัย และเสีย ภาพนี้คือเส้นโค้ง ROC ของเกรดเหล่านั้น โดยรอยเชื่อมที่ร้าวเป็นคลาสบวก",
        ),
        say("What is the AUC?", th="AUC เท่ากับเท่าใด"),
        right,
        say(
            f"Each trapezoid is its width times the mean of its two heights: {terms} = {rounded(right)}.",
            th=f"สี่เหลี่ยมคางหมูแต่ละรูปมีพื้นที่เท่ากับความกว้างคูณค่าเฉลี่ยของความสูงสองข้าง จึงได้ {terms} = {rounded(right)}",
        ),
        [
            (
                sum(width * left for width, left, _ in strips),
                say(
                    "That uses only each strip's left height, and loses the triangle on top.",
                    th="ค่านั้นใช้แต่ความสูงด้านซ้ายของแต่ละแถบ สามเหลี่ยมด้านบนจึงหายไป",
                ),
            ),
            (
                sum(width * end for width, _, end in strips),
                say(
                    "That uses only each strip's right height, and takes in area above the curve.",
                    th="ค่านั้นใช้แต่ความสูงด้านขวาของแต่ละแถบ จึงรวมพื้นที่เหนือเส้นโค้งเข้ามาด้วย",
                ),
            ),
            (
                right - 0.5,
                say(
                    "That is the area between the curve and the diagonal. AUC goes all the way down to the axis.",
                    th="ค่านั้นคือพื้นที่ระหว่างเส้นโค้งกับเส้นทแยงมุม แต่ AUC นับลงไปจนถึงแกนนอน",
                ),
            ),
        ],
        chart=roc_chart(curve),
    )


@quiz("The AUC of predicted labels", th="AUC ที่คิดจากผลการทำนาย")
def labels_for_scores(rng: Random) -> Item:
    sick, healthy = rng.choice([40, 50, 80]), rng.choice([200, 250, 400])
    tp, fp = round(sick * rng.uniform(0.5, 0.78)), round(healthy * rng.uniform(0.04, 0.14))
    c = Confusion(tp=tp, fp=fp, fn=sick - tp, tn=healthy - fp)
    right = area(np.array([0, c.fpr, 1]), np.array([0, c.tpr, 1]))
    full = round(right + rng.uniform(0.05, 0.09), 2)
    return number(
        say(
            f"A model's scores have an AUC of {full}. Its predictions find {tp} of {sick} sick patients, and raise false alarms for {fp} of {healthy} healthy ones. By mistake, a student passes model.predict(X) to roc_auc_score.",
            th=f"คะแนนของแบบจำลองหนึ่งมี AUC {full} เมื่อให้ทำนาย แบบจำลองหาคนป่วยเจอ {tp} จาก {sick} คน และเตือนคนปกติผิด {fp} จาก {healthy} คน นักศึกษาคนหนึ่งเผลอส่ง model.predict(X) ให้ roc_auc_score",
        ),
        say("What number comes back?", th="ฟังก์ชันจะคืนค่าเท่าใด"),
        right,
        say(
            f"Labels give a curve with one corner, whose area is the mean of recall and specificity: ({tp}/{sick} + {c.tn}/{healthy}) / 2 = {rounded(right)}.",
            th=f"ผลการทำนายให้เส้นโค้งที่มีมุมเดียว พื้นที่ใต้เส้นจึงเป็นค่าเฉลี่ยของ Recall กับ Specificity คือ ({tp}/{sick} + {c.tn}/{healthy}) / 2 = {rounded(right)}",
        ),
        [
            (
                c.accuracy,
                say(
                    "That is the accuracy, in which the larger class counts for more. The area gives the two classes equal weight.",
                    th="ค่านั้นคือ Accuracy ซึ่งคลาสที่ใหญ่กว่ามีน้ำหนักมากกว่า แต่พื้นที่ใต้กราฟให้น้ำหนักสองคลาสเท่ากัน",
                ),
            ),
            (
                full,
                say(
                    "That is the AUC of the scores. Labels have forgotten the order, and keep one point of the curve.",
                    th="ค่านั้นคือ AUC ของคะแนน ผลการทำนายไม่ได้เก็บลำดับไว้ จึงเหลือจุดบนเส้นโค้งเพียงจุดเดียว",
                ),
            ),
            (
                c.recall * c.specificity,
                say(
                    "That is recall × specificity, the pairs that are won outright. Pairs with the same label are ties, and count one half.",
                    th="ค่านั้นคือ Recall × Specificity ซึ่งนับเฉพาะคู่ที่ชนะขาด คู่ที่ได้ผลการทำนายเหมือนกันถือว่าเสมอ และต้องนับครึ่งหนึ่ง",
                ),
            ),
        ],
    )


@quiz("What changes an AUC", th="อะไรทำให้ AUC เปลี่ยน")
def change_the_results(rng: Random) -> Item:
    auc, times, cut = rng.randint(72, 93) / 100, rng.randint(2, 9), rng.choice([0.2, 0.3, 0.7, 0.8])
    changes = {
        "same": [
            say(f"divides every score by {times}", th=f"หารคะแนนของทุกคนด้วย {times}"),
            say("squares every score", th="ยกกำลังสองคะแนนของทุกคน"),
            say(f"moves the threshold from 0.5 to {cut}", th=f"เปลี่ยน Threshold จาก 0.5 เป็น {cut}"),
            say(
                f"enters every healthy patient {times} times",
                th=f"กรอกข้อมูลคนปกติทุกคนซ้ำเป็น {times} แถว",
            ),
        ],
        "flipped": [
            say("replaces every score by 1 minus it", th="แทนคะแนนของทุกคนด้วย 1 ลบคะแนนเดิม"),
            say(f"multiplies every score by −{times}", th=f"คูณคะแนนของทุกคนด้วย −{times}"),
        ],
        "half": [
            say("gives everyone the mean score", th="แทนคะแนนของทุกคนด้วยคะแนนเฉลี่ย"),
            say(
                f"divides every score by {10 * times}, then rounds it to a whole number",
                th=f"หารคะแนนของทุกคนด้วย {10 * times} แล้วปัดเป็นจำนวนเต็ม",
            ),
        ],
        "unknown": [
            say("rounds every score to one decimal", th="ปัดคะแนนของทุกคนเหลือทศนิยมหนึ่งตำแหน่ง"),
            say(
                f"leaves out the patients who scored under {cut / 2}",
                th=f"ตัดคนไข้ที่ได้คะแนนต่ำกว่า {cut / 2} ออก",
            ),
        ],
    }
    effects = {
        "same": say("keeps the share of pairs in order", th="ไม่เปลี่ยนสัดส่วนของคู่ที่เรียงถูก"),
        "flipped": say("reverses the order of every pair", th="กลับลำดับของทุกคู่"),
        "half": say("makes every pair a tie", th="ทำให้ทุกคู่เสมอกัน"),
        "unknown": say(
            "touches only some pairs, and we cannot tell which",
            th="กระทบเพียงบางคู่ โดยเราไม่รู้ว่าคู่ไหน",
        ),
    }
    texts = {
        "same": say(f"It must stay at {auc:.2f}.", th=f"ยังเป็น {auc:.2f} แน่นอน"),
        "flipped": say(f"It must become {1 - auc:.2f}.", th=f"กลายเป็น {1 - auc:.2f} แน่นอน"),
        "half": say("It must become 0.50.", th="กลายเป็น 0.50 แน่นอน"),
        "unknown": say("It depends on the data.", th="ขึ้นอยู่กับข้อมูล"),
    }
    right = rng.choice(list(changes))
    change = rng.choice(changes[right])
    return choice(
        say(
            f"A model's scores lie between 0 and 1, and have an AUC of {auc:.2f}. A colleague {change}.",
            th=f"คะแนนของแบบจำลองอยู่ระหว่าง 0 กับ 1 และมี AUC {auc:.2f} เพื่อนร่วมงานคนหนึ่ง{change}",
        ),
        say("What happens to the AUC?", th="AUC จะเป็นอย่างไร"),
        right,
        {
            key: (
                text,
                say(
                    f"That is the answer for a change that {effects[key]}. Try this one on a few pairs of a sick and a healthy patient.",
                    th=f"ข้อนั้นเป็นคำตอบของการแก้ที่{effects[key]} ลองทำตามโจทย์กับคู่คนป่วยและคนปกติสักสองสามคู่",
                ),
            )
            for key, text in texts.items()
        },
        say(
            f"AUC sees only the order within each pair of a sick and a healthy patient. This change {effects[right]}.",
            th=f"AUC ดูแค่ลำดับในแต่ละคู่ของคนป่วยกับคนปกติ และการแก้ครั้งนี้{effects[right]}",
        ),
    )
