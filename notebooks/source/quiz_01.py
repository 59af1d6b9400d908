"""Quiz 01: the confusion matrix."""

from random import Random

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.quiz import Axis, Chart, Item, Series, choice, number, quiz, require, rounded

NAMES = {"recall": "Recall", "precision": "Precision", "specificity": "Specificity", "npv": "NPV"}


@quiz("Read a matrix in any layout", th="อ่าน confusion matrix ที่วางแบบใดก็ได้")
def read_a_matrix(rng: Random) -> Item:
    tp, fn = rng.randint(30, 95), rng.randint(8, 45)
    fp, tn = rng.randint(10, 70), rng.randint(90, 260)
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=tn)
    rows = [
        [say("Really unripe", th="อ่อนจริง"), tp, fn],
        [say("Really ripe", th="แก่จริง"), fp, tn],
    ]
    rng.shuffle(rows)
    table: list = [["", say("Rejected", th="ถูกคัดออก"), say("Passed", th="ปล่อยผ่าน")], *rows]
    if rng.random() < 0.5:
        table = list(zip(*table, strict=True))
    meanings = {
        "recall": say(
            f"of the {tp + fn} unripe durians, {tp} were rejected",
            th=f"ทุเรียนอ่อน {tp + fn} ลูก ถูกคัดออก {tp} ลูก",
        ),
        "precision": say(
            f"of the {tp + fp} rejected durians, {tp} were unripe",
            th=f"ทุเรียนที่ถูกคัดออก {tp + fp} ลูก เป็นทุเรียนอ่อน {tp} ลูก",
        ),
        "specificity": say(
            f"of the {tn + fp} ripe durians, {tn} were passed",
            th=f"ทุเรียนแก่ {tn + fp} ลูก ได้ผ่าน {tn} ลูก",
        ),
        "npv": say(
            f"of the {tn + fn} passed durians, {tn} were ripe",
            th=f"ทุเรียนที่ปล่อยผ่าน {tn + fn} ลูก เป็นทุเรียนแก่ {tn} ลูก",
        ),
        "accuracy": say(
            f"of all {c.total} durians, {tp + tn} were sorted rightly",
            th=f"ทุเรียนทั้งหมด {c.total} ลูก คัดได้ถูกต้อง {tp + tn} ลูก",
        ),
    }
    asked = rng.choice(list(NAMES))
    right, meaning = getattr(c, asked), meanings.pop(asked)
    names = NAMES | {"accuracy": "Accuracy"}
    return number(
        say(
            "An exporter's scanner is meant to reject unripe durians, so unripe is the positive class. Here is one day's work.",
            th="ผู้ส่งออกใช้เครื่องสแกนคัดทุเรียนอ่อนออก ทุเรียนอ่อนจึงเป็นคลาสบวก ผลการคัดของวันหนึ่งเป็นดังตาราง",
        ),
        say(
            f"What is the scanner's {asked.replace('npv', 'NPV')}?",
            th=f"เครื่องนี้มี {names[asked]} เท่าใด",
        ),
        right,
        say(
            f"{names[asked]}: {meaning}, which is {rounded(right)}.",
            th=f"{meaning} {names[asked]} จึงเท่ากับ {rounded(right)}",
        ),
        [
            (
                getattr(c, rate),
                say(
                    f"That is another rate. {names[rate]}: {other}. Read the headings, and ask: a share of whom?",
                    th=f"ค่านั้นคือ {names[rate]} เพราะ{other} ให้อ่านหัวตารางก่อน แล้วถามว่าโจทย์ต้องการสัดส่วนของกลุ่มไหน",
                ),
            )
            for rate, other in meanings.items()
        ],
        table=table,
    )


