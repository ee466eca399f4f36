"""Bicubic resizing, as PyTorch does it without aligned corners or antialiasing."""

import math

import numpy as np

from models.formats.tensors import Tensor

SHARPNESS = -0.75


def resized(grid: Tensor, side: int) -> Tensor:
    """Resizes the first two axes."""
    rows = _resized_rows(grid.astype(np.float64), side)
    return _resized_rows(rows.swapaxes(0, 1), side).swapaxes(0, 1)


def _resized_rows(rows: Tensor, count: int) -> Tensor:
    result = np.zeros((count, *rows.shape[1:]))
    for i in range(count):
        centre = (i + 0.5) * len(rows) / count - 0.5
        for near in range(math.floor(centre) - 1, math.floor(centre) + 3):
            result[i] += _weight(abs(near - centre)) * rows.take(near, axis=0, mode="clip")
    return result


def _weight(distance: float) -> float:
    if distance <= 1:
        return ((SHARPNESS + 2) * distance - (SHARPNESS + 3)) * distance * distance + 1
    return SHARPNESS * (((distance - 5) * distance + 8) * distance - 4)
