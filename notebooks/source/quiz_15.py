"""Quiz 15: judging a language model."""

from random import Random

from rocteach.language import say
from rocteach.metrics import Confusion
from rocteach.quiz import Item, choice, number, quiz, require, rounded
from rocteach.quiz.authoring import POINTS, rising, roc_chart, roc_series


@quiz("A score from the tokens", th="คะแนนจากความน่าจะเป็นของ token")
def token_probability(rng: Random) -> Item:
    yes, no, filler = rng.randint(10, 45), rng.randint(20, 55), rng.randint(5, 15)
    require(yes + no + filler < 95)
    tokens = sorted({"yes": yes, "no": no, "The": filler}.items(), key=lambda pair: -pair[1])
    right = yes / (yes + no)
    return number(
        say(
            "A language model is asked “Is this review positive? Answer yes or no.” These are the probabilities of the first token of its reply.",
            th="เราถามแบบจำลองภาษาว่า “Is this review positive? Answer yes or no.” ความน่าจะเป็นของ token แรกในคำตอบเป็นดังตาราง",
        ),
        say(
            "What score does the review get, if only yes and no may compete?",
            th="ถ้าให้แข่งกันเฉพาะ yes กับ no บทวิจารณ์นี้จะได้คะแนนของคลาสบวกเท่าใด",
        ),
        right,
        say(
            f"The score is P(yes) / (P(yes) + P(no)) = {yes / 100} / {(yes + no) / 100} = {rounded(right)}.",
            th=f"คะแนนคือ P(yes) / (P(yes) + P(no)) = {yes / 100} / {(yes + no) / 100} = {rounded(right)}",
        ),
        [
            (
                yes / 100,
                say(
                    "That is P(yes) alone, which also falls whenever the model would rather start with another word.",
                    th="ค่านั้นคือ P(yes) อย่างเดียว ซึ่งจะลดลงด้วยเมื่อแบบจำลองอยากขึ้นต้นด้วยคำอื่น",
                ),
            ),
            (
                1 - no / 100,
                say(
                    "That is 1 − P(no), which counts every other token as a yes.",
                    th="ค่านั้นคือ 1 − P(no) ซึ่งนับ token อื่นทั้งหมดเป็น yes",
                ),
            ),
            (
                yes / no,
                say(
                    "Those are the odds of yes against no. Turn them into a share.",
                    th="ค่านั้นคือ odds ของ yes ต่อ no ยังต้องแปลงเป็นสัดส่วน",
                ),
            ),
            (
                yes > no,
                say(
                    "That is only the answer, as 0 or 1. It forgets how close the call was.",
                    th="ค่านั้นเป็นเพียงคำตอบในรูป 0 หรือ 1 ซึ่งไม่บอกว่าสูสีแค่ไหน",
                ),
            ),
        ],
        table=[
            ["Token", say("Probability", th="ความน่าจะเป็น")],
            *([token, f"{share / 100:.2f}"] for token, share in tokens),
            [say("all others", th="อื่น ๆ รวมกัน"), f"{(100 - yes - no - filler) / 100:.2f}"],
        ],
    )


