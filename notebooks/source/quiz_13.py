"""Quiz 13: your own data."""

from random import Random

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.quiz import Axis, Chart, Item, Series, number, quiz, require, rounded
from rocteach.quiz.authoring import curve_of, listed, rising


@quiz("What you can promise", th="รับปากได้แค่ไหน")
def promise_the_bad_end(rng: Random) -> Item:
    c = Confusion(
        tp=rng.randint(90, 180),
        fn=rng.randint(15, 40),
        fp=rng.randint(14, 35),
        tn=rng.randint(160, 300),
    )
    intervals = {"Recall": c.interval("recall"), "FPR": c.interval("fpr")}
    recall, fpr = intervals.values()
    if rng.random() < 0.5:
        estimate, good, bad = recall.estimate, recall.high, recall.low
        promise = say(
            "The filter will catch at least … of the spam.", th="ตัวกรองจะจับอีเมลขยะได้อย่างน้อย …"
        )
        end = say("For a recall, that is the lower end", th="สำหรับ Recall คือปลายล่าง")
    else:
        estimate, good, bad = fpr.estimate, fpr.low, fpr.high
        promise = say(
            "The filter will bury at most … of the good mail.", th="ตัวกรองจะคัดอีเมลดีทิ้งไม่เกิน …"
        )
        end = say(
            "Burying good mail is the FPR, where that is the upper end",
            th="การคัดอีเมลดีทิ้งคือ FPR จึงใช้ปลายบน",
        )
    return number(
        say(
            f"You fixed a junk-mail filter's threshold in advance, and tested it once. Spam is positive. Your manager wants a promise: “{promise}”",
            th=f"คุณกำหนด Threshold ของตัวกรองอีเมลไว้ล่วงหน้า แล้วทดสอบครั้งเดียว โดยอีเมลขยะเป็นคลาสบวก ผู้จัดการขอคำรับรองว่า “{promise}”",
        ),
        say(
            "What is the best share that the 95% intervals let you put in the gap?",
            th="สัดส่วนที่ดีที่สุดที่เติมลงในช่องว่างได้ โดยมีช่วงความเชื่อมั่น 95% รองรับ คือเท่าใด",
        ),
        round(bad, 3),
        say(
            f"A promise must hold at the bad end of the interval. {end}, {rounded(bad)}.",
            th=f"คำรับรองต้องเป็นจริงแม้ที่ปลายด้านแย่ของช่วง {end} ได้ {rounded(bad)}",
        ),
        [
            (
                round(estimate, 3),
                say(
                    "That is what this one test found. The truth is about as likely to be worse as better.",
                    th="ค่านั้นคือผลของการทดสอบครั้งนี้ ค่าจริงมีโอกาสแย่กว่านี้พอ ๆ กับที่จะดีกว่า",
                ),
            ),
            (
                round(good, 3),
                say(
                    "That is the flattering end of the interval. Almost every value that fits the data would break that promise.",
                    th="ค่านั้นคือปลายด้านที่ดูดีของช่วง ค่าที่สอดคล้องกับข้อมูลแทบทุกค่าจะทำให้ผิดคำรับรอง",
                ),
            ),
            (
                round(1 - bad, 3),
                say(
                    "That is 1 minus the right end, so it is the share of those mails that go the other way.",
                    th="ค่านั้นคือ 1 ลบปลายที่ถูกต้อง จึงเป็นสัดส่วนของอีเมลกลุ่มเดียวกันที่ได้ผลตรงข้าม",
                ),
            ),
        ],
        table=[
            [
                "",
                say("Estimate", th="ค่าประมาณ"),
                say("Lower end", th="ปลายล่าง"),
                say("Upper end", th="ปลายบน"),
            ],
            *(
                [name, *(rounded(x) for x in (i.estimate, i.low, i.high))]
                for name, i in intervals.items()
            ),
        ],
    )


