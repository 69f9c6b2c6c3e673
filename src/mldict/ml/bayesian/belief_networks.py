"""Bayesian networks. A[i, j] is 1 for an arrow from i to j, and parents are numbered first."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.graphs.adjacency import as_adjacency, hop_distances
from mldict.ml.inputs.arrays import Matrix
from mldict.ml.inputs.conversion import as_array
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count


def network_joint(A: ArrayLike, tables: Sequence[ArrayLike]) -> NDArray[np.float64]:
    """The joint distribution Π P(xⱼ given its parents), with one axis for each of n variables.

    A[i, j] is 1 if i is a parent of j, and then i < j. ``tables[j]`` has an axis for each parent of
    j, in rising order, and a last axis for j itself, along which it sums to 1.
    """
    A = as_ordered_dag(A)
    conditionals = as_network_tables(tables, A)
    joint: NDArray[np.float64] = np.ones(())
    for j, table in enumerate(conditionals):
        # An axis of length 1 repeats the table for every value of a variable that is no parent.
        shape = [size if A[i, j] else 1 for i, size in enumerate(joint.shape)]
        joint = joint[..., None] * table.reshape(*shape, table.shape[-1])
    return joint


def d_separated(A: ArrayLike, a: int, b: int, given: ArrayLike) -> bool:
    """Whether the variables listed in ``given`` block every path between a and b.

    An equivalent test needs no list of paths. Keep only a, b, the given and their ancestors. Join
    parents that share a child, forget the directions, and remove the given. Are a and b cut off?
    """
    A = as_ordered_dag(A)
    a, b = as_ids([as_count(a, "a"), as_count(b, "b")], len(A), "a and b")
    if as_array(given).dtype == bool:
        raise ValueError("given must list the variables' numbers: pass np.flatnonzero(mask)")
    given = as_ids(given, len(A), "given").ravel()
    if a == b or a in given or b in given:
        raise ValueError("a and b must be two different variables, and neither may be given")
    kept = np.isfinite([hop_distances(A.T, node) for node in (a, b, *given)]).any(axis=0)
    arrows = A * np.outer(kept, kept)
    links = arrows + arrows.T + arrows @ arrows.T
    links[given] = 0
    return bool(np.isinf(hop_distances(links, a)[b]))


def as_ordered_dag(A: ArrayLike) -> Matrix:
    """An adjacency matrix whose arrows all lead to a higher number, so that it has no cycle."""
    A = as_adjacency(A, "A")
    if np.tril(A).any():
        raise ValueError("A must number parents before their children: A[i, j] = 0 unless i < j")
    return A


def as_network_tables(tables: Sequence[ArrayLike], A: Matrix) -> list[NDArray[np.float64]]:
    """One table of conditional probabilities for each variable, shaped to fit its parents."""
    if len(tables) != len(A):
        raise ValueError(f"A has {len(A)} variables, but there are {len(tables)} tables")
    arrays = [as_distributions(table, f"tables[{j}]") for j, table in enumerate(tables)]
    for j, table in enumerate(arrays):
        shape = tuple(arrays[i].shape[-1] for i in (*np.flatnonzero(A[:, j]), j))
        if table.shape != shape:
            raise ValueError(f"tables[{j}] must have shape {shape}, not {table.shape}")
    return arrays
