"""Running a causal transformer on new tokens only, with the keys and values of the old ones."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_finite
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count
from mldict.ml.transformers.attention import attention
from mldict.ml.transformers.language_model import TransformerLanguageModel


def cached_attention(
    Q: ArrayLike, K: ArrayLike, V: ArrayLike, cache: ArrayLike
) -> tuple[Matrix, Matrix]:
    """Causal attention, softmax(QKᵀ/√d) V, for t new tokens that follow n old ones.

    Q, K and V belong to the new tokens, and have shape (…, t, d). ``cache`` holds the old keys and
    then the old values, with shape (2, …, n, d), where n may be 0. A new token attends to all old
    ones, to earlier new ones and to itself. Returns two arrays: the outputs (…, t, d), and the
    cache with the new rows at its end, (2, …, n + t, d).
    """
    require_same_order(K, V)
    Q, K, V, cache = _as_new_rows_and_cache(Q, K, V, cache)
    n, t = cache.shape[-2], Q.shape[-2]
    cache = np.concatenate([cache, [K, V]], axis=-2)
    return attention(Q, cache[0], cache[1], np.tri(t, n + t, n)).value, cache


def run_with_cache(
    model: TransformerLanguageModel,
    ids: ArrayLike,
    cache: ArrayLike | None = None,
    start: int | None = None,
) -> tuple[Matrix, Matrix]:
    """The scores after each new token, and the longer cache: (blocks, 2, heads, n, width / heads).

    ``start`` is the position of the first new token. It is needed only if rows have been dropped.
    """
    ids = as_ids(ids, model.tokens.table.shape[0], "ids")
    if ids.ndim != 1 or not ids.size or not model.blocks:
        raise ValueError("ids must be one text of one or more tokens, and the model needs a block")
    heads, width = model.blocks[0].attention.heads, model.tokens.table.shape[1]
    empty = np.zeros((len(model.blocks), 2, heads, 0, width // heads))
    cache = empty if cache is None else as_floats(cache, "cache")
    if cache.shape[:3] + cache.shape[4:] != empty.shape[:3] + empty.shape[4:]:
        raise ValueError(f"a cache of shape {cache.shape} does not fit this model")
    start = cache.shape[-2] if start is None else as_count(start, "start", at_least=0)
    if start + len(ids) > model.context:
        raise ValueError(f"{start + len(ids)} tokens do not fit a context of {model.context}")
    x, longer = model.tokens(ids) + model.positions(start + np.arange(len(ids))), []
    for block, old in zip(model.blocks, cache, strict=True):
        layer, normalized = block.attention, block.first_norm(x)
        Q, K, V = (
            part(normalized).value.reshape(len(ids), heads, -1).swapaxes(0, 1)
            for part in (layer.query, layer.key, layer.value)
        )
        means, kept = cached_attention(Q, K, V, old)
        longer.append(kept)
        x = x + layer.output(means.swapaxes(0, 1).reshape(len(ids), width))
        x = x + block.mlp(block.second_norm(x))
    return model.head(x).value, np.array(longer)


def _as_new_rows_and_cache(
    Q: ArrayLike, K: ArrayLike, V: ArrayLike, cache: ArrayLike
) -> tuple[Matrix, Matrix, Matrix, Matrix]:
    Q, K, V = as_finite(Q, "Q"), as_finite(K, "K"), as_finite(V, "V")
    cache = as_floats(cache, "cache")
    if Q.ndim < 2 or not Q.shape == K.shape == V.shape:
        raise ValueError(f"Q, K and V need one shape (…, t, d): {Q.shape}, {K.shape}, {V.shape}")
    if cache.shape[:-2] != (2, *Q.shape[:-2]) or cache.shape[-1] != Q.shape[-1]:
        raise ValueError(f"a cache of shape {cache.shape} does not fit keys of shape {K.shape}")
    return Q, K, V, as_finite(cache, "cache") if cache.size else cache
