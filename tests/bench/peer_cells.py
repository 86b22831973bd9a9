"""Simulated cells, and Scanpy's usual way from their counts to a UMAP.

"write FILE" makes the file, and prints the share of its counts that are not zero.
"umap FILE" prints seconds, peak bytes and the share of cells whose nearest has another type.
"""

import resource
import sys
import time

import anndata
import numpy as np
import scanpy
import scipy.sparse
from sklearn.neighbors import NearestNeighbors

CELLS, GENES, TYPES, BATCH = 100_000, 20_000, 12, 2_000


def simulate(cells: int) -> anndata.AnnData:
    random = np.random.default_rng(0)
    folds = np.exp(random.normal(size=(TYPES, GENES)) * (random.random((TYPES, GENES)) < 0.05))
    means = random.lognormal(-4.2, 1.7, GENES) * folds
    types = random.integers(TYPES, size=cells)
    batches = [
        scipy.sparse.csr_matrix(
            random.poisson(means[part] * random.lognormal(0, 0.4, (BATCH, 1))), dtype=np.float32
        )
        for part in types.reshape(-1, BATCH)
    ]
    data = anndata.AnnData(scipy.sparse.vstack(batches, format="csr"))
    data.obs["cell_type"] = [f"type {number}" for number in types]
    return data


def embed(data: anndata.AnnData) -> None:
    scanpy.pp.normalize_total(data)
    scanpy.pp.log1p(data)
    scanpy.pp.highly_variable_genes(data, n_top_genes=2000)
    scanpy.pp.pca(data, n_comps=50)
    scanpy.pp.neighbors(data)
    scanpy.tl.umap(data)


def main(task: str, path: str) -> None:
    if task == "write":
        data = simulate(CELLS)
        data.write_h5ad(path)
        print(data.X.nnz / CELLS / GENES)
        return
    scanpy.settings.n_jobs = -1
    embed(simulate(5 * BATCH))  # Leaves Numba's compiling out of the time.
    start = time.perf_counter()
    data = anndata.read_h5ad(path)
    embed(data)
    seconds = time.perf_counter() - start
    peak = 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    nearest = NearestNeighbors(n_neighbors=1).fit(data.obsm["X_umap"]).kneighbors()[1][:, 0]
    types = data.obs["cell_type"].to_numpy()
    print(seconds, peak, np.mean(types[nearest] != types))


if __name__ == "__main__":
    main(*sys.argv[1:])
