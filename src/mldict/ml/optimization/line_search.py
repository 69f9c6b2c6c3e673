"""How far to go in a direction that leads downhill."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_vector
from mldict.ml.inputs.columns import require_same_order


def backtrack(
    f: Callable[[Vector], float], w: ArrayLike, gradient: ArrayLike, direction: ArrayLike
) -> Vector:
    """w + ηp, for the first η of 1, ½, ¼, … with f(w + ηp) ≤ f(w) + 0.1 η gᵀp.

    Here g is the ``gradient`` of f at w, and p the ``direction``, which must not lead uphill.
    """
    require_same_order(w, gradient, direction)
    w, g = as_vector(w, "w"), as_vector(gradient, "gradient")
    p = as_vector(direction, "direction")
    if not len(w) == len(g) == len(p):
        raise ValueError("w, gradient and direction must have one length")
    if g @ p > 0:
        raise ValueError("direction leads uphill: its dot product with gradient is positive")
    here, eta = f(w), 1.0
    # A trial point may be so far out that f is infinite or NaN there. It then fails the test.
    with np.errstate(over="ignore", invalid="ignore", divide="ignore"):
        while eta > 0 and not f(w + eta * p) <= here + 0.1 * eta * (g @ p):
            eta /= 2
    return w + eta * p


def without_overshoot(
    step: Matrix, w: Matrix, X: Matrix, objective: Callable[[Matrix], float], safe: float
) -> Matrix:
    """A Newton step for the scores Xw, halved until it goes downhill.

    One that moves no score by more than ``safe`` is known to, whatever round-off says.
    """
    while np.abs(X @ step).max() > safe and objective(w - step) > objective(w):  # numerical guard
        step = step / 2
    return step
