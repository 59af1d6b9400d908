"""Quiz 03: the ROC curve."""

from random import Random

from rocteach.language import say
from rocteach.metrics import roc
from rocteach.quiz import Item, choice, number, quiz, require
from rocteach.quiz.authoring import POINTS, curve_of, listed, rising, roc_chart, roc_series


@quiz("From a point to a count", th="จากจุดบนเส้นโค้งเป็นจำนวนคน")
def count_from_a_point(rng: Random) -> Item:
    points = list(zip(rising(rng, 3, 1, 7), rising(rng, 3, 4, 9), strict=True))
    require(all(tpr - fpr > 0.15 for fpr, tpr in points))
    sick, healthy = 10 * rng.randint(4, 15), 100 * rng.randint(3, 9)
    place = rng.randrange(3)
    fpr, tpr = points[place]
    tp, fp = round(tpr * sick), round(fpr * healthy)
    return number(
        say(
            f"This is a blood test's ROC curve on {sick} sick and {healthy} healthy people. The clinic uses the threshold at point {POINTS[place]}, and calls back everyone who is flagged.",
            th=f"ภาพนี้คือเส้นโค้ง ROC ของการตรวจเลือดในคนป่วย {sick} คนและคนปกติ {healthy} คน คลินิกใช้ Threshold ที่จุด {POINTS[place]} และเรียกทุกคนที่ได้ผลบวกกลับมาตรวจซ้ำ",
        ),
        say("How many people are called back?", th="มีคนถูกเรียกกลับมากี่คน"),
        tp + fp,
        say(
            f"At {POINTS[place]}, TPR is {tpr} and FPR is {fpr}. So {tpr} × {sick} + {fpr} × {healthy} = {tp + fp} people are flagged.",
            th=f"จุด {POINTS[place]} มี TPR {tpr} และ FPR {fpr} จึงมีคนได้ผลบวก {tpr} × {sick} + {fpr} × {healthy} = {tp + fp} คน",
        ),
        [
            (
                tp,
                say(
                    "Those are the true positives alone. The false alarms are called back too.",
                    th="จำนวนนั้นคือผลบวกจริงเท่านั้น คนปกติที่ถูกเตือนผิดก็ถูกเรียกกลับมาด้วย",
                ),
            ),
            (
                fpr * sick + tpr * healthy,
                say(
                    "That swaps the axes. The height, TPR, is a share of the sick, and FPR is a share of the healthy.",
                    th="จำนวนนั้นได้จากการสลับแกน แกนตั้งคือ TPR เป็นสัดส่วนของคนป่วย ส่วน FPR เป็นสัดส่วนของคนปกติ",
                ),
            ),
            (
                tp + healthy - fp,
                say(
                    "That is TP + TN, the right answers. The healthy who are called back are the false positives.",
                    th="จำนวนนั้นคือ TP + TN หรือคนที่ได้ผลถูกต้อง แต่คนปกติที่ถูกเรียกกลับมาคือ FP",
                ),
            ),
            (
                tpr * (sick + healthy),
                say(
                    "That applies the TPR to everyone. Each class has a rate of its own.",
                    th="จำนวนนั้นได้จากการใช้ TPR กับทุกคน แต่ละคลาสมีอัตราของตัวเอง",
                ),
            ),
        ],
        chart=roc_chart(roc_series(points, POINTS[:3])),
    )


