"""Two ways to run a decoder: on the right answer, to train it, and on its own output."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.calculus.joining import stack
from mldict.ml.inputs.arrays import as_finite
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count

DecoderStep = Callable[[NDArray[np.intp], Any], tuple[Tensor, Any]]


def teacher_forced_scores(
    step: DecoderStep, state: Any, start: ArrayLike, targets: ArrayLike
) -> Tensor:
    """A decoder's scores for each token of ``targets`` (m, n), given the right tokens before it.

    ``step(previous, state)`` reads one token ID for each of the m sequences. It returns a tensor of
    scores (m, V) for their next tokens, and the new state. The first step reads ``start``, (m,).
    The result is a tensor of shape (m, n, V).
    """
    require_same_order(state, start, targets)
    start, targets = as_ids(start, 2**31, "start"), as_ids(targets, 2**31, "targets")
    if targets.ndim != 2 or start.shape != targets.shape[:1]:
        raise ValueError(f"start has shape {start.shape}, but targets has {targets.shape}")
    all_scores = []
    for previous in [start, *targets.T[:-1]]:
        scores, state = step(previous, state)
        all_scores.append(scores)
    return stack(all_scores, axis=1)


def greedy_outputs(
    step: DecoderStep, state: Any, start: ArrayLike, length: int
) -> NDArray[np.intp]:
    """What a decoder writes, (m, length), if it always picks its best token and reads that next.

    The other arguments are those of :func:`teacher_forced_scores`.
    """
    written = [as_ids(start, 2**31, "start")]
    for _ in range(as_count(length, "length", at_least=1)):
        scores, state = step(written[-1], state)
        written.append(as_finite(scores.value, "scores").argmax(axis=-1))
    return np.stack(written[1:], axis=1)
