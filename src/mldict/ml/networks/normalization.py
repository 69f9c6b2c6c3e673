"""Layers that standardize: each feature across a batch, or each data point across its features."""

import numpy as np

from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.inputs.settings import as_count, as_number, as_zero_to_one
from mldict.ml.networks.layers import Layer


class RMSNorm(Layer):
    """x / √(mean(x²) + ε) along the last axis, times a learned ``scale``."""

    def __init__(self, width: int, epsilon: float = 1e-5) -> None:
        self.scale = Tensor(np.ones(as_count(width, "width", at_least=1)))
        self.epsilon = as_number(epsilon, "epsilon", at_least=0)

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """Each row, brought to a root mean square of 1, and then multiplied by ``scale``."""
        _require_width(x, self.scale)
        return x * ((x * x).mean(-1, keepdims=True) + self.epsilon) ** -0.5 * self.scale


class LayerNorm(RMSNorm):
    """(x − mean) / √(variance + ε) along the last axis, then a learned ``scale`` and ``shift``."""

    def __init__(self, width: int, epsilon: float = 1e-5) -> None:
        super().__init__(width, epsilon)
        self.shift = Tensor(np.zeros(self.scale.shape))

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """The variance is the mean square of what is left after centring."""
        return super().forward(x - x.mean(-1, keepdims=True), training) + self.shift


class BatchNorm(Layer):
    """(x − mean) / √(variance + ε) for each column of (m, width), then ``scale`` and ``shift``.

    Training uses the batch's own mean and variance, and moves ``running_mean`` and
    ``running_variance`` the share ``momentum`` of the way to them. Prediction uses those two.
    """

    def __init__(self, width: int, momentum: float = 0.1, epsilon: float = 1e-5) -> None:
        width = as_count(width, "width", at_least=1)
        self.scale, self.shift = Tensor(np.ones(width)), Tensor(np.zeros(width))
        self.running_mean, self.running_variance = np.zeros(width), np.ones(width)
        self.momentum = as_zero_to_one(momentum, "momentum")
        self.epsilon = as_number(epsilon, "epsilon", at_least=0)

    def forward(self, x: Tensor, training: bool) -> Tensor:
        """Only in training does a row's output depend on the other rows.

        The batch is standardized by its variance over m, but the running variance moves towards the
        one over m − 1. Gradients flow through the batch's mean and variance too.
        """
        _require_width(x, self.scale)
        if x.value.ndim != 2 or (training and x.shape[0] < 2):
            raise ValueError(f"x must be (m, width), with m > 1 in training, but is {x.shape}")
        if not training:
            mean, variance = Tensor(self.running_mean), Tensor(self.running_variance)
        else:
            mean = x.mean(0)
            variance = ((x - mean) ** 2).mean(0)
            unbiased = x.value.var(axis=0, ddof=1)
            old_mean, old_variance = self.running_mean, self.running_variance
            self.running_mean = old_mean + self.momentum * (mean.value - old_mean)
            self.running_variance = old_variance + self.momentum * (unbiased - old_variance)
        return (x - mean) * (variance + self.epsilon) ** -0.5 * self.scale + self.shift


def _require_width(x: Tensor, scale: Tensor) -> None:
    if x.shape[-1:] != scale.shape:
        raise ValueError(f"x has shape {x.shape}, but the layer's width is {scale.shape[0]}")
