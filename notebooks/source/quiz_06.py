"""Quiz 06: circles."""

from random import Random

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.quiz import Axis, Chart, Item, Series, number, quiz, require, rounded


@quiz("When to stop training", th="ควรหยุดฝึกเมื่อไร")
def when_to_stop(rng: Random) -> Item:
    epochs, best, meet = range(1, 13), rng.randint(4, 10), rng.randint(2, 3)
    low, down, up = rng.uniform(0.3, 0.45), rng.uniform(0.04, 0.06), rng.uniform(0.04, 0.07)
    validation = [round(low + max(down * (best - e), up * (e - best)), 2) for e in epochs]
    training = [round(validation[meet - 1] * 0.8 ** (e - meet), 2) for e in epochs]
    require(max(training + validation) <= 1)
    return number(
        say(
            "A network learns to tell polluted wells from clean ones. A copy of it is saved after each epoch.",
            th="เราฝึกโครงข่ายประสาทเทียมให้แยกบ่อน้ำปนเปื้อนออกจากบ่อสะอาด และเก็บสำเนาไว้หลังจบแต่ละ epoch",
        ),
        say(
            "Which epoch's copy promises most for new wells?",
            th="สำเนาของ epoch ที่เท่าใดน่าจะใช้กับบ่อใหม่ได้ดีที่สุด",
        ),
        best,
        say(
            f"The validation wells stand in for new ones, and their loss is lowest at epoch {best}. After that the network is overfitting.",
            th=f"ชุดตรวจสอบเป็นตัวแทนของบ่อใหม่ และ loss ของชุดนี้ต่ำสุดที่ epoch {best} หลังจากนั้นโครงข่ายเริ่ม overfitting",
        ),
        [
            (
                epochs[-1],
                say(
                    "There the training loss is lowest, but the network is only memorising its homework.",
                    th="ตรงนั้น loss ของชุดฝึกต่ำสุดก็จริง แต่โครงข่ายกำลังท่องจำการบ้านเท่านั้น",
                ),
            ),
            (
                meet,
                say(
                    "There the two lines meet, but both are still falling. A small gap is not the goal.",
                    th="ตรงนั้นสองเส้นตัดกัน แต่ทั้งคู่ยังลดลงได้อีก เราไม่ได้ต้องการให้สองเส้นอยู่ใกล้กัน",
                ),
            ),
            (
                best + 1,
                say(
                    "There the overfitting first shows, so that copy is already worse than an earlier one.",
                    th="ตรงนั้นเริ่มเห็น overfitting แล้ว สำเนานั้นจึงแย่กว่าสำเนาที่เก็บไว้ก่อนหน้า",
                ),
            ),
        ],
        chart=Chart(
            Axis("Epoch", epochs),
            Axis("Loss"),
            [
                Series(list(enumerate(training, 1)), say("Training", th="ชุดฝึก")),
                Series(list(enumerate(validation, 1)), say("Validation", th="ชุดตรวจสอบ")),
            ],
        ),
    )


