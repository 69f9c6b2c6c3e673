"""Collaborative filtering by similar rows. For similar columns, transpose the tables."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_finite, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_number


def shared_similarity(deviations: ArrayLike, rated: ArrayLike, shrinkage: float = 0.0) -> Matrix:
    """For each two rows, their cosine on the n columns that both rated, times n / (n + shrinkage).

    Cells where ``rated`` is false are ignored, and may be NaN. An undefined cosine gives 0.
    """
    D, rated = _as_rated_table(deviations, rated)
    shrinkage = as_number(shrinkage, "shrinkage", at_least=0)
    squares = D**2 @ rated.T  # Entry (u, v) sums row u's squares over the columns that v rated.
    lengths, n = np.sqrt(squares * squares.T), rated @ rated.T
    return (D @ D.T) * n / np.where(lengths, lengths * (n + shrinkage), 1)


def neighbor_deviations(
    similarity: ArrayLike, deviations: ArrayLike, rated: ArrayLike, damping: float = 0.0
) -> Matrix:
    """For every cell (u, i), Σ s[u, v] · deviations[v, i] / (damping + Σ s[u, v]).

    Both sums run over the rows v, other than u, that rated column i and have a similarity s[u, v]
    above 0. Where there are none, the result is 0. ``similarity`` is (rows, rows). The other two
    tables and the result are (rows, columns), and ``rated`` holds 1 where there is a rating.
    """
    require_same_order(similarity, deviations, rated)
    deviations, rated = _as_rated_table(deviations, rated)  # Unrated cells now hold 0.
    similarity, damping = as_matrix(similarity, name="similarity"), as_number(damping, "damping", 0)
    if similarity.shape != (len(rated), len(rated)):
        raise ValueError(f"similarity has shape {similarity.shape}, for {len(rated)} rows")
    weights = np.maximum(similarity, 0)
    np.fill_diagonal(weights, 0)
    total = weights @ rated
    return weights @ deviations / np.where(total, damping + total, 1)


def _as_rated_table(deviations: ArrayLike, rated: ArrayLike) -> tuple[Matrix, Matrix]:
    """The table with 0 where there is no rating, and ``rated`` as 0 and 1."""
    require_same_order(deviations, rated)
    known = as_ids(match_columns(rated, column_names(deviations), "rated"), 2, "rated")
    table = as_floats(deviations, "deviations")
    if table.ndim != 2 or table.shape != known.shape:
        raise ValueError(f"need two tables of one shape, not {table.shape} and {known.shape}")
    return as_finite(np.where(known, table, 0), "deviations"), known.astype(float)
