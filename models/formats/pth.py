"""PyTorch's files from before 1.6: five pickles, and then the numbers of each storage."""

import io
import math
import pickle
from collections import OrderedDict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from models.formats.tensors import Tensor


@dataclass(frozen=True)
class Storage:
    key: str
    number_type: str


@dataclass(frozen=True)
class View:
    storage: Storage
    start: int
    shape: tuple[int, ...]


# A pickle can call whatever it names, so it may name only these.
STAND_INS = {
    "collections.OrderedDict": OrderedDict,
    "torch.FloatStorage": "<f4",
    "torch.LongStorage": "<i8",
    "torch._utils._rebuild_tensor_v2":
        lambda storage, start, shape, *_: View(storage, start, shape),
}


class Unpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if f"{module}.{name}" not in STAND_INS:
            raise pickle.UnpicklingError(f"{module}.{name} has no place in a file of weights")
        return STAND_INS[f"{module}.{name}"]

    def persistent_load(self, identity: Any) -> Storage:
        _kind, number_type, key, *_ = identity
        return Storage(key, number_type)


def read_tensors(path: Path) -> dict[str, Tensor]:
    with path.open("rb") as file:
        _magic, _version, _system, views, keys = (Unpickler(file).load() for _ in range(5))
        number_types = {view.storage.key: view.storage.number_type for view in views.values()}
        numbers = {key: _read_storage(file, number_types[key]) for key in keys}
    return {name: numbers[view.storage.key][view.start:][:math.prod(view.shape)].reshape(view.shape)
            for name, view in views.items()}


def _read_storage(file: io.BufferedReader, number_type: str) -> Tensor:
    count = int.from_bytes(file.read(8), "little")
    return np.frombuffer(file.read(count * np.dtype(number_type).itemsize), number_type)
