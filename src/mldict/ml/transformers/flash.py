"""Exact attention, worked out one tile of scores at a time."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_count


def online_softmax_step(
    peak: ArrayLike, total: ArrayLike, weighted: ArrayLike, scores: ArrayLike, V: ArrayLike
) -> tuple[Vector, Vector, Matrix]:
    """``peak, total, weighted`` for n queries, once they have seen k more keys.

    Over all the scores z that a query has seen, ``peak`` (n,) is the largest, ``total`` (n,) is
    Σ exp(z − peak), and ``weighted`` (n, width) is Σ exp(z − peak) v. Before any key they are −∞,
    0 and 0. The new keys have the ``scores`` (n, k) and the values ``V`` (k, width). Scores may be
    too large for ``exp``. A masked one is −∞, but each query's new peak is finite.
    """
    require_same_order(peak, total, weighted, scores)
    peak, scores = as_floats(peak, "peak"), as_floats(scores, "scores")
    total, V = as_vector(total, "total"), as_matrix(V, name="V")
    weighted = as_matrix(weighted, name="weighted")
    if not (peak.shape == total.shape == scores.shape[:-1] == weighted.shape[:1]):
        raise ValueError("peak, total, weighted and scores must each have one row a query")
    new_peak = np.maximum(peak, scores.max(axis=1))
    shrink = np.exp(peak - new_peak)  # The old sums were measured from the old peak.
    powers = np.exp(scores - new_peak[:, None])
    return new_peak, shrink * total + powers.sum(axis=1), shrink[:, None] * weighted + powers @ V


def score_tiles(
    Q: ArrayLike, K: ArrayLike, block: int, causal: bool = False
) -> Iterator[tuple[int, int, Matrix]]:
    """QKᵀ/√d in tiles of up to ``block`` by ``block``, each after its first row and column.

    If ``causal``, query i gives −∞ to the keys after i, and tiles with no other score are skipped.
    """
    Q, K, block = as_matrix(Q, name="Q"), as_matrix(K, name="K"), as_count(block, "block", 1)
    for i in range(0, len(Q), block):
        for j in range(0, min(i + 1, len(K)) if causal else len(K), block):
            tile = Q[i : i + block] @ K[j : j + block].T / np.sqrt(Q.shape[1])
            if causal and i == j:
                tile = np.where(np.tri(len(tile), tile.shape[1]), tile, -np.inf)
            yield i, j, tile


def flash_attention(
    Q: ArrayLike, K: ArrayLike, V: ArrayLike, block: int, causal: bool = False
) -> tuple[Matrix, Vector]:
    """softmax(QKᵀ/√d) V, and each query's log Σ exp(score), holding one tile of scores at a time.

    Queries are (n, d), keys (k, d) and values (k, any width).
    """
    require_same_order(K, V)
    Q, K, V = as_matrix(Q, name="Q"), as_matrix(K, name="K"), as_matrix(V, name="V")
    if len(K) != len(V):
        raise ValueError(f"K has {len(K)} rows, but V has {len(V)}")
    n = len(Q)
    peak, total, weighted = np.full(n, -np.inf), np.zeros(n), np.zeros((n, V.shape[1]))
    for i, j, tile in score_tiles(Q, K, block, causal):
        rows, columns = slice(i, i + tile.shape[0]), slice(j, j + tile.shape[1])
        peak[rows], total[rows], weighted[rows] = online_softmax_step(
            peak[rows], total[rows], weighted[rows], tile, V[columns]
        )
    return weighted / total[:, None], peak + np.log(total)
