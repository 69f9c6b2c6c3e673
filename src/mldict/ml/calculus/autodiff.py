"""Reverse-mode automatic differentiation: the chain rule, from the result back to the inputs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.shapes import (
    WhichAxes,
    product_shares,
    undo_broadcasting,
    undo_indexing,
    undo_sum,
)
from mldict.ml.distributions.probabilities import sigmoid, softmax
from mldict.ml.inputs.arrays import Vector, as_finite
from mldict.ml.inputs.conversion import as_floats


class Tensor:
    """An array that remembers how it was computed, so that ``backward`` can fill in ``grad``.

    It has ``+``, ``-``, ``*``, ``/``, ``@``, ``**`` with a number, indexing, and the methods below,
    which broadcast as NumPy does. Each operation lists its inputs, each with the rule that turns
    the result's gradient g into that input's.
    """

    grad: Vector

    # These make NumPy and pandas hand ``array * tensor`` and the like over to the methods below.
    __array_ufunc__ = None
    __pandas_priority__ = 5000

    def __init__(self, value: ArrayLike, *inputs: tuple[object, Callable[[Any], Any]]) -> None:
        self.value = as_floats(value, "value")
        self.inputs = [(source, rule) for source, rule in inputs if isinstance(source, Tensor)]

    def backward(self) -> None:
        """Give each tensor behind this number its ``grad``, the derivative of the number by it.

        The number's own is 1, in its shape. A tensor with the gradient g gives ``rule(g)`` to each
        ``source`` in its ``inputs``, summed down to that one's shape. A tensor that is used in
        several places adds up its shares. Any ``grad`` from an earlier call is replaced.
        """
        if self.value.size != 1:
            raise ValueError(f"backward needs a single number, not shape {self.shape}")
        collected = {self: np.ones(self.shape)}
        for tensor in reversed(_inputs_first(self)):
            g = collected.pop(tensor)
            tensor.grad = g if tensor.inputs else np.array(g)  # A parameter gets a copy of its own.
            for source, rule in tensor.inputs:
                # A value that is used in several places collects a share from each.
                share = undo_broadcasting(rule(g), source.shape)
                collected[source] = collected[source] + share if source in collected else share

    def __add__(self, other: "Tensor | ArrayLike") -> "Tensor":
        a, b = _operands(self, other)
        return Tensor(a + b, (self, lambda g: g), (other, lambda g: g))

    def __sub__(self, other: "Tensor | ArrayLike") -> "Tensor":
        a, b = _operands(self, other)
        return Tensor(a - b, (self, lambda g: g), (other, lambda g: -g))

    def __mul__(self, other: "Tensor | ArrayLike") -> "Tensor":
        a, b = _operands(self, other)
        return Tensor(a * b, (self, lambda g: g * b), (other, lambda g: g * a))

    def __truediv__(self, other: "Tensor | ArrayLike") -> "Tensor":
        a, b = _operands(self, other)
        return Tensor(a / b, (self, lambda g: g / b), (other, lambda g: -g * (a / b) / b))

    def __neg__(self) -> "Tensor":
        return Tensor(-self.value, (self, lambda g: -g))

    def __pow__(self, n: float) -> "Tensor":
        x, power = _operands(self, as_finite(n, "the exponent"))
        lower = np.where(power == 0, 0, power - 1)[()]  # numerical guard: x⁰ is flat at 0 too
        return Tensor(x ** power[()], (self, lambda g: g * power * x**lower))

    def __matmul__(self, other: "Tensor | ArrayLike") -> "Tensor":
        a, b = self.value, as_tensor(other).value
        to_left, to_right = product_shares(a, b)
        return Tensor(a @ b, (self, to_left), (other, to_right))

    __radd__ = __add__
    __rmul__ = __mul__

    def __rsub__(self, other: ArrayLike) -> "Tensor":
        return Tensor(other) - self

    def __rtruediv__(self, other: ArrayLike) -> "Tensor":
        return Tensor(other) / self

    def __rmatmul__(self, other: ArrayLike) -> "Tensor":
        return Tensor(other) @ self

    def exp(self) -> "Tensor":
        """eˣ of each element, which is its own derivative."""
        result = np.exp(self.value)
        return Tensor(result, (self, lambda g: g * result))

    def log(self) -> "Tensor":
        """The natural logarithm of each element. Its derivative is 1/x."""
        x = self.value
        return Tensor(np.log(x), (self, lambda g: g / x))

    def tanh(self) -> "Tensor":
        """tanh of each element. Its derivative is 1 − tanh²."""
        result = np.tanh(self.value)
        return Tensor(result, (self, lambda g: g * (1 - result**2)))

    def sigmoid(self) -> "Tensor":
        """σ of each element. Its derivative is σ(x) σ(−x)."""
        x, result = self.value, sigmoid(self.value)
        return Tensor(result, (self, lambda g: g * result * sigmoid(-x)))

    def relu(self) -> "Tensor":
        """max(x, 0) of each element. Its derivative is 1 where x is positive, and else 0."""
        result = np.maximum(self.value, 0.0)
        return Tensor(result, (self, lambda g: g * np.sign(result)))

    def softmax(self) -> "Tensor":
        """The softmax p along the last axis. Its Jacobian is diag(p) − ppᵀ."""
        p = softmax(self.value)
        return Tensor(p, (self, lambda g: p * (g - np.vecdot(g, p)[..., None])))

    def sum(self, axis: WhichAxes = None, keepdims: bool = False) -> "Tensor":
        """The sum along these axes, or all. Each term gets the gradient of its sum."""
        x = self.value
        return Tensor(x.sum(axis, keepdims=keepdims), (self, lambda g: undo_sum(g, x.shape, axis)))

    def mean(self, axis: WhichAxes = None, keepdims: bool = False) -> "Tensor":
        """The mean along these axes, or all."""
        total = self.sum(axis, keepdims)
        return total / (self.value.size // total.value.size)

    def max(self, axis: WhichAxes = None, keepdims: bool = False) -> "Tensor":
        """The largest along these axes, or all. The gradient goes to it; ties share it equally."""
        x, result = self.value, self.value.max(axis, keepdims=keepdims)

        def to_winners(g: Vector) -> Vector:
            wins = x == undo_sum(result, x.shape, axis)
            return undo_sum(g, x.shape, axis) * wins / wins.sum(axis, keepdims=True)

        return Tensor(result, (self, to_winners))

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of ``value``."""
        return self.value.shape

    def __getitem__(self, index: Any) -> "Tensor":
        shape = self.shape
        return Tensor(self.value[index], (self, lambda g: undo_indexing(g, shape, index)))

    def reshape(self, *shape: int) -> "Tensor":
        """The same numbers, in the same order, in another shape."""
        before = self.shape
        return Tensor(self.value.reshape(*shape), (self, lambda g: g.reshape(before)))

    def swapaxes(self, i: int = -2, j: int = -1) -> "Tensor":
        """With axes i and j exchanged. By default this transposes a matrix, or each of a stack."""
        return Tensor(self.value.swapaxes(i, j), (self, lambda g: g.swapaxes(i, j)))


