"""Explanations that need only a model's predictions: change the input, and watch the output."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_matrix, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_models.least_squares import least_squares_with_intercept


def individual_curves(
    predict: Callable[[Matrix], ArrayLike], X: ArrayLike, column: int, values: ArrayLike
) -> Matrix:
    """The prediction for each row of X (m, d) with one column set to each of n values: (m, n).

    ``predict`` is given plain arrays, with the columns in the order of X.
    """
    changed, column = as_matrix(X).copy(), as_count(column, "column", at_least=0)
    if column >= changed.shape[1]:
        raise ValueError(f"column must be below {changed.shape[1]}, but is {column}")
    curves = []
    for value in as_vector(values, "values"):
        changed[:, column] = value
        curves.append(as_data(changed, predict(changed.copy()))[1])
    return np.column_stack(curves)


def partial_dependence(
    predict: Callable[[Matrix], ArrayLike], X: ArrayLike, column: int, values: ArrayLike
) -> Vector:
    """The mean prediction when every row of X has one column set to each of n values: (n,)."""
    return individual_curves(predict, X, column, values).mean(axis=0)


def local_slopes(
    predict: Callable[[Matrix], ArrayLike],
    x: ArrayLike,
    spread: ArrayLike,
    m: int,
    generator: np.random.Generator,
) -> Vector:
    """The weights (d,) of a linear model fitted to the predictions at m random points around x.

    The points are normal, with one standard deviation for each feature in ``spread`` (d,).
    """
    require_same_order(x, spread)
    x, spread = as_vector(x, "x"), as_vector(spread, "spread")
    if spread.shape != x.shape or spread.min() <= 0:
        raise ValueError(f"spread must hold a positive number for each of the {len(x)} features")
    m = as_count(m, "m", at_least=len(x) + 1)
    nearby = x + spread * generator.normal(size=(m, len(x)))
    return least_squares_with_intercept(nearby, predict(nearby.copy()))[0]
