"""Lesson 04: AUC."""

import math
from statistics import NormalDist

import numpy as np

from rocteach.exercises import NumberWhere, Question, exercise
from rocteach.language import say


@exercise("04.pairs")
def count_pairs_with_ties() -> Question:
    lead = np.subtract.outer([5, 3, 3], [4, 3, 2, 1])
    won, tied, lost = (int(outcome.sum()) for outcome in (lead > 0, lead == 0, lead < 0))
    return Question(
        right=(won + tied / 2) / lead.size,
        praise=say(
            "Ratings serve as well as probabilities, since only their order is used.",
            th="ระดับ 1 ถึง 5 ก็ใช้ได้ไม่ต่างจากความน่าจะเป็น เพราะ AUC ดูแค่ลำดับ",
        ),
        mistakes=[
            (
                won / lead.size,
                say(
                    "That is what you get if the ties count as wrong. Each is worth one half.",
                    th="จะได้ค่านี้ถ้านับคู่เสมอเป็นคู่ผิด แต่คู่เสมอต้องได้คู่ละครึ่ง",
                ),
            ),
            (
                (won + tied) / lead.size,
                say(
                    "That is what you get if the ties count as right. Each is worth one half.",
                    th="จะได้ค่านี้ถ้านับคู่เสมอเป็นคู่ถูก แต่คู่เสมอต้องได้คู่ละครึ่ง",
                ),
            ),
            (
                won / (won + lost),
                say(
                    "That is what you get if the ties are left out. They are pairs too, and each is worth one half.",
                    th="จะได้ค่านี้ถ้าตัดคู่เสมอทิ้งไป แต่คู่เสมอก็ต้องนับด้วย โดยได้คู่ละครึ่ง",
                ),
            ),
            (
                (lost + tied / 2) / lead.size,
                say(
                    "That is the area above the curve. A pair is right when the sick patient has the higher rating.",
                    th="ค่านี้คือพื้นที่เหนือเส้นโค้ง คู่ที่ถูกคือคู่ที่คนป่วยได้ระดับสูงกว่า",
                ),
            ),
            (
                won + tied / 2,
                say(
                    "That is the number of pairs won. Divide it by the number of pairs.",
                    th="ค่านี้คือจำนวนคู่ที่เรียงถูก ต้องหารด้วยจำนวนคู่ทั้งหมดอีกที",
                ),
            ),
        ],
        otherwise=say(
            "Draw a grid with a row for each sick patient and a column for each healthy one, and fill in 1, ½ or 0.",
            th="ตีตารางให้คนป่วยอยู่คนละแถว คนปกติอยู่คนละคอลัมน์ แล้วเติม 1, ½ หรือ 0 ลงในแต่ละช่อง",
        ),
    )


@exercise("04.one_corner")
def area_under_one_corner() -> Question:
    return Question(
        right=lambda recall, specificity: (recall + specificity) / 2,
        trials=[(0.6, 0.9), (0.8, 0.3), (0.0, 1.0)],
        draw_trial=lambda rng: tuple(rng.uniform(0.05, 0.95, size=2).round(2).tolist()),
        praise=say(
            "It is the mean of recall and specificity: a fact about one threshold, under the name of AUC.",
            th="ได้ค่าเฉลี่ยของ Recall กับ Specificity ซึ่งวัดที่ Threshold ค่าเดียว จึงไม่ใช่ AUC ของคะแนน",
        ),
        mistakes=[
            (
                lambda recall, specificity: recall * specificity,
                say(
                    "That is only the rectangle below and to the right of the corner. Add the two triangles.",
                    th="นี่เป็นแค่สี่เหลี่ยมผืนผ้าที่อยู่ทางขวาล่างของจุดหักมุม ยังขาดสามเหลี่ยมอีกสองรูป",
                ),
            ),
            (
                lambda recall, specificity: (recall + 1 - specificity) / 2,
                say(
                    "That is the area for a corner at FPR = specificity. FPR is 1 − specificity.",
                    th="ค่านี้คือพื้นที่เมื่อจุดหักมุมอยู่ที่ FPR = Specificity แต่ FPR คือ 1 − Specificity",
                ),
            ),
            (
                lambda recall, specificity: specificity * (recall + 1) / 2,
                say(
                    "That is the trapezoid to the right of the corner. Add the triangle to its left.",
                    th="นี่คือสี่เหลี่ยมคางหมูทางขวาของจุดหักมุม ต้องบวกสามเหลี่ยมทางซ้ายด้วย",
                ),
            ),
            (
                lambda recall, specificity: recall + specificity,
                say(
                    "That is twice the area. A triangle and a trapezoid each have a division by 2.",
                    th="ค่านี้เป็นสองเท่าของพื้นที่ ทั้งสูตรสามเหลี่ยมและสูตรสี่เหลี่ยมคางหมูต้องหารด้วย 2",
                ),
            ),
        ],
        otherwise=say(
            "The curve joins (0, 0), (1 − specificity, recall) and (1, 1).",
            th="เส้นโค้งนี้เชื่อมสามจุด คือ (0, 0), (1 − Specificity, Recall) และ (1, 1)",
        ),
    )


