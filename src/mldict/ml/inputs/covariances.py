"""Matrices that are given as arguments, and must have a certain shape or be covariances."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_finite, as_matrix


def as_sized_matrix(values: ArrayLike, rows: int, columns: int, name: str) -> Matrix:
    """Finite floats of shape (rows, columns). A number or a flat list counts as one row."""
    matrix = np.atleast_2d(as_finite(values, name))
    if matrix.shape != (rows, columns):
        raise ValueError(f"{name} must have shape {(rows, columns)}, not {matrix.shape}")
    return matrix


def as_covariance_matrix(values: ArrayLike, d: int, name: str) -> Matrix:
    """A symmetric matrix (d, d) that gives no direction a negative variance."""
    matrix = as_sized_matrix(values, d, d, name)
    slack = 1e-8 * np.abs(matrix).max()  # numerical guard: a computed one is off by round-off
    if np.abs(matrix - matrix.T).max() > slack or np.linalg.eigvalsh(matrix)[0] < -slack:
        raise ValueError(f"{name} must be symmetric and positive semidefinite")
    return matrix


def as_invertible_covariance(values: ArrayLike, d: int, name: str) -> Matrix:
    """The same, with some variance in every direction. ``inv`` takes round-off for a variance."""
    matrix = as_covariance_matrix(values, d, name)
    scales = np.sqrt(np.maximum(np.diag(matrix), 0))  # numerical guard: units must not matter
    if not scales.all() or np.linalg.eigvalsh(matrix / np.outer(scales, scales))[0] < 1e-14:
        raise ValueError(f"{name} must be invertible, but gives some direction no variance")
    return matrix


def covariance_root(covariance: ArrayLike, d: int) -> Matrix:
    """The lower triangular matrix with root · rootᵀ = Σ, for an invertible covariance Σ (d, d)."""
    covariance = as_matrix(covariance, name="covariance")
    refusal = ValueError(f"covariance must be shaped {(d, d)}, symmetric and positive definite")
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
