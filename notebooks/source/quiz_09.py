"""Quiz 09: choosing a threshold."""

from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import roc
from rocteach.quiz import Item, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import POINTS, rising, roc_chart, roc_series


@quiz("From baht to a threshold", th="จากต้นทุนเป็น Threshold")
def threshold_from_costs(rng: Random) -> Item:
    cost_fp, cost_fn, faulty = 50 * rng.randint(2, 12), 100 * rng.randint(6, 25), rng.randint(5, 20)
    require(cost_fn > 1.5 * cost_fp)
    right = cost_fp / (cost_fp + cost_fn)
    scrapping, shipping = cost_fp * (100 - faulty), cost_fn * faulty
    return number(
        say(
            f"In a factory {faulty}% of the parts are faulty, and a model gives each part's true probability of being so. Scrapping a good part wastes {cost_fp} baht. Shipping a faulty one costs {cost_fn:,} baht. A right decision costs nothing.",
            th=f"โรงงานแห่งหนึ่งมีชิ้นส่วนเสีย {faulty}% และมีแบบจำลองที่บอกความน่าจะเป็นที่แต่ละชิ้นจะเสียได้ตรงตามจริง การทิ้งชิ้นดีเสียเงิน {cost_fp} บาท การส่งชิ้นเสียให้ลูกค้าเสียเงิน {cost_fn:,} บาท ถ้าตัดสินถูกไม่เสียอะไร",
        ),
        say(
            "Above what probability should a part be scrapped?",
            th="ควรทิ้งชิ้นส่วนเมื่อความน่าจะเป็นเกินเท่าใด",
        ),
        right,
        say(
            f"At a risk r, shipping costs {cost_fn:,} × r on average, and scrapping {cost_fp} × (1 − r). They are equal at r = {cost_fp} / ({cost_fp} + {cost_fn:,}) = {rounded(right)}.",
            th=f"ที่ความเสี่ยง r การส่งให้ลูกค้ามีต้นทุนเฉลี่ย {cost_fn:,} × r ส่วนการทิ้งมี {cost_fp} × (1 − r) สองค่านี้เท่ากันที่ r = {cost_fp} / ({cost_fp} + {cost_fn:,}) = {rounded(right)}",
        ),
        [
            (
                1 - right,
                say(
                    "That swaps the costs. The dearer a miss is, the lower the threshold must go.",
                    th="ค่านั้นสลับต้นทุนสองแบบ ยิ่งการปล่อยหลุดแพง Threshold ยิ่งต้องต่ำ",
                ),
            ),
            (
                0.5,
                say(
                    "That suits mistakes that cost the same, and these do not.",
                    th="ค่านั้นเหมาะเมื่อความผิดพลาดสองแบบมีต้นทุนเท่ากัน ซึ่งข้อนี้ไม่เท่า",
                ),
            ),
            (
                cost_fp / cost_fn,
                say(
                    "That is the ratio of the costs, which gives the odds at the threshold. The question asks for a probability.",
                    th="ค่านั้นคืออัตราส่วนของต้นทุน ซึ่งเป็น odds ที่ Threshold แต่โจทย์ถามความน่าจะเป็น",
                ),
            ),
            (
                scrapping / (scrapping + shipping),
                say(
                    "That weights the costs by the prevalence. True probabilities already allow for it, so it would count twice.",
                    th="ค่านั้นถ่วงต้นทุนด้วยความชุก แต่ความน่าจะเป็นที่ตรงตามจริงรวมความชุกไว้แล้ว จึงกลายเป็นการคิดซ้ำ",
                ),
            ),
        ],
    )


