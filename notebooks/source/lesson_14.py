"""Lesson 14: a new place."""

from rocteach.exercises import Question, exercise
from rocteach.language import say


@exercise("14.after")
def chance_after_a_result() -> Question:
    def odds_after(chance: float, ratio: float) -> float:
        return chance / (1 - chance) * ratio

    def as_chance(odds: float) -> float:
        return odds / (1 + odds)

    return Question(
        right=lambda chance, ratio: as_chance(odds_after(chance, ratio)),
        trials=[(0.2, 3), (0.05, 9), (0.5, 0.1)],
        draw_trial=lambda rng: (int(rng.integers(5, 95)) / 100, int(rng.integers(2, 200)) / 10),
        praise=say(
            "The result supplies the ratio, and the place supplies the chance before.",
            th="ผลตรวจเป็นตัวกำหนด LR ส่วนสถานที่เป็นตัวกำหนดโอกาสป่วยก่อนตรวจ",
        ),
        mistakes=[
            (
                lambda chance, ratio: chance * ratio,
                say(
                    "That multiplies the chance, and can pass 1. The ratio multiplies the odds, chance / (1 − chance).",
                    th="แบบนี้เอา LR ไปคูณความน่าจะเป็น ซึ่งอาจได้เกิน 1 ต้องคูณกับ odds คือ p / (1 − p)",
                ),
            ),
            (
                odds_after,
                say(
                    "Those are the odds after the test. Turn them back into a chance: odds / (1 + odds).",
                    th="ค่านี้คือ odds หลังตรวจ ให้แปลงกลับเป็นความน่าจะเป็นด้วย odds / (1 + odds)",
                ),
            ),
            (
                lambda chance, ratio: as_chance(chance * ratio),
                say(
                    "The way back is right, but the start is a chance. Turn it into odds first: chance / (1 − chance).",
                    th="ขาแปลงกลับถูกแล้ว แต่ค่าตั้งต้นยังเป็นความน่าจะเป็นอยู่ ต้องแปลงเป็น odds ก่อนด้วย p / (1 − p)",
                ),
            ),
            (
                lambda chance, ratio: 1 - as_chance(odds_after(chance, ratio)),
                say(
                    "That is the chance of being healthy. Give the chance of being sick.",
                    th="ค่านี้คือโอกาสที่จะไม่ป่วย ให้คืนค่าโอกาสที่จะป่วย",
                ),
            ),
        ],
        otherwise=say(
            "Go from the chance to odds, multiply by the ratio, and go back to a chance.",
            th="แปลงความน่าจะเป็นเป็น odds คูณด้วย LR แล้วแปลงกลับเป็นความน่าจะเป็น",
        ),
    )


@exercise("14.mix")
def recall_for_another_mix() -> Question:
    small, of_small, of_large = 0.6, 0.55, 0.95
    return Question(
        right=small * of_small + (1 - small) * of_large,
        praise=say(
            "The same camera finds twenty fewer cracks in a hundred than the brochure says.",
            th="กล้องตัวเดิม แต่ในรอยร้าวร้อยรอยจะพบน้อยกว่าที่แผ่นพับบอกไว้ถึงยี่สิบรอย",
        ),
        mistakes=[
            (
                0.91,
                say(
                    "That is the recall for the maker's mix of cracks. Yours has more small ones.",
                    th="ค่านี้คือ Recall ตามสัดส่วนรอยร้าวของผู้ผลิต แต่ถนนของเรามีรอยเล็กมากกว่า",
                ),
            ),
            (
                (of_small + of_large) / 2,
                say(
                    "That counts the two kinds equally. Weight each by its share of your cracks.",
                    th="ค่านี้ให้น้ำหนักรอยร้าวสองชนิดเท่ากัน ต้องถ่วงน้ำหนักตามสัดส่วนบนถนนของเรา",
                ),
            ),
            (
                small * of_large + (1 - small) * of_small,
                say(
                    "The weights are swapped: it is the small cracks that make up 60%.",
                    th="น้ำหนักสลับกันอยู่ ที่มี 60% คือรอยเล็ก",
                ),
            ),
            (
                1 - small * of_small - (1 - small) * of_large,
                say(
                    "That is the share of cracks that are missed. Recall is the share that are found.",
                    th="ค่านี้คือสัดส่วนของรอยร้าวที่ตรวจไม่พบ ส่วน Recall คือสัดส่วนที่ตรวจพบ",
                ),
            ),
            (
                small * of_small,
                say(
                    "Those are the small cracks found. Add the large ones that are found.",
                    th="ค่านี้นับเฉพาะรอยเล็กที่ตรวจพบ ต้องบวกรอยใหญ่ที่ตรวจพบด้วย",
                ),
            ),
        ],
        otherwise=say(
            "Multiply each kind's recall by its share of your cracks, and add the two.",
            th="นำ Recall ของรอยร้าวแต่ละชนิดคูณกับสัดส่วนของชนิดนั้นบนถนนของเรา แล้วบวกกัน",
        ),
    )


