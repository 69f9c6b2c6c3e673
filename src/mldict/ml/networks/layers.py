"""Layers: functions of a tensor that hold their own parameters."""

from collections.abc import Callable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.arrays import as_matrix, as_vector
from mldict.ml.inputs.settings import as_count, as_number


class Layer:
    """Call a layer as ``layer(x)``. To make one, define ``forward``, and keep tensors on ``self``.

    A layer predicts, unless it is called with ``training=True``. Only dropout and batch
    normalization act differently then.
    """

    def __call__(self, x: Tensor | ArrayLike, training: bool = False) -> Tensor:
        return self.forward(as_tensor(x), training)

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """The layer's output."""
        raise NotImplementedError

    def parameters(self) -> list[Tensor]:
        """Its tensors, and those of the layers inside it. One that is shared is listed once."""
        return list(dict.fromkeys(_tensors_within(vars(self))))


class Sequential(Layer):
    """Layers, or plain functions such as ``Tensor.relu``, applied one after another."""

    def __init__(self, *layers: Callable[[Tensor], Tensor]) -> None:
        self.layers = layers

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """The last layer's output."""
        for layer in self.layers:
            x = layer(x, training) if isinstance(layer, Layer) else layer(x)
        return x


class Dense(Layer):
    """xW + b, from shape (…, inputs) to (…, outputs).

    W starts normal with variance ``gain / inputs``, and b at zero. A gain of 1 keeps the size of
    the signal. Before a ReLU, which zeroes half of it, 2 does.
    """

    def __init__(
        self, inputs: int, outputs: int, generator: np.random.Generator, gain: float = 1.0
    ) -> None:
        shape = as_count(inputs, "inputs", at_least=1), as_count(outputs, "outputs", at_least=1)
        self.W = random_weights(shape, shape[0], gain, generator)
        self.b = Tensor(np.zeros(shape[1]))

    @classmethod
    def of(cls, W: ArrayLike, b: ArrayLike) -> Self:
        """A layer with copies of these weights, (inputs, outputs), and biases, (outputs,)."""
        W, b = as_matrix(W, name="W"), as_vector(b, "b")
        if len(b) != W.shape[1]:
            raise ValueError(f"W has {W.shape[1]} column(s), but b has {len(b)} value(s)")
        layer = cls.__new__(cls)
        layer.W, layer.b = Tensor(np.copy(W)), Tensor(np.copy(b))
        return layer

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """One weighted sum for each output."""
        return x @ self.W + self.b


def random_weights(
    shape: tuple[int, ...], inputs: int, gain: float, generator: np.random.Generator
) -> Tensor:
    """Normal, with variance ``gain / inputs``, for units that each add up that many inputs."""
    return Tensor(generator.normal(0, np.sqrt(as_number(gain, "gain", 0) / inputs), shape))


def _tensors_within(kept: object) -> list[Tensor]:
    """The tensors in a layer, or in lists, tuples and dictionaries at any depth."""
    if isinstance(kept, Layer):
        return kept.parameters()
    if isinstance(kept, dict):
        kept = list(kept.values())
    if isinstance(kept, list | tuple):
        return [tensor for part in kept for tensor in _tensors_within(part)]
    return [kept] if isinstance(kept, Tensor) else []