@quiz("What a leaflet's figure means", th="ตัวเลขในแผ่นพับหมายความว่าอะไร")
def read_a_leaflet(rng: Random) -> Item:
    share, asked = rng.randint(71, 98), rng.choice(list(NAMES))
    names = {
        "recall": say("sensitivity", th="ความไว (sensitivity)"),
        "precision": say("positive predictive value", th="ค่าทำนายผลบวก (PPV)"),
        "specificity": say("specificity", th="ความจำเพาะ (specificity)"),
        "npv": say("negative predictive value", th="ค่าทำนายผลลบ (NPV)"),
    }
    sentences = {
        "recall": say(
            f"Of those who have dengue, {share}% test positive.",
            th=f"คนที่เป็นไข้เลือดออก ตรวจได้ผลบวก {share}%",
        ),
        "precision": say(
            f"Of those who test positive, {share}% have dengue.",
            th=f"คนที่ตรวจได้ผลบวก เป็นไข้เลือดออก {share}%",
        ),
        "specificity": say(
            f"Of those free of dengue, {share}% test negative.",
            th=f"คนที่ไม่เป็นไข้เลือดออก ตรวจได้ผลลบ {share}%",
        ),
        "npv": say(
            f"Of those who test negative, {share}% are free of dengue.",
            th=f"คนที่ตรวจได้ผลลบ ไม่เป็นไข้เลือดออก {share}%",
        ),
    }
    formulas = {
        "recall": "TP / (TP + FN)",
        "precision": "TP / (TP + FP)",
        "specificity": "TN / (TN + FP)",
        "npv": "TN / (TN + FN)",
    }
    return choice(
        say(
            f"The leaflet of a dengue test reports a trial in which its {names[asked]} was {share}%.",
            th=f"แผ่นพับของชุดตรวจไข้เลือดออกรายงานผลการทดลองว่า ชุดตรวจมี{names[asked]} {share}%",
        ),
        say("What does that say about the people in the trial?", th="ข้อใดตรงกับความหมายของตัวเลขนี้"),
        asked,
        {
            rate: (
                sentence,
                say(
                    f"That sentence describes the {names[rate]}, {formulas[rate]}, which is a share of other people.",
                    th=f"ประโยคนั้นคือ{names[rate]} หรือ {formulas[rate]} ซึ่งเป็นสัดส่วนของคนอีกกลุ่มหนึ่ง",
                ),
            )
            for rate, sentence in sentences.items()
        },
        say(
            f"The {names[asked]} is {formulas[asked]}. The bottom of the fraction tells whom it is a share of.",
            th=f"{names[asked]} คือ {formulas[asked]} ตัวหารเป็นตัวบอกว่าเป็นสัดส่วนของใคร",
        ),
    )


