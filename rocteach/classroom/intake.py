"""Which of a student's files counts? Accepted work gives way only to one new, real notebook."""

from collections.abc import Container

from rocteach.classroom.outcome import Outcome
from rocteach.classroom.owners import BESIDE_THE_POINT, Claim
from rocteach.classroom.submission import Submission


def take_in(
    outcome: Outcome, claim: Claim, handouts: Container[str], chosen: Submission | None = None
) -> Submission | None:
    """Note all that was found, and give the file that counts if it is among them.

    `handouts` holds the wording of each handout that the student was given.
    """
    for dispute in claim.disputes:
        outcome.note(*dispute)
    notebooks = [file for file in claim.files if not file.fault]
    if chosen:
        outcome.superseded += [file.digest for file in notebooks]
        outcome.note("chosen", chosen.name)
        return _accept(outcome, chosen, untouched=False)

    untouched = [file for file in notebooks if file.wording in handouts]
    others = [file for file in claim.files if file not in untouched]
    if claim.disputes or any(file.fault != "wrong_assignment" for file in others):
        if outcome.untouched:  # Its 0 would hide that work was handed in.
            outcome.digest, outcome.fingerprint, outcome.results = "", "", {}
            outcome.untouched = False
    elif untouched and (outcome.untouched or outcome.status == "missing"):
        return _accept(outcome, untouched[0], untouched=True)

    work = []
    for file in notebooks:
        if file.digest == outcome.digest:
            work.append(file)
        elif file in untouched:
            outcome.note("untouched", file.name)
        elif file.digest in outcome.superseded:
            outcome.note("superseded", file.name)
        else:
            work.append(file)
    counted = _only_one(outcome, work)

    faulty = [file for file in others if file.fault and file.fault not in BESIDE_THE_POINT]
    if not faulty and not notebooks:  # Beside a notebook, a PDF is only an attachment.
        faulty = others
    if not outcome.digest and not work:
        faulty = faulty or [file for file in others if file.fault]
        if claim.disputes and all(file.fault in BESIDE_THE_POINT for file in faulty):
            outcome.status, outcome.file = "mismatch", ""
        elif faulty:
            outcome.status, outcome.file = faulty[0].fault, faulty.pop(0).name
    for file in faulty:
        outcome.note("faulty", file.name, file.fault)
    return counted


def _only_one(outcome: Outcome, work: list[Submission]) -> Submission | None:
    different = {file.digest: file.name for file in work}
    if len(different) > 1:
        outcome.rivals = different
        outcome.status = outcome.status if outcome.digest else "duplicate"
        return None
    if not work:
        return None
    if len(work) > 1:
        outcome.note("identical", "; ".join(file.name for file in work))
    if work[0].digest == outcome.digest:  # An old download settles nothing among the rivals.
        return work[0]
    return _accept(outcome, work[0], untouched=False)


def _accept(outcome: Outcome, file: Submission, untouched: bool) -> Submission:
    if outcome.digest not in ("", file.digest) and not outcome.untouched:
        outcome.note("replaces", outcome.file, file.name)
    outcome.superseded = sorted({*outcome.superseded, *outcome.rivals, *outcome.accepted})
    if file.digest not in outcome.accepted:
        outcome.accepted.append(file.digest)
    outcome.file, outcome.digest, outcome.untouched = file.name, file.digest, untouched
    outcome.rivals = {}
    return file
