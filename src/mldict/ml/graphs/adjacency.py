"""A graph on the nodes 0, …, n − 1, held as a matrix A with one row and one column a node."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number


def adjacency_matrix(edges: ArrayLike, n: int, directed: bool = False) -> Matrix:
    """A[i, j] is 1 if an edge leads from node i to node j, and else 0, shape (n, n).

    ``edges`` has one pair (i, j) a row. Unless the graph is ``directed``, each leads both ways.
    """
    n = as_count(n, "n", at_least=1)
    edges = as_ids(edges, n, "edges")
    if edges.size and edges.shape[1:] != (2,):
        raise ValueError(f"edges must have one pair of nodes a row, but has shape {edges.shape}")
    A, (i, j) = np.zeros((n, n)), edges.reshape(-1, 2).T
    A[i, j] = 1
    return A if directed else np.maximum(A, A.T)


def hop_distances(A: ArrayLike, start: int) -> Vector:
    """The fewest edges that lead from ``start`` to each node, or infinity if none do, (n,)."""
    A = as_adjacency(A, "A")
    frontier = np.arange(len(A)) == as_ids(as_number(start, "start"), len(A), "start")
    distances, hops = np.full(len(A), np.inf), 0
    while frontier.any():  # Breadth-first search: on to the neighbours that are still unseen.
        distances[frontier] = hops
        frontier, hops = A[frontier].any(axis=0) & np.isinf(distances), hops + 1
    return distances


def graph_laplacian(A: ArrayLike) -> Matrix:
    """L = D − A, shape (n, n), where the diagonal matrix D holds each node's degree.

    The degree of node i is the sum of row i of A, whose entries may be weights.
    """
    A = as_adjacency(A, "A")
    A = A - np.diag(np.diag(A))  # numerical guard: a loop cancels in L, and can swamp a degree
    return np.diag(A.sum(axis=1)) - A


def as_adjacency(values: ArrayLike, name: str) -> Matrix:
    """A square matrix with no negative entry."""
    A = as_finite(values, name)
    if A.ndim != 2 or A.shape[0] != A.shape[1]:
        raise ValueError(f"{name} must have shape (n, n), not {A.shape}")
    if A.min() < 0:
        raise ValueError(f"{name} must have no negative entry, but holds {A.min():g}")
    return A
