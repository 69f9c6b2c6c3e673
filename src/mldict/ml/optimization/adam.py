"""Adam: momentum, with a step size of its own for each weight."""

import numpy as np

from mldict.ml.inputs.arrays import Vector
from mldict.ml.inputs.settings import as_number, as_share
from mldict.ml.optimization.optimizers import SGD, StepSize, require_step_shape


class Adam(SGD):
    """Steps along the running mean of g, divided by the root of the running mean of g².

    ``weight_decay`` shrinks the weights apart from the gradient, which makes it AdamW.
    """

    def __init__(
        self,
        step_size: StepSize = 0.001,
        beta1: float = 0.9,
        beta2: float = 0.999,
        epsilon: float = 1e-8,
        weight_decay: float = 0.0,
    ) -> None:
        super().__init__(step_size)
        self.beta1, self.beta2 = as_share(beta1, "beta1"), as_share(beta2, "beta2")
        self.epsilon = as_number(epsilon, "epsilon", at_least=0)
        self.weight_decay = as_number(weight_decay, "weight_decay", at_least=0)
        self.mean: Vector | float = 0.0
        self.mean_square: Vector | float = 0.0

    def direction(self, w: Vector, g: Vector) -> Vector:
        """m̂ / (√v̂ + ε) + ``weight_decay`` · w: about ±1 where the gradient is steady.

        First ``mean`` ← β₁ ``mean`` + (1 − β₁) g, and ``mean_square`` likewise with β₂ and g². Then
        m̂ and v̂ are those two over 1 − β₁ᵗ and 1 − β₂ᵗ, where ``self.t`` is 1 at the first step.
        """
        require_step_shape(self.beta1, w, "beta1")
        require_step_shape(self.beta2, w, "beta2")
        self.mean = self.beta1 * self.mean + (1 - self.beta1) * g
        self.mean_square = self.beta2 * self.mean_square + (1 - self.beta2) * g**2
        # Both means start at 0, so after t steps their weights add up to only 1 − βᵗ.
        mean = self.mean / (1 - self.beta1**self.t)
        size = np.sqrt(self.mean_square / (1 - self.beta2**self.t))
        size += self.epsilon  # numerical guard
        return mean / size + self.weight_decay * w
