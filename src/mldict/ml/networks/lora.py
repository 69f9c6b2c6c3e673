"""Low-rank adaptation: a frozen dense layer, plus a trainable product of two thin matrices."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.networks.layers import Dense, Layer, random_weights


def lora_output(x: Tensor | ArrayLike, W: ArrayLike, A: Tensor, B: Tensor, alpha: float) -> Tensor:
    """xW + (α / r) xAB, from shape (…, inputs) to (…, outputs).

    W is (inputs, outputs). The tensors A and B are (inputs, r) and (r, outputs).
    """
    require_same_order(W, A)
    x, A, alpha = as_tensor(x), as_tensor(A), as_number(alpha, "alpha")
    _require_same_outputs(as_tensor(W), as_tensor(B))
    return x @ W + alpha / A.shape[1] * ((x @ A) @ B)  # In this order, AB is never formed.


class LoRA(Layer):
    """A dense ``layer`` with frozen weights and biases, and an update of at most this ``rank``.

    Its only parameters are A, which starts normal with variance 1 / inputs, and B, which starts
    at zero.
    """

    def __init__(
        self, layer: Dense, rank: int, alpha: float, generator: np.random.Generator
    ) -> None:
        self.rank, self.alpha = as_count(rank, "rank", at_least=1), as_number(alpha, "alpha")
        self.W, self.b = layer.W.value.copy(), layer.b.value.copy()  # Plain arrays never train.
        inputs, outputs = self.W.shape
        self.A = random_weights((inputs, self.rank), inputs, 1.0, generator)
        self.B = Tensor(np.zeros((self.rank, outputs)))

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """The frozen layer's output, plus the update's."""
        return lora_output(x, self.W, self.A, self.B, self.alpha) + self.b

    def merged(self) -> Dense:
        """A plain dense layer that computes the same."""
        return Dense.of(self.W + self.alpha / self.rank * (self.A.value @ self.B.value), self.b)


def _require_same_outputs(W: Tensor, B: Tensor) -> None:
    """A single column in either would be added to every column of the other."""
    if W.shape[1:] != B.shape[1:]:
        raise ValueError(f"W and B need a column for each output, but are {W.shape} and {B.shape}")
