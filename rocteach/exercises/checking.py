"""Judge the answer to an exercise."""

import copy
import warnings
from collections.abc import Mapping
from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from rocteach.exercises.feedback import Feedback
from rocteach.exercises.question import QUESTIONS, Question, is_rounded, matches, wrong_form
from rocteach.language import say


def check(name: str, answer: Any) -> Feedback:
    """Say whether the answer to an exercise is right and, if not, what went wrong."""
    question = find_question(name)
    if _is_blank(answer):
        return _blank()
    if question.trials:
        return _check_function(question, answer)
    return _judge(question, [answer], lambda expected: [expected])


def find_question(name: str) -> Question:
    lesson = str(name).partition(".")[0]
    if lesson.isdecimal() and find_spec(module := f"{__package__}.lesson_{lesson}"):
        import_module(module)
    if name not in QUESTIONS:
        raise ValueError(
            say(
                f"No exercise is called {name!r}. Keep the name that the lesson passes to rt.check.",
                th=f"ไม่มีแบบฝึกหัดชื่อ {name!r} ให้ใช้ชื่อเดิมที่บทเรียนส่งให้ rt.check",
            )
        )
    return QUESTIONS[name]()


def _check_function(question: Question, answer: Any) -> Feedback:
    def results_of(function: Any) -> list[Any]:
        # A trial may divide by zero on purpose, and an answer may change its arguments.
        with warnings.catch_warnings(action="ignore"):
            return [function(*copy.deepcopy(arguments)) for arguments in question.trials]

    if not callable(answer):
        return Feedback(
            "wrong",
            say(
                "Pass the function itself: its name, with no brackets after it.",
                th="ให้ส่งตัวฟังก์ชันมาตรวจ คือเขียนแค่ชื่อ ไม่ต้องมีวงเล็บตามหลัง",
            ),
        )
    try:
        results = results_of(answer)
    except Exception as error:
        problem = f"`{type(error).__name__}: {error}`"
        if "ellipsis" in problem:
            return _blank()
        return Feedback("wrong", _explain(problem))
    if all(result is None for result in results):
        return Feedback(
            "wrong",
            say(
                "Your function gives nothing back. Does it end with `return`?",
                th="ฟังก์ชันของคุณไม่ได้คืนค่าอะไรเลย ลืม `return` หรือเปล่า",
            ),
        )
    return _blank() if _is_blank(results) else _judge(question, results, results_of)


def _judge(question: Question, results: list[Any], results_of: Any) -> Feedback:
    right = results_of(question.right)
    if matches(results, right, question.tolerance):
        return Feedback("right", question.praise)
    for mistake, message in question.mistakes:
        if matches(results, results_of(mistake), question.tolerance):
            return Feedback("wrong", message)
    if question.trials:
        return Feedback("wrong", _against_trials(question, results, right))
    if is_rounded(results[0], right[0], question.tolerance):
        return Feedback(
            "wrong",
            say(
                "Close, but rounded too far. Keep three decimals, or let Python do the sum.",
                th="ใกล้แล้ว แต่ปัดเศษมากเกินไป ให้ตอบทศนิยมสามตำแหน่ง หรือให้ Python คำนวณให้",
            ),
        )
    return Feedback("wrong", wrong_form(results[0], right[0]) or question.otherwise)


def _against_trials(question: Question, results: list[Any], right: list[Any]) -> str:
    """Advice for a function, with the first trial that it fails."""
    if len(results) > 1 and len(set(map(_brief, results))) == 1:
        return say(
            "Your function gives the same answer whatever it is given. Work from its own arguments, not from the lesson's variables.",
            th="ฟังก์ชันของคุณคืนค่าเดิมเสมอไม่ว่าจะรับอะไรเข้าไป ให้คำนวณจากอาร์กิวเมนต์ของฟังก์ชันเอง ไม่ใช่จากตัวแปรในบทเรียน",
        )
    trial = next(i for i, r in enumerate(results) if not matches(r, right[i], question.tolerance))
    given, got, wanted = map(_brief, (question.trials[trial], results[trial], right[trial]))
    if len(given) < 100 and "\n" not in given:
        opening = say(f"Given `{given}`", th=f"เมื่อรับ `{given}`")
    else:
        opening = say("On one of our trials", th="เมื่อลองกับข้อมูลชุดหนึ่ง")
    evidence = say(
        f"{opening}, your function returns `{got}` and should return `{wanted}`.",
        th=f"{opening} ฟังก์ชันของคุณคืนค่า `{got}` แต่ควรได้ `{wanted}`",
    )
    return f"{question.otherwise} {evidence}"


def _explain(problem: str) -> str:
    if "truth value of an array" in problem:
        return say(
            "NumPy could not combine your masks. Write `&`, not `and`, and put each comparison in brackets: `(a == 1) & (b == 0)`.",
            th="NumPy รวม mask ของคุณไม่ได้ ให้ใช้ `&` แทน `and` และใส่วงเล็บครอบการเปรียบเทียบแต่ละอัน เช่น `(a == 1) & (b == 0)`",
        )
    return say(
        f"Your function stopped with {problem}", th=f"ฟังก์ชันของคุณหยุดทำงานด้วยข้อผิดพลาด {problem}"
    )


def _is_blank(answer: Any) -> bool:
    if isinstance(answer, Mapping):
        answer = list(answer.values())
    if isinstance(answer, tuple | list):
        return any(
            part is ... or (isinstance(part, tuple | list | Mapping) and _is_blank(part))
            for part in answer
        )
    return answer is ... or answer is None or (isinstance(answer, str) and not answer.strip(". "))


def _blank() -> Feedback:
    return Feedback(
        "blank",
        say(
            "Replace each `...` with your answer, then run the cell again.",
            th="แทน `...` ทุกแห่งด้วยคำตอบของคุณ แล้วรันเซลล์นี้อีกครั้ง",
        ),
    )


def _brief(value: Any) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_brief, value))
    if isinstance(value, list):
        return f"[{_brief(tuple(value[:12]))}{', …' * (len(value) > 12)}]"
    if isinstance(value, np.ndarray | np.generic | float):
        return np.array2string(np.asarray(value), precision=4, threshold=12, separator=", ")
    return repr(value)
