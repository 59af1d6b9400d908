"""Quiz 14: a new place."""

from random import Random

from scipy.special import bdtr

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.quiz import Item, number, quiz, require, rounded
from rocteach.quiz.authoring import curve_of, listed, rising, roc_chart, roc_series


@quiz("After the test", th="โอกาสป่วยหลังรู้ผลตรวจ")
def after_the_test(rng: Random) -> Item:
    before, plus, minus = (
        rng.randint(10, 40),
        rng.randint(3, 12),
        rng.choice([0.2, 0.25, 0.3, 0.4, 0.5]),
    )
    positive = rng.random() < 0.5
    before = before - 8 if positive else before + 20
    ratio, unused = (plus, minus) if positive else (minus, plus)
    p, odds = before / 100, before / (100 - before)
    result = say("positive", th="ผลบวก") if positive else say("negative", th="ผลลบ")
    fpr = (1 - minus) / (plus - minus)
    c = Confusion(
        tp=p * plus * fpr, fn=p * (1 - plus * fpr), fp=(1 - p) * fpr, tn=(1 - p) * (1 - fpr)
    )
    right = c.precision if positive else 1 - c.npv
    return number(
        say(
            f"A test has LR+ = {plus} and LR− = {minus}, measured on patients like yours. Before the test, your patient's chance of being sick is {before}%. The result is {result}.",
            th=f"ชุดตรวจมี LR+ = {plus} และ LR− = {minus} ซึ่งวัดจากคนไข้แบบเดียวกับของคุณ ก่อนตรวจ คนไข้คนหนึ่งมีโอกาสป่วย {before}% และตรวจได้{result}",
        ),
        say("What is the chance now that the patient is sick?", th="ตอนนี้คนไข้มีโอกาสป่วยเท่าใด"),
        right,
        say(
            f"The odds were {before} to {100 - before}. Times {ratio}, they are {before * ratio:g} to {100 - before}. The chance is {before * ratio:g} / ({before * ratio:g} + {100 - before}) = {rounded(right)}.",
            th=f"odds ก่อนตรวจคือ {before} ต่อ {100 - before} คูณด้วย {ratio} ได้ {before * ratio:g} ต่อ {100 - before} โอกาสป่วยจึงเป็น {before * ratio:g} / ({before * ratio:g} + {100 - before}) = {rounded(right)}",
        ),
        [
            (
                odds * ratio,
                say(
                    "Those are the odds after the test. Turn them back into a chance.",
                    th="ค่านั้นคือ odds หลังตรวจ ยังต้องแปลงกลับเป็นความน่าจะเป็น",
                ),
            ),
            (
                p * ratio,
                say(
                    "That multiplies the chance by the likelihood ratio. It is the odds that get multiplied.",
                    th="ค่านั้นนำ LR ไปคูณความน่าจะเป็น แต่ LR ต้องคูณกับ odds",
                ),
            ),
            (
                ratio / (1 + ratio),
                say(
                    "That starts from even odds, as in a study where half are sick. Start from this patient's own chance.",
                    th="ค่านั้นเริ่มจาก odds 1 ต่อ 1 เหมือนในการศึกษาที่มีคนป่วยครึ่งหนึ่ง ต้องเริ่มจากโอกาสป่วยของคนไข้คนนี้",
                ),
            ),
            (
                odds * unused / (1 + odds * unused),
                say(
                    "That is the chance after the opposite result. LR+ goes with a positive one, and LR− with a negative.",
                    th="ค่านั้นคือโอกาสป่วยถ้าได้ผลตรวจตรงข้าม LR+ ใช้กับผลบวก และ LR− ใช้กับผลลบ",
                ),
            ),
        ],
    )


