"""Minivision's two MiniFASNets, joined into one network that gives the chance of a live face."""

from pathlib import Path

import numpy as np

from models.formats import pth
from models.networks.convolution import (
    Affine, Convolution, Features, Negated, batch_normalisation, in_whole_blocks)
from models.networks.graph import Graph

SIDE = 80
LIVE_CLASS = 1
EPSILON = 1e-5

# Each stage has a block that halves the picture, and then this many residual blocks.
STAGES = [("conv_23", "conv_3", 4), ("conv_34", "conv_4", 6), ("conv_45", "conv_5", 2)]


def convert(target: Path, *sources: Path) -> None:
    """The input holds a crop for each source."""
    graph = Graph([len(sources), 3, SIDE, SIDE])
    chances = [MiniFasNet(graph, source).classify(graph.apply("Gather", graph.INPUT, [crop]))
               for crop, source in enumerate(sources)]
    graph.apply("Gather", graph.apply("Mean", *chances), [LIVE_CLASS], axis=1)
    graph.save(target, [1, 1])


class MiniFasNet:
    def __init__(self, graph: Graph, source: Path) -> None:
        self._graph = graph
        self._weights = {name.removeprefix("module."): tensor
                         for name, tensor in pth.read_tensors(source).items()}

    def classify(self, crop: str) -> str:
        x: Features = self._rectified("conv2_dw", self._rectified("conv1", crop, stride=2))
        for halving, stage, blocks in STAGES:
            x = self._bottleneck(halving, x, stride=2)
            for block in range(blocks):
                x = self._residual(f"{stage}.model.{block}", x)
        x = self._linear("conv_6_dw", self._rectified("conv_6_sep", x))
        x = self._graph.apply("Flatten", self._layer("linear", "bn").apply(self._graph, x))
        scores = self._graph.apply("MatMul", x, self._weights["prob.weight"].T)
        return self._graph.apply("Softmax", scores)

    def _residual(self, name: str, x: str) -> str:
        change = self._bottleneck(name, x)
        if f"{name}.se_module.fc1.weight" in self._weights:
            change = self._squeezed_and_excited(f"{name}.se_module", change)
        return self._graph.apply("Add", change, x)

    def _bottleneck(self, name: str, x: Features, stride: int = 1) -> str:
        x = self._rectified(f"{name}.conv_dw", self._rectified(f"{name}.conv", x), stride)
        return self._linear(f"{name}.project", x)

    def _squeezed_and_excited(self, name: str, x: str) -> str:
        gate = self._graph.apply("GlobalAveragePool", x)
        for i, activation in (1, "Relu"), (2, "Sigmoid"):
            layer = self._layer(f"{name}.fc{i}", f"{name}.bn{i}")
            gate = self._graph.apply(activation, layer.apply(self._graph, gate))
        return self._graph.apply("Mul", x, gate)

    def _rectified(self, name: str, x: Features, stride: int = 1) -> Negated:
        slopes = in_whole_blocks(self._weights[f"{name}.prelu.weight"])
        layer = self._layer(f"{name}.conv", f"{name}.bn", stride)
        return layer.apply_with_prelu(self._graph, x, slopes)

    def _linear(self, name: str, x: Features) -> str:
        return self._layer(f"{name}.conv", f"{name}.bn").apply(self._graph, x)

    def _layer(self, name: str, normalisation: str, stride: int = 1) -> Convolution:
        filters = self._weights[f"{name}.weight"]
        if filters.ndim == 2:  # A dense layer is a convolution of one pixel.
            filters = filters[..., np.newaxis, np.newaxis]
        padding = 1 if filters.shape[-1] == 3 else 0
        scale, shift, mean, variance = (
            self._weights[f"{normalisation}.{part}"]
            for part in ("weight", "bias", "running_mean", "running_var"))
        affine = batch_normalisation(Affine(scale, shift), mean, variance, EPSILON)
        layer = Convolution(filters, np.zeros_like(shift), stride, padding)
        return layer.followed_by(affine).in_whole_blocks()
