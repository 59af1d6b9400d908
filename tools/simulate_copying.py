"""What pasted code earns in each assignment, and whether every student's version is sound.

    python -m tools.simulate_copying --students 300

Each made-up student hands in three notebooks: their own model answers, the public solution with
the first of each blank's choices, and the model answers of the student before them. Pasted code
is left as it is: whoever reads their question and changes its numbers gets the marks.
"""

import argparse
import contextlib
import io
import sys
from dataclasses import dataclass
from typing import Any

import numpy as np

from rocteach import bundle
from rocteach.classroom.handout import fill, seed_of
from rocteach.classroom.marks.trial import TrustedKernel, model_answers, try_answers
from rocteach.classroom.master.cells import Master, Student
from rocteach.classroom.master.reader import read_editions
from rocteach.classroom.record import total

# What each assignment sets out to teach, as claims about the model answers of any student.
LESSONS = {
    "hw1": [
        "min(tp, fp, fn, tn) >= 10",
        "abs(accuracy - lazy_accuracy) < 0.12",
        "len({round(rate, 3) for rate in (officer, patient, nurse)}) == 3",
        "0 < safe_threshold < 0.5 and extra_visits > 100",
    ],
    "hw2": [
        "len(set(tapper_fpr)) == 6 and 0.7 < tapper_auc < best_case_auc < meter_auc",
        "0 < corner[0] < corner[1] < 1 and opposite[0] < opposite[1]",
        "0 < opposite[0] and opposite[1] > 0.2",
        "sensitive_auc + 0.01 < retuned_auc < meter_auc",
    ],
    "hw3": [
        "early_loss + 0.01 < late_loss",
        "0 < blast_recall < 0.7 and matrix[3].argmax() in (1, 3) and by_class + 0.03 < by_leaf",
        "lookalike_auc < min(blast_auc, micro_auc) and alarm_rates[0] > blast_recall",
        "season_precision < min(0.25, blast_ap, curve_precision)",
    ],
    "hw4": [
        "clean_auc + 0.03 < rt.roc_auc(y_report, new_report)",
        "chosen_threshold > 0.5 and saving > 0",
        "gap_interval[0] > 0 and forecast > 2 * y_test.sum()",
        "extra_flagged > 20",
    ],
}


@dataclass(frozen=True)
class Outcome:
    """Shares of the automatic marks, one for each student, and the claims that failed."""

    own: list[float]
    public: list[float]
    classmate: list[float]
    broken: list[str]


def simulate(name: str, students: int) -> Outcome:
    master = read_editions(bundle.ASSIGNMENTS / f"{name}.md")["en"]
    room = [Student(str(n), "", "en", seed_of(str(n), name)) for n in range(students)]
    firsts = {blank: options[:1] for blank, options in master.choices.items()}
    model, outcome = model_answers(master), Outcome([], [], [], [])
    public = {question: fill(code, firsts, seed=0) for question, code in model.items()}
    for number, student in enumerate(room):
        copied = {q: master.fill(code, room[number - 1].seed) for q, code in model.items()}
        kernel = TrustedKernel()
        outcome.own.append(_share(master, student, model, kernel))
        outcome.public.append(_share(master, student, public, TrustedKernel()))
        outcome.classmate.append(_share(master, student, copied, TrustedKernel()))
        outcome.broken.extend(claim for claim in LESSONS[name] if not eval(claim, kernel.names))
        outcome.broken.extend(_complaints(master, kernel.names))
    return outcome


def _share(
    master: Master, student: Student, answers: dict[str, str], kernel: TrustedKernel
) -> float:
    points = sum(question.points for question in master.questions.values() if question.test)
    return total(try_answers(master, student, answers, kernel).values()) / points


def _complaints(master: Master, names: dict[str, Any]) -> list[str]:
    """What the visible checks say against the model answers. Their pictures are left out."""
    with contextlib.redirect_stdout(said := io.StringIO()):
        for cell in (cell for cell in master.cells if cell.role == "check"):
            lines = cell.source.splitlines()
            exec(
                "\n".join(line for line in lines if "plot" not in line and "panel" not in line),
                names,
            )
    return [line for line in said.getvalue().splitlines() if line.startswith("✗")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", nargs="*", default=list(LESSONS))
    parser.add_argument("--students", type=int, default=300)
    options = parser.parse_args()
    print("| | Own answers | Public solution | A classmate's code | Claims that fail |")
    print("|---|---:|---:|---:|---:|")
    is_sound = True
    for name in options.names:
        found = simulate(name, options.students)
        own, public, classmate = map(np.mean, (found.own, found.public, found.classmate))
        print(f"| {name} | {own:.1%} | {public:.0%} | {classmate:.0%} | {len(found.broken)} |")
        for claim in dict.fromkeys(found.broken):
            print(f"{name}, {found.broken.count(claim)} times: {claim}", file=sys.stderr)
        is_sound &= own == 1 and max(public, classmate) < 0.5 and not found.broken
    sys.exit(not is_sound)


if __name__ == "__main__":
    main()
