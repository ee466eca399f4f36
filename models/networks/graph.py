"""Writes ONNX files whose bytes are the same on every machine.

For that, the converters change weights only by elementwise +, -, *, / and square roots, which
IEEE 754 defines exactly. Sums and matrix products differ with the processor and the library.
"""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper

from models.formats.tensors import Tensor

IR_VERSION = 8
OPSET = 17

Shape = Sequence[int | str]  # A name stands for a free size.


class Graph:
    """Its values are known by their names."""

    INPUT = "input"

    def __init__(self, input_shape: Shape) -> None:
        self._graph = onnx.GraphProto(name="network", input=[_floats(self.INPUT, input_shape)])

    def apply(self, operator: str, *inputs: str | Tensor | float | list[int],
              **attributes: float | Sequence[int]) -> str:
        """Adds a node. A list of integers stays one, and other constants become floats."""
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"{operator}_{len(self._graph.node)}"
        self._graph.node.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def save(self, target: Path, output_shape: Shape) -> None:
        """The last node gives the output."""
        self._graph.node[-1].output[0] = "output"
        self._graph.output.append(_floats("output", output_shape))
        model = onnx.ModelProto(ir_version=IR_VERSION, graph=self._graph,
                                opset_import=[helper.make_opsetid("", OPSET)])
        target.write_bytes(model.SerializeToString(deterministic=True))

    def _constant(self, value: Tensor | float | list[int]) -> str:
        name = f"constant_{len(self._graph.initializer)}"
        numbers = np.asarray(value, np.int64 if isinstance(value, list) else np.float32)
        self._graph.initializer.append(numpy_helper.from_array(numbers, name))
        return name


def _floats(name: str, shape: Shape) -> onnx.ValueInfoProto:
    return helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
