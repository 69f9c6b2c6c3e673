"""Filling the gaps in one column. The caller marks them, so that none is filled unnoticed."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Vector, as_data, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.labels import as_binary
from mldict.ml.linear_models.least_squares import least_squares_with_intercept


def impute_mean(y: ArrayLike, missing: ArrayLike) -> Vector:
    """A copy of y (m,) with the mean of its other values wherever ``missing`` is true."""
    y, missing = _as_column_with_gaps(y, missing)
    return np.where(missing, y[~missing].mean(), y)


def impute_by_regression(
    X: ArrayLike, y: ArrayLike, missing: ArrayLike, noise: ArrayLike | None = None
) -> Vector:
    """A copy of y (m,) with ŷ + s · ``noise`` wherever ``missing`` is true.

    ŷ is the prediction from X (m, d) by least squares with an intercept, fitted to the rows that
    are not missing. s is its root mean squared error on those rows. ``noise`` has one standard
    normal number for each of the m rows, and is all zeros if left out.
    """
    require_same_order(X, y, missing, noise)
    y, missing = _as_column_with_gaps(y, missing)
    X, y = as_data(X, y)
    noise = _as_imputation_noise(noise, len(y))
    w, b = least_squares_with_intercept(X[~missing], y[~missing])
    y_hat = X @ w + b
    s = np.sqrt(np.mean((y - y_hat)[~missing] ** 2))
    return np.where(missing, y_hat + s * noise, y)


def _as_column_with_gaps(y: ArrayLike, missing: ArrayLike) -> tuple[Vector, NDArray[np.bool_]]:
    """y with 0 in its marked gaps, and the marks. A NaN that is not marked is refused."""
    require_same_order(y, missing)
    y, gaps = as_floats(y, "y"), as_binary(missing, "missing") == 1
    if y.shape not in (gaps.shape, (*gaps.shape, 1)):
        raise ValueError(f"y has shape {y.shape}, but missing has {len(gaps)} rows")
    if gaps.all():
        raise ValueError("missing marks every row, so there is nothing to learn from")
    return as_vector(np.where(gaps, 0, y.ravel()), "y"), gaps


def _as_imputation_noise(noise: ArrayLike | None, m: int) -> Vector:
    noise = np.zeros(m) if noise is None else as_vector(noise, "noise")
    if len(noise) != m:
        raise ValueError(f"y has {m} rows, but noise has {len(noise)}")
    return noise
