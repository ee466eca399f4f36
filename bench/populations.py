"""Synthetic people from FACE_DATA's models, and their photos in the extension's binary forms."""

import os
import struct
from abc import ABC, abstractmethod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

DATA = Path(os.environ["FACE_DATA"])

Matrix = NDArray[np.float32]


class Population(ABC):
    """A person is a row of standard normal numbers, and so is what each photo adds."""

    name: str
    type: str
    traits: int

    def __init__(self, seed: int) -> None:
        self.random = np.random.default_rng(seed)

    def normal(self, count: int) -> Matrix:
        return self.random.standard_normal((count, self.traits), np.float32)

    @abstractmethod
    def photos(self, people: Matrix) -> Matrix:
        """One new photo for each row."""

    def head(self, width: int) -> bytes:
        return struct.pack(">BBI", 1, 0, width)

    def binary(self, photos: Matrix) -> list[bytes]:
        head = self.head(photos.shape[1])
        return [head + row.tobytes() for row in photos.astype(">f4")]


class Embeddings(Population):
    name, type, traits = "embeddings", "facevector", 512

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        axes = np.loadtxt(DATA / "embedding-model/axes.txt", np.float32)
        self.mean, self.between, self.within = axes.T
        self.rotation = np.linalg.qr(self.normal(self.traits))[0]

    def photos(self, people: Matrix) -> Matrix:
        own = self.mean + self.between * people + self.within * self.normal(len(people))
        return np.asarray(own / np.linalg.norm(own, axis=1, keepdims=True) @ self.rotation)


class Faces(Population):
    name, type, traits = "faces", "facefeature", 225

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.mean, self.between, self.within, reference = (
            np.loadtxt(DATA / f"gallery-model/{name}.txt", np.float32)
            for name in ("mean", "between", "within", "reference"))
        values, axes = np.linalg.eigh(reference)
        self.root = axes * np.sqrt(values) @ axes.T

    def head(self, width: int) -> bytes:
        return bytes([1, 0])

    def landmarks(self, people: Matrix) -> Matrix:
        """Means and logarithms, number by number."""
        own = self.mean + people @ self.between.T + self.normal(len(people)) @ self.within.T
        return np.ascontiguousarray(own.reshape(-1, 9).T)

    def photos(self, people: Matrix) -> Matrix:
        numbers = self.landmarks(people)
        # The exponential, by four squarings.
        small = numbers[[[3, 4, 5], [4, 6, 7], [5, 7, 8]], :] / 32
        half = np.eye(3, dtype=np.float32)[..., None] + small + product(small, small) / 2
        for _ in range(4):
            half = product(half, half)
        factor = np.tensordot(self.root, half, 1)
        numbers[3:] = product(factor, factor.swapaxes(0, 1))[np.triu_indices(3)]
        return numbers.T.reshape(len(people), -1)


class Vectors(Faces):
    """The first principal components of faces, with their means whitened."""

    name, type = "vectors", "facevector"
    head = Population.head

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.axes = np.linalg.eigh(np.cov(self.whitened(self.normal(20_000)).T))[1][:, -128:]

    def whitened(self, people: Matrix) -> Matrix:
        numbers = self.landmarks(people) - np.tile(self.mean.reshape(-1, 9).T, len(people))
        numbers[:3] = np.linalg.inv(self.root) @ numbers[:3]
        numbers[[3, 6, 8]] /= np.sqrt(2)
        return numbers.T.reshape(len(people), -1)

    def photos(self, people: Matrix) -> Matrix:
        return np.asarray(self.whitened(people) @ self.axes.astype(np.float32))


def product(a: Matrix, b: Matrix) -> Matrix:
    """Of 3 by 3 matrices, with a last axis for many."""
    return np.asarray(np.einsum("ijn,jkn->ikn", a, b))
