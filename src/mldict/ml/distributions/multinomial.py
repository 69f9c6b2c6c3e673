"""The multinomial distribution: how often each of K outcomes turns up in n independent trials."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.binomial import log_factorial
from mldict.ml.distributions.poisson import as_event_counts
from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import Vector, as_vector
from mldict.ml.inputs.columns import require_same_order


def multinomial_probability(counts: ArrayLike, p: ArrayLike) -> Vector:
    """n! Π (pⱼ to the power kⱼ) / kⱼ!, for counts k along the last axis whose sum is n.

    ``p``, of shape (K,), holds the probability of each outcome in one trial.
    """
    require_same_order(counts, p)
    k, p = as_event_counts(counts, "counts"), as_distributions(as_vector(p, "p"), "p")
    if k.shape[-1:] != p.shape:
        raise ValueError(f"counts has shape {k.shape}, but p has {len(p)} outcomes")
    log_orders = log_factorial(k.sum(axis=-1)) - log_factorial(k).sum(axis=-1)
    with np.errstate(divide="ignore"):
        # An outcome that did not turn up adds nothing, even if it is impossible.
        log_one_order = np.sum(k * np.log(np.where(k > 0, p, 1)), axis=-1)
    return np.exp(log_orders + log_one_order)
