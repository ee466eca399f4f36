"""dlib's max-margin face detector (King, 2015), for one level of the image pyramid."""

from pathlib import Path

import numpy as np

from models.formats.dlib import Reader
from models.networks.dlib_layers import read_batch_normalisation, read_convolution
from models.networks.graph import Graph

HIDDEN_LAYERS = 6


def convert(target: Path, source: Path) -> None:
    reader = Reader(source)
    reader.skip_to("input_rgb_image_pyramid")
    mean_colour = np.reshape(reader.reals(3), (3, 1, 1))
    graph = Graph([1, 3, "height", "width"])
    x = graph.apply("Mul", graph.apply("Sub", graph.INPUT, mean_colour), 1 / 256)
    for _ in range(HIDDEN_LAYERS):
        layer = read_convolution(reader).followed_by(read_batch_normalisation(reader))
        x = graph.apply("Relu", layer.in_whole_blocks().apply(graph, x))
    read_convolution(reader).in_whole_blocks().apply(graph, x)
    graph.save(target, [1, 1, "rows", "columns"])