def as_tensor(x: Tensor | ArrayLike) -> Tensor:
    """A tensor as it is, or else a new one with these numbers."""
    return x if isinstance(x, Tensor) else Tensor(x)


def differentiate(f: Callable[[Tensor], Tensor]) -> Callable[[ArrayLike], Vector]:
    """The function w ↦ ∇f(w), derived from the code of f. It suits :func:`gradient_descent`."""

    def gradient_at(w: ArrayLike) -> Vector:
        parameters = Tensor(w)
        parameters.grad = np.zeros(parameters.shape)
        f(parameters).backward()
        return parameters.grad

    return gradient_at


def _operands(left: Tensor, right: Tensor | ArrayLike) -> tuple[Vector, Vector]:
    """The values of both. Shapes (m, 1) and (m,) are refused: they would make m × m."""
    a, b = left.value, as_tensor(right).value
    if a.size == b.size > 1 and {a.shape, b.shape} == {(a.size,), (a.size, 1)}:
        raise ValueError(f"shapes {a.shape} and {b.shape} would broadcast to a square matrix")
    return a, b


def _inputs_first(result: Tensor) -> list[Tensor]:
    """Every tensor that ``result`` depends on, once, and each after its own inputs."""
    order, seen = [], set()
    # This list stands in for recursion, which a long chain would overflow.
    waiting = [(result, False)]
    while waiting:
        tensor, inputs_done = waiting.pop()
        if inputs_done:
            order.append(tensor)
        elif tensor not in seen:
            seen.add(tensor)
            waiting += [(tensor, True), *((source, False) for source, _ in tensor.inputs)]
    return order
