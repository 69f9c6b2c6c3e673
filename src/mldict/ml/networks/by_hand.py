"""A small network with one output, with its gradient worked out by hand."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_matrix
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_count
from mldict.ml.networks.activations import activation_pair

#: The weights W (inputs, outputs) and biases b (outputs,) of each layer.
NetworkLayers = list[tuple[Matrix, Vector]]


def random_layers(widths: Sequence[int], generator: np.random.Generator) -> NetworkLayers:
    """Weights W (inputs, outputs) and biases b for each layer, such as for widths (2, 8, 1).

    All are normal with variance ``1 / inputs``, so that a unit's sum does not grow with the width.
    """
    widths = [as_count(width, "width", at_least=1) for width in widths]
    return [
        (generator.normal(0, n**-0.5, (n, outputs)), generator.normal(0, n**-0.5, outputs))
        for n, outputs in pairwise(widths)
    ]


def _as_layers(layers: NetworkLayers) -> NetworkLayers:
    """The layers as floats. Other shapes would broadcast against the rows, or the labels."""
    layers = [(as_floats(W, "W"), as_floats(b, "b")) for W, b in layers]
    for W, b in layers:
        if W.ndim != 2 or b.shape not in ((), (1,), W.shape[1:], (1, W.shape[1])):
            raise ValueError(
                f"layers must hold W (inputs, outputs) and b (outputs,), not {W.shape}, {b.shape}"
            )
    if (outputs := layers[-1][0].shape[1]) != 1:
        raise ValueError(f"layers must end in one unit, not {outputs}")
    return layers


def network_output(layers: NetworkLayers, X: ArrayLike, activation: str) -> Vector:
    """Apply ``A ← activation(AW + b)`` layer by layer; the last has one unit and no activation.

    ``layers`` holds each layer's W (inputs, outputs) and b. X (m, d), or (m,) for one feature,
    gives shape (m,).
    """
    function, _ = activation_pair(activation)
    layers = _as_layers(layers)
    A = as_matrix(X, len(layers[0][0]))
    for W, b in layers[:-1]:
        A = function(A @ W + b)
    W, b = layers[-1]
    return (A @ W + b).squeeze(axis=1)


def network_loss_and_gradient(
    layers: NetworkLayers, X: ArrayLike, y: ArrayLike, activation: str
) -> tuple[float, NetworkLayers]:
    """The mean squared error and, by backpropagation, its gradient, shaped like ``layers``."""
    function, derivative = activation_pair(activation)
    layers = _as_layers(layers)
    X, y = as_data(X, y)
    inputs, slopes = [X], []
    for W, b in layers[:-1]:
        Z = inputs[-1] @ W + b
        inputs.append(function(Z))
        slopes.append(derivative(Z))
    W, b = layers[-1]
    error = inputs[-1] @ W + b - y[:, None]

    delta = 2 * error / len(y)  # The gradient with respect to the current layer's sums.
    gradient = []
    for W, _ in reversed(layers):
        gradient.append((inputs.pop().T @ delta, delta.sum(axis=0)))
        if slopes:
            delta = delta @ W.T * slopes.pop()
    return float(np.mean(error**2)), gradient[::-1]
