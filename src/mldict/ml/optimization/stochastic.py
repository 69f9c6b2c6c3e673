"""Stochastic gradient descent on the squared error of a linear model."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_finite, as_row_numbers
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count
from mldict.ml.optimization.convergence import Diverged
from mldict.ml.optimization.descent import decaying_sgd
from mldict.ml.optimization.loop import take_steps


def online_descent(
    X: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    step_size: ArrayLike,
    generator: np.random.Generator,
    *,
    decay: float = 0.0,
    allow_divergence: bool = False,
) -> Matrix:
    """One shuffled pass, one data point a step. Returns the path, shape (m + 1, d).

    A ``start`` of shape (k, d) carries k runs at once, each in its own order.
    Step sizes and divergence are as in :func:`gradient_descent`.
    """
    require_same_order(X, start)
    X, y = as_data(X, y)
    w = as_finite(start, "start")
    in_order = np.broadcast_to(np.arange(len(y)), (*w.shape[:-1], len(y)))
    batches = np.moveaxis(generator.permuted(in_order, axis=-1), -1, 0)[..., None]
    return descend_on_batches(X, y, w, batches, step_size, decay, allow_divergence)


def minibatch_descent(
    X: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    step_size: ArrayLike,
    steps: int,
    batch_size: int,
    generator: np.random.Generator,
    *,
    decay: float = 0.0,
    allow_divergence: bool = False,
) -> Matrix:
    """Each step draws ``batch_size`` rows with replacement. Returns the path, (steps + 1, d).

    A ``start`` of shape (k, d) carries k runs at once, each with its own batches.
    Step sizes and divergence are as in :func:`gradient_descent`.
    """
    require_same_order(X, start)
    X, y = as_data(X, y)
    w = as_finite(start, "start")
    steps, batch_size = as_count(steps, "steps"), as_count(batch_size, "batch_size")
    if batch_size < 1 or steps < 0:
        raise ValueError("batch_size must be at least 1, and steps must not be negative")
    batches = generator.integers(len(y), size=(steps, *w.shape[:-1], batch_size))
    return descend_on_batches(X, y, w, batches, step_size, decay, allow_divergence)


def descend_on_batches(
    X: ArrayLike,
    y: ArrayLike,
    start: ArrayLike,
    batches: ArrayLike,
    step_size: ArrayLike,
    decay: float = 0.0,
    allow_divergence: bool = False,
) -> Matrix:
    """w ← w − η · 2 Xᵀ(Xw − y) / b, where X and y hold only the b rows of each batch in turn.

    ``batches`` holds row numbers, in shape (steps, b), or (steps, …, b) for a ``start`` (…, d) that
    carries many runs at once. Returns the path from ``start`` on, shape (steps + 1, …, d).
    Step t = 0, 1, … has η = ``step_size`` / (1 + ``decay`` · t).
    """
    require_same_order(X, start)
    X, y = as_data(X, y)
    w, batches = as_finite(start, "start"), as_row_numbers(batches, "batches")
    if batches.ndim < 2 or batches.shape[1:-1] != w.shape[:-1]:
        raise ValueError(f"batches has shape {batches.shape}, but start has {w.shape}")
    if w.shape[-1:] != X.shape[1:]:
        raise ValueError(f"start has shape {w.shape}, but X has {X.shape[1]} column(s)")

    def gradient_on(w: Vector, rows: NDArray[np.intp]) -> Vector:
        X_batch = X.take(rows, axis=0)
        errors = np.vecdot(X_batch, w[..., None, :]) - y[rows]
        return 2 / rows.shape[-1] * np.vecdot(X_batch.mT, errors[..., None, :])

    with np.errstate(over="ignore", invalid="ignore"):
        path = np.array([*take_steps(gradient_on, w, decaying_sgd(step_size, decay), batches)])
        # Noisy steps zigzag even when all is well, so the test of gradient_descent would mislead.
        # Here a run has diverged if it predicts 1,000 times any label or starting prediction.
        extreme_rows = X[np.abs(X).argmax(axis=0)]
        reasonable = max(np.abs(y).max(), np.abs(path[0] @ extreme_rows.T).max())
        if (
            not allow_divergence
            and not np.abs(path[-1] @ extreme_rows.T).max() <= 1000 * reasonable
        ):
            raise Diverged(step_size)
    return path
