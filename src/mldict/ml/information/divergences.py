"""How far one distribution is from another, in nats."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import Vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order


def kl_divergence(p: ArrayLike, q: ArrayLike) -> Vector:
    """``Σ pₖ log(pₖ / qₖ)`` along the last axis. It is infinite where q rules out what p allows.

    It is in nats, p and q broadcast, and an outcome with pₖ = 0 adds nothing.
    """
    p, q = _as_distribution_pair(p, q)
    with np.errstate(divide="ignore", invalid="ignore"):
        # An outcome that p never gives adds nothing, whatever q says of it.
        return np.sum(p * np.where(p > 0, np.log(p) - np.log(q), 0), axis=-1)


def jensen_shannon_divergence(p: ArrayLike, q: ArrayLike) -> Vector:
    """The mean of the KL divergences of p and of q from their average, along the last axis."""
    p, q = _as_distribution_pair(p, q)
    average = (p + q) / 2
    average = np.maximum(average, 5e-324)  # numerical guard: half of the smallest float is 0
    return (kl_divergence(p, average) + kl_divergence(q, average)) / 2


def _as_distribution_pair(p: ArrayLike, q: ArrayLike) -> tuple[Vector, Vector]:
    require_same_order(p, q)
    q = match_columns(q, column_names(p), "q")
    p, q = as_distributions(p, "p"), as_distributions(q, "q")
    if p.shape[-1] != q.shape[-1]:
        raise ValueError(f"p has {p.shape[-1]} outcomes, but q has {q.shape[-1]}")
    return p, q
