"""Descent that keeps some of its speed from step to step."""

from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector
from mldict.ml.inputs.settings import as_share
from mldict.ml.optimization.optimizers import SGD, StepSize, require_step_shape


class Momentum(SGD):
    """v ← βv + g, then w ← w − ηv. Nesterov's variant steps along g + βv instead, as PyTorch's."""

    def __init__(self, step_size: StepSize, beta: ArrayLike = 0.9, nesterov: bool = False) -> None:
        super().__init__(step_size)
        self.beta, self.nesterov = as_share(beta, "beta"), nesterov
        self.velocity: Vector | float = 0.0

    def direction(self, w: Vector, g: Vector) -> Vector:
        """The sum of all gradients so far, each faded by β a step.

        That is v ← βv + g, kept in ``velocity``. With ``nesterov`` the direction is g + βv, for the
        new v.
        """
        require_step_shape(self.beta, w, "beta")
        self.velocity = self.beta * self.velocity + g
        return g + self.beta * self.velocity if self.nesterov else self.velocity
