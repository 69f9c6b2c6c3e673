"""Markov chains on the states 0, …, n − 1. P[i, j] is the probability of a step from i to j."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.graphs.adjacency import as_adjacency
from mldict.ml.inputs.arrays import Matrix, Vector, as_vector
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number, as_share


def transition_matrix(states: ArrayLike, n: int) -> Matrix:
    """P[i, j] is the share of the steps from i that lead to j, in one sequence of ``states``."""
    n = as_count(n, "n", at_least=1)
    states, counts = as_ids(as_vector(states, "states"), n, "states"), np.zeros((n, n))
    np.add.at(counts, (states[:-1], states[1:]), 1)
    if not counts.any(axis=1).all():
        raise ValueError(f"states has no step from state {counts.any(axis=1).argmin()}")
    return counts / counts.sum(axis=1, keepdims=True)


def stationary_distribution(P: ArrayLike) -> Vector:
    """The π with πP = π and Σπ = 1, shape (n,), for a chain that has just one. It may be periodic.

    With J a matrix of ones, both conditions together say that π(I − P + J) is a row of ones.
    """
    P = as_distributions(as_adjacency(P, "P"), "P")
    P = P / P.sum(axis=1, keepdims=True)  # numerical guard: rounded rows would hide a low rank
    system = np.eye(len(P)) - P + 1
    if np.linalg.matrix_rank(system) < len(P):
        raise ValueError("P has several stationary distributions: parts of it never meet")
    pi = np.linalg.solve(system.T, np.ones(len(P)))
    return np.maximum(pi, 0)  # numerical guard: a share of zero can round to just below it


def pagerank(A: ArrayLike, damping: float = 0.85) -> Vector:
    """The share of time that a random surfer spends at each node, shape (n,).

    With probability ``damping`` the surfer at i follows a link, to j in proportion to A[i, j].
    Otherwise, and always from a node without links, the surfer jumps to any node at random.
    """
    A, alpha = as_adjacency(A, "A"), as_share(as_number(damping, "damping"), "damping")
    links = np.where(A.any(axis=1, keepdims=True), A, 1)
    follow = links / links.sum(axis=1, keepdims=True)
    return stationary_distribution(alpha * follow + (1 - alpha) / len(A))
