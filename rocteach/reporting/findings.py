"""Plain sentences on what a report's figures mean, and what they do not."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rocteach.files.cells import quoted
from rocteach.glossary import count, rate
from rocteach.language import say
from rocteach.reporting.analysis import Model, OperatingPoint, Pair, are_only_0_and_1

FEW_CASES = 30
RARE = 0.1
LONGEST_NAME = 200


@dataclass(frozen=True)
class Caution:
    """A reason to doubt the figures. A program can rely on `code`, not on `text`."""

    code: str
    text: str


def percent(share: float) -> str:
    """Nearly none never reads as 0%, nor nearly all as 100%."""
    digits = next((d for d in range(1, 8) if 0 < round(100 * share, d) < 100), 0)
    return f"{100 * share:.{digits}f}%"


def number(value: float) -> str:
    """A threshold in full, so that typing it back flags the same cases."""
    return repr(value).removesuffix(".0")


def about_cases(model: Model) -> Iterator[Caution]:
    fewest = int(min(model.curve.positives, model.curve.negatives))
    if model.cases.dropped:
        dropped = count(model.cases.dropped)
        yield Caution("dropped", say(
            f"Rows left out for a missing label or score: {dropped}. If they differ from the rest, the figures are biased.",
            th=f"ตัดแถวที่ขาดผลเฉลยหรือคะแนนออกไป {dropped} แถว ถ้าแถวเหล่านั้นมีลักษณะต่างจากแถวอื่น ผลที่ได้จะเอนเอียง",
        ))  # fmt: skip
    if fewest == 1:
        yield Caution("no_interval", say(
            "One class has a single case, so no interval or comparison is possible. Collect more cases before you conclude anything.",
            th="คลาสหนึ่งมีเพียงตัวอย่างเดียว จึงหาช่วงความเชื่อมั่นหรือเปรียบเทียบไม่ได้ ควรเก็บข้อมูลเพิ่มก่อนสรุปผล",
        ))  # fmt: skip
    elif fewest < FEW_CASES:
        yield Caution("few_cases", say(
            f"The smaller class has only {fewest} cases. Every figure could change a lot on new cases.",
            th=f"คลาสที่เล็กกว่ามีเพียง {fewest} ตัวอย่าง ตัวเลขทุกค่าอาจเปลี่ยนไปมากเมื่อใช้ข้อมูลชุดใหม่",
        ))  # fmt: skip
    share, rest = percent(model.curve.prevalence), percent(1 - model.curve.prevalence)
    if model.curve.prevalence < RARE:
        yield Caution("rare_positives", say(
            f"Only {share} of the cases are positive. Calling every case negative is already {rest} accurate, and a high AUC can go with low precision. Read the precision-recall curve.",
            th=f"มีคลาสบวกเพียง {share} แค่ทำนายว่าเป็นลบทุกตัวอย่างก็ได้ Accuracy ถึง {rest} แล้ว และ AUC อาจสูงทั้งที่ Precision ต่ำ จึงควรดูเส้นโค้ง Precision-Recall ประกอบ",
        ))  # fmt: skip
    elif model.curve.prevalence > 1 - RARE:
        yield Caution("rare_negatives", say(
            f"Only {rest} of the cases are negative. Calling every case positive already gives {share} accuracy and precision. Read the specificity.",
            th=f"มีคลาสลบเพียง {rest} แค่ทำนายว่าเป็นบวกทุกตัวอย่างก็ได้ Accuracy และ Precision ถึง {share} แล้ว จึงควรดู Specificity ประกอบ",
        ))  # fmt: skip


def about_model(model: Model) -> Iterator[Caution]:
    curve, interval, positive = model.curve, model.interval, quoted(model.cases.positive)
    if len(curve.distinct_scores) == 1:
        yield Caution("constant", say(
            "Every case has the same score, so this column cannot tell the classes apart.",
            th="ทุกตัวอย่างได้คะแนนเท่ากัน คอลัมน์นี้จึงแยกสองคลาสออกจากกันไม่ได้",
        ))  # fmt: skip
    if len(curve.distinct_scores) == 2:
        yield Caution("hard_labels", say(
            "The column has only two values, like predicted labels. The curve then has one corner, and its area is just the mean of recall and specificity. Use the model's probabilities or raw scores if you have them.",
            th="คอลัมน์นี้มีเพียงสองค่า คล้ายผลการทำนายมากกว่าคะแนน เส้นโค้งจึงมีจุดหักเพียงจุดเดียว และพื้นที่ใต้กราฟเป็นแค่ค่าเฉลี่ยของ Recall กับ Specificity ถ้ามีความน่าจะเป็นหรือคะแนนดิบของแบบจำลอง ควรใช้ค่านั้นแทน",
        ))  # fmt: skip
    if doubt := model.cases.doubt():
        yield Caution("could_be_confidence", doubt)
    if curve.auc < 0.5:
        reversed_auc = rate(1 - curve.auc)
        yield Caution("below_chance", say(
            f"AUC is below 0.5: here the negatives tend to score higher. Check that {positive} is the class that high scores point to. The curve was not flipped; reversed, these scores would give {reversed_auc}.",
            th=f"AUC ต่ำกว่า 0.5 แปลว่าในข้อมูลนี้คลาสลบมักได้คะแนนสูงกว่า ควรตรวจว่า {positive} เป็นคลาสที่ควรได้คะแนนสูงจริงหรือไม่ รายงานนี้ไม่กลับเส้นโค้งให้ ถ้ากลับทิศของคะแนนจะได้ AUC {reversed_auc}",
        ))  # fmt: skip
    if interval and interval.low <= 0.5 <= interval.high:
        yield Caution("includes_chance", say(
            "The interval includes 0.5, so these cases do not show that the scores differ from guessing.",
            th="ช่วงความเชื่อมั่นคร่อม 0.5 ข้อมูลชุดนี้จึงยังไม่พอจะบอกว่าคะแนนต่างจากการเดาสุ่ม",
        ))  # fmt: skip
    if curve.auc >= 0.98:
        yield Caution("near_perfect", say(
            "This AUC is very high. Check that the model did not train on these cases and that the label did not leak into its inputs.",
            th="AUC ค่านี้สูงมาก ควรตรวจว่าไม่ได้ใช้ข้อมูลชุดนี้ฝึกแบบจำลอง และผลเฉลยไม่ได้รั่วเข้าไปในคุณลักษณะ",
        ))  # fmt: skip


def auc_meaning(model: Model) -> str:
    share = percent(model.curve.auc)
    return say(
        f"Pair a positive case with a negative one: in {share} of such pairs the positive scores higher, a tie counting half. Guessing gives 50%. This is not the share of cases classified rightly.",
        th=f"เมื่อจับคู่ตัวอย่างคลาสบวกกับคลาสลบ ตัวอย่างคลาสบวกได้คะแนนสูงกว่าใน {share} ของคู่ทั้งหมด (คู่ที่เสมอกันนับครึ่งหนึ่ง) ส่วนการเดาสุ่มได้ 50% ค่านี้ไม่ใช่สัดส่วนของตัวอย่างที่ทำนายถูก",
    )


def precision_meaning(model: Model) -> str:
    average, chance = rate(model.curve.average_precision), f"{model.curve.prevalence:.3g}"
    return say(
        f"Average precision is {average}; guessing gives about {chance}, the share of positives. Where positives are rarer than here, precision will be lower.",
        th=f"Average precision เท่ากับ {average} ส่วนการเดาสุ่มได้ประมาณ {chance} ตามสัดส่วนของคลาสบวก ถ้านำไปใช้กับกลุ่มที่มีคลาสบวกน้อยกว่านี้ Precision จะต่ำลง",
    )


def spread_meaning(model: Model) -> str:
    low, high = (f"{float(score):.4g}" for score in model.curve.distinct_scores[[-1, 0]])
    return say(
        f"Scores run from {low} to {high}. Where the two classes overlap, any threshold makes mistakes: moving it trades one kind for the other.",
        th=f"คะแนนมีค่าตั้งแต่ {low} ถึง {high} ถ้าสองคลาสซ้อนทับกัน ตั้ง Threshold ที่ใดก็ยังมีที่ทำนายผิด การเลื่อน Threshold เป็นเพียงการแลกความผิดพลาดแบบหนึ่งกับอีกแบบหนึ่ง",
    )


def why_no_calibration(model: Model) -> str:
    if are_only_0_and_1(model.curve):
        return say(
            "Calibration is left out: the scores are only 0 or 1, like predicted labels and unlike probabilities.",
            th="ไม่แสดงการปรับเทียบ เพราะคะแนนมีแต่ค่า 0 หรือ 1 ซึ่งเป็นลักษณะของผลการทำนาย ไม่ใช่ความน่าจะเป็น",
        )
    low, high = (f"{float(score):.7g}" for score in model.curve.distinct_scores[[-1, 0]])
    return say(
        f"Calibration is left out: the scores run from {low} to {high}, and probabilities lie between 0 and 1.",
        th=f"ไม่แสดงการปรับเทียบ เพราะคะแนนมีค่าตั้งแต่ {low} ถึง {high} แต่ความน่าจะเป็นต้องอยู่ระหว่าง 0 ถึง 1",
    )


def calibration_meaning(model: Model) -> str:
    if model.calibration is None:
        return why_no_calibration(model)
    brier, gap = rate(model.calibration.brier), rate(model.calibration.ece)
    baseline = rate(model.curve.prevalence * (1 - model.curve.prevalence))
    return say(
        f"Read as probabilities, the scores miss the observed share by {gap} on average (ECE, ten bins). The Brier score is {brier}; lower is better, and giving every case the prevalence scores {baseline}. A high AUC does not make probabilities right.",
        th=f"ถ้าตีความคะแนนเป็นความน่าจะเป็น จะคลาดจากสัดส่วนที่เกิดจริงเฉลี่ย {gap} (ECE แบ่งสิบช่วง) Brier score เท่ากับ {brier} ซึ่งยิ่งต่ำยิ่งดี เทียบกับ {baseline} เมื่อตอบค่าความชุกให้ทุกตัวอย่าง ทั้งนี้ AUC ที่สูงไม่ได้รับประกันว่าความน่าจะเป็นถูกต้อง",
    )


def point_meaning(point: OperatingPoint) -> str:
    c, threshold = point.counts, number(point.threshold)
    found, positives, alarms, negatives = map(count, (c.tp, c.tp + c.fn, c.fp, c.fp + c.tn))
    return say(
        f"Calling a score of {threshold} or more positive finds {found} of {positives} positives and wrongly flags {alarms} of {negatives} negatives.",
        th=f"ถ้าให้คะแนนตั้งแต่ {threshold} ขึ้นไปเป็นผลบวก จะตรวจพบคลาสบวก {found} จาก {positives} ตัวอย่าง และเตือนผิดในคลาสลบ {alarms} จาก {negatives} ตัวอย่าง",
    )


def point_origin(point: OperatingPoint) -> str:
    if point.origin == "stated":
        return say(
            "This threshold was given. If it was chosen by looking at these same cases, the figures are optimistic: judge it on other cases.",
            th="Threshold นี้ผู้ใช้กำหนดเอง ถ้าเลือกโดยดูจากข้อมูลชุดเดียวกันนี้ ตัวเลขจะดีเกินจริง ควรประเมินกับข้อมูลอีกชุด",
        )
    if point.origin == "default":
        return say(
            "0.5 is only a convention. The right threshold depends on what each kind of mistake costs.",
            th="ค่า 0.5 เป็นเพียงค่าที่นิยมใช้ Threshold ที่เหมาะสมขึ้นอยู่กับความเสียหายของความผิดพลาดแต่ละแบบ",
        )
    return say(
        "This threshold was chosen on a random half of the cases, for the largest TPR − FPR (Youden). The counts are from the other half only, because a threshold looks too good on the cases that chose it.",
        th="Threshold นี้เลือกจากข้อมูลครึ่งหนึ่งที่สุ่มมา โดยให้ TPR − FPR สูงที่สุด (ดัชนี Youden) แล้วนับผลจากอีกครึ่งหนึ่งเท่านั้น เพราะถ้าวัดกับข้อมูลที่ใช้เลือก ผลจะดีเกินจริง",
    )


def no_threshold() -> str:
    return say(
        "No threshold was given. State one with thresholds= (--threshold) to see its confusion matrix.",
        th="ยังไม่ได้กำหนด Threshold ถ้าต้องการดู Confusion matrix ให้ระบุด้วย thresholds= (--threshold)",
    )


def comparison_meaning(pairs: Sequence[Pair]) -> list[str]:
    sentences = []
    for pair in pairs:
        ranked = (pair.a, pair.b) if pair.test.difference > 0 else (pair.b, pair.a)
        high, low = (quoted(name, LONGEST_NAME) for name in ranked)
        if pair.p_holm < 0.05:
            gap = f"{abs(pair.test.difference):.2g}"
            sentences.append(say(
                f"{high} has a higher AUC than {low}, by {gap}: more than chance readily explains.",
                th=f"{high} มี AUC สูงกว่า {low} อยู่ {gap} ซึ่งมากเกินกว่าจะอธิบายด้วยความบังเอิญ",
            ))  # fmt: skip
    if any(pair.p_holm >= 0.05 for pair in pairs):
        sentences.append(say(
            "Where p is 0.05 or more, these cases do not show which column ranks better. That does not prove them equal.",
            th="คู่ที่มีค่า p ตั้งแต่ 0.05 ขึ้นไป ข้อมูลชุดนี้ยังบอกไม่ได้ว่าคอลัมน์ใดเรียงลำดับได้ดีกว่า แต่ก็ไม่ได้พิสูจน์ว่าดีเท่ากัน",
        ))  # fmt: skip
    if not all(pair.test.informative for pair in pairs):
        sentences.append(say(
            "Where p is undefined, the test has no variation to measure, as when two columns rank the cases alike.",
            th="คู่ที่ค่า p ไม่นิยาม คือคู่ที่ไม่มีความแปรปรวนให้ทดสอบ เช่น สองคอลัมน์เรียงลำดับตัวอย่างเหมือนกัน",
        ))  # fmt: skip
    if (tests := len(pairs)) > 1:
        sentences.append(say(
            f"Among {tests} comparisons, one can look real by luck. Go by Holm's p, which allows for that; the intervals do not. The best AUC of several is itself optimistic.",
            th=f"เมื่อเปรียบเทียบถึง {tests} คู่ บางคู่อาจดูต่างกันเพราะความบังเอิญ จึงควรใช้ค่า p ที่ปรับด้วยวิธี Holm (ช่วงความเชื่อมั่นไม่ได้ปรับ) และ AUC ของคอลัมน์ที่ดีที่สุดก็มักสูงเกินจริง",
        ))  # fmt: skip
    return sentences


def limits() -> list[str]:
    return [
        say(
            "The figures are fair only if no model was trained or tuned on these cases. The file cannot show that.",
            th="ตัวเลขเหล่านี้เชื่อถือได้ก็ต่อเมื่อไม่ได้ใช้ข้อมูลชุดนี้ฝึกหรือปรับแบบจำลอง ซึ่งดูจากไฟล์อย่างเดียวไม่ได้",
        ),
        say(
            "Each interval is a score interval, built on DeLong's standard error. Intervals cover the luck of sampling independent cases. They do not cover wrong labels, several rows from one person, or use on another population.",
            th="ช่วงความเชื่อมั่นใช้วิธี score interval โดยอาศัยค่าคลาดเคลื่อนมาตรฐานของ DeLong ช่วงเหล่านี้ครอบคลุมเฉพาะความคลาดเคลื่อนจากการสุ่มตัวอย่างที่เป็นอิสระต่อกัน ไม่รวมกรณีที่ผลเฉลยผิด หลายแถวมาจากคนเดียวกัน หรือนำไปใช้กับประชากรกลุ่มอื่น",
        ),
    ]
