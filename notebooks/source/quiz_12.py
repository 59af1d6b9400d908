"""Quiz 12: pitfalls."""

from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.metrics.counting import area
from rocteach.quiz import Item, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import rising, roc_chart, roc_series


@quiz("Review a report", th="ตรวจรายงาน")
def find_the_leak(rng: Random) -> Item:
    patients, samples = 20 * rng.randint(5, 15), rng.randint(3, 6)
    genes, kept = 1000 * rng.randint(2, 9), 5 * rng.randint(2, 8)
    # Each step: done well, then done badly.
    steps = {
        "split": (
            say(
                "We dealt the patients at random into training, validation and test sets.",
                th="เราสุ่มแบ่งคนไข้เป็นชุดฝึก ชุดตรวจสอบ และชุดทดสอบ",
            ),
            say(
                "We dealt the samples at random into training, validation and test sets.",
                th="เราสุ่มแบ่งตัวอย่างเลือดเป็นชุดฝึก ชุดตรวจสอบ และชุดทดสอบ",
            ),
        ),
        "genes": (
            say(
                f"We kept the {kept} genes that best matched the disease in the training set.",
                th=f"เราคัด {kept} ยีนที่สัมพันธ์กับโรคมากที่สุดในชุดฝึก",
            ),
            say(
                f"We kept the {kept} genes that best matched the disease in the whole table.",
                th=f"เราคัด {kept} ยีนที่สัมพันธ์กับโรคมากที่สุดในข้อมูลทั้งตาราง",
            ),
        ),
        "threshold": (
            say(
                "We trained a forest, and took its most accurate threshold on the validation set.",
                th="เราฝึก random forest แล้วเลือก Threshold ที่ให้ Accuracy สูงสุดในชุดตรวจสอบ",
            ),
            say(
                "We trained a forest, and took its most accurate threshold on the test set.",
                th="เราฝึก random forest แล้วเลือก Threshold ที่ให้ Accuracy สูงสุดในชุดทดสอบ",
            ),
        ),
        "scoring": (
            say("We report its accuracy on the test set.", th="เรารายงาน Accuracy ที่วัดจากชุดทดสอบ"),
            say(
                "We report its accuracy over the three sets together.",
                th="เรารายงาน Accuracy ที่วัดจากทั้งสามชุดรวมกัน",
            ),
        ),
    }
    texts = {
        "split": say("One patient is in several sets.", th="คนไข้คนเดียวกันอยู่ในหลายชุด"),
        "genes": say("Test cases helped to pick the genes.", th="ชุดทดสอบมีส่วนในการคัดยีน"),
        "threshold": say("Test cases chose the threshold.", th="ใช้ชุดทดสอบเลือก Threshold"),
        "scoring": say("The figure includes training cases.", th="ผลที่รายงานรวมชุดฝึกเข้าไปด้วย"),
    }
    sound = {
        "split": say(
            "each patient's samples stay together in one set",
            th="ทุกตัวอย่างของคนไข้คนเดียวกันอยู่ในชุดเดียวกัน",
        ),
        "genes": say("only the training set helped to pick the genes", th="ใช้ชุดฝึกชุดเดียวในการคัดยีน"),
        "threshold": say(
            "the validation set chose the threshold", th="ใช้ชุดตรวจสอบเลือกเกณฑ์ตัดสินตามหน้าที่ของมัน"
        ),
        "scoring": say("the figure comes from the test set alone", th="รายงานผลจากชุดทดสอบชุดเดียว"),
    }
    leaks = {
        "split": say(
            "One patient's samples land in several sets, so the model can learn the patient instead of the disease. Split by patient.",
            th="เลือดของคนไข้คนเดียวกระจายไปอยู่หลายชุด แบบจำลองจึงจำคนไข้แทนที่จะเรียนรู้โรค ต้องแบ่งตามคนไข้",
        ),
        "genes": say(
            "The test labels helped to pick the genes, so even noise would look good. Choosing is learning: do it on the training set.",
            th="ผลเฉลยของชุดทดสอบมีส่วนในการคัดยีน ต่อให้เป็นตัวเลขสุ่มก็ยังดูดี การคัดเลือกก็คือการเรียนรู้ จึงต้องทำในชุดฝึก",
        ),
        "threshold": say(
            "The threshold suits the accidents of the very cases that judge it. Choose it on the validation set.",
            th="Threshold ถูกเลือกให้เข้ากับความบังเอิญของข้อมูลชุดเดียวกับที่ใช้วัดผล ต้องเลือกจากชุดตรวจสอบ",
        ),
        "scoring": say(
            "The figure includes the training set, which a forest can learn by heart. Score the test set alone.",
            th="ตัวเลขที่รายงานรวมชุดฝึกเข้าไปด้วย ซึ่ง random forest จำได้ทั้งหมด ต้องวัดจากชุดทดสอบเท่านั้น",
        ),
    }
    right = rng.choice(list(steps))
    method = " ".join(ways[step == right] for step, ways in steps.items())
    return choice(
        say(
            f"A report reads: “We took {samples} blood samples from each of {patients} patients, and measured {genes:,} genes in every sample. {method}”",
            th=f"รายงานฉบับหนึ่งเขียนว่า “เราเก็บตัวอย่างเลือดจากคนไข้ {patients} คน คนละ {samples} ตัวอย่าง และวัด {genes:,} ยีนในทุกตัวอย่าง {method}”",
        ),
        say("What makes its figure too good?", th="อะไรทำให้ผลของรายงานนี้ดูดีเกินจริง"),
        right,
        {
            step: (
                text,
                say(f"That step is sound: {sound[step]}.", th=f"ขั้นนั้นทำถูกแล้ว เพราะ{sound[step]}"),
            )
            for step, text in texts.items()
        },
        leaks[right],
    )


