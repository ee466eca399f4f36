"""Safetensors files of floats: a header in JSON, and then the numbers."""

import json
from pathlib import Path

import numpy as np

from models.formats.tensors import Tensor


def read_tensors(path: Path) -> dict[str, Tensor]:
    with path.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        body = memoryview(file.read())
    return {name: np.frombuffer(body[slice(*entry["data_offsets"])], "<f4").reshape(entry["shape"])
            for name, entry in header.items() if name != "__metadata__"}
