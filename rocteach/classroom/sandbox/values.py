"""Carry a student's values out of the sandbox as JSON, so that reading them runs no code."""

import numbers
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np

# Both sides of the sandbox keep to these.
MAX_CHARACTERS = 10_000
MAX_FIGURES = 4
MAX_PROCESSES = 64
SCRATCH_BYTES = 100 * 2**20

_COLLECTIONS = {"list": list, "tuple": tuple, "set": set}


def encode(value: Any, keep: Callable[[Any], int]) -> Any:
    """Data travel whole. Anything else stays behind, under the number that `keep` gives it."""
    if isinstance(value, np.generic | np.ndarray) and value.ndim == 0:
        value = value.item()
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if value is ...:
        return ["blank", None]
    if isinstance(value, numbers.Real | Decimal):
        return float(value)
    if isinstance(value, dict):
        return ["dict", [[encode(part, keep) for part in item] for item in value.items()]]
    for kind, collection in _COLLECTIONS.items():
        if isinstance(value, collection):
            return [kind, [encode(item, keep) for item in value]]
    if hasattr(type(value), "__array__") or isinstance(value, range):
        array = np.asarray(value)
        if array.dtype.kind in "biuf":
            return ["numbers", array.tolist()]
        return ["objects", encode(array.tolist(), keep)]
    return ["kept", keep(value)]


def decode(message: Any, remote: Callable[[int], Any]) -> Any:
    match message:
        case None | bool() | int() | float() | str():
            return message
        case ["blank", _]:
            return ...
        case ["dict", items]:
            return {decode(key, remote): decode(item, remote) for key, item in items}
        case ["numbers", items]:
            # As objects first: one long string among many would take gigabytes as an array.
            if all(isinstance(item, int | float) for item in np.array(items, dtype=object).flat):
                return np.array(items)
        case ["objects", items]:
            return np.array(decode(items, remote), dtype=object)
        case ["kept", int(number)]:
            return remote(number)
        case [str(kind), items] if kind in _COLLECTIONS:
            return _COLLECTIONS[kind](decode(item, remote) for item in items)
    raise ValueError("not an encoded value")


def is_base64(text: Any) -> bool:
    return isinstance(text, str) and re.fullmatch(r"[A-Za-z0-9+/=\n]+", text) is not None