@quiz("Read the queue from the curve", th="อ่านคิวจากเส้นโค้ง")
def read_the_queue(rng: Random) -> Item:
    queue = rng.sample([1, 0] * 5, 10)
    curve = roc(queue, range(10, 0, -1))
    require(0.5 < curve.auc < 0.95)

    def written(order: list[int], sick: int) -> str:
        return " ".join("S" if label == sick else "H" for label in order)

    return choice(
        say(
            "Five sick patients (S) and five healthy ones (H) all have different scores. This is their ROC curve.",
            th="คนป่วย (S) ห้าคนและคนปกติ (H) ห้าคนได้คะแนนไม่ซ้ำกันเลย และได้เส้นโค้ง ROC ดังภาพ",
        ),
        say(
            "Which is their queue, from the highest score down?",
            th="ข้อใดคือคิวของคนไข้ เรียงจากคะแนนสูงสุดลงมา",
        ),
        "right",
        {
            "right": (written(queue, 1), ""),
            "backwards": (
                written(queue[::-1], 1),
                say(
                    "That runs from the lowest score up. The highest score is flagged first, on leaving (0, 0).",
                    th="ข้อนั้นเรียงจากคะแนนต่ำสุดขึ้นไป คนที่คะแนนสูงสุดได้ผลบวกก่อนใคร จึงเป็นก้าวแรกจากจุด (0, 0)",
                ),
            ),
            "swapped": (
                written(queue, 0),
                say(
                    "That takes a step to the right for a sick patient. A sick patient adds a true positive, which is a step up.",
                    th="ข้อนั้นถือว่าก้าวไปทางขวาคือคนป่วย แต่คนป่วยทำให้ผลบวกจริงเพิ่ม จึงเป็นก้าวขึ้น",
                ),
            ),
            "both": (
                written(queue[::-1], 0),
                say(
                    "That starts from (1, 1), and takes each level step for a sick patient. Start from (0, 0), where nobody is flagged; the sick step up.",
                    th="ข้อนั้นเริ่มอ่านจากจุด (1, 1) และถือว่าก้าวแนวนอนคือคนป่วย ให้เริ่มจากจุด (0, 0) ซึ่งยังไม่มีใครได้ผลบวก และคนป่วยคือก้าวขึ้น",
                ),
            ),
        },
        say(
            "Walk from (0, 0) to (1, 1). Each step of 0.2 up is a sick patient, and each step of 0.2 to the right a healthy one.",
            th="เดินจากจุด (0, 0) ไปถึง (1, 1) ก้าวขึ้น 0.2 แต่ละก้าวคือคนป่วยหนึ่งคน ก้าวไปทางขวา 0.2 แต่ละก้าวคือคนปกติหนึ่งคน",
        ),
        chart=roc_chart(roc_series(zip(curve.fpr[1:-1], curve.tpr[1:-1], strict=True))),
    )


@quiz("Where a threshold lies on the curve", th="Threshold อยู่ตรงไหนบนเส้นโค้ง")
def place_a_threshold(rng: Random) -> Item:
    points = list(zip(rising(rng, 4, 1, 7), rising(rng, 4, 3, 9), strict=True))
    require(all(tpr - fpr > 0.15 for fpr, tpr in points))
    thresholds, names = rising(rng, 4, 2, 18, 20)[::-1], rng.sample(POINTS, 4)
    place = rng.randrange(4)

    def why(other: int) -> str:
        if other == 3 - place:
            return say(
                f"That point has the threshold {thresholds[other]}. It would be right if thresholds rose from left to right, but a high threshold flags few, and lies near (0, 0).",
                th=f"จุดนั้นมี Threshold {thresholds[other]} จะถูกก็ต่อเมื่อ Threshold เพิ่มจากซ้ายไปขวา แต่ Threshold สูงทำให้ได้ผลบวกน้อย จึงอยู่ใกล้จุด (0, 0)",
            )
        return say(
            f"That point has the threshold {thresholds[other]}. The threshold is on neither axis: put the four in order, and count along the curve.",
            th=f"จุดนั้นมี Threshold {thresholds[other]} ค่า Threshold อ่านจากแกนใดไม่ได้เลย ต้องเรียงทั้งสี่ค่าก่อน แล้วนับไปตามเส้นโค้ง",
        )

    given = listed(rng.sample(thresholds, 4))
    return choice(
        say(
            f"A junk-mail filter was tried at four thresholds: {given}. They gave the four named points, in some order.",
            th=f"เราลองตัวกรองอีเมลขยะที่ Threshold สี่ค่า คือ {given} ได้จุดที่มีชื่อสี่จุดในภาพ แต่ไม่ได้จดไว้ว่าจุดไหนมาจากค่าใด",
        ),
        say(
            f"Which point came from the threshold {thresholds[place]}?",
            th=f"จุดใดมาจาก Threshold {thresholds[place]}",
        ),
        names[place],
        {name: (say(f"Point {name}", th=f"จุด {name}"), why(names.index(name))) for name in POINTS},
        say(
            f"The threshold falls as the curve leaves (0, 0). So the points {', '.join(names)} have the thresholds {listed(thresholds)}.",
            th=f"ยิ่งห่างจากจุด (0, 0) ค่า Threshold ยิ่งต่ำลง จุด {', '.join(names)} จึงมี Threshold {listed(thresholds)} ตามลำดับ",
        ),
        chart=roc_chart(roc_series(points, names)),
        keep_order=True,
    )


