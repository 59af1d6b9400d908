"""Quiz 11: calibration."""

from math import exp, log
from random import Random

import numpy as np

from rocteach.language import say
from rocteach.metrics import calibration
from rocteach.quiz import Axis, Chart, Item, Series, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import rising

SCORES = [0.1, 0.3, 0.5, 0.7, 0.9]


def reliability_chart(observed: list[float]) -> Chart:
    return Chart(
        Axis(say("The filter's score", th="คะแนนจากตัวกรอง")),
        Axis(say("Share that is really spam", th="สัดส่วนที่เป็นขยะจริง"), halves=True),
        [Series(list(zip(SCORES, observed, strict=True)))],
        Series([(0, 0), (1, 1)], say("Calibrated", th="ตรงตามจริง")),
    )


@quiz("A Brier score by hand", th="คิด Brier score ด้วยมือ")
def brier_score(rng: Random) -> Item:
    forecasts = rng.sample([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 5)
    rained = [int(rng.random() < forecast) for forecast in forecasts]
    require(1 < sum(rained) < 4)
    right, gaps = calibration(rained, forecasts).brier, abs(np.subtract(forecasts, rained))
    squares = " + ".join(f"{gap:g}²" for gap in gaps)
    return number(
        say(
            "An app gave these probabilities of rain on five days.",
            th="แอปพยากรณ์อากาศบอกความน่าจะเป็นที่ฝนจะตกในห้าวันไว้ดังนี้",
        ),
        say("What is its Brier score?", th="แอปนี้มี Brier score เท่าใด"),
        right,
        say(
            f"Rain counts as 1 and a dry day as 0. The mean squared gap is ({squares}) / 5 = {rounded(right)}.",
            th=f"ให้วันที่ฝนตกเป็น 1 และวันที่ไม่ตกเป็น 0 ค่าเฉลี่ยของผลต่างยกกำลังสองคือ ({squares}) / 5 = {rounded(right)}",
        ),
        [
            (
                gaps.mean(),
                say(
                    "That is the mean gap. Square each gap first, so that a confident mistake costs most.",
                    th="ค่านั้นคือค่าเฉลี่ยของผลต่าง ต้องยกกำลังสองก่อน เพื่อให้การผิดทั้งที่มั่นใจถูกปรับหนักที่สุด",
                ),
            ),
            (
                5 * right,
                say(
                    "That is the sum of the squared gaps. Take their mean.",
                    th="ค่านั้นคือผลรวมของผลต่างยกกำลังสอง ยังต้องหารให้เป็นค่าเฉลี่ย",
                ),
            ),
            (
                gaps.mean() ** 2,
                say(
                    "That squares the mean gap. Square each day's gap, and then take the mean.",
                    th="ค่านั้นเฉลี่ยก่อนแล้วจึงยกกำลังสอง ต้องยกกำลังสองของแต่ละวันก่อน แล้วจึงเฉลี่ย",
                ),
            ),
            (
                ((1 - gaps) ** 2).mean(),
                say(
                    "That takes rain as 0 and a dry day as 1, or squares the probability of what happened. A good forecast should score low.",
                    th="ค่านั้นให้วันที่ฝนตกเป็น 0 และวันที่ไม่ตกเป็น 1 หรือยกกำลังสองความน่าจะเป็นของสิ่งที่เกิดจริง คำพยากรณ์ที่ดีต้องได้ค่าต่ำ",
                ),
            ),
        ],
        table=[
            [say("Forecast", th="พยากรณ์"), say("What happened", th="ที่เกิดจริง")],
            *(
                [forecast, say("rain", th="ฝนตก") if wet else say("dry", th="ไม่ตก")]
                for forecast, wet in zip(forecasts, rained, strict=True)
            ),
        ],
    )


@quiz("Read a reliability diagram", th="อ่าน reliability diagram")
def count_the_good_mail(rng: Random) -> Item:
    observed, place, mails = rising(rng, 5, 1, 19, 20), rng.choice([3, 4]), 20 * rng.randint(6, 25)
    score, spam = SCORES[place], observed[place]
    require(abs(score - spam) > 0.08 and max(abs(np.subtract(SCORES, observed))) < 0.3)
    right = round(mails * (1 - spam))
    return number(
        say(
            f"This is a junk-mail filter's reliability diagram. It gave {mails} of these mails a score of {score}, and you delete all {mails} unread.",
            th=f"ภาพนี้คือ reliability diagram ของตัวกรองอีเมลขยะ ในข้อมูลชุดนี้มีอีเมลที่ได้คะแนน {score} อยู่ {mails} ฉบับ และคุณลบทั้งหมดนั้นทิ้งโดยไม่เปิดอ่าน",
        ),
        say("How many good mails do you lose?", th="คุณเสียอีเมลดีไปกี่ฉบับ"),
        right,
        say(
            f"The dot for {score} has a height of {spam}, so that share is spam. The rest are good: {mails} × {1 - spam:g} = {right}.",
            th=f"ที่คะแนน {score} จุดอยู่สูง {spam} ซึ่งเป็นสัดส่วนของอีเมลขยะ ที่เหลือคืออีเมลดี {mails} × {1 - spam:g} = {right} ฉบับ",
        ),
        [
            (
                mails * (1 - score),
                say(
                    "That takes the filter at its word. The height of the dot tells what really happened.",
                    th="จำนวนนั้นเชื่อตามที่ตัวกรองบอก แต่สิ่งที่เกิดขึ้นจริงต้องอ่านจากความสูงของจุด",
                ),
            ),
            (
                mails * spam,
                say("Those are the mails that really were spam.", th="จำนวนนั้นคืออีเมลที่เป็นขยะจริง"),
            ),
            (
                mails * abs(score - spam),
                say(
                    "That is only how far the filter's own forecast is off. Even a calibrated filter would lose good mail at this score.",
                    th="จำนวนนั้นเป็นเพียงส่วนที่ตัวกรองคาดคลาดไป ต่อให้ตัวกรองบอกได้ตรง คะแนนระดับนี้ก็ยังมีอีเมลดีปนอยู่",
                ),
            ),
        ],
        chart=reliability_chart(observed),
    )


@quiz("Expected calibration error", th="คิดค่า ECE")
def calibration_error(rng: Random) -> Item:
    scores, sizes = [0.1, 0.5, 0.9], rng.sample([20, 40, 60, 100, 120, 200], 3)
    shares = [rng.randint(3, 7) / 20, rng.randint(6, 14) / 20, rng.randint(12, 17) / 20]
    spam = [round(share * size) for share, size in zip(shares, sizes, strict=True)]
    y = [place < hits for size, hits in zip(sizes, spam, strict=True) for place in range(size)]
    right, gaps = calibration(y, np.repeat(scores, sizes)).ece, np.subtract(shares, scores)
    terms = " + ".join(f"{size} × {abs(gap):g}" for size, gap in zip(sizes, gaps, strict=True))
    return number(
        say("A filter's scores fall into three bins.", th="คะแนนของตัวกรองตกอยู่ในสามช่วง ดังตาราง"),
        say(
            "What is its expected calibration error, ECE?",
            th="ค่า expected calibration error (ECE) เท่ากับเท่าใด",
        ),
        right,
        say(
            f"In each bin, take the gap between the mean score and the share of spam. Weight the gaps by size: ({terms}) / {sum(sizes)} = {rounded(right)}.",
            th=f"หาผลต่างระหว่างคะแนนเฉลี่ยกับสัดส่วนอีเมลขยะของแต่ละช่วง แล้วถ่วงน้ำหนักด้วยจำนวนอีเมล ได้ ({terms}) / {sum(sizes)} = {rounded(right)}",
        ),
        [
            (
                abs(gaps).mean(),
                say(
                    "That gives each bin one vote. A bin counts as much as it has mails.",
                    th="ค่านั้นให้ทุกช่วงมีน้ำหนักเท่ากัน แต่ละช่วงต้องมีน้ำหนักตามจำนวนอีเมล",
                ),
            ),
            (
                abs(np.average(gaps, weights=sizes)),
                say(
                    "That lets gaps above and below the diagonal cancel. Both are errors, so drop their signs.",
                    th="ค่านั้นปล่อยให้ผลต่างเหนือและใต้เส้นทแยงมุมหักล้างกัน ทั้งสองฝั่งคือความคลาดเคลื่อน จึงต้องตัดเครื่องหมายทิ้ง",
                ),
            ),
            (
                abs(gaps).sum(),
                say(
                    "That adds the gaps up. ECE is their weighted mean.",
                    th="ค่านั้นคือผลรวมของผลต่าง แต่ ECE เป็นค่าเฉลี่ยถ่วงน้ำหนัก",
                ),
            ),
        ],
        table=[
            [
                say("Mean score", th="คะแนนเฉลี่ย"),
                say("Mails", th="จำนวนอีเมล"),
                say("Really spam", th="เป็นขยะจริง"),
            ],
            *zip(scores, sizes, spam, strict=True),
        ],
    )


@quiz("Which bend cures it", th="ต้องปรับเทียบอย่างไร")
def choose_the_cure(rng: Random) -> Item:
    bends = {
        "flatter": (rng.uniform(0.25, 0.5), 0.0),
        "steeper": (rng.uniform(2, 3), 0.0),
        "lower": (1, -rng.uniform(0.7, 1.5)),
        "higher": (1, rng.uniform(0.7, 1.5)),
    }
    right = rng.choice(list(bends))
    steepness, shift = bends[right]
    totals = [steepness * log(p / (1 - p)) + shift + rng.uniform(-0.1, 0.1) for p in SCORES]
    looks = {
        "flatter": say(
            "too sure: the dots lie above the diagonal on the left, and below it on the right",
            th="มั่นใจเกินไป คือจุดฝั่งซ้ายอยู่เหนือเส้นทแยงมุม และฝั่งขวาอยู่ใต้เส้น",
        ),
        "steeper": say(
            "too timid: the dots lie below the diagonal on the left, and above it on the right",
            th="มั่นใจน้อยไป คือจุดฝั่งซ้ายอยู่ใต้เส้นทแยงมุม และฝั่งขวาอยู่เหนือเส้น",
        ),
        "lower": say(
            "too high: every dot lies below the diagonal", th="สูงเกินจริง คือทุกจุดอยู่ใต้เส้นทแยงมุม"
        ),
        "higher": say(
            "too low: every dot lies above the diagonal", th="ต่ำเกินจริง คือทุกจุดอยู่เหนือเส้นทแยงมุม"
        ),
    }
    texts = {
        "flatter": say("A steepness below 1", th="ใช้ตัวคูณที่น้อยกว่า 1"),
        "steeper": say("A steepness above 1", th="ใช้ตัวคูณที่มากกว่า 1"),
        "lower": say("A shift below 0", th="ใช้ระยะเลื่อนที่น้อยกว่า 0"),
        "higher": say("A shift above 0", th="ใช้ระยะเลื่อนที่มากกว่า 0"),
    }
    return choice(
        say(
            "This is a filter's reliability diagram. You may replace each score by sigmoid(steepness × z + shift), where z is its log-odds.",
            th="ภาพนี้คือ reliability diagram ของตัวกรอง คุณแปลงคะแนนใหม่ได้เป็น sigmoid(ตัวคูณ × z + ระยะเลื่อน) เมื่อ z คือ log-odds ของคะแนนเดิม",
        ),
        say(
            "Which one change does most to calibrate it?",
            th="ถ้าปรับได้อย่างเดียว ข้อใดทำให้ความน่าจะเป็นตรงขึ้นมากที่สุด",
        ),
        right,
        {
            key: (
                text,
                say(f"That cures scores that are {looks[key]}.", th=f"ข้อนั้นใช้แก้คะแนนที่{looks[key]}"),
            )
            for key, text in texts.items()
        },
        say(
            f"These scores are {looks[right]}. The cure keeps their order, and so the AUC.",
            th=f"คะแนนชุดนี้{looks[right]} การปรับแบบนี้ไม่เปลี่ยนลำดับ AUC จึงเท่าเดิม",
        ),
        chart=reliability_chart([round(1 / (1 + exp(-total)), 2) for total in totals]),
    )