@quiz("The wrong positive class", th="คลาสบวกผิดคลาส")
def share_of_the_cancers(rng: Random) -> Item:
    c = Confusion(
        tp=rng.randint(45, 80),
        fn=rng.randint(12, 30),
        fp=rng.randint(4, 12),
        tn=rng.randint(110, 170),
    )
    return number(
        say(
            f"In a file of breast masses, 0 is malignant and 1 is benign. A report calls recall_score(y_test, y_pred), gets {c.specificity:.2f}, and says that the model finds that share of the cancers. This is its confusion matrix.",
            th=f"ในไฟล์ข้อมูลก้อนเนื้อเต้านม 0 คือมะเร็ง และ 1 คือไม่ใช่มะเร็ง รายงานฉบับหนึ่งเรียก recall_score(y_test, y_pred) ได้ {c.specificity:.2f} แล้วสรุปว่าแบบจำลองหามะเร็งเจอในสัดส่วนเท่านี้ confusion matrix เป็นดังตาราง",
        ),
        say(
            "What share of the cancers does it really find?",
            th="แท้จริงแล้วแบบจำลองหามะเร็งเจอเป็นสัดส่วนเท่าใด",
        ),
        c.recall,
        say(
            f"The cancers are the row of true 0s, and it finds {c.tp} / {c.tp + c.fn} = {rounded(c.recall)} of them. The report's figure was the specificity.",
            th=f"มะเร็งคือแถวที่ผลเฉลยเป็น 0 ซึ่งหาเจอ {c.tp} / {c.tp + c.fn} = {rounded(c.recall)} ตัวเลขในรายงานนั้นที่จริงคือ Specificity",
        ),
        [
            (
                c.specificity,
                say(
                    "That is the recall of class 1, the benign masses. recall_score takes 1 as positive unless told otherwise.",
                    th="ค่านั้นคือ Recall ของคลาส 1 ซึ่งไม่ใช่มะเร็ง recall_score ถือว่า 1 เป็นคลาสบวก เว้นแต่เราจะกำหนดเป็นอย่างอื่น",
                ),
            ),
            (
                c.fpr,
                say(
                    "That is 1 minus the report's figure, so still a share of the benign masses. The cancers have a row of their own.",
                    th="ค่านั้นคือ 1 ลบตัวเลขในรายงาน จึงยังเป็นสัดส่วนของก้อนที่ไม่ใช่มะเร็ง มะเร็งอยู่อีกแถวหนึ่ง",
                ),
            ),
            (
                c.precision,
                say(
                    "That divides by the column of predicted 0s, which gives the precision. Divide by all the true cancers.",
                    th="ค่านั้นหารด้วยคอลัมน์ที่ทำนายว่า 0 จึงได้ Precision ต้องหารด้วยก้อนที่เป็นมะเร็งจริงทั้งหมด",
                ),
            ),
        ],
        table=[
            ["", *(say(f"Predicted {label}", th=f"ทำนายว่า {label}") for label in (0, 1))],
            [say("Truly 0", th="ผลเฉลย 0"), c.tp, c.fn],
            [say("Truly 1", th="ผลเฉลย 1"), c.fp, c.tn],
        ],
    )