@quiz("The cheapest point of a curve", th="จุดที่ต้นทุนต่ำสุดบนเส้นโค้ง")
def cheapest_point(rng: Random) -> Item:
    points = list(zip(rising(rng, 4, 1, 7), rising(rng, 4, 3, 9), strict=True))
    require(all(tpr - fpr > 0.15 for fpr, tpr in points))
    bad, good = 100 * rng.randint(1, 4), 100 * rng.randint(2, 7)
    cost_fp, cost_fn = rng.sample(range(1, 7), 2)
    fp, tp = (np.array([(0, 0), *points, (1, 1)]) * (good, bad)).round().astype(int).T
    bills = cost_fp * fp + cost_fn * (bad - tp)
    rules = {
        say("It has the highest accuracy, but", th="จุดนั้นมี Accuracy สูงสุด แต่"): tp - fp,
        say("It has the highest Youden's J, but", th="จุดนั้นมีดัชนี Youden สูงสุด แต่"): tp * good
        - fp * bad,
    }
    cheapest = bills == bills.min()
    require(cheapest.sum() == 1 == cheapest[1:5].sum())
    require(all(merit[cheapest] < merit.max() for merit in rules.values()))
    curve = roc([1] * 5 + [0] * 5, [5, 4, 3, 2, 1] * 2, sample_weight=[*np.diff(tp), *np.diff(fp)])
    best = int(curve.indices_at([curve.best_threshold(cost_fp=cost_fp, cost_fn=cost_fn)])[0])
    names = ["", *rng.sample(POINTS, 4)]

    def bill(place: int) -> str:
        return f"{cost_fp} × {fp[place]} + {cost_fn} × {bad - tp[place]} = {bills[place]:,}"

    def why(place: int) -> str:
        charm = next((text for text, merit in rules.items() if merit[place] == merit.max()), None)
        return say(
            f"{charm or 'There'} the false alarms and the misses cost {bill(place)}. Another point is cheaper.",
            th=f"{charm or 'ที่จุดนั้น'}การเตือนผิดและการปล่อยหลุดมีต้นทุนรวม {bill(place)} ยังมีจุดที่ถูกกว่านี้",
        )

    return choice(
        say(
            f"This is a model's ROC curve on {bad} bad loans, the positive class, and {good} good ones. Refusing a good loan costs {cost_fp}, and granting a bad one costs {cost_fn}.",
            th=f"ภาพนี้คือเส้นโค้ง ROC ของแบบจำลองกับสินเชื่อที่เป็นหนี้เสีย (คลาสบวก) {bad} ราย และสินเชื่อดี {good} ราย การปฏิเสธลูกค้าดีมีต้นทุน {cost_fp} หน่วย การปล่อยกู้แล้วเป็นหนี้เสียมีต้นทุน {cost_fn} หน่วย",
        ),
        say("Which point is the cheapest?", th="จุดใดมีต้นทุนรวมต่ำที่สุด"),
        names[best],
        {name: (say(f"Point {name}", th=f"จุด {name}"), why(names.index(name))) for name in POINTS},
        say(
            f"A point costs {cost_fp} × {good} × FPR + {cost_fn} × {bad} × (1 − TPR). That is least at {names[best]}: {bill(best)}.",
            th=f"ต้นทุนของแต่ละจุดคือ {cost_fp} × {good} × FPR + {cost_fn} × {bad} × (1 − TPR) ซึ่งต่ำสุดที่จุด {names[best]} คือ {bill(best)}",
        ),
        chart=roc_chart(roc_series(points, names[1:])),
        keep_order=True,
    )


@quiz("Youden's hidden price", th="ราคาที่แฝงอยู่ในดัชนี Youden")
def youdens_price(rng: Random) -> Item:
    sick, right = 5 * rng.randint(6, 24), rng.randint(6, 39)
    healthy = sick * right
    return number(
        say(
            f"A paper screens {sick + healthy:,} people, of whom {sick} are sick. It chooses its threshold by Youden's J, “to avoid any assumption about costs”.",
            th=f"งานวิจัยหนึ่งคัดกรองคน {sick + healthy:,} คน เป็นคนป่วย {sick} คน และเลือก Threshold ด้วยดัชนี Youden โดยให้เหตุผลว่า “จะได้ไม่ต้องสมมติเรื่องต้นทุน”",
        ),
        say(
            "How many false alarms has it in fact taken one miss to be worth?",
            th="แท้จริงแล้วงานนี้ถือว่าการปล่อยคนป่วยหลุดหนึ่งคนมีค่าเท่ากับการเตือนผิดกี่ครั้ง",
        ),
        right,
        say(
            f"J = TPR − FPR. A miss lowers it by 1/{sick}, and a false alarm by 1/{healthy:,}. So a miss is worth {healthy:,} / {sick} = {right} false alarms.",
            th=f"J = TPR − FPR การปล่อยหลุดหนึ่งคนทำให้ J ลด 1/{sick} ส่วนการเตือนผิดหนึ่งครั้งทำให้ลด 1/{healthy:,} การปล่อยหลุดหนึ่งคนจึงเท่ากับการเตือนผิด {healthy:,} / {sick} = {right} ครั้ง",
        ),
        [
            (
                1,
                say(
                    "That is accuracy's price. J weighs the two rates equally, and they are shares of groups of different sizes.",
                    th="นั่นคือราคาของ Accuracy ส่วน J ให้น้ำหนักสองอัตราเท่ากัน แต่สองอัตรานั้นมาจากกลุ่มที่มีขนาดต่างกัน",
                ),
            ),
            (
                right + 1,
                say(
                    "That is all the people for each sick one. FPR is a share of the healthy alone.",
                    th="ค่านั้นคือคนทั้งหมดต่อคนป่วยหนึ่งคน แต่ FPR เป็นสัดส่วนของคนปกติเท่านั้น",
                ),
            ),
            (
                0,
                say(
                    "That would mean that misses are free. Every rule for a threshold sets a price, whether it says so or not.",
                    th="ค่านั้นแปลว่าการปล่อยหลุดไม่มีต้นทุนเลย กติกาเลือก Threshold ทุกแบบตั้งราคาไว้เสมอ แม้จะไม่ได้บอกออกมา",
                ),
            ),
        ],
    )


