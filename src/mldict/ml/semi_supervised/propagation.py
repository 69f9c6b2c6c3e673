"""Label propagation: labels spread along the edges of a graph."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.graphs.adjacency import as_adjacency
from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.columns import require_same_order


def propagate_labels(W: ArrayLike, known: ArrayLike) -> Matrix:
    """Class shares F (m, c) in which each unlabelled row is the weighted mean of all the rows.

    That is, Fᵢ = Σⱼ Wᵢⱼ Fⱼ / Σⱼ Wᵢⱼ, for weights W (m, m) that are not negative. ``known`` (m, c)
    has a one-hot row for each labelled point, which F keeps, and zeros for the others. These
    equations are linear: solve them exactly.
    """
    require_same_order(W, known)
    if np.ndim(known) == 1:  # As one column, labels 0 and 1 would mean "unlabelled" and "labelled".
        raise ValueError("known must have one-hot rows, a column for each class, but is flat")
    W, known = as_adjacency(W, "W"), as_matrix(known, name="known")
    free = ~known.any(axis=1)
    if len(known) != len(W) or known.min() < 0 or not np.allclose(known[~free].sum(axis=1), 1):
        raise ValueError(f"known must have {len(W)} rows, each of them one-hot or all zero")
    _require_a_path_to_a_label(W, free)
    W = W * (1 - np.eye(len(W)))  # numerical guard: a point's own weight cancels, and can swamp
    P, F = W[free] / W[free].sum(axis=1, keepdims=True), known.copy()
    F[free] = np.linalg.solve(np.eye(len(P)) - P[:, free], P @ known)
    if not np.allclose(F.sum(axis=1), 1, atol=1e-3):
        raise ValueError("some points are tied to the labels by weights that round-off swamps")
    return F


def _require_a_path_to_a_label(W: Matrix, free: ArrayLike) -> None:
    """Refuse a graph in which some unlabelled, or ``free``, point can reach no labelled one."""
    reached = frontier = ~np.asarray(free)
    while frontier.any():
        frontier = W[:, frontier].any(axis=1) & ~reached
        reached = reached | frontier
    if not reached.all():
        raise ValueError(f"no path in W leads from point {reached.argmin()} to a labelled point")
