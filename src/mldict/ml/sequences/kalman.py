"""The Kalman filter: a state moves as s′ = Fs + noise, and is read as y = Hs + noise."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.gaussian import multivariate_gaussian_log_density
from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.covariances import as_covariance_matrix, as_sized_matrix


def kalman_correct(
    mean: ArrayLike, covariance: ArrayLike, reading: ArrayLike, H: ArrayLike, R: ArrayLike
) -> tuple[Vector, Matrix]:
    """The mean (d,) and covariance matrix (d, d) of a normal state s, after one reading y (k,).

    Before it they are μ and Σ. The reading is Hs plus noise whose covariance matrix is R. With the
    gain K = ΣHᵀ (HΣHᵀ + R)⁻¹, the new mean is μ + K (y − Hμ), and the new covariance is Σ − KHΣ.
    """
    require_same_order(mean, covariance)
    require_same_order(reading, H, R)
    mean, reading = as_vector(mean, "mean"), as_vector(reading, "reading")
    covariance = as_covariance_matrix(covariance, len(mean), "covariance")
    H = as_sized_matrix(H, len(reading), len(mean), "H")
    R = as_covariance_matrix(R, len(reading), "R")
    gain = np.linalg.solve(H @ covariance @ H.T + R, H @ covariance).T
    # This equals Σ − KHΣ, but as a sum of two covariances it is not made negative by round-off.
    kept = np.eye(len(mean)) - gain @ H
    corrected = kept @ covariance @ kept.T + gain @ R @ gain.T
    corrected = (corrected + corrected.T) / 2  # numerical guard: round-off breaks the symmetry
    return mean + gain @ (reading - H @ mean), corrected


def kalman_filter(
    readings: ArrayLike,
    mean: ArrayLike,
    covariance: ArrayLike,
    F: ArrayLike,
    Q: ArrayLike,
    H: ArrayLike,
    R: ArrayLike,
) -> tuple[Matrix, NDArray[np.float64], float]:
    """The means (n, d) and covariances (n, d, d) after each reading, and the log-likelihood.

    ``readings`` has shape (n, k) or (n,). ``mean`` (d,) and ``covariance`` describe the state one
    step before the first. Q and R are the covariance matrices of the noise in a step and a reading.
    """
    require_same_order(mean, covariance, F, Q)
    require_same_order(H, R)
    readings, mean = as_matrix(readings, name="readings"), as_vector(mean, "mean")
    d, k = len(mean), readings.shape[1]
    covariance = as_covariance_matrix(covariance, d, "covariance")
    F, Q = as_sized_matrix(F, d, d, "F"), as_covariance_matrix(Q, d, "Q")
    H, R = as_sized_matrix(H, k, d, "H"), as_covariance_matrix(R, k, "R")
    means, covariances, total = [], [], 0.0
    for y in readings:
        mean, covariance = F @ mean, F @ covariance @ F.T + Q
        total += multivariate_gaussian_log_density([y], H @ mean, H @ covariance @ H.T + R).item()
        mean, covariance = kalman_correct(mean, covariance, y, H, R)
        means.append(mean)
        covariances.append(covariance)
    return np.array(means), np.array(covariances), total