@quiz("Recall with milder cases", th="Recall เมื่อผู้ป่วยอาการเบาลง")
def forecast_the_recall(rng: Random) -> Item:
    fprs, place = [0.1, 0.2, 0.4], rng.randrange(2)
    severe, mild = rising(rng, 3, 14, 19, 20), rising(rng, 3, 5, 14, 20)
    require(
        all(
            high > low + 0.12 > fpr + 0.2 for high, low, fpr in zip(severe, mild, fprs, strict=True)
        )
    )
    there, here = rng.choice([10, 20, 25]), rng.choice([60, 65, 70, 75, 80])

    def recall(percent_mild: int) -> float:
        return (percent_mild * mild[place] + (100 - percent_mild) * severe[place]) / 100

    return number(
        say(
            f"These are one test's ROC curves for severe and for mild cases, against the same healthy people. Its threshold gives an FPR of {fprs[place]}. At the hospital {there}% of the sick are mild cases; in the villages, {here}%.",
            th=f"ภาพนี้คือเส้นโค้ง ROC ของชุดตรวจเดียวกัน แยกผู้ป่วยอาการหนักกับอาการเบา โดยเทียบกับคนปกติกลุ่มเดียวกัน Threshold ที่ใช้ให้ FPR {fprs[place]} ผู้ป่วยในโรงพยาบาลมีอาการเบา {there}% ส่วนผู้ป่วยในหมู่บ้านมีอาการเบา {here}%",
        ),
        say("What recall should the villages expect?", th="ในหมู่บ้านควรคาดว่าจะได้ Recall เท่าใด"),
        recall(here),
        say(
            f"At that FPR the test finds {mild[place]} of the mild and {severe[place]} of the severe. So expect {here / 100} × {mild[place]} + {(100 - here) / 100} × {severe[place]} = {rounded(recall(here))}.",
            th=f"ที่ FPR นี้ ชุดตรวจหาผู้ป่วยอาการเบาเจอ {mild[place]} และอาการหนักเจอ {severe[place]} จึงคาดได้ {here / 100} × {mild[place]} + {(100 - here) / 100} × {severe[place]} = {rounded(recall(here))}",
        ),
        [
            (
                recall(there),
                say(
                    "That is the hospital's recall. It does not travel to a place where the sick are milder.",
                    th="ค่านั้นคือ Recall ของโรงพยาบาล ซึ่งใช้ไม่ได้กับที่ที่ผู้ป่วยมีอาการเบากว่า",
                ),
            ),
            (
                recall(50),
                say(
                    "That counts the two kinds equally. Weight each by its share of the villages' sick.",
                    th="ค่านั้นให้สองกลุ่มมีน้ำหนักเท่ากัน ต้องถ่วงด้วยสัดส่วนของผู้ป่วยในหมู่บ้าน",
                ),
            ),
            (
                recall(100 - here),
                say(
                    f"That swaps the weights. The {here}% are the mild cases, on the lower curve.",
                    th=f"ค่านั้นสลับน้ำหนักกัน {here}% คือผู้ป่วยอาการเบา ซึ่งเป็นเส้นล่าง",
                ),
            ),
        ],
        chart=roc_chart(
            roc_series(zip(fprs, severe, strict=True), label=say("Severe", th="อาการหนัก")),
            roc_series(zip(fprs, mild, strict=True), label=say("Mild", th="อาการเบา")),
            halves=True,
        ),
    )


@quiz("Count patients, not rows", th="นับคนไข้ อย่านับแถว")
def rows_from_one_patient(rng: Random) -> Item:
    root, patients = rng.randint(2, 5), 10 * rng.randint(4, 12)
    rows = root**2
    margin = round(rng.uniform(0.8, 1.1) / (patients * rows) ** 0.5, 3)
    return number(
        say(
            f"A study has {rows} photos of each of {patients} patients, and a patient's photos all get the same score. It treats the {rows * patients:,} rows as strangers, and reports an AUC with a margin of ± {rounded(margin)}.",
            th=f"การศึกษาหนึ่งมีภาพถ่ายของคนไข้ {patients} คน คนละ {rows} ภาพ และภาพของคนเดียวกันได้คะแนนเท่ากันหมด ผู้วิจัยคิดเสมือนว่า {rows * patients:,} แถวนี้เป็นคนละคน แล้วรายงาน AUC พร้อมขอบเขตความคลาดเคลื่อน ± {rounded(margin)}",
        ),
        say(
            "By the rule for how the SE shrinks, what is the honest margin?",
            th="ตามหลักที่ SE ลดลงเมื่อข้อมูลมากขึ้น ขอบเขตความคลาดเคลื่อนที่ถูกต้องคือเท่าใด",
        ),
        margin * root,
        say(
            f"The rows are copies, so the study has {rows} times fewer cases than it thinks. The margin is √{rows} = {root} times as wide: {rounded(margin * root)}.",
            th=f"แถวของคนเดียวกันเป็นเพียงสำเนา ข้อมูลจริงจึงน้อยกว่าที่คิด {rows} เท่า ขอบเขตต้องกว้างขึ้น √{rows} = {root} เท่า เป็น {rounded(margin * root)}",
        ),
        [
            (
                margin,
                say(
                    "That trusts the count of rows. Another copy of a patient tells nothing new.",
                    th="ค่านั้นยังเชื่อตามจำนวนแถว แต่สำเนาของคนไข้คนเดิมไม่ได้ให้ข้อมูลอะไรเพิ่ม",
                ),
            ),
            (
                margin * rows,
                say(
                    f"That widens it {rows} times. The margin follows the square root of the number of cases.",
                    th=f"ค่านั้นขยายขอบเขต {rows} เท่า แต่ขอบเขตเปลี่ยนตามรากที่สองของจำนวนราย",
                ),
            ),
            (
                margin / root,
                say(
                    "That narrows it, as if photos that agree were more evidence. There are fewer cases than rows, so it must widen.",
                    th="ค่านั้นทำให้ขอบเขตแคบลง เหมือนว่าภาพที่ให้ผลตรงกันเป็นหลักฐานเพิ่ม แต่จำนวนคนน้อยกว่าจำนวนแถว ขอบเขตจึงต้องกว้างขึ้น",
                ),
            ),
        ],
    )


