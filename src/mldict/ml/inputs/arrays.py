"""Array types, and the input checks that keep bad data out of the formulas."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_array, as_floats
from mldict.ml.inputs.settings import as_count

#: An array of 64-bit floats, usually of shape (m,).
Vector = NDArray[np.float64]
#: An array of 64-bit floats, usually of shape (m, d).
Matrix = NDArray[np.float64]


def as_finite(values: ArrayLike, name: str) -> NDArray[np.float64]:
    """``values`` as floats of any shape. A missing or infinite one is an error that says where."""
    array = as_floats(values, name)
    if array.size == 0:
        raise ValueError(f"{name} is empty")
    if not np.isfinite(array).all():
        index = np.argwhere(~np.isfinite(array))[0].tolist()
        fault = "missing (NaN)" if np.isnan(array[tuple(index)]) else "infinite"
        raise ValueError(f"{name}{index or ''} is {fault}")
    return array


def as_vector(values: ArrayLike, name: str) -> Vector:
    """``values`` as finite floats of shape (m,). A column of shape (m, 1) is flattened."""
    array = as_finite(values, name)
    if array.shape not in ((array.size,), (array.size, 1)):
        raise ValueError(f"{name} must have shape (m,) or (m, 1), not {array.shape}")
    return array.ravel()


def as_matrix(X: ArrayLike, columns: int | None = None, name: str = "X") -> Matrix:
    """``X`` as finite floats of shape (m, d), with d = ``columns`` if given.

    A 1-D ``X`` is one feature column.
    """
    array = as_finite(X, name)
    if array.ndim not in (1, 2):
        raise ValueError(f"{name} must have shape (m, d) or (m,), not {array.shape}")
    array = array.reshape(len(array), -1)
    if columns is not None and array.shape[1] != as_count(columns, "columns"):
        raise ValueError(
            f"{name} has {array.shape[1]} column(s), but the fit had {columns}. "
            "Give each data point a row of its own, as in [[1, 2, 3]]."
        )
    return array


def as_data(X: ArrayLike, y: ArrayLike) -> tuple[Matrix, Vector]:
    """Features of shape (m, d) and labels of shape (m,)."""
    require_same_order(X, y)
    X, y = as_matrix(X), as_vector(y, "y")
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)}")
    return X, y


def as_pair(y: ArrayLike, y_hat: ArrayLike) -> tuple[Vector, Vector]:
    """Labels and predictions, both of shape (m,). A bare number predicts every label."""
    require_same_order(y, y_hat)
    y, y_hat = as_vector(y, "y"), as_floats(y_hat, "y_hat")
    y_hat = as_vector(np.full(len(y), y_hat) if y_hat.ndim == 0 else y_hat, "y_hat")
    if len(y) != len(y_hat):
        raise ValueError(f"y has {len(y)} values, but y_hat has {len(y_hat)}")
    return y, y_hat


def as_row_numbers(rows: ArrayLike, name: str) -> NDArray[np.intp]:
    """Integers that pick rows. Booleans are refused: NumPy reads them as a mask or as 0 and 1."""
    array = as_array(rows)
    if array.dtype.kind not in "iu":
        raise ValueError(f"{name} must hold row numbers, as integers with none missing")
    return array.astype(np.intp, copy=False)


def as_shaped(values: ArrayLike, name: str, like: Vector, its_name: str) -> NDArray[np.float64]:
    """``values`` as floats in the shape of ``like``. Any other shape might broadcast."""
    values = as_floats(values, name)
    if values.shape != like.shape:
        shapes = f"{like.shape}, not {values.shape}"
        raise ValueError(f"{name} must have the shape of {its_name}, {shapes}")
    return values
