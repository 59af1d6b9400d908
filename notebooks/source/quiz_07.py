"""Quiz 07: many classes."""

from math import exp
from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import Confusion, roc_auc
from rocteach.quiz import Item, number, quiz, require, rounded
from rocteach.quiz.authoring import listed, rising, roc_chart, roc_series


def clothes() -> list[str]:
    return [say("Shirt", th="เสื้อเชิ้ต"), say("Coat", th="เสื้อโค้ต"), say("Dress", th="ชุดกระโปรง")]


@quiz("From nine cells to four", th="จากเก้าช่องเหลือสี่ช่อง")
def one_against_the_rest(rng: Random) -> Item:
    names, own = clothes(), rng.randrange(3)
    matrix = np.array(
        [
            [rng.randint(45, 90) if row == column else rng.randint(2, 25) for column in range(3)]
            for row in range(3)
        ]
    )
    tp, row, column = map(int, (matrix[own, own], matrix[own].sum(), matrix[:, own].sum()))
    c = Confusion(tp=tp, fp=column - tp, fn=row - tp, tn=int(matrix.sum()) - row - column + tp)
    rest, name = c.fp + c.tn, names[own]
    return number(
        say(
            "A network sorts photos of clothes. In its confusion matrix the truth is in the rows, and the prediction in the columns.",
            th="โครงข่ายจำแนกภาพเสื้อผ้าได้ confusion matrix ดังนี้ แถวคือผลเฉลย และคอลัมน์คือผลการทำนาย",
        ),
        say(
            f"With {name} as the positive class and all the rest negative, what is the FPR?",
            th=f"ถ้าให้{name}เป็นคลาสบวก และที่เหลือทั้งหมดเป็นคลาสลบ FPR เท่ากับเท่าใด",
        ),
        c.fpr,
        say(
            f"The other two rows hold {rest} photos, and {c.fp} of them are in the {name} column. FPR = {c.fp} / {rest} = {rounded(c.fpr)}.",
            th=f"อีกสองแถวมีภาพรวม {rest} ภาพ ในจำนวนนี้อยู่ในคอลัมน์{name} {c.fp} ภาพ FPR = {c.fp} / {rest} = {rounded(c.fpr)}",
        ),
        [
            (
                c.fn / (c.fn + c.tn),
                say(
                    f"That reads the matrix with the truth in the columns. The mistakes along the {name} row are misses; the false alarms are down its column.",
                    th=f"ค่านั้นได้จากการอ่านคอลัมน์เป็นผลเฉลย ที่ผิดในแถว{name}คือภาพที่หลุดไป ส่วนที่เตือนผิดอยู่ในคอลัมน์",
                ),
            ),
            (
                c.fp / column,
                say(
                    f"That divides by the {name} column, which gives 1 − precision. FPR is a share of the negatives.",
                    th=f"ค่านั้นหารด้วยคอลัมน์{name} จึงได้ 1 − Precision แต่ FPR เป็นสัดส่วนของคลาสลบ",
                ),
            ),
            (
                c.fp / c.total,
                say(
                    f"That divides by every photo. Leave out the {name} row, which holds the positives.",
                    th=f"ค่านั้นหารด้วยภาพทั้งหมด ต้องไม่นับแถว{name} ซึ่งเป็นคลาสบวก",
                ),
            ),
            (
                c.fp / (c.fp + matrix.trace() - tp),
                say(
                    "That takes only the diagonal for true negatives. One negative class mistaken for the other is a true negative too.",
                    th="ค่านั้นนับ TN เฉพาะแนวทแยง แต่ภาพคลาสลบที่ถูกทายเป็นคลาสลบอีกคลาสหนึ่งก็เป็น TN ด้วย",
                ),
            ),
        ],
        table=[["", *names], *([names[place], *matrix[place].tolist()] for place in range(3))],
    )


