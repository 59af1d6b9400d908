"""A teacher marks an answer in the real Formgrader, in Chromium."""

import os
import sys

import pytest

from tests.classroom.classes import Class
from tools.browser_lab import CHROMIUM, running_lab

# `running_lab` puts the folder, a `--` and JupyterLab's options after the command.
JUPYTER_LAB_IN_FOLDER = """
import os, sys
os.chdir(sys.argv[1])
os.execv(sys.executable, [sys.executable, "-m", "jupyterlab", "--ip=127.0.0.1", "--allow-root", *sys.argv[3:]])
"""
POST = """async (path) => {
    const headers = {"X-XSRFToken": document.cookie.match(/_xsrf=([^;]*)/)[1]};
    return (await fetch(path, {method: "POST", headers})).json();
}"""


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
def test_marking_works_and_the_unsafe_buttons_do_not(tmp_path):
    id = "s.one+a@example.edu"
    room = Class(tmp_path, {id: "Student 1"})
    room.hand_in("work.ipynb", room.solved(id))
    assert room.grade()[id]["to_mark"] == "1"
    (tmp_path / "lessons").symlink_to(room.course)
    shown = room.graded_copy(id)

    with running_lab(tmp_path, (sys.executable, "-c", JUPYTER_LAB_IN_FOLDER)) as lab:
        server, _, token = lab.address.partition("/lab")
        page = lab.browser.new_page()
        page.set_default_timeout(90_000)
        page.goto(f"{server}/login?next=/formgrader/gradebook/example/example")
        page.get_by_label("Password or token").fill(token.removeprefix("?token="))
        page.keyboard.press("Enter")
        page.goto(server + page.get_by_role("link", name="Submission #1").get_attribute("href"))
        assert "In my own words." in page.content()
        assert "with part(" not in page.content()
        page.wait_for_load_state("networkidle")
        for box, text in (("input#worse-answer", "1.5"), ("#worse-answer-comment", "Say *why*.")):
            page.locator(box).fill(text)
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.locator(box).blur()

        room.hand_in(f"../course/submitted/{id}/example/example.ipynb", room.solved(id))
        for button in (
            f"submission/example/{id}/autograde",
            "assignment/example/generate_feedback",
        ):
            reply = page.evaluate(POST, f"/formgrader/api/{button}")
            assert not reply["success"] and "Turned off in this course" in reply["error"]

    assert room.graded_copy(id) == shown
    row = room.refresh()[id]
    assert (row["score"], row["to_mark"]) == ("4.5", "0")
    assert "Say <em>why</em>." in room.feedback(id)
