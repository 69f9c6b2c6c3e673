"""How much of a gradient is left at each layer, on its way back."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.inputs.arrays import Vector, as_finite
from mldict.ml.inputs.columns import require_same_order


def gradient_lengths(
    layers: Sequence[Callable[[Tensor], Tensor]], x: ArrayLike, g: ArrayLike
) -> Vector:
    """The Euclidean length of the gradient at x, and at each layer's output: (len(layers) + 1,).

    The ``layers`` are applied in turn, each from a ``Tensor`` to a ``Tensor``. The gradient at the
    last output is g, of the same shape, as it is for the loss ``(output * g).sum()``. A loss's
    ``backward()`` leaves a gradient in the ``grad`` of every tensor that led to it.
    """
    require_same_order(x, g)
    x, g = as_finite(x, "x"), as_finite(g, "g")
    signals = [Tensor(x)]
    for layer in layers:
        signals.append(layer(signals[-1]))
    if signals[-1].shape != g.shape:
        raise ValueError(f"the output has shape {signals[-1].shape}, but g has {g.shape}")
    (signals[-1] * g).sum().backward()
    # Unlike a sum of squares, hypot survives entries as small as 10⁻²⁰⁰, or as large.
    return np.array([np.hypot.reduce(signal.grad.ravel(), initial=0) for signal in signals])
