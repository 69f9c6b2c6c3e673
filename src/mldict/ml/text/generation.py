"""Writing with a language model, one token at a time."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import softmax
from mldict.ml.inputs.arrays import Matrix
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number


def with_temperature(scores: ArrayLike, temperature: float) -> Matrix:
    """softmax(scores / T) along the last axis. At T = 0 the highest scores share all of it."""
    z, T = as_floats(scores, "scores"), as_number(temperature, "temperature", at_least=0)
    z = z - z.max(axis=-1, keepdims=True)  # numerical guard: a tiny T must not overflow
    return softmax(z / T if T else np.where(z < 0, -np.inf, z))


def generate(
    next_scores: Callable[[NDArray[np.intp]], ArrayLike],
    prompt: ArrayLike,
    length: int,
    generator: np.random.Generator,
    temperature: float = 1.0,
) -> NDArray[np.intp]:
    """The IDs of ``prompt`` and ``length`` more, each drawn given all that came before it.

    ``next_scores(ids)`` gives one score for each token, such as its log-probability. Each ID is
    drawn from :func:`with_temperature` of those scores.
    """
    ids = as_ids(prompt, 2**31, "prompt")
    if ids.ndim > 1:
        raise ValueError(f"prompt must be one text, of shape (m,), not {ids.shape}")
    for _ in range(as_count(length, "length", at_least=0)):
        p = with_temperature(next_scores(ids), temperature)
        ids = np.append(ids, generator.choice(len(p), p=p))
    return ids
