"""The squared error. An average loss is the plain mean, with no factor ½."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_pair
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_floats


def squared_error(y: ArrayLike, y_hat: ArrayLike) -> Vector:
    """(ŷ − y)² for each data point, shape (m,)."""
    y, y_hat = as_pair(y, y_hat)
    return (y_hat - y) ** 2


def mean_squared_error(y: ArrayLike, y_hat: ArrayLike) -> float:
    """mean((ŷ − y)²)."""
    return float(squared_error(y, y_hat).mean())


def squared_error_objective(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Vector:
    """mean((Xw − y)²): a number for w of shape (d,), or k numbers for a stack of shape (k, d)."""
    require_same_order(X, w)
    X, y = as_data(X, y)
    return np.mean((as_floats(w, "w") @ X.T - y) ** 2, axis=-1)


def squared_error_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Vector:
    """2 Xᵀ(Xw − y) / m, the gradient of mean((Xw − y)²). w has shape (d,) or (k, d)."""
    require_same_order(X, w)
    X, y = as_data(X, y)
    errors = as_floats(w, "w") @ X.T - y
    return 2 * errors @ X / len(y)
