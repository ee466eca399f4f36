"""dlib's face recognition network."""

from pathlib import Path

from models.formats.dlib import Reader
from models.networks.convolution import Convolution
from models.networks.dlib_layers import read_affine, read_convolution
from models.networks.graph import Graph

SIDE = 150
FIRST_BLOCK_SIDE = 35
BLOCKS = 14


def convert(target: Path, source: Path) -> None:
    reader = Reader(source)
    graph = Graph([1, 3, SIDE, SIDE])
    x = graph.apply("Relu", _read_layer(reader).apply(graph, graph.INPUT))
    x = graph.apply("MaxPool", x, kernel_shape=[3, 3], strides=[2, 2])
    side = FIRST_BLOCK_SIDE
    for _ in range(BLOCKS):
        first, second = _read_layer(reader), _read_layer(reader)
        change = second.apply(graph, graph.apply("Relu", first.apply(graph, x)))
        if first.stride == 2:
            # The two paths now differ in shape, and dlib adds them as if padded with zeros.
            outputs, inputs, *_window = first.filters.shape
            x = graph.apply("AveragePool", x, kernel_shape=[2, 2], strides=[2, 2])
            x = _padded(graph, x, channels=outputs - inputs)
            change = _padded(graph, change, pixels=side // 2 - (side - 1) // 2)
            side //= 2
        x = graph.apply("Relu", graph.apply("Add", change, x))

    reader.skip_to("fc_2")
    outputs, inputs = reader.integers(2)
    x = graph.apply("Flatten", graph.apply("GlobalAveragePool", x))
    graph.apply("MatMul", x, reader.tensor().reshape(inputs, outputs))
    graph.save(target, [1, outputs])


def _read_layer(reader: Reader) -> Convolution:
    return read_convolution(reader).followed_by(read_affine(reader))


def _padded(graph: Graph, x: str, channels: int = 0, pixels: int = 0) -> str:
    after = [0, channels, pixels, pixels]
    return graph.apply("Pad", x, [0, 0, 0, 0, *after]) if any(after) else x
