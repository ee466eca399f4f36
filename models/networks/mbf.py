"""Espressif's MobileFaceNet, in floats."""

from pathlib import Path

from models.formats import espdl
from models.networks.convolution import Convolution, Features
from models.networks.graph import Graph

SIDE = 112
LAST_SIDE = 7
OUTPUTS = 512


def convert(target: Path, source: Path) -> None:
    *body, dense = espdl.read_nodes(source)
    slopes = {node.inputs[0]: node.weights[0] for node in body if node.operator == "PRelu"}
    graph = Graph([1, 3, SIDE, SIDE])
    values: dict[str, Features] = {body[0].inputs[0]: graph.INPUT}
    for node in body:
        match node.operator, [values[name] for name in node.inputs]:
            case "Conv", [x] if node.output in slopes:
                values[node.output] = _layer(node).apply_with_prelu(graph, x, slopes[node.output])
            case "Conv", [x]:
                values[node.output] = _layer(node).apply(graph, x)
            case "Add", [str(left), str(right)]:
                values[node.output] = graph.apply("Add", left, right)
            case (("PRelu" | "Transpose" | "Flatten"), [x]):  # Each is part of a convolution here.
                values[node.output] = x

    filters, biases = dense.weights
    whole_picture = Convolution(filters.reshape(OUTPUTS, -1, LAST_SIDE, LAST_SIDE), biases)
    graph.apply("Flatten", whole_picture.apply(graph, values[dense.inputs[0]]))
    graph.save(target, [1, OUTPUTS])


def _layer(node: espdl.Node) -> Convolution:
    filters, biases = node.weights
    return Convolution(filters, biases, node.attributes["strides"][0], node.attributes["pads"][0])
