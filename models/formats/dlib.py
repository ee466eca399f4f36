"""dlib's serialised networks, whose layers are found by their names."""

import io
import math
from pathlib import Path

import numpy as np

from models.formats.tensors import Tensor


class Reader:
    def __init__(self, path: Path) -> None:
        self._bytes = path.read_bytes()
        self._stream = io.BytesIO(self._bytes)

    def skip_to(self, layer: str) -> None:
        self._stream.seek(self._bytes.index(layer.encode(), self._stream.tell()) + len(layer))

    def integers(self, count: int) -> list[int]:
        return [self._integer() for _ in range(count)]

    def reals(self, count: int) -> list[float]:
        return [math.ldexp(self._integer(), self._integer()) for _ in range(count)]

    def tensor(self) -> Tensor:
        """Its numbers in a row."""
        _version, *shape = self.integers(5)
        return np.frombuffer(self._stream.read(4 * math.prod(shape)), "<f4")

    def _integer(self) -> int:
        [sign_and_length] = self._stream.read(1)
        magnitude = int.from_bytes(self._stream.read(sign_and_length & 0x0F), "little")
        return -magnitude if sign_and_length & 0x80 else magnitude