@quiz("Macro and weighted recall", th="Recall แบบ macro และ weighted")
def two_averages(rng: Random) -> Item:
    clean, polluted = 100 * rng.randint(6, 9), rng.choice([50, 80, 100, 150])
    tn, tp = round(clean * rng.uniform(0.88, 0.98)), round(polluted * rng.uniform(0.25, 0.6))
    c = Confusion(tp=tp, fp=clean - tn, fn=polluted - tp, tn=tn)
    values = {"macro": (c.recall + c.specificity) / 2, "weighted": c.accuracy}
    sums = {
        "macro": f"({rounded(c.specificity)} + {rounded(c.recall)}) / 2",
        "weighted": f"({clean} × {rounded(c.specificity)} + {polluted} × {rounded(c.recall)}) / {c.total}",
    }
    asked, other = rng.sample(list(values), 2)
    return number(
        say(
            f"A district has {clean} clean wells and {polluted} polluted ones. A model gets {tn} of the clean wells right, and {tp} of the polluted.",
            th=f"อำเภอหนึ่งมีบ่อสะอาด {clean} บ่อ และบ่อปนเปื้อน {polluted} บ่อ แบบจำลองตอบบ่อสะอาดถูก {tn} บ่อ และตอบบ่อปนเปื้อนถูก {tp} บ่อ",
        ),
        say(
            f"What is the {asked} average of recall in its classification report?",
            th=f"ค่าเฉลี่ยแบบ {asked} ของ Recall ในรายงานผลการจำแนกเท่ากับเท่าใด",
        ),
        values[asked],
        say(
            f"The two recalls are {tn}/{clean} and {tp}/{polluted}. Their {asked} average is {sums[asked]} = {rounded(values[asked])}.",
            th=f"Recall ของสองคลาสคือ {tn}/{clean} และ {tp}/{polluted} ค่าเฉลี่ยแบบ {asked} จึงเป็น {sums[asked]} = {rounded(values[asked])}",
        ),
        [
            (
                values[other],
                say(
                    f"That is the {other} average. Macro gives each class one vote, and weighted gives each well one.",
                    th=f"ค่านั้นคือค่าเฉลี่ยแบบ {other} แบบ macro ให้คลาสละหนึ่งเสียง ส่วนแบบ weighted ให้บ่อละหนึ่งเสียง",
                ),
            ),
            (
                c.recall,
                say(
                    "That is the recall of the polluted wells alone. In the report each class takes a turn as the positive one.",
                    th="ค่านั้นคือ Recall ของบ่อปนเปื้อนคลาสเดียว ในรายงานแต่ละคลาสจะผลัดกันเป็นคลาสบวก",
                ),
            ),
            (
                (c.precision + c.npv) / 2,
                say(
                    "That is the macro average of precision. Recall divides by the wells that truly belong to a class.",
                    th="ค่านั้นคือค่าเฉลี่ยแบบ macro ของ Precision ส่วน Recall ต้องหารด้วยจำนวนบ่อที่อยู่ในคลาสนั้นจริง",
                ),
            ),
        ],
    )


@quiz("Choose on one set, report on another", th="เลือกจากชุดหนึ่ง รายงานจากอีกชุด")
def figure_to_report(rng: Random) -> Item:
    base = rng.randint(700, 860)
    training, validation, test = (
        [(base + lift + step) / 1000 for step in rng.sample(range(0, 60, 6), 4)]
        for lift in (50, 15, 0)
    )
    chosen, by_training, by_test = (each.index(max(each)) for each in (validation, training, test))
    require(len({chosen, by_training, by_test}) == 3 and test[chosen] < validation[chosen])
    thresholds = [0.3, 0.4, 0.5, 0.6]
    return number(
        say(
            "You want the threshold with the best accuracy. An eager assistant has worked out the accuracy of each on all three sets.",
            th="คุณต้องการ Threshold ที่ให้ Accuracy สูงสุด ผู้ช่วยที่ขยันเกินเหตุคำนวณ Accuracy ของทุกค่าไว้ให้ครบทั้งสามชุดข้อมูล",
        ),
        say(
            "If you use each set only for its proper job, which accuracy do you report?",
            th="ถ้าใช้ข้อมูลแต่ละชุดตามหน้าที่ของมัน คุณต้องรายงาน Accuracy เท่าใด",
        ),
        test[chosen],
        say(
            f"The validation set chooses {thresholds[chosen]}. The test set then gives {rounded(test[chosen])} at that threshold.",
            th=f"ชุดตรวจสอบเลือก Threshold {thresholds[chosen]} แล้วชุดทดสอบให้ผล {rounded(test[chosen])} ที่ Threshold นั้น",
        ),
        [
            (
                validation[chosen],
                say(
                    "That is the right threshold, but scored on the set that chose it, which flatters it.",
                    th="เลือก Threshold ถูกแล้ว แต่ค่านั้นวัดจากชุดที่ใช้เลือก จึงดูดีเกินจริง",
                ),
            ),
            (
                test[by_test],
                say(
                    "That is the best figure in the test column. A test set that helps to choose is a test no more.",
                    th="ค่านั้นสูงสุดในคอลัมน์ชุดทดสอบ แต่ถ้านำชุดทดสอบมาช่วยเลือก มันก็ไม่ใช่ชุดทดสอบอีกต่อไป",
                ),
            ),
            (
                test[by_training],
                say(
                    "That lets the training set choose. The model has learnt those cases, so choices belong to the validation set.",
                    th="ค่านั้นได้จากการใช้ชุดฝึกเลือก Threshold แบบจำลองเรียนข้อมูลชุดนั้นมาแล้ว การเลือกจึงเป็นหน้าที่ของชุดตรวจสอบ",
                ),
            ),
        ],
        table=[
            [
                "Threshold",
                say("Training", th="ชุดฝึก"),
                say("Validation", th="ชุดตรวจสอบ"),
                say("Test", th="ชุดทดสอบ"),
            ],
            *(
                [threshold, *(rounded(value) for value in row)]
                for threshold, *row in zip(thresholds, training, validation, test, strict=True)
            ),
        ],
    )


