"""Quiz 05: flipped and skewed."""

from math import log
from random import Random

from rocteach.language import say
from rocteach.quiz import Item, choice, number, quiz, require
from rocteach.quiz.authoring import POINTS, rising, roc_chart, roc_series, signed


@quiz("Do the opposite", th="ทำตรงข้าม")
def do_the_opposite(rng: Random) -> Item:
    points = list(zip(rising(rng, 3, 6, 19, 20), rising(rng, 3, 1, 13, 20), strict=True))
    require(all(fpr - tpr > 0.18 for fpr, tpr in points))
    place, axis = rng.randrange(3), rng.randrange(2)
    own, other = points[place][axis], points[place][1 - axis]
    asked, unasked = ["FPR", "TPR"][axis], ["TPR", "FPR"][axis]
    return number(
        say(
            f"A sensor for spoilt milk was wired the wrong way, and has this ROC curve. It is set at point {POINTS[place]}. You decide to flag exactly the cartons that it clears.",
            th=f"เซนเซอร์ตรวจนมบูดถูกต่อสายกลับด้าน จึงได้เส้นโค้ง ROC ดังภาพ และตั้งค่าไว้ที่จุด {POINTS[place]} คุณตัดสินใจให้ผลตรงข้ามกับเซนเซอร์ทุกกล่อง",
        ),
        say(f"What is your {asked}?", th=f"{asked} ของคุณเท่ากับเท่าใด"),
        1 - own,
        say(
            f"In each class you flag just those that the sensor does not. Its {asked} is {own}, so yours is 1 − {own} = {1 - own:g}.",
            th=f"ในแต่ละคลาส คุณให้ผลบวกเฉพาะกล่องที่เซนเซอร์ให้ผลลบ {asked} ของเซนเซอร์คือ {own} ของคุณจึงเป็น 1 − {own} = {1 - own:g}",
        ),
        [
            (
                other,
                say(
                    "That swaps TPR and FPR, as a mirror in the diagonal would. The cartons keep their true classes; only the decisions are reversed.",
                    th="ค่านั้นได้จากการสลับ TPR กับ FPR เหมือนสะท้อนข้ามเส้นทแยงมุม แต่นมแต่ละกล่องยังอยู่คลาสเดิม สิ่งที่กลับด้านคือผลการตัดสินเท่านั้น",
                ),
            ),
            (
                own,
                say(
                    f"That is the sensor's own {asked}, before you reverse its decisions.",
                    th=f"ค่านั้นคือ {asked} ของเซนเซอร์เอง ก่อนที่คุณจะกลับผล",
                ),
            ),
            (
                1 - other,
                say(
                    f"That is your {unasked}. FPR runs across the picture, and TPR up it.",
                    th=f"ค่านั้นคือ {unasked} ของคุณ แกนนอนคือ FPR และแกนตั้งคือ TPR",
                ),
            ),
        ],
        chart=roc_chart(roc_series(points, POINTS[:3]), halves=True),
    )


