"""Quiz 02: scores and thresholds."""

from random import Random

from rocteach.language import say
from rocteach.quiz import Axis, Chart, Item, Series, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import curve_of, rising, signed


@quiz("A rate from a picture of scores", th="หาอัตราจากภาพคะแนน")
def rate_at_a_threshold(rng: Random) -> Item:
    groups = [rising(rng, rng.randint(6, 9), 5, 19, 20), rising(rng, rng.randint(7, 10), 1, 14, 20)]
    threshold, own = rng.choice([0.3, 0.4, 0.5, 0.6, 0.7]), rng.randrange(2)
    require(threshold in groups[own])
    c = curve_of(*groups).at(threshold)
    names = [say("Sick", th="คนป่วย"), say("Healthy", th="คนปกติ")]
    asked, who = ["TPR", "FPR"][own], names[own].lower()
    right, flagged, size = [c.tpr, c.fpr][own], round([c.tp, c.fp][own]), len(groups[own])
    require(1 < flagged < size and c.tpr > c.fpr)
    return number(
        say(
            f"Each dot is one patient's score. A patient is flagged by the course's rule, with a threshold of {threshold}.",
            th=f"แต่ละจุดคือคะแนนของคนไข้หนึ่งคน เราตัดสินผลบวกตามกติกาของบทเรียน โดยใช้ Threshold {threshold}",
        ),
        say(f"What is the {asked}?", th=f"{asked} เท่ากับเท่าใด"),
        right,
        say(
            f"{asked} is a share of the {who}. A score of {threshold} or more is reached by {flagged} of the {size}, so it is {flagged} / {size} = {rounded(right)}.",
            th=f"{asked} เป็นสัดส่วนของ{who} ซึ่งมี {size} คน ได้คะแนนตั้งแต่ {threshold} ขึ้นไป {flagged} คน จึงได้ {flagged} / {size} = {rounded(right)}",
        ),
        [
            (
                (flagged - 1) / size,
                say(
                    f"That counts one patient too few. A score of exactly {threshold} is flagged: the rule is score ≥ threshold.",
                    th=f"ค่านั้นนับขาดไปหนึ่งคน คนที่ได้คะแนน {threshold} พอดีก็ได้ผลบวก เพราะกติกาคือ คะแนน ≥ Threshold",
                ),
            ),
            (
                1 - right,
                say(
                    f"That is the share of the {who} who are cleared. TPR and FPR both count the flagged.",
                    th=f"ค่านั้นคือสัดส่วนของ{who}ที่ได้ผลลบ ทั้ง TPR และ FPR นับคนที่ได้ผลบวก",
                ),
            ),
            (
                flagged / c.total,
                say(
                    f"That divides by all the patients. Divide by the {who} alone.",
                    th=f"ค่านั้นหารด้วยคนไข้ทั้งหมด ต้องหารด้วย{who}เท่านั้น",
                ),
            ),
            (
                flagged / (c.tp + c.fp),
                say(
                    f"That divides by everyone who is flagged. Divide by all the {who}, flagged or not.",
                    th=f"ค่านั้นหารด้วยทุกคนที่ได้ผลบวก ต้องหารด้วย{who}ทั้งหมด ไม่ว่าจะได้ผลบวกหรือผลลบ",
                ),
            ),
        ],
        chart=Chart(
            Axis(say("Score", th="คะแนน"), halves=True),
            Axis(say("Truth", th="ผลเฉลย"), names),
            [Series([(score, row) for score in groups[row]], joined=False) for row in (0, 1)],
        ),
    )


