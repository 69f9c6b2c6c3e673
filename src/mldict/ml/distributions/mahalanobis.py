"""Distance from the centre of a cloud, in the cloud's own standard deviations."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.covariances import as_invertible_covariance


def mahalanobis_distance(X: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Vector:
    """√((x − μ)ᵀ Σ⁻¹ (x − μ)) for each row x of X (m, d)."""
    covariance = match_columns(covariance, column_names(X), "covariance")
    X, mean = as_matrix(X), as_vector(mean, "mean")
    if len(mean) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} column(s), but mean has {len(mean)} value(s)")
    # With Σ = root · rootᵀ, solving by the root turns the cloud into a round one of spread 1.
    z = np.linalg.solve(_covariance_root(covariance, len(mean)), (X - mean).T)
    return np.sqrt((z**2).sum(axis=0))


def _covariance_root(covariance: ArrayLike, d: int) -> Matrix:
    """The lower triangular matrix with root · rootᵀ = Σ."""
    covariance = as_matrix(covariance, name="covariance")
    refusal = ValueError(f"covariance must be symmetric, positive definite and shaped {(d, d)}")
    if covariance.shape != (d, d):
        raise refusal
    try:
        root = np.linalg.cholesky(covariance).astype(float)
    except np.linalg.LinAlgError:
        raise refusal from None
    # NumPy reads one triangle only, and would take any matrix for a symmetric one.
    scales = np.sqrt(np.diag(covariance))  # numerical guard
    if (abs(covariance - covariance.T) > 1e-9 * np.outer(scales, scales)).any():  # numerical guard
        raise refusal
    as_invertible_covariance(covariance, d, "covariance")  # numerical guard: against round-off
    return root
