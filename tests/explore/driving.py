"""Drive an explorer as the painter would, without a browser."""

import json


def painted_text(explorer):
    shapes = json.loads(explorer.canvas.frame["shapes"])
    return " | ".join(shape["text"] for shape in shapes if "text" in shape)


def frame_bytes(explorer):
    return len(explorer.canvas.frame["shapes"].encode()) + len(explorer.canvas.frame["buffer"])


def point_at(explorer, kind, region, across, up):
    """Send a "press", "drag" or "hover" at shares of a region's width and height."""
    left, bottom, right, top = explorer.canvas.scene["regions"][region]["box"]
    x, y = left + across * (right - left), bottom + up * (top - bottom)
    explorer.canvas.receive({"type": kind, "region": region, "x": x, "y": y})


def press_key(explorer, key, steps=1):
    explorer.canvas.receive({"type": "key", "key": key, "steps": steps})


def type_into(explorer, name, text):
    control = explorer.controls[name].model_id
    explorer.canvas.receive({"type": "typed", "control": control, "text": text})


def values(explorer):
    return {name: control.value for name, control in explorer.controls.items()}
