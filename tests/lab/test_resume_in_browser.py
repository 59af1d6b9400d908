"""JupyterLab's record of its tabs is no public format, so it is read from the real thing."""

from rocteach.lab.resume import lesson_to_open
from tests.browser.conftest import lab  # noqa: F401


def test_a_lesson_that_was_only_read_is_the_one_to_reopen(lab):  # noqa: F811
    lesson = "th/02_scores_and_thresholds.ipynb"
    unread = (lab.folder / lesson).read_bytes()
    reader = lab.open(lesson)
    for _ in range(60):
        if lesson_to_open(lab.folder, None) == ("th", lesson):
            break
        reader.page.wait_for_timeout(500)
    reader.close()
    assert (lab.folder / lesson).read_bytes() == unread
    assert lesson_to_open(lab.folder, None) == ("th", lesson)
