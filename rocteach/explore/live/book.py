"""Many frames of recorder.py, packed for painter/book.js.

A page is a list of parts: its shapes, then the arrays of its buffer. `packed` holds each distinct
part once, and ends with an index of 32-bit numbers: for each page the count of its parts, then for
each part its length if it is new, or else -1 minus its number. Last comes the length of the index.
"""

import zlib
from collections.abc import Sequence

import numpy as np


class Book:
    def __init__(self) -> None:
        self.pages = 0
        self.unpacked_size = 0
        self._packer, self._packed = zlib.compressobj(9), bytearray()
        self._numbers: dict[bytes, int] = {}
        self._index: list[int] = []
        self.letters: set[str] = set()  # beyond ASCII, for a font to cover

    @property
    def packed_size(self) -> int:
        return len(self._packed)

    def add(self, parts: Sequence[bytes]) -> int:
        """Add a page, and give its number. A page with no parts is blank."""
        self._index.append(len(parts))
        if parts and not parts[0].isascii():
            self.letters.update(parts[0].decode())
        for part in parts:
            if part in self._numbers:
                self._index.append(-1 - self._numbers[part])
            else:
                self._numbers[part] = len(self._numbers)
                self._index.append(len(part))
                self._packed += self._packer.compress(part)
                self.unpacked_size += len(part)
        self.pages += 1
        return self.pages - 1

    def packed(self) -> bytes:
        index = np.array([*self._index, len(self._index)], "<i4").tobytes()
        return bytes(self._packed) + self._packer.compress(index) + self._packer.flush()
