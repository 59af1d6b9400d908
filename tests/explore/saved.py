"""Read a flipbook or a saved page as the painter would, without a browser."""

import base64
import json
import re
import zlib

import numpy as np


def pages_of(packed):
    """Each page of a book, as (shapes, buffer)."""
    whole = zlib.decompress(packed)
    length = int.from_bytes(whole[-4:], "little")
    index = iter(np.frombuffer(whole[-4 * (length + 1) : -4], "<i4").tolist())
    known, used, pages = [], 0, []
    for count in index:
        parts = []
        for entry in (next(index) for _ in range(count)):
            if entry >= 0:
                known.append(whole[used : used + entry])
                used += entry
            parts.append(known[-1 if entry >= 0 else -1 - entry])
        pages.append((b"".join(parts[:1]), b"".join(parts[1:])))
    return pages


def _embedded(html, name):
    return base64.b64decode(re.search(f'id="{name}">([^<]*)', html)[1])


def pages_in(html):
    return pages_of(_embedded(html, "book"))


def labels_in(html):
    """The words for each stop of each control."""
    data = json.loads(zlib.decompress(_embedded(html, "data")))
    return {control["name"]: control["labels"] for control in data["controls"]}