@quiz("Which marker knows most", th="ตัวบ่งชี้ใดแยกได้ดีที่สุด")
def best_marker(rng: Random) -> Item:
    low, mild = rng.randint(5, 24) / 100, rng.randint(30, 44) / 100
    high = rng.randint(64, 86) / 100
    require(1 - low > high > 1 - mild)
    aucs = rng.sample([low, mild, high, rng.randint(51, 58) / 100], 4)
    name = POINTS[aucs.index(low)]
    return number(
        say(
            "Four blood markers were each used as a score for the same disease, on 5,000 patients. Doctors know that some markers rise with the disease and others fall, and which do which.",
            th="เราใช้ตัวบ่งชี้ในเลือดสี่ตัวเป็นคะแนนของโรคเดียวกันในคนไข้ 5,000 คน แพทย์รู้อยู่แล้วว่าตัวใดสูงขึ้นและตัวใดต่ำลงเมื่อเป็นโรค",
        ),
        say(
            "What is the highest AUC that one marker can give, read the right way round?",
            th="ถ้าเลือกใช้ตัวเดียวและอ่านค่าให้ถูกทิศ จะได้ AUC สูงสุดเท่าใด",
        ),
        1 - low,
        say(
            f"{name} is farthest from 0.5. Reversing its scores reverses every pair, which gives 1 − {low:.2f} = {1 - low:.2f}.",
            th=f"{name} อยู่ห่างจาก 0.5 มากที่สุด เมื่อกลับด้านคะแนน ลำดับของทุกคู่ก็กลับตาม จึงได้ 1 − {low:.2f} = {1 - low:.2f}",
        ),
        [
            (
                high,
                say(
                    "That is the highest as they stand. An AUC far below 0.5 is knowledge read backwards.",
                    th="ค่านั้นสูงสุดเมื่อยังไม่กลับด้านตัวใด แต่ AUC ที่ต่ำกว่า 0.5 มากแปลว่าแยกได้ดี เพียงแต่อ่านกลับทาง",
                ),
            ),
            (
                1 - mild,
                say(
                    "That reverses a marker that is close to 0.5, and so knows little either way.",
                    th="ค่านั้นได้จากการกลับด้านตัวที่อยู่ใกล้ 0.5 ซึ่งอ่านทางไหนก็แยกได้น้อย",
                ),
            ),
            (
                0.5 + low,
                say(
                    "That adds 0.5 to the lowest AUC. When the scores are reversed, the pairs that were wrong become the right ones.",
                    th="ค่านั้นได้จากการบวก 0.5 ให้ AUC ที่ต่ำสุด แต่เมื่อกลับด้านคะแนน คู่ที่เคยเรียงผิดจะกลายเป็นคู่ที่เรียงถูก",
                ),
            ),
        ],
        table=[[say("Marker", th="ตัวบ่งชี้"), *POINTS], ["AUC", *(f"{auc:.2f}" for auc in aucs)]],
    )


@quiz("An intercept in place of a threshold", th="ใช้ intercept แทน Threshold")
def type_an_intercept(rng: Random) -> Item:
    start = -rng.randint(30, 80) / 10
    wanted = rng.choice([0.1, 0.15, 0.2, 0.25, 0.3, 0.7, 0.75, 0.8, 0.85, 0.9])
    total = round(log(wanted / (1 - wanted)), 3)
    return number(
        say(
            f"An analyser runs a logistic regression with the intercept {signed(start)}. Its threshold is fixed at 0.5, but you can type in another intercept. The sigmoid gives the score {wanted} at a total of {signed(total)}.",
            th=f"เครื่องวิเคราะห์ใช้ logistic regression ที่มี intercept {signed(start)} เครื่องตั้ง Threshold ไว้ตายตัวที่ 0.5 แต่ให้พิมพ์ intercept ใหม่ได้ กำหนดให้ซิกมอยด์ให้คะแนน {wanted} เมื่อผลรวมเป็น {signed(total)}",
        ),
        say(
            f"Which intercept flags the same patients as the present model would at a threshold of {wanted}?",
            th=f"ต้องพิมพ์ intercept เท่าใด จึงจะให้ผลบวกแก่คนไข้กลุ่มเดียวกับแบบจำลองเดิมที่ Threshold {wanted}",
        ),
        start - total,
        say(
            f"The analyser flags from a total of 0, so a patient whose total is {signed(total)} must come to have 0. The intercept becomes {signed(start)} − ({signed(total)}) = {signed(start - total)}.",
            th=f"เครื่องให้ผลบวกตั้งแต่ผลรวม 0 ขึ้นไป คนที่เคยมีผลรวม {signed(total)} จึงต้องกลายเป็น 0 ดังนั้น intercept ใหม่คือ {signed(start)} − ({signed(total)}) = {signed(start - total)}",
        ),
        [
            (
                start + total,
                say(
                    f"That goes the wrong way, and acts as a threshold of {1 - wanted:g}. A higher intercept flags more patients, as a lower threshold does.",
                    th=f"ค่านั้นเลื่อนผิดทาง จึงเท่ากับใช้ Threshold {1 - wanted:g} การเพิ่ม intercept ทำให้ได้ผลบวกมากขึ้น เหมือนการลด Threshold",
                ),
            ),
            (
                start - (wanted - 0.5),
                say(
                    "That moves the intercept by the gap between the two scores. The intercept acts on the total, before the sigmoid.",
                    th="ค่านั้นเลื่อน intercept เท่ากับผลต่างของคะแนน แต่ intercept มีผลต่อผลรวม ก่อนจะผ่านซิกมอยด์",
                ),
            ),
            (
                -total,
                say(
                    "That is the change that is needed. Add it to the present intercept.",
                    th="ค่านั้นคือระยะที่ต้องเลื่อน ยังต้องนำไปบวกกับ intercept เดิม",
                ),
            ),
        ],
    )


