"""Keep an explorer's still picture in a saved notebook, in place of its link to a live kernel.

JupyterLab prefers the link, and shows "model not found" once the kernel has restarted.
"""

from typing import Any

STILL_TEXT = "<rocteach explorer: run this cell to move it>"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_live_views(notebook: dict[str, Any]) -> None:
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            data = output.get("data", {})
            if "".join(data.get("text/plain", "")) == STILL_TEXT:
                data.pop(WIDGET_VIEW, None)


def pre_save_hook(model: dict[str, Any], **_: Any) -> None:
    """For Jupyter Server's `FileContentsManager.pre_save_hook`."""
    if model["type"] == "notebook" and model.get("content"):
        drop_live_views(model["content"])