@quiz("A file that raises no complaint", th="ไฟล์ที่อ่านได้โดยไม่มีคำเตือน")
def read_the_note(rng: Random) -> Item:
    sizes = rng.choices(range(10, 22), k=8)
    sick, healthy = sizes[:4], sizes[4:]
    codes = {1: sick, 2: healthy}
    rows = [(code, size) for code, group in codes.items() for size in group]
    rows += [(2, 999), (rng.choice([1, 2]), 999)]
    rng.shuffle(rows)
    right = curve_of(sick, healthy).auc
    require(0.55 < right < 1)
    raw = curve_of(*([size for code, size in rows if code == own] for own in codes)).auc
    return number(
        say(
            "A clinic sends this file with a note: “Diagnosis 1 is malignant, and 2 is benign. A radius of 999 means that the machine was out of order that day.”",
            th="คลินิกส่งไฟล์นี้มาพร้อมหมายเหตุว่า “รหัสวินิจฉัย 1 คือมะเร็ง 2 คือไม่ใช่มะเร็ง ส่วนรัศมี 999 แปลว่าวันนั้นเครื่องวัดเสีย”",
        ),
        say(
            "What is the honest AUC of the radius, as a marker of malignancy?",
            th="AUC ที่ถูกต้องของรัศมี เมื่อใช้เป็นตัวบ่งชี้มะเร็ง เท่ากับเท่าใด",
        ),
        right,
        say(
            f"Leave out the 999s, which are no measurements. The malignant have {listed(sick)}, and the benign {listed(healthy)}. With a tie counting one half, {16 * right:g} of the 16 pairs are in order: {rounded(right)}.",
            th=f"ตัด 999 ออกเพราะไม่ใช่ค่าที่วัดได้ ก้อนมะเร็งมีรัศมี {listed(sick)} ก้อนที่ไม่ใช่มี {listed(healthy)} เมื่อนับคู่เสมอเป็นครึ่งหนึ่ง จะเรียงถูก {16 * right:g} จาก 16 คู่ คือ {rounded(right)}",
        ),
        [
            (
                raw,
                say(
                    "That takes 999 for a huge radius. It is a code for a missing value.",
                    th="ค่านั้นถือว่า 999 เป็นรัศมีที่ใหญ่มาก ที่จริงเป็นรหัสแทนค่าที่หายไป",
                ),
            ),
            (
                1 - right,
                say(
                    "That takes diagnosis 2 as positive. The larger code need not be the class that you seek.",
                    th="ค่านั้นให้รหัส 2 เป็นคลาสบวก รหัสที่มากกว่าไม่จำเป็นต้องเป็นคลาสที่เราตามหา",
                ),
            ),
            (
                1 - raw,
                say(
                    "That takes diagnosis 2 as positive, and 999 for a radius. Read the note again.",
                    th="ค่านั้นให้รหัส 2 เป็นคลาสบวก และยังนับ 999 เป็นรัศมีด้วย ลองอ่านหมายเหตุอีกครั้ง",
                ),
            ),
        ],
        table=[
            [say("Radius", th="รัศมี"), say("Diagnosis", th="รหัสวินิจฉัย")],
            *(row[::-1] for row in rows),
        ],
    )


@quiz("Choose on one half, judge on the other", th="เลือกจากครึ่งหนึ่ง วัดผลจากอีกครึ่ง")
def follow_the_plan(rng: Random) -> Item:
    thresholds = [0.4, 0.5, 0.6, 0.7, 0.8, 0.9]
    first = rising(rng, 6, 1, 13, 50)[::-1]
    second = [round(fpr + rng.choice([0.02, 0.04]), 2) for fpr in first]
    require(second == sorted(set(second), reverse=True) and second[0] <= 0.3)
    place = rng.randint(1, 4)
    aim = round(first[place] + 0.01, 2)
    peeked = next((fpr for fpr in second if fpr <= aim), second[-1])
    require(peeked <= aim)
    return number(
        say(
            f"Your plan says: on half A, take the threshold that has the best recall with an FPR of at most {aim}; then judge it once, on half B. Only the six thresholds with dots are on offer.",
            th=f"แผนที่เขียนไว้คือ ใช้ข้อมูลครึ่ง A เลือก Threshold ที่ได้ Recall สูงสุดโดย FPR ไม่เกิน {aim} แล้ววัดผลครั้งเดียวกับครึ่ง B ทั้งนี้เลือกได้เฉพาะ Threshold หกค่าที่มีจุดในภาพ",
        ),
        say("What FPR do you report?", th="คุณต้องรายงาน FPR เท่าใด"),
        second[place],
        say(
            f"The lowest threshold within the aim has the best recall, and on half A that is {thresholds[place]}. There half B gives {second[place]}. You report that, though it misses the aim.",
            th=f"Threshold ต่ำสุดที่ยังอยู่ในเป้าจะให้ Recall สูงสุด ซึ่งในครึ่ง A คือ {thresholds[place]} ที่ค่านี้ครึ่ง B ให้ FPR {second[place]} เราต้องรายงานตามนี้ แม้จะเกินเป้า",
        ),
        [
            (
                first[place],
                say(
                    "That is the FPR on half A, which chose the threshold, and so cannot judge it.",
                    th="ค่านั้นคือ FPR ของครึ่ง A ซึ่งเป็นชุดที่ใช้เลือก จึงใช้วัดผลไม่ได้",
                ),
            ),
            (
                peeked,
                say(
                    "That moves the threshold until half B meets the aim, which is choosing on the test set.",
                    th="ค่านั้นได้จากการขยับ Threshold จนครึ่ง B เข้าเป้า ซึ่งก็คือการเลือกจากชุดทดสอบ",
                ),
            ),
            (
                second[place - 1],
                say(
                    f"That is half B at {thresholds[place - 1]}, a threshold that breaks the aim on half A.",
                    th=f"ค่านั้นคือผลของครึ่ง B ที่ Threshold {thresholds[place - 1]} ซึ่งเกินเป้าตั้งแต่ในครึ่ง A",
                ),
            ),
        ],
        chart=Chart(
            Axis("Threshold", thresholds),
            Axis("FPR", [step / 50 for step in range(16)]),
            [
                Series(
                    list(zip(thresholds, fprs, strict=True)), say(f"Half {name}", th=f"ครึ่ง {name}")
                )
                for name, fprs in (("A", first), ("B", second))
            ],
        ),
    )


