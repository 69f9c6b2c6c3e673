"""Linear regression with a normal prior on the weights, and normal noise of known size."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.covariances import as_covariance_matrix, as_invertible_covariance
from mldict.ml.inputs.settings import as_number, as_positive


def weight_posterior(
    X: ArrayLike, y: ArrayLike, mean: ArrayLike, covariance: ArrayLike, sigma: float
) -> tuple[Vector, Matrix]:
    """The mean μ (d,) and covariance matrix Σ (d, d) of the weights, given y = Xw + noise.

    The prior has the ``mean`` μ₀ and the invertible ``covariance`` Σ₀, and the noise has standard
    deviation σ. Then Σ⁻¹ = Σ₀⁻¹ + XᵀX / σ², and μ = Σ (Σ₀⁻¹ μ₀ + Xᵀy / σ²). No intercept is added.
    """
    require_same_order(X, mean)
    require_same_order(mean, covariance)
    covariance = match_columns(covariance, column_names(X), "covariance")
    (X, y), sigma = as_data(X, y), as_positive(as_number(sigma, "sigma"), "sigma")
    mean = as_vector(mean, "mean")
    covariance = as_invertible_covariance(covariance, X.shape[1], "covariance")
    if len(mean) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} column(s), but mean has {len(mean)} weights")
    prior_precision = np.linalg.inv(covariance)
    posterior = np.linalg.inv(prior_precision + X.T @ X / sigma**2)
    return posterior @ (prior_precision @ mean + X.T @ y / sigma**2), posterior


def posterior_predictive(
    X: ArrayLike, mean: ArrayLike, covariance: ArrayLike, sigma: float
) -> tuple[Vector, Vector]:
    """The mean xᵀμ and the variance xᵀΣx + σ² of a new label at each row x of X, both (m,).

    μ and Σ describe the weights. With σ = 0, the result describes the line xᵀw itself.
    """
    require_same_order(X, mean)
    require_same_order(mean, covariance)
    covariance = match_columns(covariance, column_names(X), "covariance")
    mean, sigma = as_vector(mean, "mean"), as_number(sigma, "sigma", at_least=0)
    X = as_matrix(X, len(mean))
    covariance = as_covariance_matrix(covariance, len(mean), "covariance")
    return X @ mean, np.sum((X @ covariance) * X, axis=1) + sigma**2
