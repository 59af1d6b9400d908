"""What Colab's own front end needs of the button. `.ci/colab` runs this under ipywidgets 7."""

import sys
from unittest.mock import Mock

import rocteach as rt


def test_a_file_sent_as_ipywidgets_8_sends_it_is_read():
    form = rt.explore.upload()
    for score in (0.9, 0.8):
        content = memoryview(f"label,score\n0,0.1\n0,0.2\n1,0.4\n1,{score}\n".encode())
        file = {"name": "a.csv", "type": "", "size": len(content), "last_modified": 0}
        form.button.set_state({"value": [file | {"content": content}], "error": ""})
        assert form.scores.y_score.tolist() == [0.1, 0.2, 0.4, score]


def test_an_empty_form_asks_colab_for_the_manager_that_can_show_a_picture(monkeypatch):
    colab = Mock()
    monkeypatch.setitem(sys.modules, "google.colab.output", colab)
    rt.explore.upload()
    colab.enable_custom_widget_manager.assert_called_once_with()
