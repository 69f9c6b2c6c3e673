"""Two hypothesis tests, both two-sided."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.student import t_cdf
from mldict.ml.inputs.arrays import Vector, as_finite, as_vector
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.statistics.sums import standard_error


def t_test(x: ArrayLike, null_mean: float = 0.0) -> tuple[Vector, Vector]:
    """t = (x̄ − ``null_mean``) / (s/√m) and its p-value, for each sample along the last axis.

    s² is the sample variance with divisor m − 1. The p-value is the chance that Student's t
    distribution with m − 1 degrees of freedom gives a number at least as far from 0, on either
    side.
    """
    x, null_mean = as_finite(x, "x"), as_number(null_mean, "null_mean")
    if x.ndim == 0 or np.any(np.ptp(x, axis=-1) == 0):
        raise ValueError("x needs at least two different values along its last axis")
    t = (x.mean(axis=-1) - null_mean) / standard_error(x)
    return t, 2 * t_cdf(-np.abs(t), x.shape[-1] - 1)


def permutation_test(
    a: ArrayLike, b: ArrayLike, shuffles: int, generator: np.random.Generator
) -> float:
    """The p-value of the gap between two groups' means, from dealing their values out afresh.

    It is (1 + the number of shuffles with at least as wide a gap) / (1 + ``shuffles``).
    """
    a, b = as_vector(a, "a"), as_vector(b, "b")
    shuffles = as_count(shuffles, "shuffles", at_least=1)
    pooled = np.concatenate([a, b])
    # Decimals are stored inexactly, the more so the larger they are, and that must not break ties.
    slack = 2 * np.spacing(np.abs(pooled).max())  # numerical guard
    pooled -= pooled.mean()  # numerical guard
    # The first row is the real division into groups, which counts as one of the deals.
    deals = np.vstack([pooled, generator.permuted(np.tile(pooled, (shuffles, 1)), axis=1)])
    gaps = np.abs(deals[:, : len(a)].mean(axis=1) - deals[:, len(a) :].mean(axis=1))
    gaps[0] -= slack + 1e-12 * np.abs(pooled).max()  # numerical guard
    return float(np.mean(gaps >= gaps[0]))