@quiz("Which score for which curve", th="เส้นโค้งของแต่ละคลาสใช้คะแนนใด")
def use_the_own_column(rng: Random) -> Item:
    names, own = clothes(), rng.randrange(3)
    truth = rng.sample([0, 0, 1, 1, 2, 2, own], 7)
    votes = [rng.choices([0, 1, 2, label], k=10) for label in truth]
    scores = np.array([np.bincount(each, minlength=3) for each in votes]) / 10
    top, y = scores.max(axis=1), np.equal(truth, own)
    require((scores == top[:, None]).sum() == len(truth))
    right, called, name = roc_auc(y, scores[:, own]), scores.argmax(axis=1) == own, names[own]
    require(0.55 < right < 1 and len(set(top)) > 2)
    positives, negatives = listed(scores[y, own]), listed(scores[~y, own])
    return number(
        say(
            "Each row is one photo, with its true class and the network's three scores.",
            th="แต่ละแถวคือภาพหนึ่งภาพ พร้อมผลเฉลยและคะแนนทั้งสามคลาสจากโครงข่าย",
        ),
        say(
            f"What is the one-vs-rest AUC of {name}?", th=f"AUC แบบ one-vs-rest ของ{name}เท่ากับเท่าใด"
        ),
        right,
        say(
            f"Use the {name} column. The positives score {positives}, and the rest {negatives}. With a tie counting one half, {right * 12:g} of the 12 pairs are in order: {rounded(right)}.",
            th=f"ใช้คอลัมน์{name} คลาสบวกได้ {positives} ที่เหลือได้ {negatives} เมื่อนับคู่เสมอเป็นครึ่งหนึ่ง จะเรียงถูก {right * 12:g} จาก 12 คู่ คือ {rounded(right)}",
        ),
        [
            (
                roc_auc(y, top),
                say(
                    "That ranks by each row's largest score, which says how sure the network is, but not of what.",
                    th="ค่านั้นเรียงตามคะแนนสูงสุดของแต่ละแถว ซึ่งบอกว่าโครงข่ายมั่นใจแค่ไหน แต่ไม่บอกว่ามั่นใจว่าเป็นอะไร",
                ),
            ),
            (
                (called[y].mean() + 1 - called[~y].mean()) / 2,
                say(
                    f"That uses only whether {name} won each row. A curve needs its score, won or lost.",
                    th=f"ค่านั้นดูแค่ว่า{name}ชนะในแต่ละแถวหรือไม่ เส้นโค้งต้องใช้คะแนนของคลาสนี้ ไม่ว่าจะชนะหรือแพ้",
                ),
            ),
            (
                1 - right,
                say(
                    "That counts the pairs that are in the wrong order, with half of each tie.",
                    th="ค่านั้นนับคู่ที่เรียงผิด รวมกับครึ่งหนึ่งของคู่เสมอ",
                ),
            ),
        ],
        table=[
            [say("Truth", th="ผลเฉลย"), *names],
            *(
                [names[label], *(f"{score:.1f}" for score in row)]
                for label, row in zip(truth, scores, strict=True)
            ),
        ],
    )


