#!/usr/bin/python3
"""Rewrites the fixtures for vectors, subspaces and error rates from SciPy and scikit-learn."""

import csv
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import linalg
from scipy.spatial import distance
from sklearn.covariance import shrunk_covariance
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.metrics import roc_curve
from sklearn.neighbors import NearestCentroid

Array = NDArray[Any]
Row = dict[str, Any]

FOLDER = Path(__file__).parent
PROBES = 8
SKIN = [[183.18, 169.46, 164.18], [169.46, 165.95, 159.73], [164.18, 159.73, 160.64]]
REFERENCES = {
    "colour": (np.array([145, 106, 88]), np.array(SKIN)),
    "texture": (np.zeros(3), 256 * np.identity(3)),
    "grid": (np.full(3, 128), np.array(SKIN)),
}
random = np.random.default_rng(2015)


def cell(value: Any) -> str:
    if value is None:
        return r"\N"
    if isinstance(value, np.ndarray):
        return "{" + ",".join(map(cell, value)) + "}"
    return f"{value:.10g}" if isinstance(value, float) else str(value)


def write(name: str, rows: Iterable[Row]) -> None:
    table = list(rows)
    lines = [list(table[0])] + [[cell(value) for value in row.values()] for row in table]
    (FOLDER / name).write_text("".join("\t".join(line) + "\n" for line in lines))


def normal(*shape: int) -> Array:
    """In sixteenths, which a float holds exactly."""
    return np.asarray(np.round(random.normal(size=shape) * 64) / 16)


def membership(x: Array) -> Array:
    return np.asarray((1 + x / linalg.norm(x)) / 2)


def fuzzy(a: Array, b: Array, p: float) -> float:
    return float(distance.minkowski(membership(a), membership(b), p) / len(a) ** (1 / p))


def similarity(a: Array, b: Array, p: float, n: int) -> float:
    value = 1 - fuzzy(a, b, p)
    for _ in range(n):
        value /= 2 - value
    return value


def vector_pairs() -> Iterator[Row]:
    """The lengths lie on both sides of every vector width."""
    for i, length in enumerate([2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 23, 24, 31, 33, 39, 128, 225]):
        a, b = normal(2, length)
        if length > 4:
            a[2] = b[2] = 0  # Canberra's 0/0
        p, n = [1, 1.5, 2, 4, 7.5][i % 5], i % 4
        yield dict(
            a=a, b=b, euclidean=distance.euclidean(a, b), squared=distance.sqeuclidean(a, b),
            cityblock=distance.cityblock(a, b), minkowski=distance.minkowski(a, b, 3),
            chebyshev=distance.chebyshev(a, b), cosine=distance.cosine(a, b),
            canberra=distance.canberra(a, b), fuzzy=fuzzy(a, b, 3),
            p=p, minkowski_p=distance.minkowski(a, b, p), fuzzy_p=fuzzy(a, b, p),
            n=n, similarity=similarity(a, b, p, n), membership=membership(a))


class Sample:
    """Classes of unequal sizes, far from the origin, and some probes between them."""

    def __init__(self, name: str, dimensions: int, class_sizes: list[int]) -> None:
        self.name = name
        self.labels = random.permutation(np.repeat(range(len(class_sizes)), class_sizes))
        mixing = np.round(normal(dimensions, dimensions) / 2)
        centres = normal(len(class_sizes), dimensions)
        self.rows = 500 + (centres[self.labels] + normal(len(self.labels), dimensions)) @ mixing
        self.probes = 500 + normal(PROBES, dimensions) @ mixing

    def table(self) -> Iterator[Row]:
        for label, row in zip(self.labels, self.rows):
            yield dict(sample=self.name, label=label, v=row)


def pooled_covariance(scores: Array, labels: Array) -> Array:
    centres = NearestCentroid().fit(scores, labels).centroids_
    residuals = scores - centres[labels]
    return np.asarray(residuals.T @ residuals / (len(scores) - len(centres)))


def discriminants(scores: Array, labels: Array, shrinkage: float) -> Array:
    outputs = min(scores.shape[1], labels.max())
    if shrinkage == 0:
        return np.asarray(LinearDiscriminantAnalysis().fit(scores, labels).scalings_[:, :outputs])
    # scikit-learn would shrink the scatter between the classes too.
    centres = NearestCentroid().fit(scores, labels).centroids_
    within = shrunk_covariance(pooled_covariance(scores, labels), shrinkage)
    return np.asarray(linalg.eigh(np.cov(centres[labels].T), within)[1][:, -outputs:])


