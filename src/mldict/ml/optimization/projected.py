"""Gradient descent that stays inside a feasible set."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite
from mldict.ml.inputs.settings import as_count
from mldict.ml.optimization.optimizers import as_step_size


def projected_descent(
    gradient_at: Callable[[Vector], Vector],
    project: Callable[[Vector], Vector],
    start: ArrayLike,
    step_size: ArrayLike,
    steps: int,
) -> Matrix:
    """Repeat w ← project(w − η ∇f(w)). Returns the path from ``start`` on, shape (steps + 1, d).

    ``project`` gives the feasible point nearest to its argument. A ``start`` of shape (k, d)
    carries k runs at once, and a ``step_size`` of shape (k, 1) gives each its own η.
    """
    start, step_size = as_finite(start, "start"), as_step_size(step_size)
    steps = as_count(steps, "steps", at_least=0)
    if step_size.size > 1 and step_size.ndim != start.ndim:
        raise ValueError("step_size must be one number, or have shape (k, 1) for k runs")
    path = [start]
    for _ in range(steps):
        downhill = path[-1] - step_size * _as_like(start, gradient_at(path[-1]), "the gradient")
        path.append(_as_like(start, project(downhill), "the projection"))
    return np.array(path)


def _as_like(start: Matrix, values: ArrayLike, name: str) -> Matrix:
    """``values`` as finite floats, which must have the shape of ``start``."""
    values = as_finite(values, name)
    if values.shape != start.shape:
        raise ValueError(f"{name} must have the shape of start, {start.shape}, not {values.shape}")
    return values