@quiz("Cohen's kappa", th="คิดค่า kappa")
def kappa(rng: Random) -> Item:
    both, judge_only, person_only = rng.randint(8, 24), rng.randint(4, 16), rng.randint(2, 10)
    c = Confusion(tp=both, fp=judge_only, fn=person_only, tn=100 - both - judge_only - person_only)
    judge, person = (both + judge_only) / 100, (both + person_only) / 100
    chance = judge * person + (1 - judge) * (1 - person)
    return number(
        say(
            f"A language model, as judge, and a person each check 100 messages for abuse. Both flag {both}, only the judge flags {judge_only}, only the person flags {person_only}, and neither flags the other {c.tn}.",
            th=f"แบบจำลองภาษาที่เป็นกรรมการกับผู้ตรวจที่เป็นคน ต่างอ่าน 100 ข้อความว่าเป็นการคุกคามหรือไม่ ทั้งคู่ว่าใช่ {both} ข้อความ กรรมการว่าใช่ฝ่ายเดียว {judge_only} ข้อความ ผู้ตรวจว่าใช่ฝ่ายเดียว {person_only} ข้อความ และทั้งคู่ว่าไม่ใช่ {c.tn} ข้อความ",
        ),
        say("What is Cohen's kappa?", th="Cohen's kappa เท่ากับเท่าใด"),
        c.kappa,
        say(
            f"They agree on {c.accuracy}. By chance they would agree on {judge} × {person} + {1 - judge:g} × {1 - person:g} = {chance:g}. Kappa is ({c.accuracy} − {chance:g}) / (1 − {chance:g}) = {rounded(c.kappa)}.",
            th=f"ทั้งคู่เห็นตรงกัน {c.accuracy} ถ้าตอบสุ่มจะตรงกัน {judge} × {person} + {1 - judge:g} × {1 - person:g} = {chance:g} kappa จึงเป็น ({c.accuracy} − {chance:g}) / (1 − {chance:g}) = {rounded(c.kappa)}",
        ),
        [
            (
                c.accuracy,
                say(
                    "That is the plain agreement, much of which luck alone would bring.",
                    th="ค่านั้นคือสัดส่วนที่เห็นตรงกันเฉย ๆ ซึ่งส่วนใหญ่เกิดได้ด้วยความบังเอิญ",
                ),
            ),
            (
                2 * c.accuracy - 1,
                say(
                    "That takes chance agreement to be 0.5. Both sides mostly say no, so luck agrees more often than that.",
                    th="ค่านั้นถือว่าตอบสุ่มแล้วจะตรงกัน 0.5 แต่ทั้งสองฝ่ายตอบว่าไม่ใช่เป็นส่วนมาก จึงบังเอิญตรงกันได้บ่อยกว่านั้น",
                ),
            ),
            (
                c.accuracy - chance,
                say(
                    "That is the gain over chance. Divide it by the most that could be gained.",
                    th="ค่านั้นคือส่วนที่ดีกว่าการสุ่ม ยังต้องหารด้วยส่วนที่ดีกว่าได้มากที่สุด",
                ),
            ),
        ],
    )


@quiz("A perfect model meets a judge", th="แบบจำลองไร้ที่ติกับกรรมการที่ผิดได้")
def perfect_model(rng: Random) -> Item:
    abusive, found, alarms = 100 * rng.randint(1, 6), rng.randint(78, 96), rng.randint(2, 8)
    tp, missed = abusive * found // 100, (10_000 - abusive) * alarms // 100
    c = Confusion(tp=tp, fn=missed, fp=abusive - tp, tn=10_000 - abusive - missed)
    return number(
        say(
            f"Of 10,000 messages, {abusive} are abusive, and a perfect model flags exactly those. The test set is labelled by a judge that finds {found}% of the abuse, and has an FPR of {alarms}%.",
            th=f"จาก 10,000 ข้อความ มีข้อความคุกคาม {abusive} ข้อความ และแบบจำลองที่ไร้ที่ติให้ผลบวกตรงทุกข้อความ แต่ผลเฉลยของชุดทดสอบมาจากกรรมการที่หาข้อความคุกคามเจอ {found}% และมี FPR {alarms}%",
        ),
        say(
            "What recall will the report give the perfect model?",
            th="รายงานจะบอกว่าแบบจำลองนี้มี Recall เท่าใด",
        ),
        c.recall,
        say(
            f"The judge labels {tp} abusive messages and {missed} harmless ones as abuse. The model flags only the first kind, so it is given {tp} / {tp + missed} = {rounded(c.recall)}.",
            th=f"กรรมการเฉลยว่าคุกคามถูกต้อง {tp} ข้อความ และเฉลยข้อความปกติผิดเป็นคุกคามอีก {missed} ข้อความ แบบจำลองให้ผลบวกเฉพาะกลุ่มแรก จึงได้ {tp} / {tp + missed} = {rounded(c.recall)}",
        ),
        [
            (
                1,
                say(
                    "That is its true recall. The report knows only the judge's labels.",
                    th="ค่านั้นคือ Recall ที่แท้จริง แต่รายงานรู้จักเพียงผลเฉลยของกรรมการ",
                ),
            ),
            (
                found / 100,
                say(
                    "That is the judge's recall, which the report will show as the model's precision. Whom does the judge call positive?",
                    th="ค่านั้นคือ Recall ของกรรมการ ซึ่งในรายงานจะกลายเป็น Precision ของแบบจำลอง ลองดูว่ากรรมการเฉลยข้อความใดบ้างเป็นคลาสบวก",
                ),
            ),
            (
                c.accuracy,
                say(
                    "That is how often the model and the judge agree, which the report will call accuracy.",
                    th="ค่านั้นคือสัดส่วนที่แบบจำลองกับกรรมการเห็นตรงกัน ซึ่งรายงานจะเรียกว่า Accuracy",
                ),
            ),
        ],
    )


