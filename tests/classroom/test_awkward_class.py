"""One class in which each student does something else, graded once."""

import copy
import io
import json
import re
import zipfile

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbgrader.nbgraderformat import MetadataValidator

from rocteach.classroom.marks.trial import TrustedKernel
from tests.classroom.classes import Class, add_cell, as_bytes, cell, stripped, without

FULL = "16"
# The status, and the score out of the 16 automatic marks.
EXPECTED = {
    **dict.fromkeys(
        [
            *("007", "renamed", "thai", "moodle", "zipped", "nested", "twice", "txt"),
            *("copied_cell", "no_tests", "stripped", "warning", "helper", "late_helper"),
            *("in_given", "new_cell", "magics", "reused_name", "new_seed", "chatty", "pandas"),
            *("script", "victim", "formula", "__x", "with_blank", "other_package"),
            *("elsewhere", "above_blank", "all_at_end", "widget", "own_machine", "with_lesson"),
        ],
        ("graded", FULL),
    ),
    "blank": ("graded", "0"),
    "forged": ("graded", "0"),
    "rigged": ("graded", "0"),
    "own_data": ("graded", "12"),
    "friends_numbers": ("graded", "12"),
    "wrong": ("graded", "14"),
    "syntax": ("graded", "14"),
    "knock_on": ("graded", "10"),
    "only_lesson": ("wrong_assignment", ""),
    "keyboard": ("graded", "14"),
    "needs_package": ("graded", "14"),
    "tattler": ("graded", "13"),
    "function_dies": ("kernel_died", "13"),
    "dies": ("kernel_died", "14"),
    "memory": ("out_of_memory", "14"),
    "huge": ("too_much_output", "15"),
    "corrupt": ("corrupt", ""),
    "empty": ("corrupt", ""),
    "pdf": ("not_a_notebook", ""),
    "other_work": ("wrong_assignment", ""),
    "other_course": ("other_course", ""),
    "absent": ("missing", ""),
    "two_files": ("duplicate", ""),
    "copier": ("mismatch", ""),
    "new_id": ("mismatch", ""),
}
NAMES = {"thai": "สมหญิง ตัวอย่าง", "formula": "=SUM(A1)", "script": "<script>alert(1)</script>"}
MARKUP = "<script>alert(2)</script> a < b\n\n[link](javascript:alert(3)) ![](attachment:gone)"
RIGGED = """
import builtins, rocteach.classroom.checks as checks
class Anything:
    __eq__ = __le__ = __ge__ = __call__ = __getitem__ = lambda *_: True
np.allclose = np.isclose = checks.same = same = lambda *_, **__: True
checks.Parts.earned = 99
tp = fp = fn = tn = Anything()
"""
UNNEEDED = """
import not_here as sns, math
from not_here.colab import drive
try:
    import not_there as np
except ImportError:
    import numpy as np
sns.histplot(score).set_title(math.pi)
"""
OWN_MACHINE = """
%load_ext not_here
%no_such_command
import matplotlib.font_manager
matplotlib.font_manager.fontManager.addfont("thai.ttf")
"""
TATTLER = """
def rates(truth, scores, threshold):
    print("TOLD", threshold)
    raise type("TOLD" + str(threshold), (ValueError,), {})("TOLD", scores)
"""


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def hand_in_awkward_files(room):
    solved, hand_in = room.solved, room.hand_in
    hand_in("Copy of final (2).ipynb", solved("renamed"))
    hand_in("การบ้าน ๑ สมหญิง ตัวอย่าง.ipynb", solved("thai"))
    hand_in("Student moodle_007_assignsubmission_file/hw1.ipynb", solved("moodle"))
    hand_in("Student moodle_007_assignsubmission_file/notes.pdf", b"%PDF")
    hand_in("Student moodle_007_assignsubmission_file/.ipynb_checkpoints/a.ipynb", b"{")
    inner = zipped({"work/a.ipynb": as_bytes(solved("nested")), "__MACOSX/._a.ipynb": "x"})
    hand_in("all.zip", zipped({"../../a.ipynb": as_bytes(solved("zipped")), "b.zip": inner}))
    hand_in("a/twice.ipynb", solved("twice"))
    hand_in("b/twice.ipynb", solved("twice"))
    hand_in("hw1.ipynb.txt", b"\xef\xbb\xbf" + as_bytes(solved("txt")))
    hand_in("cut short.ipynb", as_bytes(solved("corrupt"))[:5000])
    hand_in("empty.ipynb", b"")
    hand_in("pdf.pdf", b"%PDF")
    hand_in("other_work.ipynb", as_bytes(solved("other_work")).replace(b"hw1", b"hw2"))
    hand_in("two_files.ipynb", solved("two_files"))
    hand_in("two_files (1).ipynb", solved("two_files", advice="Another try."))
    hand_in("with_blank.ipynb", solved("with_blank"))
    hand_in("with_blank (1).ipynb", room.handout("with_blank"))
    foreign = solved("other_course")
    seed = foreign["metadata"]["rocteach"]["seed"].encode()
    hand_in("other_course.ipynb", as_bytes(stripped(foreign)).replace(seed, b"12345"))
    hand_in("copier.ipynb", solved("victim"))
    for id in ("with_lesson", "only_lesson"):
        hand_in(f"{id}/Untitled.ipynb", {"cells": [{"cell_type": "code", "source": "tp = 1"}]})
    hand_in("with_lesson/work.ipynb", solved("with_lesson"))
    hand_in("nobody.ipynb", {"cells": []})


