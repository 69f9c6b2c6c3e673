"""Diffusion. ``signal`` is ᾱ, the product of 1 − β over all the steps of noise so far."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import require_probabilities, softmax
from mldict.ml.inputs.arrays import Matrix, as_finite, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_number, as_share
from mldict.ml.linear_algebra.distances import squared_distances


def add_noise(x: ArrayLike, noise: ArrayLike, signal: ArrayLike) -> Matrix:
    """√ᾱ x + √(1 − ᾱ) noise, shape (m, d). ``signal`` is one ᾱ, or one for each row."""
    require_same_order(x, noise, signal)
    x, noise = _points_of_one_shape(x, noise=noise)
    signal = as_finite(signal, "signal").reshape(-1, 1)
    require_probabilities(signal, "signal")
    if len(signal) not in (1, len(x)):
        raise ValueError(f"signal must hold 1 or {len(x)} numbers, but holds {len(signal)}")
    return np.sqrt(signal) * x + np.sqrt(1 - signal) * noise


def reverse_step(
    x: ArrayLike, predicted: ArrayLike, fresh: ArrayLike, beta: float, signal: float
) -> Matrix:
    """One step back from the noisy points x: (x − β · predicted / √(1 − ᾱ)) / √(1 − β) + √β fresh.

    ``predicted`` is a guess at all the noise in x, and ``fresh`` is new standard normal noise, or
    zeros. All three have shape (m, d). β and ᾱ, the ``signal``, are those of the step to undo.
    """
    require_same_order(x, predicted, fresh)
    x, predicted, fresh = _points_of_one_shape(x, predicted=predicted, fresh=fresh)
    beta = as_share(as_number(beta, "beta"), "beta").item()
    signal = as_share(as_number(signal, "signal"), "signal").item()
    return (x - beta * predicted / (1 - signal) ** 0.5) / (1 - beta) ** 0.5 + beta**0.5 * fresh


def ideal_noise(x: ArrayLike, data: ArrayLike, signal: float) -> Matrix:
    """The mean noise in each row of x, if it was made by ``add_noise`` from a random row of data.

    No guess has a lower mean squared error on these data.
    """
    data = match_columns(data, column_names(x), "data")
    signal = as_share(as_number(signal, "signal"), "signal").item()
    x, shrunk = as_matrix(x, name="x"), np.sqrt(signal) * as_matrix(data, name="data")
    # By Bayes' theorem, the chance that each row of the data was the origin.
    origin = softmax(-squared_distances(x, shrunk) / (2 * (1 - signal)))
    return (x - origin @ shrunk) / np.sqrt(1 - signal)


def _points_of_one_shape(x: ArrayLike, **others: ArrayLike) -> list[Matrix]:
    """x and the others as matrices, in that order. One of another shape than x is refused."""
    columns, arrays = column_names(x), [as_matrix(x, name="x")]
    for name, given in others.items():
        arrays.append(as_matrix(match_columns(given, columns, name), name=name))
        if arrays[-1].shape != arrays[0].shape:
            raise ValueError(f"x has shape {arrays[0].shape}, but {name} has {arrays[-1].shape}")
    return arrays
