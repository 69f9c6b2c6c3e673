"""Absolute errors that count unequally, and the constant that makes them least."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import as_pair, as_vector
from mldict.ml.inputs.columns import require_same_order


def mean_absolute_percentage_error(y: ArrayLike, y_hat: ArrayLike) -> float:
    """mean(abs(ŷ − y) / abs(y)), as a fraction: 0.1 means 10%. No label may be 0."""
    y, y_hat = as_pair(y, y_hat)
    if np.any(y == 0):
        raise ValueError(f"y[{np.argmax(y == 0)}] is 0, so its error is no percentage of it")
    return float(np.mean(np.abs(y_hat - y) / np.abs(y)))


def weighted_median(values: ArrayLike, weights: ArrayLike) -> float:
    """The smallest of the ``values`` that has at least half of all the weight at or below it.

    No number c has a lower Σ weight · abs(c − value). Both arguments have shape (m,), and the
    values need not be sorted.
    """
    require_same_order(values, weights)
    values, weights = as_vector(values, "values"), as_vector(weights, "weights")
    if len(weights) != len(values) or weights.min() < 0 or weights.max() == 0:
        raise ValueError("weights needs a number for each value: none negative, and not all 0")
    order = np.argsort(values)
    so_far = np.cumsum(weights[order])
    round_off = 2e-16 * len(values) * so_far[-1]  # numerical guard: an exact half must count
    return float(values[order][np.argmax(so_far + round_off >= so_far[-1] / 2)])
