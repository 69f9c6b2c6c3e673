"""A small fully connected network with one output, trained on the mean squared error."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.inputs.arrays import Vector, as_data
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.networks.activations import activation_pair
from mldict.ml.networks.by_hand import network_output, random_layers
from mldict.ml.networks.layers import Dense, Sequential
from mldict.ml.networks.training import train_network
from mldict.ml.optimization.convergence import Diverged, warn_unless_converged
from mldict.ml.optimization.optimizers import SGD


class NeuralNetwork:
    """A network with the ``hidden`` widths, from a random start and up to ``steps`` of descent.

    Learns ``layers_``, ``losses_`` (at the start and after each step) and ``converged_``, which
    says that no entry of the gradient exceeds ``tolerance``. Such a point need not be the best.
    """

    def __init__(
        self,
        hidden: Sequence[int],
        generator: np.random.Generator,
        activation: str = "tanh",
        step_size: float = 0.1,
        steps: int = 5000,
        tolerance: float = 1e-3,
    ) -> None:
        self.hidden = hidden
        self.generator = generator
        self.activation = activation
        self.step_size = as_number(step_size, "step_size", at_least=0)
        self.steps = as_count(steps, "steps", at_least=0)
        self.tolerance = as_number(tolerance, "tolerance", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and numeric labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        function, derivative = activation_pair(self.activation)
        start = random_layers([X.shape[1], *self.hidden, 1], self.generator)
        layers = [Dense.of(W, b) for W, b in start]

        def activate(z: Tensor) -> Tensor:
            return Tensor(function(z.value), (z, lambda g: g * derivative(z.value)))

        network = Sequential(layers[0], *(part for each in layers[1:] for part in (activate, each)))
        parameters = network.parameters()

        def error(_: object) -> Tensor:
            return ((network(X) - y[:, None]) ** 2).mean()

        losses = train_network(
            parameters, error, SGD(self.step_size), range(self.steps), self.tolerance
        )
        # One more look, without a step, tells the last loss and whether the ground is flat.
        with np.errstate(over="ignore", invalid="ignore"):
            last = error(None)
            last.backward()
        losses = np.append(losses, last.value)
        if not losses[-1] <= 1e6 * losses[0]:  # A millionfold growth, or an overflow.
            raise Diverged(self.step_size)
        self.layers_ = [(layer.W.value, layer.b.value) for layer in layers]
        self.losses_ = losses
        self.converged_ = all(np.abs(each.grad).max() <= self.tolerance for each in parameters)
        warn_unless_converged(self.converged_, "The neural network")
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """One number a row."""
        return network_output(self.layers_, match_columns(X, self.columns_), self.activation)
