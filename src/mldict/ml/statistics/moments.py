"""Moments. Each works along the last axis, so shape (k, m) gives k results at once."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_count


def expected_value(values: ArrayLike, probabilities: ArrayLike) -> Vector:
    """Σ value × probability, for a variable with finitely many values.

    The sum runs along the last axis of ``values``, so a row for each variable gives one result
    each.
    """
    require_same_order(values, probabilities)
    z, p = as_finite(values, "values"), as_vector(probabilities, "probabilities")
    if z.shape[-1:] != p.shape:
        raise ValueError(f"values has shape {z.shape}, but there are {len(p)} probabilities")
    if p.min() < 0 or not np.isclose(p.sum(), 1, rtol=1e-9, atol=0):
        raise ValueError("probabilities must be at least 0 and add up to 1")
    return np.sum(z * p, axis=-1)


def sample_variance(x: ArrayLike, ddof: int = 0) -> Vector:
    """Σ(x − x̄)² / (m − ``ddof``). With ``ddof=1`` it is unbiased."""
    return sample_covariance(x, x, ddof)


def sample_covariance(x: ArrayLike, y: ArrayLike, ddof: int = 0) -> Vector:
    """Σ(x − x̄)(y − ȳ) / (m − ``ddof``), for samples of m values along the last axis."""
    require_same_order(x, y)
    y, ddof = match_columns(y, column_names(x), "y"), as_count(ddof, "ddof")
    x, y = _deviations(x, "x"), _deviations(y, "y")
    if x.shape != y.shape:
        raise ValueError(f"x has shape {x.shape}, but y has {y.shape}")
    if x.shape[-1] <= ddof:
        raise ValueError(f"ddof={ddof} needs more than {ddof} value(s)")
    return np.sum(x * y, axis=-1) / (x.shape[-1] - ddof)


def sample_correlation(x: ArrayLike, y: ArrayLike) -> Vector:
    """cov(x, y) / (σx σy), between −1 and 1."""
    r = sample_covariance(x, y) / (_nonzero_deviation(x, "x") * _nonzero_deviation(y, "y"))
    return np.clip(r, -1, 1)  # numerical guard


def sample_skewness(x: ArrayLike) -> Vector:
    """mean((x − x̄)³) / σ³: 0 for symmetric data, and positive for a long tail on the right."""
    return np.mean(_deviations(x, "x") ** 3, axis=-1) / _nonzero_deviation(x, "x") ** 3


def _deviations(values: ArrayLike, name: str) -> Vector:
    """Each sample less its mean, along the last axis. ``name`` is for an error's message."""
    x = as_finite(values, name)
    if x.ndim == 0 or (x.ndim > 1 and x.shape[-1] == 1):
        raise ValueError(f"{name} has shape {x.shape}, but a sample runs along the last axis")
    return x - x.mean(axis=-1, keepdims=True)


def _nonzero_deviation(values: ArrayLike, name: str) -> Vector:
    if np.any(np.ptp(as_floats(values, name), axis=-1) == 0):
        raise ValueError(f"{name} is constant, so there is no spread to divide by")
    return np.sqrt(sample_variance(values))
