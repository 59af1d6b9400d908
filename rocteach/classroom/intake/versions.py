"""Which of a student's files is their work? Nothing but one new, real notebook can be."""

from collections.abc import Container

from rocteach.classroom.intake.owners import NOT_THIS_WORK, Claim
from rocteach.classroom.intake.submission import Submission
from rocteach.classroom.record import Record


def pick_version(record: Record, claim: Claim, handouts: Container[str]) -> Submission | None:
    """Note all that was found, and give the one notebook that could count, if there is one.

    `handouts` holds the wording of each handout that the student was given.
    """
    untouched = [file for file in claim.notebooks if file.wording in handouts]
    others = [file for file in claim.files if file not in untouched]
    if claim.disputes or any(file.fault != "wrong_assignment" for file in others):
        _forget_untouched(record)
    elif untouched and (record.untouched or record.status == "missing"):
        return untouched[0]

    work = _work_among(record, claim.notebooks, untouched)
    unusable = _worth_telling(claim)
    if not record.digest and not work:
        unusable = _give_status(record, claim, unusable)
    for file in unusable:
        record.note("faulty", file.name, file.fault)
    return _only_one(record, work)


def _forget_untouched(record: Record) -> None:
    """The 0 of an untouched handout would hide that work was handed in."""
    if record.untouched:
        record.digest, record.fingerprint, record.results = "", "", {}
        record.untouched = False


def _work_among(
    record: Record, notebooks: list[Submission], untouched: list[Submission]
) -> list[Submission]:
    work = []
    for file in notebooks:
        if file.digest == record.digest:
            work.append(file)
        elif file in untouched:
            record.note("untouched", file.name)
        elif file.digest in record.superseded:
            record.note("superseded", file.name)
        else:
            work.append(file)
    return work


def _worth_telling(claim: Claim) -> list[Submission]:
    """The files that cannot be graded. Beside a notebook, a PDF or other homework is no news."""
    faulty = [file for file in claim.files if file.fault]
    broken = [file for file in faulty if file.fault not in NOT_THIS_WORK]
    unknown = [f for f in faulty if f.fault == "wrong_assignment" and not f.says("assignment")]
    return broken + unknown if broken or claim.notebooks else faulty


def _give_status(record: Record, claim: Claim, faulty: list[Submission]) -> list[Submission]:
    """Say why a student has no notebook to grade, and give the files that this leaves unsaid."""
    faulty = faulty or [file for file in claim.files if file.fault]
    if claim.disputes and all(file.fault in NOT_THIS_WORK for file in faulty):
        record.status, record.file = "mismatch", ""
        return faulty
    if faulty:
        record.status, record.file = faulty[0].fault, faulty[0].name
    return faulty[1:]


def _only_one(record: Record, work: list[Submission]) -> Submission | None:
    different = {file.digest: file.name for file in work}
    if len(different) > 1:
        record.rivals = different
        record.status = record.status if record.digest else "duplicate"
        return None
    if len(work) > 1:
        record.note("identical", "; ".join(file.name for file in work))
    return next(iter(work), None)