class Model:
    """A PCA, followed by an LDA if there is a shrinkage."""

    def __init__(self, sample: Sample, components: int, shrinkage: float | None) -> None:
        self.sample = sample
        self.key = dict(sample=sample.name, components=components, shrinkage=shrinkage)
        self.pca = PCA(components, svd_solver="full").fit(sample.rows)
        scores = self.pca.transform(sample.rows)
        self.classifier = None
        if shrinkage is None:
            self.covariance = np.cov(scores.T)
            self.axes = np.identity(components)
        else:
            self.covariance = shrunk_covariance(pooled_covariance(scores, sample.labels), shrinkage)
            self.axes = discriminants(scores, sample.labels, shrinkage)
            self.classifier = NearestCentroid().fit(scores @ self.axes, sample.labels)

    def summary(self) -> Row:
        return self.key | dict(
            outputs=self.axes.shape[1], mean=self.pca.mean_, last_axis=self.pca.components_[-1],
            variances=self.pca.explained_variance_,
            explained_variance=self.pca.explained_variance_ratio_.sum())

    def probes(self) -> Iterator[Row]:
        scores = self.pca.transform(self.sample.probes)
        for i, (a, b) in enumerate(zip(scores, np.roll(scores, 1, axis=0))):
            yield self.key | dict(
                a=self.sample.probes[i], b=self.sample.probes[i - 1], scores=a,
                reconstructed=self.pca.inverse_transform(a),
                euclidean=distance.euclidean(a @ self.axes, b @ self.axes),
                mahalanobis=distance.mahalanobis(a, b, linalg.inv(self.covariance)),
                label=self.classifier and self.classifier.predict([a @ self.axes])[0])


def write_subspaces() -> None:
    wide = Sample("wide", 30, [2, 3, 4, 5, 8])
    tall = Sample("tall", 7, [12, 40, 150, 400])
    models = [Model(sample, components, shrinkage)
              for sample, sizes in [(wide, [3, 12]), (tall, [2, 7])]
              for components in sizes for shrinkage in [None, 0, 0.3]]
    write("subspace_samples.tsv", [*wide.table(), *tall.table()])
    write("subspace_models.tsv", (model.summary() for model in models))
    write("subspace_probes.tsv", (row for model in models for row in model.probes()))


def error_rates(same: Array, different: Array) -> Row:
    accepts, verified, scores = roc_curve(
        np.repeat([1, 0], [len(same), len(different)]), -np.concatenate([same, different]),
        drop_intermediate=False)
    rejects = 1 - verified
    rates = dict(equal_error_rate=np.interp(0, accepts - rejects, accepts),
                 half_total_error_rate=np.min(accepts + rejects) / 2)
    for name, limit in [("1", 0.01), ("01", 0.001), ("001", 0.0001)]:
        last = np.flatnonzero(accepts <= limit)[-1]
        rates[f"verification_at_{name}"] = verified[last]
        rates[f"threshold_at_{name}"] = -scores[last] if last > 0 else None
    return rates


def error_rate_cases() -> Iterator[Row]:
    """Distances are listed once each, with their counts, to keep the file small."""
    for name, pairs, gap, step in [("few", 40, 2, 1e-3), ("tied", 300, 2, 1), ("apart", 50, 9, 0.1),
                                   ("reversed", 50, -2, 0.1), ("many", 30000, 4, 0.05)]:
        same = np.round(random.normal(10, size=pairs // 3) / step) * step
        different = np.round(random.normal(10 + gap, size=pairs) / step) * step
        distances = np.unique([*same, *different])
        yield dict(name=name, distances=distances,
                   same=np.sum(same == distances[:, None], axis=1),
                   different=np.sum(different == distances[:, None], axis=1),
                   **error_rates(same, different))


def tangent(landmark: Array, reference_mean: Array, reference_covariance: Array) -> Array:
    whitening = linalg.inv(linalg.sqrtm(reference_covariance))
    covariance = landmark.take([[3, 4, 5], [4, 6, 7], [5, 7, 8]])
    logarithm = linalg.logm(whitening @ covariance @ whitening)
    np.fill_diagonal(logarithm, logarithm.diagonal() * np.sqrt(0.5))
    return np.concatenate([whitening @ (landmark[:3] - reference_mean),
                           logarithm[np.triu_indices(3)]])


def tangents() -> Iterator[Row]:
    with open(FOLDER / "face_pairs.tsv") as file:
        pairs = list(csv.DictReader(file, delimiter="\t"))
    for pair, recipe in zip(pairs[::3], 2 * list(REFERENCES)):
        landmarks = np.array(json.loads(pair["b"]), dtype=np.float32).astype(float)
        yield dict(feature=f"{recipe}:{pair['b']}", coordinates=np.concatenate(
            [tangent(landmark, *REFERENCES[recipe]) for landmark in landmarks]))


if __name__ == "__main__":
    write("vector_pairs.tsv", vector_pairs())
    write_subspaces()
    write("error_rates.tsv", error_rate_cases())
    write("tangents.tsv", tangents())
