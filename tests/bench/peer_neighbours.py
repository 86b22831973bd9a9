"""Times PyNNDescent and FAISS at the least effort that finds 97% of each row's ten nearest.

Takes a raw float32 file, its columns and the neighbours wanted. Prints the seconds of each.
"""

import os
import sys
import time
import warnings
from typing import Any, Callable, Iterable

import faiss
import numpy
from pynndescent import NNDescent

Array = Any
Search = Callable[[Array], Array]
NEAREST = 10
RECALL = 0.97
CHECKED_ROWS = 1000
CORES = len(os.sched_getaffinity(0))


def descend(count: int, trees: int, rounds: int) -> Search:
    return lambda rows: NNDescent(
        rows, n_neighbors=count, n_trees=trees, n_iters=rounds, n_jobs=CORES, low_memory=False
    ).neighbor_graph[0]


def probe(count: int, probes: int) -> Search:
    def search(rows: Array) -> Array:
        index = faiss.index_factory(rows.shape[1], f"IVF{int(2 * len(rows) ** 0.5)},Flat")
        index.cp.max_points_per_centroid = 40
        index.cp.niter = 5
        index.train(rows)
        index.add(rows)
        index.nprobe = probes
        return index.search(rows, count)[1]

    return search


def climb(count: int, breadth: int) -> Search:
    def search(rows: Array) -> Array:
        index = faiss.IndexHNSWFlat(rows.shape[1], 16)
        index.add(rows)
        index.hnsw.efSearch = breadth
        return index.search(rows, count)[1]

    return search


def time_first_good(rows: Array, searches: Iterable[Search]) -> float:
    checked = numpy.arange(CHECKED_ROWS) * (len(rows) // CHECKED_ROWS)
    truth = faiss.knn(rows[checked], rows, NEAREST + 1)[1][:, 1:]
    for search in searches:
        start = time.perf_counter()
        found = search(rows)
        seconds = time.perf_counter() - start
        if numpy.mean([numpy.isin(t, f).mean() for t, f in zip(truth, found[checked])]) >= RECALL:
            return seconds
    return float("inf")


def main(path: str, columns: str, wanted: str) -> None:
    warnings.simplefilter("ignore")
    rows = numpy.fromfile(path, numpy.float32).reshape(-1, int(columns))
    count = int(wanted) + 1  # Each finds the row itself.
    descend(count, 2, 2)(rows[:5000])
    efforts = [(2, 3), (4, 3), (8, 3), (8, 6), (16, 12)]
    print(
        time_first_good(rows, (descend(count, *effort) for effort in efforts)),
        min(
            time_first_good(rows, (probe(count, probes) for probes in (6, 8, 12, 16, 32))),
            time_first_good(rows, (climb(count, breadth) for breadth in (16, 24, 32, 64))),
        ),
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