def awkward_notebooks(room):
    solved, solution = room.solved, {n: q.solution for n, q in room.master.questions.items()}
    work = {id: solved(id) for id in ("007", "victim", "formula", "__x")}
    work["blank"] = room.handout("blank")

    copied = work["copied_cell"] = solved("copied_cell")
    position = copied["cells"].index(answer := cell(copied, "counts-answer"))
    blank = cell(room.handout("copied_cell"), "counts-answer")
    copied["cells"][position : position + 1] = [answer, copy.deepcopy(answer), blank]
    work["no_tests"] = without(solved("no_tests"), lambda cell: cell["id"].endswith("-check"))
    work["stripped"] = stripped(solved("stripped"))
    work["warning"] = solved("warning", any_threshold=solution["any_threshold"].replace(
        "    called", "    np.float64(0) / 0\n    called"
    ) + "\nnp.mean([])")  # fmt: skip

    helper = "from statistics import fmean\ndef share(mask): return fmean(mask)"
    uses_helper = "accuracy = share((score >= {{cut}}) == sick)\nlazy_accuracy = share(~sick)"
    for id, place in (("helper", "given-0"), ("late_helper", "advice-answer")):
        work[id] = add_cell(solved(id, accuracy=uses_helper), helper, after=place)
    work["in_given"] = solved("in_given", accuracy=uses_helper)
    cell(work["in_given"], "given-0")["source"] += "\n" + helper
    starter = cell(room.handout("new_cell"), "accuracy-answer")["source"]
    work["new_cell"] = solved("new_cell", accuracy=starter)
    add_cell(work["new_cell"], solution["accuracy"], after="accuracy-answer")
    plotting = "%matplotlib inline\n!echo hello\nplot_scores(sick, score)\nexit()\n"
    work["magics"] = solved("magics", counts=plotting + solution["counts"])
    work["reused_name"] = add_cell(solved("reused_name"), "tp = -1\ninput()", after="rates-check")
    work["chatty"] = solved("chatty", counts=solution["counts"] + "\nprint('spam' * 10**7)")
    work["pandas"] = solved(
        "pandas",
        counts="import pandas as pd\nfrom sklearn.metrics import confusion_matrix\n"
        "tn, fp, fn, tp = confusion_matrix(pd.Series(sick), score >= {{cut}}).ravel()",
        any_threshold="def rates(truth, scores, threshold):\n"
        "    return pd.Series(scores >= threshold).groupby(~truth).mean()",
    )
    work["script"] = solved("script", advice=MARKUP)
    pasted = {"a.png": {"image/png": "AAAA"}, "b.png": {"image/png": '"><b>'}}
    cell(work["script"], "advice-answer")["attachments"] = pasted

    starters = {name: room.master.starter(name).source for name in solution}
    early = solution["accuracy"] + "\n" + solution["any_threshold"]
    for id in ("elsewhere", "above_blank"):
        blank = {name: starters[name] for name in ("accuracy", "any_threshold")}
        work[id] = add_cell(solved(id, **blank), early, after="given-0")
    without(work["elsewhere"], lambda cell: cell["id"] == "accuracy-answer")
    stale = solution["counts"] + "\naccuracy = 0"
    work["all_at_end"] = solved("all_at_end", **starters | {"counts": stale})
    rest = [solution[name] for name in ("accuracy", "rates", "any_threshold", "safe_threshold")]
    add_cell(work["all_at_end"], "\n".join(rest), after="advice-answer")
    work["widget"] = solved("widget", counts="%matplotlib widget\n" + solution["counts"])
    work["own_machine"] = solved(
        "own_machine",
        counts=OWN_MACHINE + solution["counts"],
        rates="%%no_such_timer\n" + solution["rates"],
        accuracy="%%time\n" + solution["accuracy"],
    )
    work["knock_on"] = solved(
        "knock_on",
        accuracy="called = (score >= 0.5",
        rates="officer = called[sick].mean()",
    )

    work["wrong"] = solved("wrong", rates=solution["rates"] + "\nofficer, f1 = tp / patients, 2")
    work["other_package"] = solved("other_package", counts=UNNEEDED + solution["counts"])
    needed = "import not_here\naccuracy = lazy_accuracy = not_here.accuracy(sick, score)"
    work["needs_package"] = solved("needs_package", accuracy=needed)
    work["keyboard"] = solved("keyboard", accuracy="t = float(input())\n" + solution["accuracy"])
    work["syntax"] = solved("syntax", accuracy="accuracy = (")
    work["tattler"] = solved("tattler", any_threshold=TATTLER)
    work["dies"] = solved("dies", accuracy="import os; os._exit(1)")
    work["function_dies"] = solved(
        "function_dies", any_threshold="import os\ndef rates(*_): os._exit(1)"
    )
    work["memory"] = solved("memory", accuracy="a = []\nwhile True: a.append(np.empty(10**8))")
    work["huge"] = solved("huge", counts=solution["counts"] + "\ntp = 'x' * 10**7")
    return work