@quiz("Turn the dial", th="เมื่อขยับ Threshold")
def move_the_threshold(rng: Random) -> Item:
    tpr, fpr, way = rng.randint(62, 80), rng.randint(18, 34), rng.choice([1, -1])
    more_tpr, more_fpr = rng.randint(6, 17), rng.randint(5, 15)
    new = (50 - way * rng.choice([10, 15, 20])) / 100

    def option(up: int, across: int) -> tuple[str, str]:
        if up != across:
            why = say(
                "There the rates move in opposite directions. Moving a threshold only adds to the flagged or only takes from them, in both classes alike.",
                th="ข้อนั้นสองอัตราขยับสวนทางกัน การขยับ Threshold ทำได้แค่เพิ่มหรือลดจำนวนที่ได้ผลบวก และเป็นไปทางเดียวกันทั้งสองคลาส",
            )
        elif up > 0:
            why = say(
                "There both rates rise, which takes a lower threshold. A higher bar is harder to clear.",
                th="ข้อนั้นเพิ่มทั้งสองอัตรา ซึ่งต้องลด Threshold จึงจะเกิดได้ เกณฑ์ที่สูงขึ้นย่อมผ่านยากขึ้น",
            )
        else:
            why = say(
                "There both rates fall, which takes a higher threshold. A lower bar is easier to clear.",
                th="ข้อนั้นลดทั้งสองอัตรา ซึ่งต้องเพิ่ม Threshold จึงจะเกิดได้ เกณฑ์ที่ต่ำลงย่อมผ่านง่ายขึ้น",
            )
        return f"TPR {tpr + up * more_tpr}%, FPR {fpr + across * more_fpr}%", why

    return choice(
        say(
            f"At a threshold of 0.5, a bank's fraud model has a TPR of {tpr}% and an FPR of {fpr}%. The bank changes the threshold to {new}, with the same model and the same payments.",
            th=f"ที่ Threshold 0.5 แบบจำลองตรวจจับทุจริตของธนาคารมี TPR {tpr}% และ FPR {fpr}% ธนาคารเปลี่ยน Threshold เป็น {new} โดยใช้แบบจำลองเดิมและรายการชำระเงินชุดเดิม",
        ),
        say("Which result is possible?", th="ผลในข้อใดเป็นไปได้"),
        (way, way),
        {(up, across): option(up, across) for up in (1, -1) for across in (1, -1)},
        say(
            "A lower threshold only adds payments to the flagged, so neither rate can fall. A higher one only takes some away, so neither can rise.",
            th="ลด Threshold แล้วรายการที่ได้ผลบวกมีแต่จะเพิ่ม ทั้งสองอัตราจึงลดลงไม่ได้ ส่วนเพิ่ม Threshold แล้วรายการที่ได้ผลบวกมีแต่จะลด ทั้งสองอัตราจึงเพิ่มขึ้นไม่ได้",
        ),
    )


@quiz("Find the decision boundary", th="หาเส้นแบ่ง")
def find_the_boundary(rng: Random) -> Item:
    per_a, per_b = rng.randint(1, 4) / 10, rng.choice([0.4, 0.5, 0.8, 1.6])
    start, a = rng.randint(45, 80) / 10, rng.randint(4, 9)
    right = (start - per_a * a) / per_b
    return number(
        say(
            f"A logistic regression adds up total = {per_a} × a + {per_b} × b − {start:g}, and the sigmoid turns the total into a score. A patient has {a} units of substance a.",
            th=f"Logistic regression ตัวหนึ่งคิด ผลรวม = {per_a} × a + {per_b} × b − {start:g} แล้วใช้ซิกมอยด์แปลงผลรวมเป็นคะแนน คนไข้คนหนึ่งมีสาร a อยู่ {a} หน่วย",
        ),
        say(
            "How much substance b would give this patient a score of exactly 0.5?",
            th="คนไข้คนนี้ต้องมีสาร b กี่หน่วย จึงจะได้คะแนน 0.5 พอดี",
        ),
        right,
        say(
            f"A score of 0.5 comes from a total of 0. So b = ({start:g} − {per_a} × {a}) / {per_b} = {signed(right)}.",
            th=f"คะแนน 0.5 มาจากผลรวม 0 ดังนั้น b = ({start:g} − {per_a} × {a}) / {per_b} = {signed(right)}",
        ),
        [
            (
                right + 0.5 / per_b,
                say(
                    "That makes the total 0.5, and so the score about 0.62. Which total does the sigmoid turn into 0.5?",
                    th="ค่านั้นทำให้ผลรวมเป็น 0.5 ซึ่งจะได้คะแนนราว 0.62 ลองนึกว่าซิกมอยด์แปลงผลรวมเท่าใดให้เป็น 0.5",
                ),
            ),
            (
                start / per_b,
                say(
                    "That would suit a patient with no substance a. This patient's a already adds to the total.",
                    th="ค่านั้นใช้ได้กับคนที่ไม่มีสาร a เลย แต่สาร a ของคนไข้คนนี้เพิ่มผลรวมไปส่วนหนึ่งแล้ว",
                ),
            ),
            (
                right * per_b,
                say(
                    f"That is what b must add to the total. Each unit of b adds {per_b}, so one step is left.",
                    th=f"ค่านั้นคือส่วนที่ b ต้องเพิ่มให้ผลรวม แต่ b หนึ่งหน่วยเพิ่มได้ {per_b} จึงยังเหลืออีกหนึ่งขั้น",
                ),
            ),
        ],
    )


