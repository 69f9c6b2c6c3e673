"""Recurrent layers with gates, which choose what to keep of the past."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.calculus.joining import stack
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.networks.layers import Layer, random_weights


def lstm_step(
    x: Tensor | ArrayLike,
    h: Tensor | ArrayLike,
    c: Tensor | ArrayLike,
    W: Tensor | ArrayLike,
    U: Tensor | ArrayLike,
    b: Tensor | ArrayLike,
) -> tuple[Tensor, Tensor]:
    """The new state h and cell c of an LSTM, both (…, k), after the input x, which is (…, d).

    The last axis of xW + hU + b holds four blocks of k sums, in the order i, f, g, o. The gates i,
    f and o are their blocks' ``.sigmoid()``, and the candidate g is its block's ``.tanh()``. Entry
    by entry, the new cell is f·c + i·g, and the new state is o·tanh(new cell). The weights may have
    leading axes too, so k is ``h.shape[-1]``.
    """
    require_same_order(x, h, c)
    require_same_order(W, b)
    x, h, c, U = as_tensor(x), as_tensor(h), as_tensor(c), as_tensor(U)
    _require_gate_blocks(as_tensor(W), U, 4, h, c)
    k, sums = h.shape[-1], x @ W + h @ U + b
    i, f, g, o = (sums[..., block * k : (block + 1) * k] for block in range(4))
    c = f.sigmoid() * c + i.sigmoid() * g.tanh()
    return o.sigmoid() * c.tanh(), c


def gru_step(
    x: Tensor | ArrayLike,
    h: Tensor | ArrayLike,
    W: Tensor | ArrayLike,
    U: Tensor | ArrayLike,
    b: Tensor | ArrayLike,
) -> Tensor:
    """The new state z·h + (1 − z)·g of a GRU, (…, k), after the input x, which is (…, d).

    The last axes of xW + b and hU each hold three blocks of k, in the order r, z, g. The gates r
    and z are σ(xW + b + hU), and the candidate g is tanh(xW + b + r·hU), each in its own block.
    """
    require_same_order(x, h)
    require_same_order(W, b)
    x, h, U = as_tensor(x), as_tensor(h), as_tensor(U)
    _require_gate_blocks(as_tensor(W), U, 3, h)
    k, new, old = h.shape[-1], x @ W + b, h @ U
    gates = (new + old)[..., :-k].sigmoid()
    r, z = gates[..., :k], gates[..., k:]
    return z * h + (1 - z) * (new[..., -k:] + r * old[..., -k:]).tanh()


class LSTM(Layer):
    """:func:`lstm_step` at every step, from a state and a cell of zeros.

    Sequences (m, steps, inputs) give all their states, (m, steps, width). The biases start at
    zero, except that those of the forget gates start at ``forget_bias``.
    """

    def __init__(
        self, inputs: int, width: int, generator: np.random.Generator, forget_bias: float = 1.0
    ) -> None:
        inputs, width = as_count(inputs, "inputs", 1), as_count(width, "width", 1)
        self.W = random_weights((inputs, 4 * width), inputs, 1.0, generator)
        self.U = random_weights((width, 4 * width), width, 1.0, generator)
        self.b = Tensor(np.repeat([0, as_number(forget_bias, "forget_bias"), 0, 0], width))

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """Only the state is shown. The cell stays inside."""
        if x.value.ndim != 3:
            raise ValueError(f"x must have shape (m, steps, inputs), not {x.shape}")
        h = c = Tensor(np.zeros((len(x.value), self.U.shape[-2])))
        states = []
        for t in range(x.shape[1]):
            h, c = lstm_step(x[:, t], h, c, self.W, self.U, self.b)
            states.append(h)
        return stack(states, axis=1)


class GRU(Layer):
    """:func:`gru_step` at every step, from a state of zeros.

    Sequences (m, steps, inputs) give all their states, (m, steps, width).
    """

    def __init__(self, inputs: int, width: int, generator: np.random.Generator) -> None:
        inputs, width = as_count(inputs, "inputs", 1), as_count(width, "width", 1)
        self.W = random_weights((inputs, 3 * width), inputs, 1.0, generator)
        self.U = random_weights((width, 3 * width), width, 1.0, generator)
        self.b = Tensor(np.zeros(3 * width))

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """The same weights serve at every step."""
        if x.value.ndim != 3:
            raise ValueError(f"x must have shape (m, steps, inputs), not {x.shape}")
        h, states = Tensor(np.zeros((len(x.value), self.U.shape[-2]))), []
        for t in range(x.shape[1]):
            h = gru_step(x[:, t], h, self.W, self.U, self.b)
            states.append(h)
        return stack(states, axis=1)


def _require_gate_blocks(W: Tensor, U: Tensor, blocks: int, *carried: Tensor) -> None:
    """With weights of another width, the blocks would be cut in the wrong places."""
    for part in carried:
        if not part.shape or U.shape[-2:] != (part.shape[-1], blocks * part.shape[-1]):
            raise ValueError(
                f"a state of width k needs U of shape (k, {blocks}k), "
                f"but they have shapes {part.shape} and {U.shape}"
            )
    if len(W.shape) < 2 or W.shape[-1] != U.shape[-1]:
        raise ValueError(f"W needs {U.shape[-1]} columns, as U has, but has shape {W.shape}")