@quiz("Precision in a town", th="Precision เมื่อตรวจคนทั้งเมือง")
def precision_in_a_town(rng: Random) -> Item:
    sick, found, cleared = 100 * rng.randint(2, 12), rng.randint(70, 95), rng.randint(80, 97)
    healthy = 10_000 - sick
    tp, tn = sick * found // 100, healthy * cleared // 100
    c = Confusion(tp=tp, fp=healthy - tn, fn=sick - tp, tn=tn)
    return number(
        say(
            f"A program reads chest X-rays with a sensitivity of {found}% and a specificity of {cleared}%. It screens a town of 10,000 people, of whom {sick:,} are infected.",
            th=f"โปรแกรมอ่านภาพเอกซเรย์ปอดมีความไว {found}% และความจำเพาะ {cleared}% นำไปคัดกรองคนในเมืองหนึ่ง 10,000 คน ซึ่งมีผู้ติดเชื้อ {sick:,} คน",
        ),
        say(
            "Of the people whom it flags, what share are really infected?",
            th="ในบรรดาคนที่ได้ผลบวก มีผู้ติดเชื้อจริงเป็นสัดส่วนเท่าใด",
        ),
        c.precision,
        say(
            f"It flags {found}% of the {sick:,} infected, {tp:,} people, and {100 - cleared}% of the {healthy:,} healthy, {c.fp:,} people. Precision is {tp:,} / {tp + c.fp:,} = {rounded(c.precision)}.",
            th=f"ผู้ติดเชื้อ {sick:,} คนได้ผลบวก {found}% คือ {tp:,} คน คนปกติ {healthy:,} คนได้ผลบวก {100 - cleared}% คือ {c.fp:,} คน Precision จึงเท่ากับ {tp:,} / {tp + c.fp:,} = {rounded(c.precision)}",
        ),
        [
            (
                c.recall,
                say(
                    "That is the sensitivity, a share of the infected. The flagged include healthy people too.",
                    th="ค่านั้นคือความไว ซึ่งเป็นสัดส่วนของผู้ติดเชื้อ แต่คนที่ได้ผลบวกมีคนปกติปนอยู่ด้วย",
                ),
            ),
            (
                found / (found + 100 - cleared),
                say(
                    "That would hold if half of the town were infected. Turn each rate into a number of people first.",
                    th="จะได้ค่านั้นก็ต่อเมื่อคนครึ่งเมืองติดเชื้อ ให้แปลงแต่ละอัตราเป็นจำนวนคนก่อน",
                ),
            ),
            (
                tp / c.total,
                say(
                    "That divides the true positives by the whole town. Divide by the flagged alone.",
                    th="ค่านั้นนำผลบวกจริงไปหารด้วยคนทั้งเมือง ต้องหารด้วยคนที่ได้ผลบวกเท่านั้น",
                ),
            ),
            (
                1 - c.precision,
                say(
                    "That is the share of the flagged who are healthy.",
                    th="ค่านั้นคือสัดส่วนของคนปกติในกลุ่มที่ได้ผลบวก",
                ),
            ),
        ],
    )


@quiz("The F1 of a program that does no work", th="F1 ของโปรแกรมที่ไม่ต้องคิด")
def f1_baseline(rng: Random) -> Item:
    total = rng.choice([200, 250, 400, 500])
    junk = round(total * rng.randint(25, 75) / 100)
    c = Confusion(tp=junk, fp=total - junk, fn=0, tn=0)
    boast = c.f1 + rng.choice([-0.05, -0.04, -0.03, 0.03, 0.04, 0.05])
    return number(
        say(
            f"A seller boasts that their filter has an F1 of {boast:.2f} on {total} text messages, of which {junk} are scams. Scam is the positive class.",
            th=f"ผู้ขายอวดว่าตัวกรองของเขาได้ F1 {boast:.2f} เมื่อทดสอบกับ SMS {total} ข้อความ ซึ่งเป็นข้อความหลอกลวง {junk} ข้อความ โดยให้ข้อความหลอกลวงเป็นคลาสบวก",
        ),
        say(
            "What F1 would you get by calling every message a scam?",
            th="ถ้าตอบว่าหลอกลวงทุกข้อความ จะได้ F1 เท่าใด",
        ),
        c.f1,
        say(
            f"Recall is 1, and precision is {junk} / {total} = {c.precision:g}. So F1 = 2 × {c.precision:g} × 1 / ({c.precision:g} + 1) = {rounded(c.f1)}. That is the figure that the seller has to beat.",
            th=f"Recall เป็น 1 และ Precision เป็น {junk} / {total} = {c.precision:g} ดังนั้น F1 = 2 × {c.precision:g} × 1 / ({c.precision:g} + 1) = {rounded(c.f1)} นี่คือ baseline ที่ผู้ขายต้องชนะให้ได้",
        ),
        [
            (
                (c.precision + c.recall) / 2,
                say(
                    "That is the ordinary mean of precision and recall. F1 is their harmonic mean.",
                    th="ค่านั้นคือค่าเฉลี่ยธรรมดาของ Precision กับ Recall แต่ F1 เป็นค่าเฉลี่ยฮาร์โมนิก",
                ),
            ),
            (
                c.precision,
                say(
                    "That is the precision alone, which here is also the accuracy. F1 counts the perfect recall too.",
                    th="ค่านั้นคือ Precision อย่างเดียว ซึ่งในที่นี้เท่ากับ Accuracy ด้วย F1 ต้องนำ Recall ที่ได้เต็มมาคิดร่วมกัน",
                ),
            ),
            (
                c.f1 / 2,
                say(
                    "That is precision × recall / (precision + recall). The factor of 2 is missing.",
                    th="ค่านั้นคือ Precision × Recall / (Precision + Recall) ยังขาดการคูณด้วย 2",
                ),
            ),
        ],
    )