@quiz("Training against test accuracy", th="Accuracy ของชุดฝึกกับชุดทดสอบ")
def pick_a_model(rng: Random) -> Item:
    best = rng.randint(82, 89)
    steady, near = best - rng.randint(7, 12), best - rng.randint(3, 4)
    models = [
        (best + rng.randint(2, 3), best),
        (100, best - rng.randint(10, 15)),
        (steady, steady),
        (min(99, best + rng.randint(10, 12)), near),
    ]
    require(sum(models[3]) > sum(models[1]))
    whys = [
        "",
        say(
            "It is perfect only on photos that it could memorise. New photos are like the test set, where another model does better.",
            th="ตัวนั้นได้เต็มเฉพาะกับภาพที่จำได้ ภาพใหม่จะเหมือนชุดทดสอบ ซึ่งมีแบบจำลองอื่นทำได้ดีกว่า",
        ),
        say(
            "It has the smallest gap, but only because it is equally poor on both sets. A small gap is not the goal.",
            th="ตัวนั้นมีผลสองชุดต่างกันน้อยที่สุด แต่เป็นเพราะทำได้ไม่ดีพอกันทั้งสองชุด ผลต่างที่น้อยไม่ใช่เป้าหมายของเรา",
        ),
        say(
            "It has the best mean of the two columns, but the training figure flatters, and deserves no vote.",
            th="ตัวนั้นมีค่าเฉลี่ยของสองคอลัมน์สูงสุด แต่ตัวเลขจากชุดฝึกดูดีเกินจริง จึงไม่ควรนำมาคิด",
        ),
    ]
    order = dict(zip(rng.sample(range(4), 4), "PQRS", strict=True))
    return choice(
        say(
            "Four models tell diseased rice leaves from healthy ones. Each is marked on the photos that it learnt from, and on 5,000 test photos that it never saw.",
            th="แบบจำลองสี่ตัวใช้แยกใบข้าวที่เป็นโรคออกจากใบปกติ แต่ละตัววัดผลกับภาพที่ใช้ฝึก และกับภาพทดสอบ 5,000 ภาพที่ไม่เคยเห็น",
        ),
        say(
            "Which do you expect to be right most often on next month's photos?",
            th="ตัวใดน่าจะตอบถูกมากที่สุดกับภาพที่จะถ่ายในเดือนหน้า",
        ),
        0,
        {
            model: (say(f"Model {name}", th=f"แบบจำลอง {name}"), whys[model])
            for model, name in order.items()
        },
        say(
            f"Only photos that a model never saw tell how it will do on new ones. There {order[0]} leads, with {best}%.",
            th=f"มีแต่ภาพที่แบบจำลองไม่เคยเห็นเท่านั้นที่บอกได้ว่าจะทำได้ดีแค่ไหนกับภาพใหม่ ซึ่ง {order[0]} ได้สูงสุดคือ {best}%",
        ),
        table=[
            ["Accuracy", say("Training", th="ชุดฝึก"), say("Test", th="ชุดทดสอบ")],
            *([name, *(f"{value}%" for value in models[model])] for model, name in order.items()),
        ],
        keep_order=True,
    )