@quiz("Why the rows are blank", th="แถวที่ว่างซ่อนอะไรไว้")
def blank_rows(rng: Random) -> Item:
    tp, fn, blank = rng.randint(90, 180), rng.randint(8, 25), rng.randint(15, 45)
    right = Confusion(tp=tp, fn=fn + blank, fp=0, tn=0).recall
    return number(
        say(
            f"A screening camera was tried on {tp + fn + blank} patients with eye disease. It flagged {tp}, and cleared {fn}. For the other {blank} the score is blank, because the photo was too cloudy. In real use, anyone with no score is sent home.",
            th=f"เราทดลองกล้องคัดกรองกับผู้ป่วยโรคตา {tp + fn + blank} คน ได้ผลบวก {tp} คน และผลลบ {fn} คน อีก {blank} คนช่องคะแนนว่างเพราะภาพมัวเกินไป ในการใช้งานจริง คนที่ไม่มีคะแนนจะถูกส่งกลับบ้าน",
        ),
        say(
            "What share of such patients will the screening really find?",
            th="การคัดกรองจะหาผู้ป่วยแบบนี้เจอจริงเป็นสัดส่วนเท่าใด",
        ),
        right,
        say(
            f"A patient who is sent home with no score is missed all the same. So the recall is {tp} / {tp + fn + blank} = {rounded(right)}. Ask why a row is blank before you drop it.",
            th=f"ผู้ป่วยที่ถูกส่งกลับบ้านเพราะไม่มีคะแนนก็คือคนที่หลุดไปเช่นกัน Recall จึงเป็น {tp} / {tp + fn + blank} = {rounded(right)} ก่อนตัดแถวว่างทิ้ง ต้องถามก่อนว่าว่างเพราะอะไร",
        ),
        [
            (
                tp / (tp + fn),
                say(
                    "That drops the blank rows. They are not blank by accident, and real use will have them too.",
                    th="ค่านั้นตัดแถวที่ว่างทิ้ง แต่แถวเหล่านี้ไม่ได้ว่างโดยบังเอิญ และเมื่อใช้จริงก็จะเจออีก",
                ),
            ),
            (
                (tp + blank) / (tp + fn + blank),
                say(
                    "That counts every blank as found, which would hold only if those patients were called back.",
                    th="ค่านั้นนับแถวว่างเป็นหาเจอทั้งหมด ซึ่งจะจริงก็ต่อเมื่อคนเหล่านั้นถูกเรียกกลับมาตรวจ",
                ),
            ),
            (
                (tp + fn) / (tp + fn + blank),
                say(
                    "That is the share who got a score, and some of them were cleared.",
                    th="ค่านั้นคือสัดส่วนของคนที่มีคะแนน ซึ่งบางคนได้ผลลบ",
                ),
            ),
        ],
    )
