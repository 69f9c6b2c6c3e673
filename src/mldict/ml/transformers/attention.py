"""Attention: each query takes a weighted mean of the values, by how well it matches their keys."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count


def attention(
    Q: Tensor | ArrayLike,
    K: Tensor | ArrayLike,
    V: Tensor | ArrayLike,
    allowed: ArrayLike | None = None,
) -> Tensor:
    """softmax(QKᵀ/√d) V, for queries (…, n, d), keys (…, k, d) and values (…, k, any width)."""
    require_same_order(K, V)
    return attention_weights(Q, K, allowed) @ V


def attention_weights(
    Q: Tensor | ArrayLike, K: Tensor | ArrayLike, allowed: ArrayLike | None = None
) -> Tensor:
    """softmax(QKᵀ/√d), shape (…, n, k). A weight is 0 where the mask ``allowed`` is false.

    Queries are (…, n, d) and keys (…, k, d). The mask broadcasts against the scores, and hides a
    key by a score of −∞. The result is computed from tensors, so that gradients reach Q and K.
    """
    require_same_order(Q, allowed)
    Q, K = as_tensor(Q), as_tensor(K)
    scores = (Q / np.sqrt(Q.shape[-1])) @ K.swapaxes()
    if allowed is not None:
        visible = as_ids(allowed, 2, "allowed") == 1
        if np.broadcast(visible, scores.value).shape[-2:] != scores.shape[-2:]:
            raise ValueError(f"allowed has shape {visible.shape}, but the scores {scores.shape}")
        if not visible.any(axis=-1).all():
            raise ValueError("the mask leaves a query with no key to attend to")
        # Masking comes before the softmax, so that hidden keys stay out of its denominator too.
        scores = Tensor(np.where(visible, scores.value, -np.inf), (scores, lambda g: g * visible))
    return scores.softmax()


def causal_mask(n: int) -> NDArray[np.bool_]:
    """Shape (n, n): position i may attend to the positions up to i, and to no later one."""
    return np.tri(as_count(n, "n", at_least=1), dtype=bool)
