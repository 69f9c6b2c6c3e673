"""Hiding tokens, and scoring a model's guesses at them."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number, as_share
from mldict.ml.losses.softmax_loss import softmax_cross_entropy


def mask_tokens(
    ids: ArrayLike, vocabulary_size: int, generator: np.random.Generator, share: float = 0.15
) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """BERT's recipe: the IDs to show to the model, and which positions it must predict.

    Each position is chosen with probability ``share``. A chosen token becomes [MASK] 80% of the
    time and a random token 10%, and otherwise stays. The ID of [MASK] is ``vocabulary_size``.
    """
    size = as_count(vocabulary_size, "vocabulary_size", at_least=1)
    ids, probability = as_ids(ids, size, "ids"), as_share(as_number(share, "share"), "share")
    chosen, lot = generator.random(ids.shape) < probability, generator.random(ids.shape)
    disguises = np.select([lot < 0.8, lot < 0.9], [size, generator.choice(size, ids.shape)], ids)
    return np.where(chosen, disguises, ids).astype(np.intp), chosen


def masked_cross_entropy(scores: Tensor | ArrayLike, ids: ArrayLike, chosen: ArrayLike) -> Tensor:
    """The mean, over the ``chosen`` positions alone, of −log softmax(scores)[the original token].

    ``scores`` is (…, V). The original ``ids`` are (…), and so is ``chosen``, which is 1 at a chosen
    position and 0 elsewhere.
    """
    require_same_order(scores, ids, chosen)
    scores = as_tensor(scores)
    ids, chosen = as_ids(ids, scores.shape[-1], "ids"), as_ids(chosen, 2, "chosen")
    if not scores.shape[:-1] == ids.shape == chosen.shape:
        raise ValueError(f"scores is {scores.shape}, but ids {ids.shape} and chosen {chosen.shape}")
    if not chosen.any():
        raise ValueError("no position is chosen, so there is no loss")
    return softmax_cross_entropy(scores[chosen == 1], ids[chosen == 1])
