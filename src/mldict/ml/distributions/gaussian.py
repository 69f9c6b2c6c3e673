"""The Gaussian distribution of one variable, and of several."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.covariances import covariance_root


def gaussian_log_density(x: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> Vector:
    """log p(x) = −((x − μ)/σ)² / 2 − log(σ √(2π)), element by element."""
    x, mu, sigma = _as_values_and_bells(x, mu, sigma)
    if sigma.min() <= 0:
        raise ValueError(f"sigma must be positive, not {sigma.min()}")
    z = (x - mu) / sigma
    return -(z**2) / 2 - np.log(sigma * np.sqrt(2 * np.pi))


def gaussian_log_likelihood(x: ArrayLike, mu: ArrayLike, sigma: ArrayLike) -> Vector:
    """Σ log p(x) over a sample of shape (m,). Arrays of μ and σ give one result for each pair."""
    x, mu, sigma = _as_values_and_bells(as_vector(x, "x"), mu, sigma)
    return gaussian_log_density(x, mu[..., None], sigma[..., None]).sum(axis=-1)


def multivariate_gaussian_log_density(
    X: ArrayLike, mean: ArrayLike, covariance: ArrayLike
) -> Vector:
    """log p(x) = −((x − μ)ᵀ Σ⁻¹ (x − μ) + log det Σ + d log 2π) / 2 for each row x of X (m, d)."""
    require_same_order(X, mean)
    require_same_order(mean, covariance)
    covariance = match_columns(covariance, column_names(X), "covariance")
    X, mean = as_matrix(X), as_vector(mean, "mean")
    covariance, d = as_matrix(covariance, name="covariance"), X.shape[1]
    if mean.shape != (d,) or covariance.shape != (d, d):
        raise ValueError(
            f"X has {d} column(s), so mean and covariance must be shaped {(d,)} and {(d, d)}, "
            f"but are {mean.shape} and {covariance.shape}"
        )
    root = covariance_root(covariance, d)
    # With Σ = root · rootᵀ, the first term is ‖z‖² and det Σ is the square of root's determinant.
    z = np.linalg.solve(root, (X - mean).T)
    return -((z**2).sum(axis=0) + 2 * np.log(np.diag(root)).sum() + d * np.log(2 * np.pi)) / 2


def _as_values_and_bells(
    x: ArrayLike, mu: ArrayLike, sigma: ArrayLike
) -> tuple[Vector, Vector, Vector]:
    """Finite floats of any shapes, with the columns of tables matched by name."""
    require_same_order(x, mu, sigma)
    names = column_names(x) or column_names(mu)
    mu, sigma = match_columns(mu, names, "mu"), match_columns(sigma, names, "sigma")
    return as_finite(x, "x"), as_finite(mu, "mu"), as_finite(sigma, "sigma")