@quiz("F1 from a picture", th="หา F1 จากภาพ")
def f1_of_a_crowd(rng: Random) -> Item:
    tp, fn, fp = rng.randint(3, 9), rng.randint(1, 5), rng.randint(1, 8)
    require(tp + fn <= 12)
    c = Confusion(tp=tp, fp=fp, fn=fn, tn=14 - fp)
    flags = [rng.sample([1] * tp + [0] * fn, tp + fn), rng.sample([1] * fp + [0] * (14 - fp), 14)]

    def marks(flagged: int) -> list[tuple[int, int]]:
        return [
            (place, truth)
            for truth, row in enumerate(flags)
            for place, flag in enumerate(row, 1)
            if flag == flagged
        ]

    return number(
        say(
            "Each mark is one patient. The row tells the truth, and the kind of mark tells what an X-ray program said.",
            th="แต่ละเครื่องหมายคือคนไข้หนึ่งคน แถวบอกผลเฉลย ส่วนรูปของเครื่องหมายบอกผลจากโปรแกรมอ่านภาพเอกซเรย์",
        ),
        say("What is the program's F1?", th="โปรแกรมนี้มี F1 เท่าใด"),
        c.f1,
        say(
            f"Recall is {tp}/{tp + fn} and precision is {tp}/{tp + fp}. Their harmonic mean is 2 / ({tp + fn}/{tp} + {tp + fp}/{tp}) = {rounded(c.f1)}.",
            th=f"Recall คือ {tp}/{tp + fn} และ Precision คือ {tp}/{tp + fp} ค่าเฉลี่ยฮาร์โมนิกจึงเป็น 2 / ({tp + fn}/{tp} + {tp + fp}/{tp}) = {rounded(c.f1)}",
        ),
        [
            (
                (c.precision + c.recall) / 2,
                say(
                    "That is the ordinary mean of precision and recall, which is too kind to the lower one.",
                    th="ค่านั้นคือค่าเฉลี่ยธรรมดาของ Precision กับ Recall ซึ่งใจดีกับค่าที่ต่ำกว่ามากเกินไป",
                ),
            ),
            (
                c.accuracy,
                say(
                    "That is the accuracy. F1 gives no credit for the healthy who are cleared.",
                    th="ค่านั้นคือ Accuracy ส่วน F1 ไม่ให้แต้มคนปกติที่ได้ผลลบ",
                ),
            ),
            (
                2 * c.recall * c.specificity / (c.recall + c.specificity),
                say(
                    "That combines recall with specificity, a share of the healthy. F1 takes precision, a share of the flagged.",
                    th="ค่านั้นใช้ Recall คู่กับ Specificity ซึ่งเป็นสัดส่วนของคนปกติ แต่ F1 ใช้ Precision ซึ่งเป็นสัดส่วนของคนที่ได้ผลบวก",
                ),
            ),
        ],
        chart=Chart(
            Axis(say("Patient", th="คนที่"), range(1, 15)),
            Axis(
                say("Truth", th="ผลเฉลย"), [say("Infected", th="ติดเชื้อ"), say("Healthy", th="คนปกติ")]
            ),
            [
                Series(marks(1), say("Flagged", th="ได้ผลบวก"), joined=False),
                Series(marks(0), say("Cleared", th="ได้ผลลบ"), joined=False),
            ],
        ),
    )