@quiz("What the tampering did", th="แก้ตัวเลขแล้วเกิดอะไรขึ้น")
def tamper(rng: Random) -> Item:
    a, b, start = rng.randint(1, 4) / 10, rng.randint(5, 9) / 10, -rng.randint(3, 8)
    times = rng.choice([2, 3, 4])
    after = {
        "scaled": (times * a, times * b, times * start),
        "flipped": (-times * a, -times * b, -times * start),
        "slid": (a, b, rng.choice([-1, times]) * start),
        "turned": (rng.choice([-1, times]) * a, b, start),
    }
    causes = {
        "scaled": say(
            "all three numbers are multiplied by one positive number",
            th="ตัวเลขทั้งสามถูกคูณด้วยจำนวนบวกตัวเดียวกัน",
        ),
        "flipped": say(
            "all three numbers are multiplied by one negative number",
            th="ตัวเลขทั้งสามถูกคูณด้วยจำนวนลบตัวเดียวกัน",
        ),
        "slid": say("only the intercept is changed", th="มีแต่ intercept ที่เปลี่ยน"),
        "turned": say(
            "the ratio of the two weights is changed", th="อัตราส่วนของค่าน้ำหนักสองตัวเปลี่ยนไป"
        ),
    }
    texts = {
        "scaled": say("The line stays, and the AUC is the same.", th="เส้นอยู่ที่เดิม และ AUC ยังเท่าเดิม"),
        "flipped": say(
            "The line stays, and the AUC is 1 − AUC.", th="เส้นอยู่ที่เดิม และ AUC เป็น 1 − AUC"
        ),
        "slid": say("The line slides, and the AUC is the same.", th="เส้นเลื่อนขนาน และ AUC ยังเท่าเดิม"),
        "turned": say("The line turns, and the AUC can change.", th="เส้นหมุนไป และ AUC อาจเปลี่ยนได้"),
    }
    right = rng.choice(list(after))
    return choice(
        say(
            "Someone has tampered with the three numbers of a clinic's logistic regression.",
            th="มีคนแอบแก้ตัวเลขสามตัวใน logistic regression ของคลินิก",
        ),
        say(
            "What happens to the decision boundary at a threshold of 0.5, and to the AUC?",
            th="เส้นแบ่งที่ Threshold 0.5 และ AUC จะเป็นอย่างไร",
        ),
        right,
        {
            key: (
                text,
                say(
                    f"That happens when {causes[key]}. Compare the two rows again, number by number.",
                    th=f"ข้อนั้นเกิดเมื่อ{causes[key]} ลองเทียบสองแถวทีละตัวอีกครั้ง",
                ),
            )
            for key, text in texts.items()
        },
        say(
            f"Here {causes[right]}. The line lies where the total is 0, and the AUC depends only on the order of the totals.",
            th=f"ในข้อนี้{causes[right]} เส้นแบ่งอยู่ตรงที่ผลรวมเป็น 0 ส่วน AUC ขึ้นกับลำดับของผลรวมเท่านั้น",
        ),
        table=[
            [
                "",
                say("Weight of a", th="น้ำหนักของ a"),
                say("Weight of b", th="น้ำหนักของ b"),
                "Intercept",
            ],
            [say("Before", th="ก่อนแก้"), *map(signed, (a, b, start))],
            [say("After", th="หลังแก้"), *map(signed, after[right])],
        ],
    )
