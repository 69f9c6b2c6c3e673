"""Distance from the centre of a cloud, in the cloud's own standard deviations."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.covariances import covariance_root


def mahalanobis_distance(X: ArrayLike, mean: ArrayLike, covariance: ArrayLike) -> Vector:
    """√((x − μ)ᵀ Σ⁻¹ (x − μ)) for each row x of X (m, d)."""
    require_same_order(X, mean)
    require_same_order(mean, covariance)
    covariance = match_columns(covariance, column_names(X), "covariance")
    X, mean = as_matrix(X), as_vector(mean, "mean")
    if len(mean) != X.shape[1]:
        raise ValueError(f"X has {X.shape[1]} column(s), but mean has {len(mean)} value(s)")
    # With Σ = root · rootᵀ, solving by the root turns the cloud into a round one of spread 1.
    z = np.linalg.solve(covariance_root(covariance, len(mean)), (X - mean).T)
    return np.sqrt((z**2).sum(axis=0))
