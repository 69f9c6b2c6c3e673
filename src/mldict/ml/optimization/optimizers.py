"""Optimizers: rules that turn a gradient into a step. They know nothing of data or of loops."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite, as_shaped
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.conversion import as_floats

#: A step size: one number, one for each of k runs in shape (k, 1), or a function of the step t.
StepSize = ArrayLike | Callable[[int], ArrayLike]


class SGD:
    """The plain step, w ← w − ηg. It is stochastic if the gradient g comes from a random batch.

    Other optimizers change only the ``direction``. An optimizer counts its steps in ``t`` and may
    remember past gradients, so give each run a new one.
    """

    def __init__(self, step_size: StepSize) -> None:
        self.step_size = step_size if callable(step_size) else as_step_size(step_size)
        self.t = 0

    def step(self, w: ArrayLike, gradient: ArrayLike) -> Vector:
        """The weights after one step: w − η · ``direction(w, g)``.

        η is ``step_size``, or ``step_size(t)`` for a schedule, which is asked for t = 0, 1, … The
        count ``t`` then goes up by 1, before ``direction`` is asked.
        """
        require_same_order(w, gradient)
        w = as_floats(w, "w")
        g = as_shaped(gradient, "the gradient", w, "the weights")
        eta = as_floats(self.step_size(self.t), "η") if callable(self.step_size) else self.step_size
        require_step_shape(eta, w)
        if (eta < 0).any():
            raise ValueError(f"step_size must not be negative, but is {eta} at step {self.t}")
        self.t += 1
        return w - eta * self.direction(w, g)

    def direction(self, w: Vector, g: Vector) -> Vector:
        """What the step size multiplies."""
        return g


def as_step_size(step_size: ArrayLike) -> Vector:
    """Finite and positive."""
    step_size = as_finite(step_size, "step_size")
    if np.min(step_size) <= 0:
        raise ValueError("step_size must be positive")
    return step_size


def require_step_shape(eta: Vector, w: Vector, name: str = "step_size") -> None:
    """One value of a setting for all, one for each run, or one for each weight."""
    if eta.shape not in ((), (*w.shape[:-1], 1), w.shape):
        raise ValueError(
            f"{name} has shape {eta.shape}, but the weights have {w.shape}. "
            "Give one number, or shape (k, 1) for k runs."
        )