@quiz("Ties, and the first point", th="คะแนนที่เท่ากัน และจุดแรกของเส้นโค้ง")
def count_the_points(rng: Random) -> Item:
    sick = sorted(rng.choices(range(5, 21), k=rng.randint(3, 11)), reverse=True)
    healthy = sorted(rng.choices(range(1, 16), k=rng.randint(4, 11)), reverse=True)
    right = len(curve_of(sick, healthy).thresholds)
    return number(
        say(
            f"A nurse rates how ill each patient looks, from 1 to 20. The sick get {listed(sick)}. The healthy get {listed(healthy)}.",
            th=f"พยาบาลให้คะแนนว่าคนไข้ดูป่วยแค่ไหน ตั้งแต่ 1 ถึง 20 คนป่วยได้ {listed(sick)} ส่วนคนปกติได้ {listed(healthy)}",
        ),
        say(
            "How many points does roc_curve return, with drop_intermediate=False?",
            th="roc_curve จะคืนจุดมากี่จุด เมื่อกำหนด drop_intermediate=False",
        ),
        right,
        say(
            f"There are {right - 1} different ratings, and each gives one point. One more, at a threshold of infinity, flags nobody. That makes {right}.",
            th=f"คะแนนที่ไม่ซ้ำกันมี {right - 1} ค่า ได้ค่าละหนึ่งจุด และมีอีกหนึ่งจุดที่ Threshold เป็นอนันต์ ซึ่งไม่มีใครได้ผลบวก รวมเป็น {right} จุด",
        ),
        [
            (
                right - 1,
                say(
                    "That is one point for each different rating. The highest rating already flags somebody, so where does (0, 0) come from?",
                    th="จำนวนนั้นนับคะแนนที่ไม่ซ้ำกันค่าละหนึ่งจุด แต่แม้ใช้คะแนนสูงสุดเป็น Threshold ก็มีคนได้ผลบวกแล้ว แล้วจุด (0, 0) จะมาจากไหน",
                ),
            ),
            (
                len(sick + healthy) + 1,
                say(
                    "That is the start, and a step for each patient. But no threshold can part patients who share a rating: they make one step together.",
                    th="จำนวนนั้นคือจุดเริ่มต้นบวกกับคนไข้คนละหนึ่งก้าว แต่ไม่มี Threshold ใดแยกคนที่คะแนนเท่ากันได้ คนเหล่านั้นจึงรวมเป็นก้าวเดียว",
                ),
            ),
            (
                len(set(sick)) + len(set(healthy)) + 1,
                say(
                    "That counts the ratings of each class apart, as if a tie between the classes made a staircase. It makes one slanted step.",
                    th="จำนวนนั้นนับคะแนนของสองคลาสแยกกัน เหมือนกับว่าคะแนนที่เท่ากันข้ามคลาสเป็นขั้นบันได ที่จริงเป็นก้าวเฉียงก้าวเดียว",
                ),
            ),
        ],
    )
