"""Gradient descent that stays inside a feasible set."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_shaped
from mldict.ml.inputs.settings import as_count
from mldict.ml.optimization.optimizers import as_step_size, require_step_shape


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
    require_step_shape(step_size, start)
    path = [start]
    for _ in range(steps):
        g = as_shaped(gradient_at(path[-1]), "the gradient", start, "start")
        downhill = path[-1] - step_size * as_finite(g, "the gradient")
        w = as_shaped(project(downhill), "the projection", start, "start")
        path.append(as_finite(w, "the projection"))
    return np.array(path)