@exercise("04.separation")
def separation_for_a_wide_bell() -> Question:
    def auc(separation: float, spread: float) -> float:
        return NormalDist().cdf(separation / math.hypot(1, spread))

    def reaching(spread: float) -> NumberWhere:
        exact = NormalDist().inv_cdf(0.9) * math.hypot(1, spread)
        return NumberWhere(lambda separation: abs(auc(separation, spread) - 0.9) < 0.006, exact)

    return Question(
        right=reaching(2),
        praise=say(
            "A wider bell has to stand further away. What counts is the distance compared with the widths.",
            th="ระฆังที่กว้างกว่าต้องอยู่ห่างออกไปอีก สิ่งสำคัญคือระยะห่างเมื่อเทียบกับความกว้าง",
        ),
        mistakes=[
            (
                reaching(1),
                lambda separation: say(
                    f"That gives an AUC of 0.9 when the spread is 1. With a spread of 2 it gives only {auc(separation, 2):.3f}.",
                    th=f"ค่านี้ให้ AUC 0.9 เมื่อการกระจายเป็น 1 แต่เมื่อการกระจายเป็น 2 จะได้เพียง {auc(separation, 2):.3f}",
                ),
            ),
            (
                NumberWhere(lambda separation: separation >= 0 and auc(separation, 2) < 0.9, 2.3),
                lambda separation: say(
                    f"With a spread of 2, that gives an AUC of {auc(separation, 2):.3f}. Move the bells further apart.",
                    th=f"เมื่อการกระจายเป็น 2 ระยะนี้ให้ AUC {auc(separation, 2):.3f} ต้องเลื่อนระฆังให้ห่างกันอีก",
                ),
            ),
            (
                NumberWhere(lambda separation: auc(separation, 2) > 0.9, 4),
                lambda separation: say(
                    f"With a spread of 2, that gives an AUC of {auc(separation, 2):.3f}. Move the bells closer.",
                    th=f"เมื่อการกระจายเป็น 2 ระยะนี้ให้ AUC {auc(separation, 2):.3f} ต้องเลื่อนระฆังเข้ามาใกล้กันอีก",
                ),
            ),
        ],
        otherwise=say(
            "Give the value of the Separation slider, between 0 and 6.",
            th="ให้ตอบค่าของแถบเลื่อนระยะห่าง ซึ่งอยู่ระหว่าง 0 ถึง 6",
        ),
    )


@exercise("04.what_moves")
def what_changes_the_auc() -> Question:
    return Question(
        right="c",
        praise=say(
            "Rounding turns pairs that had an order into ties. Keep every digit of your scores.",
            th="การปัดเศษทำให้คู่ที่เคยมีลำดับกลายเป็นคู่เสมอ จึงควรเก็บคะแนนไว้ครบทุกหลัก",
        ),
        mistakes=[
            (
                "a",
                say(
                    "AUC is worked out from all thresholds, so the one you pick never enters into it.",
                    th="AUC คิดจาก Threshold ทุกค่าอยู่แล้ว เราจะเลือกใช้ค่าไหนก็ไม่เกี่ยว",
                ),
            ),
            (
                "b",
                say(
                    "The larger of two scores also has the larger square root, so every pair keeps its order.",
                    th="คะแนนที่มากกว่าย่อมมีรากที่สองมากกว่าด้วย ลำดับของทุกคู่จึงเหมือนเดิม",
                ),
            ),
            (
                "d",
                say(
                    "Every column of the grid appears twice, at half the width. The filled share is the same.",
                    th="ทุกคอลัมน์ในตารางจะซ้ำเป็นสองและแคบลงครึ่งหนึ่ง สัดส่วนที่ระบายสีจึงเท่าเดิม",
                ),
            ),
        ],
        otherwise=say(
            'Answer with one letter, from "a" to "d".', th='ตอบเป็นตัวอักษรตัวเดียว ตั้งแต่ "a" ถึง "d"'
        ),
    )
