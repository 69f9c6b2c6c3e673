"""A normalizing flow of coupling layers: both its directions, and its exact density."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.calculus.joining import stack


def flow_from_noise(
    Z: Tensor | ArrayLike, networks: Sequence[Callable[[Tensor], Tensor]]
) -> Tensor:
    """Data (m, d) from noise (m, d), through one coupling layer for each network. d is even.

    The layers keep the first and the second half of the columns in turn. A network turns the kept
    half into (m, d): the log-scales s, and then the shifts t. The other half b becomes b·eˢ + t.
    """
    halves = _flow_halves(Z, "Z")
    for i, network in enumerate(networks):
        kept, changed = i % 2, 1 - i % 2
        s, t = _scales_and_shifts(network, halves[kept])
        halves[changed] = halves[changed] * s.exp() + t
    return stack(halves, axis=1).reshape(halves[0].shape[0], -1)


def flow_to_noise(
    X: Tensor | ArrayLike, networks: Sequence[Callable[[Tensor], Tensor]]
) -> tuple[Tensor, Tensor]:
    """The noise z (m, d) behind each row x, and log det ∂x/∂z there (m,).

    This undoes :func:`flow_from_noise`. The determinant is the factor by which the way from noise
    to data stretches volumes.
    """
    halves = _flow_halves(X, "X")
    log_stretch = Tensor(np.zeros(halves[0].shape[0]))
    for i, network in reversed([*enumerate(networks)]):
        kept, changed = i % 2, 1 - i % 2
        s, t = _scales_and_shifts(network, halves[kept])
        halves[changed] = (halves[changed] - t) / s.exp()
        log_stretch = log_stretch + s.sum(1)
    return stack(halves, axis=1).reshape(halves[0].shape[0], -1), log_stretch


def flow_log_density(
    X: Tensor | ArrayLike, networks: Sequence[Callable[[Tensor], Tensor]]
) -> Tensor:
    """log p(x) for each row of X (m, d), as a ``Tensor`` (m,) that gradients can pass through.

    It is the log-density of the row's noise z, less the logarithm of the factor by which the flow
    stretches volumes there. Each of the d entries of z has the density exp(−z²/2) / √(2π).
    """
    z, log_stretch = flow_to_noise(X, networks)
    return -(z**2 + np.log(2 * np.pi)).sum(1) / 2 - log_stretch


def _scales_and_shifts(network: Callable[[Tensor], Tensor], kept: Tensor) -> list[Tensor]:
    """One s for several columns would stretch them all, but count only once in the determinant."""
    s, t = _flow_halves(network(kept), "a network's output")
    if s.shape[1] != kept.shape[1]:
        raise ValueError(f"a network must give {2 * kept.shape[1]} columns, not {2 * s.shape[1]}")
    return [s, t]


def _flow_halves(rows: Tensor | ArrayLike, name: str) -> list[Tensor]:
    x = as_tensor(rows)
    if x.value.ndim != 2 or x.shape[1] % 2:
        raise ValueError(f"{name} must have shape (m, d) with d even, not {x.shape}")
    return [x[:, : x.shape[1] // 2], x[:, x.shape[1] // 2 :]]
