"""Times one peer on float32 rows and int32 labels, given as raw files.

Prints its seconds and the nearest-neighbour error of its picture.
"""

import os
import statistics
import sys
import time
import warnings
from typing import Any, Callable

import numpy
from scipy.spatial import cKDTree
from sklearn.decomposition import PCA, KernelPCA
from sklearn.metrics import euclidean_distances

Array = Any
Fit = Callable[[], Array]
WARM_UP_ROWS = 5000  # Enough for umap-learn to compile its approximate search.
CORES = len(os.sched_getaffinity(0))


def kspca_bandwidth(rows: Array, labels: Array, sigma: float) -> Fit:
    distances = euclidean_distances(rows, squared=True)
    classes = numpy.eye(labels.max() + 1, dtype=numpy.float32)[labels]
    classes -= classes.mean(axis=0)
    kernel = numpy.empty_like(distances)

    def fit() -> Array:
        numpy.exp(numpy.multiply(distances, -1 / sigma**2, out=kernel), out=kernel)
        product = kernel @ classes
        values, vectors = numpy.linalg.eigh(classes.T @ product)
        return product @ (vectors[:, -2:] / numpy.sqrt(values[-2:]))

    return fit


def kpca(rows: Array, labels: Array, sigma: float) -> Fit:
    return lambda: KernelPCA(2, kernel="rbf", gamma=1 / sigma**2).fit_transform(rows)


def pca(rows: Array, labels: Array, sigma: float) -> Fit:
    return lambda: PCA(2).fit_transform(rows)


def tsne(rows: Array, labels: Array, sigma: float) -> Fit:
    from openTSNE import TSNE

    return lambda: TSNE(n_jobs=CORES, random_state=0).fit(rows)


def tsne_after_pca(rows: Array, labels: Array, sigma: float) -> Fit:
    return lambda: tsne(PCA(50).fit_transform(rows), labels, sigma)()


def umap(rows: Array, labels: Array, sigma: float) -> Fit:
    from umap import UMAP

    # A seed would hold it to one core.
    return lambda: UMAP(n_jobs=CORES).fit_transform(rows)


def measure_error(layout: Array, labels: Array) -> float:
    pairs = cKDTree(layout).query(layout, 2)[1]
    is_self = pairs[:, 0] == numpy.arange(len(labels))
    return float(numpy.mean(labels[numpy.where(is_self, pairs[:, 1], pairs[:, 0])] != labels))


def main(name: str, rows_path: str, labels_path: str, sigma: str, runs: str) -> None:
    warnings.simplefilter("ignore")
    peers = {f.__name__: f for f in (kspca_bandwidth, kpca, pca, tsne, tsne_after_pca, umap)}
    labels = numpy.fromfile(labels_path, numpy.int32)
    rows = numpy.fromfile(rows_path, numpy.float32).reshape(len(labels), -1)
    few = WARM_UP_ROWS if name == "umap" else 200
    peers[name](rows[:few], labels[:few], float(sigma))()
    fit = peers[name](rows, labels, float(sigma))
    seconds = []
    for _ in range(int(runs)):
        start = time.perf_counter()
        layout = numpy.asarray(fit())
        seconds.append(time.perf_counter() - start)
    print(statistics.median(seconds), measure_error(layout, labels))


if __name__ == "__main__":
    main(*sys.argv[1:])