@quiz("Precision after lowering the threshold", th="Precision หลังลด Threshold")
def lower_the_threshold(rng: Random) -> Item:
    tp, fp, fn = rng.randint(50, 90), rng.randint(15, 40), rng.randint(30, 50)
    found, alarms = rng.randint(12, 28), rng.randint(2, 30)
    c = Confusion(tp=tp + found, fp=fp + alarms, fn=fn - found, tn=300)
    return number(
        say(
            f"Of {tp + fn} polluted wells, a network flags {tp}. It also flags {fp} clean ones. You lower the threshold, and it flags {found + alarms} more wells, of which {found} are polluted.",
            th=f"จากบ่อปนเปื้อน {tp + fn} บ่อ โครงข่ายให้ผลบวก {tp} บ่อ และยังให้ผลบวกแก่บ่อสะอาดอีก {fp} บ่อ เมื่อลด Threshold มีบ่อได้ผลบวกเพิ่มอีก {found + alarms} บ่อ ในจำนวนนี้ปนเปื้อนจริง {found} บ่อ",
        ),
        say(
            "What is the precision at the lower threshold?",
            th="Precision ที่ Threshold ใหม่เท่ากับเท่าใด",
        ),
        c.precision,
        say(
            f"Precision is ({tp} + {found}) / ({tp + fp} + {found + alarms}) = {rounded(c.precision)}, against {rounded(tp / (tp + fp))} before. It usually falls with the threshold, but rises when the newly flagged are more often positive than the old.",
            th=f"Precision = ({tp} + {found}) / ({tp + fp} + {found + alarms}) = {rounded(c.precision)} จากเดิม {rounded(tp / (tp + fp))} ปกติ Precision จะลดตาม Threshold แต่จะเพิ่มขึ้นได้ถ้ากลุ่มที่เข้ามาใหม่มีสัดส่วนคลาสบวกสูงกว่ากลุ่มเดิม",
        ),
        [
            (
                found / (found + alarms),
                say(
                    "That is the precision of the newly flagged wells alone. The others are still flagged too.",
                    th="ค่านั้นคิดเฉพาะบ่อที่เพิ่งได้ผลบวก แต่บ่อที่ได้ผลบวกอยู่เดิมก็ยังต้องนับด้วย",
                ),
            ),
            (
                c.recall,
                say(
                    "That is the new recall. Precision divides by the wells that are flagged.",
                    th="ค่านั้นคือ Recall ใหม่ ส่วน Precision ต้องหารด้วยบ่อที่ได้ผลบวก",
                ),
            ),
            (
                tp / (tp + fp),
                say(
                    "That is the precision before the change. Unlike AUC, precision belongs to one threshold.",
                    th="ค่านั้นคือ Precision ก่อนเปลี่ยน Precision ขึ้นกับ Threshold ไม่เหมือน AUC",
                ),
            ),
        ],
    )
