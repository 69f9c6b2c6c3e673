"""The loss of a variational autoencoder with normal codes and a normal decoder."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.alike import as_alike_tensors
from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.inputs.arrays import as_matrix
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_number, as_positive


def reparameterize(
    mean: Tensor | ArrayLike, log_variance: Tensor | ArrayLike, noise: ArrayLike
) -> Tensor:
    """mean + exp(log_variance / 2) · noise: a normal draw through which gradients can pass.

    ``noise`` holds standard normal numbers. All three have one shape.
    """
    center, spread, epsilon = as_alike_tensors(mean, log_variance, noise)
    return center + (spread / 2).exp() * epsilon


def kl_from_standard_normal(mean: Tensor | ArrayLike, log_variance: Tensor | ArrayLike) -> Tensor:
    """Σ (μ² + s² − 1 − log s²) / 2 along the last axis, for means μ and variances s²."""
    mean, log_variance = as_alike_tensors(mean, log_variance)
    return (mean**2 + log_variance.exp() - 1 - log_variance).sum(-1) / 2


def vae_loss(
    x: ArrayLike,
    mean: Tensor | ArrayLike,
    log_variance: Tensor | ArrayLike,
    decoder: Callable[[Tensor], Tensor],
    noise: ArrayLike,
    sigma: float,
    beta: float = 1.0,
) -> Tensor:
    """‖x − decoder(z)‖² / 2σ² + d log(σ √(2π)) + β · KL for each row of x (m, d), shape (m,).

    The codes z are ``reparameterize(mean, log_variance, noise)``, shape (m, k), and KL is
    ``kl_from_standard_normal(mean, log_variance)``. With β = 1, the mean over the noise is minus
    the evidence lower bound. Use the operations of ``Tensor``, so that gradients can pass.
    """
    require_same_order(x, mean, log_variance, noise)
    x, sigma = as_matrix(x, name="x"), as_positive(as_number(sigma, "sigma"), "sigma")
    rebuilt = decoder(reparameterize(mean, log_variance, noise))
    if rebuilt.shape != x.shape:
        raise ValueError(f"x has shape {x.shape}, but the decoder gave {rebuilt.shape}")
    misfit = ((rebuilt - x) ** 2).sum(1) / (2 * sigma**2)
    constant = x.shape[1] * np.log(sigma * np.sqrt(2 * np.pi))
    kl = kl_from_standard_normal(mean, log_variance)
    if kl.value.size != len(x):
        raise ValueError(f"mean must have shape (m, k), with a row for each of the {len(x)} in x")
    return misfit + constant + as_number(beta, "beta", at_least=0) * kl
