"""What word embeddings are learned from: which words stand near which."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.distributions.probabilities import sigmoid
from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number


def cooccurrence_counts(ids: ArrayLike, vocabulary_size: int, window: int) -> Matrix:
    """Entry (w, c) counts how often token c stands up to ``window`` places before or after w.

    ``ids`` is one text, or one sentence a row. No pair reaches from one row to the next.
    """
    size = as_count(vocabulary_size, "vocabulary_size", at_least=1)
    ids, counts = np.atleast_1d(as_ids(ids, size, "ids")), np.zeros((size, size))
    for gap in range(1, as_count(window, "window", at_least=1) + 1):
        np.add.at(counts, (ids[..., :-gap], ids[..., gap:]), 1)
    return counts + counts.T


def pointwise_mutual_information(counts: ArrayLike) -> Matrix:
    """log(P(w, c) / (P(w) P(c))) from a table of counts. It is −∞ for a pair that never occurs."""
    together, by_chance = _pair_probabilities(counts)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(together > 0, np.log(together / by_chance), -np.inf)


def skip_gram_loss(scores: Tensor | ArrayLike, counts: ArrayLike, negatives: float) -> Tensor:
    """The expected loss of telling one real pair from ``negatives`` pairs with a random context.

    ``scores`` has one for each pair in ``counts``. Random contexts are drawn by their frequency.
    """
    require_same_order(scores, counts)
    together, by_chance = _pair_probabilities(counts)
    s, k = as_tensor(scores), as_number(negatives, "negatives", at_least=0)
    if s.shape != together.shape:
        raise ValueError(f"scores has shape {s.shape}, but counts has {together.shape}")
    real, fake = _log_sigmoid_of_scores(s), _log_sigmoid_of_scores(-s)
    return -(together * real + k * by_chance * fake).sum()


def _log_sigmoid_of_scores(s: Tensor) -> Tensor:
    """log σ(s) in one step, since σ(s) alone can round to 0. Its derivative is σ(−s)."""
    z = s.value
    return Tensor(-np.logaddexp(0, -z), (s, lambda g: g * sigmoid(-z)))


def _pair_probabilities(counts: ArrayLike) -> tuple[Matrix, Matrix]:
    """P(w, c), and the P(w) P(c) that it would be if words and contexts were independent."""
    counts = as_matrix(counts, name="counts")
    if counts.min() < 0 or not counts.any():
        raise ValueError("counts must not be negative, nor all zero")
    together = counts / counts.sum()
    return together, together.sum(axis=1, keepdims=True) * together.sum(axis=0)