@quiz("Explain the gap", th="อธิบายผลที่ต่างกัน")
def explain_the_gap(rng: Random) -> Item:
    high = rng.randint(88, 96) / 100
    good, poor = f"{high:.2f}", f"{high - rng.randint(6, 10) / 100:.2f}"
    many, prompts = f"{1000 * rng.randint(3, 9):,}", 10 * rng.randint(4, 9)
    stories = {
        "read": say(
            f"With one fixed prompt, a language model has an AUC of {good} on a famous public set of {many} reviews. On as many similar reviews, written after its release, it has {poor}. People labelled both sets.",
            th=f"แบบจำลองภาษาใช้ prompt เดียวตลอด ได้ AUC {good} กับบทวิจารณ์ {many} บทในชุดข้อมูลสาธารณะชื่อดัง แต่ได้ {poor} กับบทวิจารณ์แบบเดียวกันจำนวนเท่ากันที่เขียนหลังแบบจำลองออก ทั้งสองชุดเฉลยโดยคน",
        ),
        "shared": say(
            f"With one fixed prompt, a language model scores {many} reviews written after its release. Against a judge model's labels its AUC is {good}. Against careful people's labels of the same reviews it is {poor}.",
            th=f"แบบจำลองภาษาใช้ prompt เดียวตลอด ให้คะแนนบทวิจารณ์ {many} บทที่เขียนหลังแบบจำลองออก เทียบกับผลเฉลยของแบบจำลองกรรมการได้ AUC {good} แต่เทียบกับผลเฉลยที่คนทำอย่างรอบคอบได้ {poor}",
        ),
        "random": say(
            f"With one fixed prompt, a language model scores {many} reviews written after its release. Against a judge model's labels its AUC is {poor}. Against careful people's labels of the same reviews it is {good}.",
            th=f"แบบจำลองภาษาใช้ prompt เดียวตลอด ให้คะแนนบทวิจารณ์ {many} บทที่เขียนหลังแบบจำลองออก เทียบกับผลเฉลยของแบบจำลองกรรมการได้ AUC {poor} แต่เทียบกับผลเฉลยที่คนทำอย่างรอบคอบได้ {good}",
        ),
        "tuned": say(
            f"A team writes {prompts} prompts, and the best has an AUC of {good} on 60 reviews. On {many} more it has {poor}. All were written after the model's release, and people labelled them.",
            th=f"ทีมหนึ่งเขียน prompt ไว้ {prompts} แบบ แบบที่ดีที่สุดได้ AUC {good} กับบทวิจารณ์ 60 บท แต่ได้ {poor} กับอีก {many} บท ทั้งหมดเขียนหลังแบบจำลองออก และเฉลยโดยคน",
        ),
    }
    texts = {
        "read": say("The model met the test in its training.", th="แบบจำลองเคยเห็นชุดทดสอบตอนฝึก"),
        "shared": say("A judge errs where the model errs too.", th="กรรมการผิดตรงจุดเดียวกับแบบจำลอง"),
        "random": say("A judge errs on reviews taken at random.", th="กรรมการผิดแบบกระจายไปอย่างสุ่ม"),
        "tuned": say("The prompt was tuned on the test cases.", th="prompt ถูกเลือกจากชุดทดสอบ"),
    }
    signs = {
        "read": say(
            "old public texts give a higher figure than texts that the model cannot have read",
            th="ผลจากข้อความสาธารณะเก่าสูงกว่าผลจากข้อความที่แบบจำลองไม่มีทางเคยอ่าน",
        ),
        "shared": say(
            "a judge's labels give a higher figure than people's do, since the model's mistakes are marked right",
            th="ผลเฉลยของกรรมการให้ตัวเลขสูงกว่าผลเฉลยของคน เพราะข้อที่แบบจำลองผิดถูกตรวจว่าถูก",
        ),
        "random": say(
            "a judge's labels pull the figure towards 0.5, since the model is marked wrong for being right",
            th="ผลเฉลยของกรรมการดึงตัวเลขลงไปหา 0.5 เพราะข้อที่แบบจำลองถูกกลับถูกตรวจว่าผิด",
        ),
        "tuned": say(
            "the best of many prompts does worse on cases that had no part in choosing it",
            th="prompt ที่ชนะจากหลายแบบทำได้แย่ลงกับข้อมูลที่ไม่มีส่วนในการเลือก",
        ),
    }
    right = rng.choice(list(stories))
    return choice(
        stories[right],
        say("What best explains the gap?", th="ข้อใดอธิบายผลที่ต่างกันนี้ได้ดีที่สุด"),
        right,
        {
            key: (
                text,
                say(
                    f"Suspect that when {signs[key]}. This story shows something else.",
                    th=f"ควรสงสัยข้อนั้นเมื่อ {signs[key]} ซึ่งไม่ตรงกับโจทย์",
                ),
            )
            for key, text in texts.items()
        },
        say(f"Here {signs[right]}.", th=f"ในข้อนี้ {signs[right]}"),
    )


