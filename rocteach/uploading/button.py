"""The upload button, alike under ipywidgets 7 and 8."""

import io
import sys
from collections.abc import Callable
from typing import Any

import ipywidgets


class FileButton(ipywidgets.FileUpload):
    """Hands each uploaded file to `receive`."""

    def __init__(self, label: str, receive: Callable[[io.BytesIO], None]) -> None:
        # Colab picks an output's widget manager when it is shown, before any picture is in it.
        if colab := sys.modules.get("google.colab.output"):
            colab.enable_custom_widget_manager()
        super().__init__(description=label, layout={"width": "auto"})
        self._receive = receive
        self.observe(self._hand_on, "value")

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # That manager sends a file as ipywidgets 8 does, which Colab's ipywidgets 7 would ignore.
        if "value" in sync_data and "value" not in self.keys:
            self.set_trait("value", {file["name"]: file for file in sync_data["value"]})
        super().set_state(sync_data)

    def _hand_on(self, _: Any) -> None:
        sent = self.value
        if isinstance(sent, dict):  # in ipywidgets 7
            sent = [{"name": name, **file} for name, file in sent.items()]
        for file in sent:
            source = io.BytesIO(file["content"])
            source.name = file["name"]
            # Emptied, the button can be sent the same file again.
            self.set_trait("value", type(self.value)())
            self._receive(source)