@exercise("14.budget")
def more_rows_or_more_patients() -> Question:
    return Question(
        right="b",
        praise=say(
            "New patients bring news. New rows from the old ones mostly repeat it.",
            th="คนไข้ใหม่ให้ข้อมูลใหม่ ส่วนแถวใหม่จากคนเดิมมักบอกเรื่องเดิมซ้ำ",
        ),
        mistakes=[
            (
                "a",
                say(
                    "The new slices look like the old ones. The luck of which patients you met is unchanged.",
                    th="ภาพที่ได้เพิ่มก็คล้ายภาพเดิม ความบังเอิญว่าเราได้ใครมาเป็นคนไข้ยังมีอยู่เท่าเดิม",
                ),
            ),
            (
                "c",
                say(
                    "The interval gets narrower, but the result is no surer: it just misses the truth more often.",
                    th="ช่วงแคบลงก็จริง แต่ผลไม่ได้แน่นอนขึ้น มีแต่จะพลาดค่าจริงบ่อยขึ้น",
                ),
            ),
            (
                "d",
                say(
                    "More resamples add no data, and resampling rows still takes them for strangers.",
                    th="เพิ่มจำนวนรอบไม่ได้ทำให้มีข้อมูลเพิ่ม และการสุ่มทีละแถวก็ยังถือว่าแต่ละแถวเป็นคนละคนอยู่ดี",
                ),
            ),
        ],
        otherwise=say('Answer "a", "b", "c" or "d".', th='ให้ตอบ "a", "b", "c" หรือ "d"'),
    )


@exercise("14.misses")
def misses_that_keep_the_promise() -> Question:
    from scipy.stats import binom

    sick = 200
    allowed = sum(1 for misses in range(1, sick) if binom.cdf(misses, sick, 0.1) <= 0.05)
    return Question(
        right=allowed,
        praise=say(
            "Four times the patients, and the threshold may sit much closer to the edge.",
            th="เมื่อมีผู้ป่วยมากขึ้นสี่เท่า ก็วาง Threshold ชิดขอบได้มากขึ้นเยอะ",
        ),
        mistakes=[
            (
                sick // 10,
                say(
                    "That just meets 90% on the sample, and breaks the promise more often than not.",
                    th="จำนวนนี้ได้ 90% พอดีในกลุ่มตัวอย่าง จึงมีโอกาสเกินครึ่งที่จะทำไม่ได้ตามที่รับปาก",
                ),
            ),
            (
                allowed + 1,
                say(
                    "With that many misses the risk is just over 5%. If you counted up to the threshold's own patient, take one off: that patient is found.",
                    th="ถ้ายอมพลาดเท่านี้ ความเสี่ยงจะเกิน 5% ไปเล็กน้อย ถ้านับรวมคนที่อยู่ตรง Threshold พอดี ให้หักออกหนึ่งคน เพราะคนนั้นยังตรวจพบ",
                ),
            ),
            (
                4,
                say(
                    "That is one in 50 again, which is safe but stricter than it need be. A larger study needs a smaller margin.",
                    th="จำนวนนี้คือหนึ่งใน 50 เท่าเดิม ปลอดภัยก็จริงแต่เข้มเกินจำเป็น ข้อมูลมากขึ้นก็เผื่อน้อยลงได้",
                ),
            ),
            (
                allowed - 1,
                say(
                    "That is safe, but the risk stays under 5% with more misses than that.",
                    th="จำนวนนี้ปลอดภัย แต่ยอมพลาดมากกว่านี้ ความเสี่ยงก็ยังไม่เกิน 5%",
                ),
            ),
            (
                sick - allowed,
                say(
                    "That is how many it must find. Give how many it may miss.",
                    th="จำนวนนี้คือคนที่ต้องหาเจอ ให้ตอบจำนวนที่พลาดได้",
                ),
            ),
        ],
        otherwise=say(
            "Find the largest `misses` for which `binom.cdf(misses, 200, 0.1)` is at most 0.05.",
            th="ให้หา `misses` ที่มากที่สุดที่ทำให้ `binom.cdf(misses, 200, 0.1)` ไม่เกิน 0.05",
        ),
    )
