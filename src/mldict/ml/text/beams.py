"""Searching for a likely text, with several beginnings kept in play."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.losses.softmax_loss import log_softmax


def beam_search(
    next_scores: Callable[[NDArray[np.intp]], ArrayLike],
    prompt: ArrayLike,
    length: int,
    width: int,
    end: int | None = None,
    alpha: float = 0.0,
) -> list[tuple[NDArray[np.intp], float]]:
    """Continuations of ``prompt``, best first, as pairs of the new IDs and their log-probability.

    ``next_scores(ids)`` gets the prompt and the IDs so far, and its softmax gives the next token's
    probabilities. Each of ``length`` steps extends every sequence in the beam by every token, and
    keeps the ``width`` likeliest, but none of probability zero. Ties go to the earlier sequence,
    then to the lower ID. Of those kept, any that closes with ``end`` is set aside, and the others
    are the next beam.

    The result holds all that were set aside and the last beam. It is ranked by log-probability
    over L^alpha, where L counts the new IDs, ``end`` included.
    """
    prompt, alpha = as_ids(prompt, 2**31, "prompt"), as_number(alpha, "alpha")
    length, width = as_count(length, "length", at_least=1), as_count(width, "width", at_least=1)
    end = None if end is None else as_count(end, "end", at_least=0)
    beam, finished = [(prompt[:0], 0.0)], []
    for _ in range(length):
        scores = as_floats([next_scores(np.append(prompt, ids)) for ids, _ in beam], "the scores")
        log_p = log_softmax(scores).value
        if np.isnan(log_p).any():
            raise ValueError("next_scores gave a missing score, or ruled out every token")
        if end is not None and end >= log_p.shape[1]:
            raise ValueError(f"end must be one of the {log_p.shape[1]} IDs, but is {end}")
        totals = np.array([[total] for _, total in beam]) + log_p
        best = np.unravel_index(np.argsort(-totals, None, kind="stable")[:width], totals.shape)
        kept = [(np.append(beam[i][0], j), totals[i, j].item()) for i, j in zip(*best, strict=True)]
        kept = [pair for pair in kept if pair[1] > -np.inf]
        finished += [pair for pair in kept if pair[0][-1] == end]
        beam = [pair for pair in kept if pair[0][-1] != end]
        if not beam:
            break
    return sorted(finished + beam, key=lambda pair: -pair[1] / len(pair[0]) ** alpha)