@quiz("A threshold that keeps its promise", th="Threshold ที่รักษาคำรับรองได้")
def keep_the_promise(rng: Random) -> Item:
    floor, enough = rng.choice([80, 90]), rng.randint(6, 8)
    sick, confidence = enough * 100 // (100 - floor), rng.choice([90, 95])
    lowest = rising(rng, enough + 1, 5, 30, 50)
    risks = [float(bdtr(misses, sick, 1 - floor / 100)) for misses in range(enough + 1)]
    require(all(abs(risk - 1 + confidence / 100) > 0.001 for risk in risks))
    # A healthy person between each two of the sick makes every lower threshold cost something.
    curve = curve_of([*lowest, *[0.9] * (sick - len(lowest))], [score - 0.01 for score in lowest])
    right = float(curve.best_threshold(min_recall=floor / 100, confidence=confidence / 100))
    misses = lowest.index(right)
    require(misses > 0)
    return number(
        say(
            f"A clinic must promise, with {confidence}% confidence, to find {floor}% of its future sick. Of its {sick} sick patients so far, the lowest scores are {listed(lowest)}. The table gives the risk of breaking the promise, by how many of the {sick} the threshold may miss.",
            th=f"คลินิกต้องรับรองด้วยความเชื่อมั่น {confidence}% ว่าจะหาผู้ป่วยในอนาคตเจออย่างน้อย {floor}% ขณะนี้มีข้อมูลผู้ป่วยอยู่ {sick} คน คะแนนที่ต่ำที่สุดเรียงตามลำดับคือ {listed(lowest)} ตารางแสดงความเสี่ยงที่จะผิดคำรับรอง ตามจำนวนผู้ป่วยกลุ่มนี้ที่ยอมให้หลุด",
        ),
        say("What is the highest threshold that it may use?", th="Threshold สูงสุดที่ใช้ได้คือเท่าใด"),
        right,
        say(
            f"The most misses with a risk under {1 - confidence / 100:g} is {misses}. A score equal to the threshold is flagged, so take the next score up from those missed: {right}.",
            th=f"จำนวนที่ยอมให้หลุดได้มากที่สุดโดยความเสี่ยงยังต่ำกว่า {1 - confidence / 100:g} คือ {misses} คน คนที่ได้คะแนนเท่ากับ Threshold ได้ผลบวก จึงใช้คะแนนของคนถัดขึ้นมา คือ {right}",
        ),
        [
            (
                lowest[enough],
                say(
                    f"That finds just {floor}% of this sample, and falls short on new patients more often than not.",
                    th=f"ค่านั้นหาเจอ {floor}% พอดีในกลุ่มตัวอย่างนี้ เมื่อใช้กับคนไข้ใหม่จะตกเกณฑ์บ่อยกว่าผ่าน",
                ),
            ),
            (
                lowest[misses - 1],
                say(
                    "That keeps the promise, but is lower than it need be. The patient whose score equals the threshold is found, not missed.",
                    th="ค่านั้นรักษาคำรับรองได้ แต่ต่ำเกินจำเป็น คนที่ได้คะแนนเท่ากับ Threshold ถือว่าหาเจอ ไม่ได้หลุด",
                ),
            ),
            (
                lowest[misses + 1],
                say(
                    f"That misses {misses + 1}, for which the risk is {rounded(risks[misses + 1])}: too much.",
                    th=f"ค่านั้นปล่อยหลุด {misses + 1} คน ซึ่งมีความเสี่ยง {rounded(risks[misses + 1])} สูงเกินที่รับได้",
                ),
            ),
        ],
        table=[
            [say("Misses allowed", th="ยอมให้หลุด (คน)"), say("Risk", th="ความเสี่ยง")],
            *([allowed, rounded(risk)] for allowed, risk in enumerate(risks)),
        ],
    )
