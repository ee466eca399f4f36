#!/usr/bin/python3
"""Rewrites forged_models.tsv: one sound model, and faulty ones whose checksums are still right."""

import struct
from collections.abc import Sequence
from math import inf, nan
from pathlib import Path

import xxhash


def model(kind: int = 1, inputs: int = 2, components: int = 1, classes: int = 2, rows: int = 4,
          shrinkage: float = 0.5, total_variance: float = 4, variance: float = 3,
          floats: Sequence[float] = (1, 2, 0, 2, -1, 1), names: bytes = b"\0ann\0bob\0") -> str:
    """`floats` are the mean, the axis and the centres; `names` the input's prefix and labels."""
    body = struct.pack(f"<4Iq3d{len(floats)}f", kind, inputs, components, classes, rows, shrinkage,
                       total_variance, variance, *floats) + names
    return struct.pack("<BQ", 1, xxhash.xxh64_intdigest(body)).hex() + body.hex()


FORGERIES = [
    ("sound", model(), r"\N"),
    ("an unknown kind", model(kind=7), "do not agree"),
    ("a PCA with classes", model(kind=0), "do not agree"),
    ("an LDA of one class", model(classes=1), "do not agree"),
    ("four billion classes", model(classes=2**32 - 1), "cut short"),
    ("no inputs", model(inputs=0), "sizes are impossible"),
    ("four billion inputs", model(inputs=2**32 - 1), "sizes are impossible"),
    ("no components", model(components=0), "sizes are impossible"),
    ("more components than inputs", model(components=3), "sizes are impossible"),
    ("the largest sizes", model(inputs=65535, components=65535), "cut short"),
    ("negative rows", model(rows=-1), "sizes are impossible"),
    ("a shrinkage of NaN", model(shrinkage=nan), "parameters are impossible"),
    ("an infinite total", model(total_variance=inf), "parameters are impossible"),
    ("a variance of 0", model(variance=0), "not positive"),
    ("NaN in an axis", model(floats=(1, 2, nan, 2, -1, 1)), "not finite"),
    ("a bad prefix", model(names=b"a:b\0ann\0bob\0"), "invalid model name"),
    ("a missing label", model(names=b"\0ann\0"), "cut short"),
    ("an unfinished label", model(names=b"\0ann\0bob"), "cut short"),
    ("a label too many", model(names=b"\0ann\0bob\0cat\0"), "too long"),
    ("unusable", model(floats=(1, 2, 0, 0, -1, 1), names=b"\0\xff\0bob\0"), r"\N"),
]

if __name__ == "__main__":
    Path(__file__).with_name("forged_models.tsv").write_text(
        "".join("\t".join(row) + "\n" for row in [("name", "hex", "problem"), *FORGERIES]))
