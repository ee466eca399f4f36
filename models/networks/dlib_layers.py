"""The layers of dlib's networks. Each function reads the next of its kind."""

import numpy as np

from models.formats.dlib import Reader
from models.networks.convolution import Affine, Convolution, batch_normalisation


def read_convolution(reader: Reader) -> Convolution:
    reader.skip_to("con_4")
    weights = reader.tensor()
    outputs, height, width, stride, _, padding, _ = reader.integers(7)
    filters = weights[:-outputs].reshape(outputs, -1, height, width)
    return Convolution(filters, weights[-outputs:], stride, padding)


def read_affine(reader: Reader, name: str = "affine_") -> Affine:
    reader.skip_to(name)
    return Affine(*np.split(reader.tensor(), 2))


def read_batch_normalisation(reader: Reader) -> Affine:
    learnt = read_affine(reader, "bn_con2")
    reader.integers(10)  # the shapes of the scale and the shift
    _batch_mean, _batch_spread, mean, variance = (reader.tensor() for _ in range(4))
    reader.integers(2)  # counts of updates
    *_learning_rates, epsilon = reader.reals(5)
    return batch_normalisation(learnt, mean, variance, epsilon)