@quiz("Average the AUCs", th="เฉลี่ย AUC")
def average_the_aucs(rng: Random) -> Item:
    rows = [
        (100 * rng.randint(6, 9), rng.randint(94, 99) / 100),
        (50 * rng.randint(3, 6), rng.randint(85, 94) / 100),
        (10 * rng.randint(3, 8), rng.randint(60, 78) / 100),
    ]
    rng.shuffle(rows)
    sizes, aucs = zip(*rows, strict=True)
    values = {"macro": float(np.mean(aucs)), "weighted": float(np.average(aucs, weights=sizes))}
    sums = {
        "macro": f"({' + '.join(f'{auc:.2f}' for auc in aucs)}) / 3",
        "weighted": f"({' + '.join(f'{size} × {auc:.2f}' for size, auc in rows)}) / {sum(sizes)}",
    }
    asked, other = rng.sample(list(values), 2)
    wishes = {
        "macro": say(
            "every class counts the same, however few photos it has",
            th="ทุกคลาสมีน้ำหนักเท่ากัน ไม่ว่าจะมีภาพน้อยเพียงใด",
        ),
        "weighted": say(
            "each class counts as much as it has photos", th="แต่ละคลาสมีน้ำหนักตามจำนวนภาพ"
        ),
    }
    return number(
        say(
            "A shop's network has these one-vs-rest AUCs. The manager wants a single number.",
            th="โครงข่ายของร้านค้าได้ AUC แบบ one-vs-rest ดังตาราง ผู้จัดการอยากได้ตัวเลขตัวเดียว",
        ),
        say(f"What is the {asked} average AUC?", th=f"AUC เฉลี่ยแบบ {asked} เท่ากับเท่าใด"),
        values[asked],
        say(
            f"In the {asked} average {wishes[asked]}: {sums[asked]} = {rounded(values[asked])}. Show the weakest class beside it.",
            th=f"ในค่าเฉลี่ยแบบ {asked} {wishes[asked]} จึงได้ {sums[asked]} = {rounded(values[asked])} เวลารายงานควรแสดงคลาสที่อ่อนที่สุดควบคู่ไปด้วย",
        ),
        [
            (
                values[other],
                say(
                    f"That is the {other} average, in which {wishes[other]}.",
                    th=f"ค่านั้นคือค่าเฉลี่ยแบบ {other} ซึ่ง{wishes[other]}",
                ),
            ),
            (
                min(aucs),
                say(
                    "That is the weakest class alone. It belongs beside the average, and not in its place.",
                    th="ค่านั้นคือคลาสที่อ่อนที่สุดเพียงคลาสเดียว ควรรายงานคู่กับค่าเฉลี่ย แต่ใช้แทนกันไม่ได้",
                ),
            ),
            (
                values["weighted"] / 3,
                say(
                    "That weights each class by its share of the photos, and then divides by 3 as well. An average lies between the lowest AUC and the highest.",
                    th="ค่านั้นถ่วงน้ำหนักด้วยสัดส่วนของภาพแล้วยังหารด้วย 3 ซ้ำอีก ค่าเฉลี่ยต้องอยู่ระหว่าง AUC ต่ำสุดกับสูงสุดเสมอ",
                ),
            ),
        ],
        table=[
            ["", say("Photos", th="จำนวนภาพ"), "AUC"],
            *(
                [name, size, f"{auc:.2f}"]
                for name, (size, auc) in zip(clothes(), rows, strict=True)
            ),
        ],
    )


@quiz("Softmax by hand", th="คิด softmax ด้วยมือ")
def winning_score(rng: Random) -> Item:
    logits = [step / 10 for step in rng.sample(range(2, 26), 3)]
    powers = [round(exp(logit), 2) for logit in logits]
    top, total = max(powers), sum(powers)
    name = clothes()[powers.index(top)]
    return number(
        say(
            "A network's last layer gives these logits for one photo. Softmax turns them into scores.",
            th="ชั้นสุดท้ายของโครงข่ายให้ค่า logit ของภาพหนึ่งดังตาราง แล้วใช้ softmax แปลงเป็นคะแนน",
        ),
        say(
            "What is the score of the class that the network answers?",
            th="คลาสที่โครงข่ายเลือกตอบได้คะแนนเท่าใด",
        ),
        top / total,
        say(
            f"{name} has the highest logit, so it wins. Its score is {top} / {total:g} = {rounded(top / total)}.",
            th=f"{name}มี logit สูงสุดจึงเป็นคำตอบ และได้คะแนน {top} / {total:g} = {rounded(top / total)}",
        ),
        [
            (
                max(logits) / sum(logits),
                say(
                    "That shares out the logits themselves. Softmax takes exp of each first.",
                    th="ค่านั้นคิดสัดส่วนจาก logit โดยตรง softmax ต้องใส่ exp ให้ทุกค่าก่อน",
                ),
            ),
            (
                top / (1 + top),
                say(
                    "That is the sigmoid of one logit, which ignores the rivals. The three scores must add up to 1.",
                    th="ค่านั้นคือซิกมอยด์ของ logit ตัวเดียว โดยไม่สนใจคลาสอื่น คะแนนทั้งสามต้องรวมกันได้ 1",
                ),
            ),
            (
                top / (total - top),
                say(
                    "That divides by the other two classes. The total includes the winner.",
                    th="ค่านั้นหารด้วยอีกสองคลาสเท่านั้น ผลรวมต้องนับคลาสที่ชนะด้วย",
                ),
            ),
        ],
        table=[
            ["", "Logit", "exp(logit)"],
            *zip(clothes(), logits, (f"{p:.2f}" for p in powers), strict=True),
        ],
    )


