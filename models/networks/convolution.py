"""Convolutions, written so that ONNX Runtime keeps to its fast layout of channels in blocks."""

from dataclasses import dataclass, replace

import numpy as np

from models.formats.tensors import Tensor
from models.networks.graph import Graph

CHANNEL_BLOCK = 8


@dataclass(frozen=True)
class Affine:
    """A scale and then a shift for each channel."""

    scale: Tensor
    shift: Tensor


def batch_normalisation(learnt: Affine, mean: Tensor, variance: Tensor, epsilon: float) -> Affine:
    scale = learnt.scale / np.sqrt(variance.astype(np.float64) + epsilon).astype(np.float32)
    return Affine(scale, learnt.shift - scale * mean)


@dataclass(frozen=True)
class Negated:
    """A value with the wrong sign, which the next convolution puts right at no cost."""

    name: str


Features = str | Negated


@dataclass(frozen=True)
class Convolution:
    filters: Tensor  # outputs, inputs, height, width; depthwise if it has one input
    biases: Tensor
    stride: int = 1
    padding: int = 0

    def followed_by(self, affine: Affine) -> "Convolution":
        return replace(self, filters=self.filters * affine.scale.reshape(-1, 1, 1, 1),
                       biases=self.biases * affine.scale + affine.shift)

    def in_whole_blocks(self) -> "Convolution":
        """Adds channels of zeros: odd counts send a layer down a slower path."""
        return replace(self, filters=in_whole_blocks(in_whole_blocks(self.filters, axis=1)),
                       biases=in_whole_blocks(self.biases))

    def apply(self, graph: Graph, x: Features) -> str:
        name, filters = (x.name, -self.filters) if isinstance(x, Negated) else (x, self.filters)
        outputs, inputs, *window = filters.shape
        return graph.apply("Conv", name, filters, self.biases, kernel_shape=window,
                           strides=[self.stride] * 2, pads=[self.padding] * 4,
                           group=outputs if inputs == 1 else 1)

    def apply_with_prelu(self, graph: Graph, x: Features, slopes: Tensor) -> Negated:
        """With z = -y, -PRelu(y) = z + (slope - 1) Relu(z).

        ONNX Runtime has no PRelu in the fast layout, and would reorder before and after each.
        """
        z = replace(self, filters=-self.filters, biases=-self.biases).apply(graph, x)
        bend = Convolution((slopes - 1).reshape(-1, 1, 1, 1), np.zeros_like(slopes))
        return Negated(graph.apply("Add", bend.apply(graph, graph.apply("Relu", z)), z))


def in_whole_blocks(tensor: Tensor, axis: int = 0) -> Tensor:
    channels = tensor.shape[axis]
    if channels <= 3:  # colours, scores, or the one input of a depthwise filter
        return tensor
    widths = [(0, -channels % CHANNEL_BLOCK if i == axis else 0) for i in range(tensor.ndim)]
    return np.pad(tensor, widths)