@quiz("Curves that cross", th="เส้นโค้งที่ตัดกัน")
def crossing_curves(rng: Random) -> Item:
    fprs, place, names = [0.1, 0.2, 0.4, 0.7], rng.randrange(2), rng.sample("PQ", 2)
    early = [*rising(rng, 3, 7, 13, 20), rng.randint(15, 16) / 20]
    late = [*rising(rng, 2, 3, 9, 20), rng.randint(16, 18) / 20, 1]
    curves = [
        roc_series(zip(fprs, heights, strict=True), label=name)
        for heights, name in zip((early, late), names, strict=True)
    ]
    sick = 20 * rng.randint(4, 15)
    right = round(early[place] * sick)
    lesser, greater = (area(*np.transpose(curve.points)) for curve in curves)
    require(greater - lesser > 0.02 and late[1] > 0.22)
    require(min(early[0] - late[0], early[1] - late[1]) > 0.08)
    return number(
        say(
            f"A clinic can follow up false alarms in at most {fprs[place]:.0%} of healthy people, and will use one of these two markers. A report advises {names[1]}, since its AUC is {greater:.2f} against {lesser:.2f}.",
            th=f"คลินิกรับการเตือนผิดได้ไม่เกิน {fprs[place]:.0%} ของคนปกติ และจะเลือกใช้ตัวบ่งชี้ตัวใดตัวหนึ่งในภาพ รายงานแนะนำให้ใช้ {names[1]} เพราะมี AUC {greater:.2f} ขณะที่อีกตัวได้ {lesser:.2f}",
        ),
        say(
            f"Of {sick} sick people, how many can the clinic find at best?",
            th=f"จากคนป่วย {sick} คน คลินิกจะหาเจอได้มากที่สุดกี่คน",
        ),
        right,
        say(
            f"The curves cross. At an FPR of {fprs[place]} the higher one is {names[0]}, which finds {early[place]} × {sick} = {right}.",
            th=f"สองเส้นนี้ตัดกัน ที่ FPR {fprs[place]} เส้นที่สูงกว่าคือ {names[0]} ซึ่งหาเจอ {early[place]} × {sick} = {right} คน",
        ),
        [
            (
                late[place] * sick,
                say(
                    f"That is what {names[1]} gives. It earns its area at false-alarm rates that this clinic will never use.",
                    th=f"จำนวนนั้นเป็นของ {names[1]} ซึ่งได้พื้นที่ส่วนใหญ่มาจากช่วง FPR ที่คลินิกนี้ใช้ไม่ได้",
                ),
            ),
            (
                round(greater, 2) * sick,
                say(
                    "That takes an AUC for a recall. AUC sums up every threshold. Read the height at the clinic's limit.",
                    th="จำนวนนั้นได้จากการใช้ AUC แทน Recall แต่ AUC สรุปรวมทุก Threshold ให้อ่านความสูงของเส้นตรงเพดาน FPR ของคลินิก",
                ),
            ),
            (
                (1 - fprs[place]) * sick,
                say(
                    "That uses the specificity at the clinic's limit. Recall is the height of the curve.",
                    th="จำนวนนั้นคิดจาก Specificity ที่เพดานของคลินิก ส่วน Recall คือความสูงของเส้นโค้ง",
                ),
            ),
        ],
        chart=roc_chart(*sorted(curves, key=lambda curve: curve.label), halves=True),
    )