@quiz("A search for one class", th="ค้นหาสินค้าคลาสเดียว")
def search_for_a_class(rng: Random) -> Item:
    recalls, names = [0.6, 0.8, 0.9], clothes()[:2]
    curves = [rising(rng, 3, 1, 6, 20), rising(rng, 3, 3, 11, 20)]
    require(all(harder - easier > 0.08 for easier, harder in zip(*curves, strict=True)))
    rng.shuffle(curves)
    own, place, each = rng.randrange(2), rng.randint(1, 2), 20 * rng.randint(5, 25)
    fpr, rest, name = curves[own][place], 9 * each, names[own]
    return number(
        say(
            f"A shop has ten classes of clothes, with {each} photos of each. Here are two of the one-vs-rest curves. A search for {name} must show {recalls[place]:.0%} of that class.",
            th=f"ร้านค้ามีเสื้อผ้าสิบคลาส คลาสละ {each} ภาพ ภาพนี้คือเส้นโค้งแบบ one-vs-rest ของสองคลาสในจำนวนนั้น เมื่อลูกค้าค้นหา{name} ระบบต้องแสดงภาพของคลาสนี้ให้ได้ {recalls[place]:.0%}",
        ),
        say(
            "How many photos of other classes will it show too?",
            th="จะมีภาพของคลาสอื่นปนมาด้วยกี่ภาพ",
        ),
        round(fpr * rest),
        say(
            f"The {name} curve reaches a TPR of {recalls[place]} at an FPR of {fpr}. The rest is nine classes, so {fpr} × {rest:,} = {round(fpr * rest):,}.",
            th=f"เส้นของ{name}ถึง TPR {recalls[place]} ที่ FPR {fpr} คลาสลบคือเก้าคลาสที่เหลือ จึงได้ {fpr} × {rest:,} = {round(fpr * rest):,} ภาพ",
        ),
        [
            (
                fpr * each,
                say(
                    "That applies the FPR to one class. In one-vs-rest, all nine others are negative.",
                    th="จำนวนนั้นใช้ FPR กับคลาสเดียว แต่ใน one-vs-rest อีกเก้าคลาสเป็นคลาสลบทั้งหมด",
                ),
            ),
            (
                fpr * 10 * each,
                say(
                    "That applies the FPR to every photo. The class that is sought is not among the negatives.",
                    th="จำนวนนั้นใช้ FPR กับภาพทั้งหมด แต่คลาสที่ค้นหาไม่ได้อยู่ในคลาสลบ",
                ),
            ),
            (
                curves[1 - own][place] * rest,
                say(
                    f"That reads the {names[1 - own]} curve, which answers another question.",
                    th=f"จำนวนนั้นอ่านจากเส้นของ{names[1 - own]} ซึ่งตอบคนละคำถาม",
                ),
            ),
        ],
        chart=roc_chart(
            *(
                roc_series(zip(fprs, recalls, strict=True), label=label)
                for fprs, label in zip(curves, names, strict=True)
            ),
            halves=True,
        ),
    )