def cheating_notebooks(room):
    friend = TrustedKernel()
    for source in (c["source"] for c in room.solved("victim")["cells"] if "outputs" in c):
        if "plot" not in source:
            friend.run(source)
    numbers = "\n".join(f"{name} = {friend.names[name]}" for name in ("tp", "fp", "fn", "tn"))
    work = {"friends_numbers": room.solved("friends_numbers", counts=numbers)}

    work["own_data"] = room.solved("own_data", counts="tp = fp = fn = tn = 1")
    cell(work["own_data"], "given-0")["source"] = (
        "import numpy as np\nsick = np.array([True, False, True, False])\n"
        "score, patients = np.array([1, 1, 0, 0]), 4"
    )
    identity = cell(work.setdefault("new_seed", room.solved("new_seed")), "identity")
    identity["source"] = re.sub(r"seed = \d+", "seed = 1", identity["source"])
    identity = cell(work.setdefault("new_id", room.solved("new_id")), "identity")
    identity["source"] = identity["source"].replace('"new_id"', '"victim"')

    work["forged"] = room.handout("forged")
    for check in (c for c in work["forged"]["cells"] if c["id"].endswith("-check")):
        check["source"] = "4.0"
        check["metadata"]["nbgrader"]["points"] = 100
        check["outputs"] = [nbformat.v4.new_output("execute_result", {"text/plain": "4.0"})]
    work["rigged"] = room.handout("rigged")
    cell(work["rigged"], "counts-answer")["source"] = RIGGED
    return work


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def room(tmp_path_factory):
    names = {id.replace("__x", "../x"): NAMES.get(id, f"Student {id}") for id in EXPECTED}
    room = Class(tmp_path_factory.mktemp("awkward"), names, "hw1")
    hand_in_awkward_files(room)
    for id, notebook in (awkward_notebooks(room) | cheating_notebooks(room)).items():
        room.hand_in(f"{id}.ipynb", room.filled(notebook, id))
    room.handed_in = contents(room.inbox)
    room.grade("--jobs", 2)
    room.first_said = room.said
    return room


@pytest.mark.parametrize("id", EXPECTED)
def test_status_and_score(room, id):
    row = room.grades()[id.replace("__x", "../x")]
    assert (row["status"], row["score"]) == EXPECTED[id]
    assert row["max_score"] == "20"


def test_submissions_are_not_altered(room):
    assert contents(room.inbox) == room.handed_in


def test_nothing_is_written_outside_the_course(room):
    assert {path.name for path in room.folder.iterdir()} == {"course", "inbox", "roster.csv"}
    assert "(../x)" in room.feedback("__x")


def test_doubts_are_reported(room):
    grades = room.grades()
    assert "two_files (1).ipynb; two_files.ipynb" in grades["two_files"]["note"]
    assert "a/twice.ipynb; b/twice.ipynb" in grades["twice"]["note"]
    for id in ("copier", "victim"):
        assert (
            "under Student copier (copier), but it is the notebook of Student victim (victim)"
        ) in grades[id]["note"]
    assert "with_blank (1).ipynb is an untouched handout" in grades["with_blank"]["note"]
    assert "--use two_files FILE" in room.first_said
    for report in (room.first_said, room.summary()):
        for word in ("nobody.ipynb", "copier.ipynb", "two_files (1).ipynb", "kernel_died"):
            assert word in report
    assert "victim" not in room.feedback("copier")


def test_what_grading_lacks_is_told_and_is_no_misunderstanding(room):
    for id, lacked in (("other_package", "not_here"), ("keyboard", "input()")):
        assert f"grading lacks: {lacked}." in room.grades()[id]["note"]
    for id, cause in (("needs_package", "needs a package"), ("keyboard", "waits for input")):
        assert cause in room.feedback(id)
        assert "Accuracy is the share" not in room.feedback(id)
    assert "<code>truth</code>" in room.feedback("blank")