@quiz("One threshold, two groups", th="Threshold เดียวกับคนสองกลุ่ม")
def two_groups(rng: Random) -> Item:
    def group(bad: int, good: int, fpr: float) -> Confusion:
        tp, fp = round(bad * rng.uniform(0.75, 0.9)), round(good * fpr)
        return Confusion(tp=tp, fn=bad - tp, fp=fp, tn=good - fp)

    young = group(10 * rng.randint(7, 10), 10 * rng.randint(10, 14), rng.uniform(0.42, 0.6))
    older = group(10 * rng.randint(12, 20), 10 * rng.randint(45, 60), rng.uniform(0.2, 0.38))
    right = young.fpr - older.fpr
    shares = " − ".join(f"{c.fp} / {c.fp + c.tn}" for c in (young, older))
    return number(
        say(
            "A bank's model never sees age, and one threshold applies to all. A report concludes that a customer who would repay runs the same risk of refusal, young or older.",
            th="แบบจำลองของธนาคารไม่เห็นอายุผู้กู้เลย และใช้ Threshold เดียวกับทุกคน รายงานจึงสรุปว่าลูกค้าที่จะชำระหนี้ครบมีโอกาสถูกปฏิเสธเท่ากัน ไม่ว่าจะอายุน้อยหรือมาก",
        ),
        say(
            "Check the claim. What is that risk for the young, minus that risk for the older?",
            th="จงตรวจข้อสรุปนี้ โอกาสดังกล่าวของกลุ่มอายุน้อย ลบด้วยของกลุ่มอายุมาก เท่ากับเท่าใด",
        ),
        right,
        say(
            f"The claim is about the FPR, a share of those who would repay: {shares} = {rounded(right)}. Hiding age need not close such a gap.",
            th=f"ข้อสรุปนี้พูดถึง FPR ซึ่งเป็นสัดส่วนของคนที่จะชำระครบ ได้ {shares} = {rounded(right)} การซ่อนอายุไม่ได้รับประกันว่าช่องว่างนี้จะหายไป",
        ),
        [
            (
                0,
                say(
                    "That is the report's argument. Other columns go with age, so count each group.",
                    th="นั่นคือข้ออ้างของรายงาน แต่คอลัมน์อื่นสัมพันธ์กับอายุได้ จึงต้องนับแยกทีละกลุ่ม",
                ),
            ),
            (
                (young.tp + young.fp) / young.total - (older.tp + older.fp) / older.total,
                say(
                    "That compares all refusals, rightful ones included. The claim is only about those who would repay.",
                    th="ค่านั้นเทียบการปฏิเสธทั้งหมด รวมรายที่สมควรปฏิเสธด้วย แต่ข้อสรุปพูดถึงเฉพาะคนที่จะชำระครบ",
                ),
            ),
            (
                young.fp / young.total - older.fp / older.total,
                say(
                    "That divides each group's wrong refusals by the whole group. Divide by those who would repay.",
                    th="ค่านั้นหารจำนวนที่ถูกปฏิเสธผิดด้วยคนทั้งกลุ่ม ต้องหารด้วยคนที่จะชำระครบเท่านั้น",
                ),
            ),
        ],
        table=[
            ["", say("Young", th="อายุน้อย"), say("Older", th="อายุมาก")],
            [say("Would repay, refused", th="จะชำระครบ ถูกปฏิเสธ"), young.fp, older.fp],
            [say("Would repay, accepted", th="จะชำระครบ ได้กู้"), young.tn, older.tn],
            [say("Would not repay, refused", th="จะผิดนัด ถูกปฏิเสธ"), young.tp, older.tp],
            [say("Would not repay, accepted", th="จะผิดนัด ได้กู้"), young.fn, older.fn],
        ],
    )
