"""Clusters as the weakly joined parts of a graph."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.clustering.k_means import KMeans
from mldict.ml.graphs.adjacency import as_adjacency, graph_laplacian
from mldict.ml.inputs.arrays import Matrix, Vector
from mldict.ml.inputs.labels import as_classified
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_algebra.distances import squared_distances


def as_similarities(values: ArrayLike, name: str) -> Matrix:
    """The weights of an undirected graph in which every node has an edge."""
    A = as_adjacency(values, name)
    if not np.allclose(A, A.T, rtol=1e-9, atol=0):
        raise ValueError(f"{name} must be symmetric")
    if not A.any(axis=1).all():
        raise ValueError(f"node {A.any(axis=1).argmin()} of {name} has no edge")
    return A


def normalized_cut(A: ArrayLike, y: ArrayLike) -> float:
    """The sum, over the clusters in y (n,), of the weight that leaves one divided by its volume.

    A (n, n) holds the weights. A cluster's volume is the sum of its nodes' degrees.
    """
    A, _, members = as_classified(A, y)  # members (n, k) has a 1 at each node's cluster
    between = members.T @ as_similarities(A, "A") @ members
    leaving = between - np.diag(np.diag(between))
    return float(np.sum(leaving.sum(axis=1) / between.sum(axis=1)))


def spectral_embedding(A: ArrayLike, k: int) -> tuple[Vector, Matrix]:
    """The k smallest λ with Lv = λDv, in rising order (k,), and their v as columns (n, k).

    A (n, n) holds a graph's weights, the diagonal matrix D its row sums, and L = D − A. Each v is
    scaled so that vᵀDv = 1, and may have either sign. With S = D^(−1/2), these v are S times the
    unit eigenvectors of the symmetric matrix SLS, which has the same λ.
    """
    A, k = as_similarities(A, "A"), as_count(k, "k", at_least=1)
    if k > len(A):
        raise ValueError(f"k is {k}, but A has only {len(A)} nodes")
    scales = 1 / np.sqrt(A.sum(axis=1))[:, None]
    values, vectors = np.linalg.eigh(scales * graph_laplacian(A) * scales.T)
    return values[:k], scales * vectors[:, :k]


def spectral_clusters(A: ArrayLike, k: int) -> NDArray[np.intp]:
    """Cluster numbers (n,) from k-means on the rows of ``spectral_embedding(A, k)``.

    The first centre is node 0, and each next one is the node farthest from the centres so far.
    """
    _, Z = spectral_embedding(A, k)
    centers = Z[:1]
    for _ in Z.T[1:]:
        centers = np.vstack([centers, Z[squared_distances(Z, centers).min(axis=1).argmax()]])
    return KMeans(k, centers).fit(Z).labels_
