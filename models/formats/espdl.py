"""Espressif's quantised networks: a FlatBuffer, described by esp-dl/fbs_loader/espdl.fbs."""

import math
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import flatbuffers
import numpy as np

from models.formats.tensors import Tensor

HEADER_BYTES = 16
OFFSET_BYTES = 4
FILTERS_IN_GROUP = 16
NUMBER_TYPES = {3: "i1", 6: "<i4"}


class Field(IntEnum):
    """A field's place in its table."""

    MODEL_GRAPH = 7
    GRAPH_NODES = 0
    GRAPH_TENSORS = 2
    NODE_INPUTS = 0
    NODE_OUTPUTS = 1
    NODE_OPERATOR = 3
    NODE_ATTRIBUTES = 5
    ATTRIBUTE_NAME = 0
    ATTRIBUTE_INTEGERS = 11
    TENSOR_SHAPE = 0
    TENSOR_TYPE = 1
    TENSOR_NAME = 6
    TENSOR_BYTES = 8
    TENSOR_EXPONENTS = 13


class Table:
    def __init__(self, buffer: bytes, reference: int) -> None:
        self._buffer = buffer
        self._table = flatbuffers.Table(buffer, flatbuffers.Table(buffer, 0).Indirect(reference))

    def integer(self, field: Field) -> int:
        return int(self._table.Get(flatbuffers.number_types.Int32Flags, self._place(field)))

    def string(self, field: Field) -> str:
        return self._string_at(self._place(field))

    def table(self, field: Field) -> "Table":
        return Table(self._buffer, self._place(field))

    def integers(self, field: Field) -> list[int]:
        return [int(number) for number in self.numbers(field, "<i8", self._length(field))]

    def strings(self, field: Field) -> list[str]:
        return [self._string_at(place) for place in self._references(field)]

    def tables(self, field: Field) -> list["Table"]:
        return [Table(self._buffer, place) for place in self._references(field)]

    def numbers(self, field: Field, number_type: str, count: int) -> Tensor:
        return np.frombuffer(self._buffer, number_type, count, self._start(field))

    def _offset(self, field: Field) -> int:
        return int(self._table.Offset(4 + 2 * field))

    def _place(self, field: Field) -> int:
        return int(self._table.Pos) + self._offset(field)

    def _start(self, field: Field) -> int:
        return int(self._table.Vector(self._offset(field))) if self._offset(field) else 0

    def _length(self, field: Field) -> int:
        return int(self._table.VectorLen(self._offset(field))) if self._offset(field) else 0

    def _references(self, field: Field) -> list[int]:
        return [self._start(field) + OFFSET_BYTES * i for i in range(self._length(field))]

    def _string_at(self, place: int) -> str:
        return str(self._table.String(place), "utf-8")


@dataclass(frozen=True)
class Node:
    operator: str
    inputs: list[str]  # the outputs of earlier nodes
    weights: list[Tensor]
    output: str
    attributes: dict[str, list[int]]


def read_nodes(path: Path) -> list[Node]:
    graph = Table(path.read_bytes()[HEADER_BYTES:], 0).table(Field.MODEL_GRAPH)
    tensors = {tensor.string(Field.TENSOR_NAME): _dequantised(tensor)
               for tensor in graph.tables(Field.GRAPH_TENSORS)}
    return [_node(node, tensors) for node in graph.tables(Field.GRAPH_NODES)]


def _node(node: Table, tensors: dict[str, Tensor]) -> Node:
    names = node.strings(Field.NODE_INPUTS)
    return Node(
        operator=node.string(Field.NODE_OPERATOR),
        inputs=[name for name in names if name not in tensors],
        weights=[tensors[name] for name in names if name in tensors],
        output=node.strings(Field.NODE_OUTPUTS)[0],
        attributes={each.string(Field.ATTRIBUTE_NAME): each.integers(Field.ATTRIBUTE_INTEGERS)
                    for each in node.tables(Field.NODE_ATTRIBUTES)})


def _dequantised(tensor: Table) -> Tensor:
    shape = tensor.integers(Field.TENSOR_SHAPE)
    number_type = NUMBER_TYPES[tensor.integer(Field.TENSOR_TYPE)]
    [exponent] = tensor.integers(Field.TENSOR_EXPONENTS)
    integers = tensor.numbers(Field.TENSOR_BYTES, number_type, math.prod(shape))
    numbers = integers.astype(np.float32) * np.float32(math.ldexp(1, exponent))
    return _in_onnx_order(numbers, *shape) if len(shape) == 4 else numbers


def _in_onnx_order(filters: Tensor, height: int, width: int, inputs: int, outputs: int) -> Tensor:
    if outputs == 1:  # A depthwise filter lists its channels as inputs.
        inputs, outputs = outputs, inputs
    grouped = filters.reshape(-1, height, width, inputs, FILTERS_IN_GROUP)
    return grouped.transpose(0, 4, 3, 1, 2).reshape(outputs, inputs, height, width)
