"""Bases, and the solutions of linear equations."""

import numpy as np
from numpy.typing import NDArray

from mldict.ml.inputs.arrays import Matrix, Vector


def column_basis(X: Matrix, uncentred: Matrix | None = None) -> Matrix:
    """Orthonormal columns that span those of ``X``, shape (m, rank).

    If ``X`` was centred, pass the data from before: its round-off stems from those larger numbers.
    """
    # With all columns at one scale, a tiny singular value means round-off, and not a small unit.
    lengths = np.hypot.reduce(X if uncentred is None else uncentred, axis=0, initial=0)
    scaled = X / np.where(lengths, lengths, 1)  # numerical guard
    U, singular_values, _ = np.linalg.svd(scaled, full_matrices=False)
    return U[:, singular_values > 1e-13]


def varying_columns(X: Matrix) -> NDArray[np.bool_]:
    """Which columns vary by more than round-off. A sum of shares, always about 1, does not."""
    return np.ptp(X, axis=0) > 1e-14 * np.abs(X).max(axis=0)  # numerical guard


def shortest_solution(A: Matrix, b: Vector) -> Vector:
    """The w of smallest norm with Aw = b, where the rows of A are independent."""
    if len(A) == A.shape[1]:
        return np.linalg.solve(A, b).astype(float)
    # The shortest w is a combination of A's rows. With Aᵀ = QR, it is w = Qc where Rᵀc = b.
    # QR keeps the digits of small columns only if the large ones come first.
    order = np.argsort(-np.linalg.norm(A, axis=0))
    Q, R = np.linalg.qr(A.T[order])
    return (Q @ np.linalg.solve(R.T, b))[np.argsort(order)]