@quiz("Is the model worth having", th="แบบจำลองคุ้มหรือไม่")
def beat_the_baseline(rng: Random) -> Item:
    bad, good, price = 10 * rng.randint(4, 12), 10 * rng.randint(15, 40), rng.randint(2, 8)
    fn, fp = round(bad * rng.uniform(0.1, 0.25)), round(good * rng.uniform(0.15, 0.35))
    bill, (cheaper, dearer) = fp + price * fn, sorted([good, price * bad])
    require(cheaper - bill > 15)
    return number(
        say(
            f"A bank has {good} good applicants and {bad} bad ones. Refusing a good one costs 1 unit, and lending to a bad one costs {price}. With a model it refuses {fp} good applicants, and lends to {fn} bad ones.",
            th=f"ธนาคารมีผู้ขอกู้ที่ดี {good} ราย และที่จะเป็นหนี้เสีย {bad} ราย การปฏิเสธลูกค้าดีมีต้นทุน 1 หน่วย การปล่อยกู้แล้วเป็นหนี้เสียมีต้นทุน {price} หน่วย เมื่อใช้แบบจำลอง ธนาคารปฏิเสธลูกค้าดีไป {fp} ราย และปล่อยกู้จนเป็นหนี้เสีย {fn} ราย",
        ),
        say(
            "How many units does the model save, against the best rule that needs no model?",
            th="แบบจำลองช่วยประหยัดได้กี่หน่วย เมื่อเทียบกับวิธีที่ดีที่สุดที่ไม่ต้องใช้แบบจำลอง",
        ),
        cheaper - bill,
        say(
            f"Refusing everyone costs {good}, and lending to everyone {price} × {bad} = {price * bad}. The model costs {fp} + {price} × {fn} = {bill}, so it saves {cheaper} − {bill} = {cheaper - bill}.",
            th=f"ปฏิเสธทุกรายมีต้นทุน {good} ปล่อยกู้ทุกรายมีต้นทุน {price} × {bad} = {price * bad} ส่วนแบบจำลองมีต้นทุน {fp} + {price} × {fn} = {bill} จึงประหยัดได้ {cheaper} − {bill} = {cheaper - bill}",
        ),
        [
            (
                dearer - bill,
                say(
                    "That compares with the dearer of the two rules that need no model. Price both: refuse everyone, and lend to everyone.",
                    th="ค่านั้นเทียบกับวิธีที่แพงกว่าในสองวิธีที่ไม่ต้องใช้แบบจำลอง ให้คิดต้นทุนทั้งสองวิธี คือปฏิเสธทุกราย และปล่อยกู้ทุกราย",
                ),
            ),
            (
                bill,
                say(
                    "That is what the model's mistakes cost. Compare it with a rule that needs no model.",
                    th="ค่านั้นคือต้นทุนจากความผิดพลาดของแบบจำลอง ยังต้องนำไปเทียบกับวิธีที่ไม่ใช้แบบจำลอง",
                ),
            ),
            (
                cheaper - fp - fn,
                say(
                    f"That charges 1 unit for each of the model's mistakes. A bad loan costs {price}.",
                    th=f"ค่านั้นคิดความผิดพลาดของแบบจำลองครั้งละ 1 หน่วยทั้งหมด แต่หนี้เสียหนึ่งรายมีต้นทุน {price} หน่วย",
                ),
            ),
        ],
    )