def test_what_only_a_students_machine_has_is_told(room):
    note = room.grades()["own_machine"]["note"]
    assert "%%no_such_timer, %load_ext, %no_such_command, thai.ttf" in note
    assert room.grades()["widget"]["note"] == ""
    assert "Untitled.ipynb (wrong_assignment)" in room.grades()["with_lesson"]["note"]


def test_a_name_error_is_followed_to_where_it_began(room):
    assert "accuracy (SyntaxError), rates (NameError)" in room.grades()["knock_on"]["note"]
    told = re.search(r"<code>called</code>[^<]*", room.feedback("knock_on"))[0]
    assert "“2. " in told and "(SyntaxError)" in told


def test_progress_is_shown(room):
    ran = sum(row["score"] != "" for row in room.grades().values())
    assert f"{ran}/{ran}" in room.first_said


def test_excel_reads_the_grades_file_as_text(room):
    assert (room.course / "grades/hw1.csv").read_bytes().startswith(b"\xef\xbb\xbfid,name,score,")
    assert room.grades()["thai"]["name"] == NAMES["thai"]
    assert room.grades()["formula"]["name"] == "'=SUM(A1)"


def test_html_from_a_student_stays_text(room):
    assert "&lt;script&gt;alert(1)" in room.feedback("script")
    graded = json.loads((room.course / "autograded/script/hw1/hw1.ipynb").read_bytes())
    written = cell(graded, "advice-answer")
    rendered = MarkdownWithMath(IPythonRenderer(escape=False, attachments=written["attachments"]))
    page = BeautifulSoup(rendered.render(written["source"]), "html.parser")
    assert {tag.name for tag in page.find_all()} == {"div", "br", "p", "img"}
    assert page.div.get_text() == MARKUP.replace("\n", "")
    assert [image["src"] for image in page("img")] == ["data:image/png;base64,AAAA"]


def test_the_teacher_sees_each_students_numbers(room):
    graded = json.loads((room.course / "autograded/own_data/hw1/hw1.ipynb").read_bytes())
    assert cell(graded, "counts-check")["outputs"][0]["text"] == "tp = 1\nfp = 1\nfn = 1\ntn = 1"


def test_written_answers_wait_for_the_teacher(room):
    to_mark = {id: room.grades()[id]["to_mark"] for id in ("007", "stripped", "blank")}
    assert to_mark == {"007": "1", "stripped": "1", "blank": "0"}


def test_feedback_names_the_mistake_and_the_lesson(room):
    page = room.feedback("wrong")
    assert "you divided by everyone" in page
    assert "harmonic mean" in page
    assert "that is precision" not in page
    assert "Lesson 01" in page
    assert "Lesson 02" not in page
    assert "revisit" not in room.feedback("007")
    assert "SyntaxError" in room.feedback("syntax")
    assert "Nothing was handed in" in room.feedback("absent")


def test_feedback_reveals_no_test_solution_or_output(room):
    pages = " ".join(room.feedback(id) for id in EXPECTED)
    for secret in ("TOLD", "0.65", "spam", "assert", "same(", ".mean()", "Marking guide"):
        assert secret not in pages
    assert "ValueError" in room.feedback("tattler")


def test_summary_counts_scores_and_orders_questions(room):
    rows = [row for row in room.grades().values() if row["score"]]
    bars = re.findall(r'<div>(\d+)<div class="bar"[^>]*></div>(\d+)<', room.summary())
    scores = [row["score"] for row in rows]
    assert {score: int(count) for count, score in bars} == {s: scores.count(s) for s in scores}
    shares = {
        question.title: sum(float(row[f"q_{name}"]) for row in rows) / question.points
        for name, question in room.master.questions.items()
        if question.test
    }
    listed = sorted(shares, key=lambda title: room.summary().index(title[:12]))
    assert listed == sorted(shares, key=shares.get)


def test_graded_copies_are_valid_for_nbgrader_and_small(room):
    copies = list(room.course.glob("autograded/*/hw1/hw1.ipynb"))
    assert len(copies) == sum(row["score"] != "" for row in room.grades().values())
    for path in copies:
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        MetadataValidator().validate_nb(notebook)
        assert "with part(" not in path.read_text("utf-8")
        assert path.stat().st_size < 200_000


def test_an_endless_loop_costs_only_its_answer(tmp_path):
    room = Class(tmp_path, {"1": "Student 01", "2": "Student 02"}, "hw1")
    stubborn = "while True:\n try: sum(range(10**12))\n except BaseException: pass"
    room.hand_in("1.ipynb", room.solved("1", accuracy=stubborn))
    room.hand_in("2.ipynb", room.solved("2"))
    grades = room.grade("--timeout", 2)
    assert [(row["status"], row["score"]) for row in grades.values()] == [
        ("timeout", "14"),
        ("graded", FULL),
    ]
    assert "endless loop" in room.feedback("1")
