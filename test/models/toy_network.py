"""Writes a network whose answer is known: each channel's mean, times a weight."""

import sys

from onnx import TensorProto, helper, save

path, layout, weight = sys.argv[1:]
shape, axes = ([1, 3, 32, 32], [2, 3]) if layout == "planar" else ([1, 32, 32, 3], [1, 2])
graph = helper.make_graph(
    [helper.make_node("ReduceMean", ["picture"], ["means"], axes=axes, keepdims=0),
     helper.make_node("Mul", ["means", "weight"], ["weighted"]),
     helper.make_node("Neg", ["weighted"], ["negated"])],
    "toy", [helper.make_tensor_value_info("picture", TensorProto.FLOAT, shape)],
    [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, 3])
     for name in ("weighted", "negated")],
    [helper.make_tensor("weight", TensorProto.FLOAT, [], [float(weight)])])
save(helper.make_model(graph, opset_imports=[helper.make_opsetid("", 13)]), path)