@quiz("A better cut than yes or no", th="Threshold ที่ดีกว่าคำตอบ yes หรือ no")
def cut_in_a_better_place(rng: Random) -> Item:
    fprs = [0.05, *rising(rng, 3, 2, 12, 20)]
    tprs = [rng.randint(5, 8) / 20, *rising(rng, 3, 11, 19, 20)]
    each = 100 * rng.randint(3, 9)
    accuracies = [
        round(Confusion(tp=tpr, fp=fpr, fn=1 - tpr, tn=1 - fpr).accuracy, 3)
        for fpr, tpr in zip(fprs, tprs, strict=True)
    ]
    right = max(accuracies)
    best = accuracies.index(right)
    require(accuracies.count(right) == 1 and min(accuracies) > 0.55)
    return number(
        say(
            f"This is the ROC curve of a language model's token probability, on {each} positive and {each} negative reviews for validation. Its own yes or no is point P. You may use the threshold of any named point.",
            th=f"ภาพนี้คือเส้นโค้ง ROC ของความน่าจะเป็นของ token จากแบบจำลองภาษา ในชุดตรวจสอบที่มีคำชม {each} บทและคำติ {each} บท คำตอบ yes หรือ no ของแบบจำลองเองคือจุด P คุณเลือกใช้ Threshold ของจุดที่มีชื่อจุดใดก็ได้",
        ),
        say(
            "What is the best accuracy that you can reach on these reviews?",
            th="จะทำ Accuracy ในชุดนี้ได้สูงสุดเท่าใด",
        ),
        right,
        say(
            f"With equal classes, accuracy is the mean of TPR and 1 − FPR. It is highest at {POINTS[best]}: ({tprs[best]} + {1 - fprs[best]:g}) / 2 = {rounded(right)}. Test that threshold on other reviews before you report it.",
            th=f"เมื่อสองคลาสมีจำนวนเท่ากัน Accuracy คือค่าเฉลี่ยของ TPR กับ 1 − FPR ซึ่งสูงสุดที่จุด {POINTS[best]} คือ ({tprs[best]} + {1 - fprs[best]:g}) / 2 = {rounded(right)} ก่อนรายงานต้องทดสอบ Threshold นี้กับบทวิจารณ์ชุดอื่น",
        ),
        [
            (
                accuracies[0],
                say(
                    "That is the accuracy of the model's own answers, which are only a cut at 0.5. You may cut elsewhere.",
                    th="ค่านั้นคือ Accuracy ของคำตอบจากแบบจำลองเอง ซึ่งเป็นแค่การใช้ Threshold 0.5 เราเลือกค่าอื่นได้",
                ),
            ),
            (
                accuracies[-1],
                say(
                    "That is point S, which finds the most praise, but pays for it in false alarms.",
                    th="ค่านั้นคือจุด S ซึ่งหาคำชมเจอมากที่สุด แต่ต้องแลกด้วยการเตือนผิด",
                ),
            ),
            (
                tprs[best],
                say(
                    "That is the recall at the best point. Accuracy counts the negative reviews too.",
                    th="ค่านั้นคือ Recall ของจุดที่ดีที่สุด แต่ Accuracy ต้องนับคำติด้วย",
                ),
            ),
        ],
        chart=roc_chart(roc_series(zip(fprs, tprs, strict=True), POINTS), halves=True),
    )
