"""Meta's DINOv2 ViT-S/14, which describes any picture by its class token."""

import math
from pathlib import Path

import numpy as np

from models.formats import safetensors
from models.formats.tensors import Tensor
from models.networks import bicubic
from models.networks.convolution import Convolution
from models.networks.graph import Graph

SIDE = 224
PATCH = 14
WIDTH = 384
HEADS = 6
LAYERS = 12
EPSILON = 1e-6


def convert(target: Path, source: Path) -> None:
    graph = Graph([1, 3, SIDE, SIDE])
    Transformer(graph, source).describe(graph.INPUT)
    graph.save(target, [1, WIDTH])


class Transformer:
    """Tokens are the rows of a matrix, so that a dense layer and its bias are one Gemm."""

    def __init__(self, graph: Graph, source: Path) -> None:
        self._graph = graph
        self._apply = graph.apply
        self._weights = safetensors.read_tensors(source)

    def describe(self, picture: str) -> str:
        x = self._tokens(picture)
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            queries = context = self._normalised(f"{name}.norm1", x)
            if layer == LAYERS - 1:  # Nothing reads the patches' tokens after this.
                x, queries = self._apply("Gather", x, [0]), self._apply("Gather", queries, [0])
            x = self._apply("Add", x, self._attention(name, queries, context))
            x = self._apply("Add", x, self._perceptron(name, self._normalised(f"{name}.norm2", x)))
        return self._normalised("layernorm", x)

    def _tokens(self, picture: str) -> str:
        projection = Convolution(*self._parameters("embeddings.patch_embeddings.projection"), PATCH)
        patches = self._apply("Reshape", projection.apply(self._graph, picture), [WIDTH, -1])
        class_token = self._weights["embeddings.cls_token"][0]
        tokens = self._apply("Concat", class_token, self._apply("Transpose", patches), axis=0)
        return self._apply("Add", tokens, self._positions())

    def _positions(self) -> Tensor:
        """They were learnt for a larger picture."""
        learnt = self._weights["embeddings.position_embeddings"][0]
        side = math.isqrt(len(learnt) - 1)
        patches = bicubic.resized(learnt[1:].reshape(side, side, WIDTH), SIDE // PATCH)
        return np.vstack([learnt[:1], patches.reshape(-1, WIDTH)])

    def _attention(self, layer: str, queries: str, context: str) -> str:
        name = f"{layer}.attention.attention"
        query = self._dense(f"{name}.query", queries, 1 / math.sqrt(WIDTH // HEADS))
        key, value = self._dense(f"{name}.key", context), self._dense(f"{name}.value", context)
        scores = self._apply("MatMul", self._heads(query), self._heads(key, order=(1, 2, 0)))
        mixed = self._apply("MatMul", self._apply("Softmax", scores), self._heads(value))
        by_token = self._apply("Transpose", mixed, perm=(1, 0, 2))
        joined = self._apply("Reshape", by_token, [-1, WIDTH])
        return self._dense(f"{layer}.attention.output.dense", joined,
                           self._weights[f"{layer}.layer_scale1.lambda1"])

    def _heads(self, x: str, order: tuple[int, int, int] = (1, 0, 2)) -> str:
        return self._apply("Transpose", self._apply("Reshape", x, [0, HEADS, -1]), perm=order)

    def _perceptron(self, layer: str, x: str) -> str:
        hidden = self._gelu(self._dense(f"{layer}.mlp.fc1", x))
        return self._dense(f"{layer}.mlp.fc2", hidden,
                           self._weights[f"{layer}.layer_scale2.lambda1"])

    def _gelu(self, x: str) -> str:
        """In the very form that ONNX Runtime fuses."""
        gate = self._apply("Add", self._apply("Erf", self._apply("Div", x, math.sqrt(2))), 1.0)
        return self._apply("Mul", self._apply("Mul", x, gate), 0.5)

    def _dense(self, name: str, x: str, scale: Tensor | float = 1.0) -> str:
        weights, biases = self._parameters(name)
        return self._apply("Gemm", x, weights.T * scale, biases * scale)

    def _normalised(self, name: str, x: str) -> str:
        return self._apply("LayerNormalization", x, *self._parameters(name), epsilon=EPSILON)

    def _parameters(self, name: str) -> tuple[Tensor, Tensor]:
        return self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
