"""A box of widgets that also shows as a picture, for a notebook that is only read."""

from typing import Any

import ipywidgets
from IPython.display import display

from rocteach.stills import STILL_TEXT, WIDGET_VIEW


class BoxWithStill(ipywidgets.VBox):
    def _still(self) -> tuple[str, dict[str, Any]]:
        """The PNG in base64, and its metadata."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        picture, facts = self._still()
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        data = {"text/plain": STILL_TEXT, WIDGET_VIEW: view, "image/png": picture}
        return data, {"image/png": facts}

    # ipywidgets 7, which Colab has, shows a widget by this method, which IPython prefers.
    if hasattr(ipywidgets.Widget, "_ipython_display_"):

        def _ipython_display_(self, **_: Any) -> None:
            data, metadata = self._repr_mimebundle_()
            display(data, metadata=metadata, raw=True)

    def __repr__(self) -> str:
        return STILL_TEXT
