"""Principal component analysis."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.settings import as_count


class PCA:
    """The k orthogonal directions along which the data vary most.

    Learns ``mean_``, ``components_`` (k, d), ``explained_variance_`` and
    ``explained_variance_ratio_``. Variances divide by m, scikit-learn's by m − 1. A component's
    sign is arbitrary; as in scikit-learn, its largest entry is made positive.
    """

    def __init__(self, k: int) -> None:
        self.k = as_count(k, "k")

    def fit(self, X: ArrayLike) -> Self:
        """Learn from the rows of X (m, d), which are centred but not scaled.

        The components are the k eigenvectors of the covariance matrix with the largest eigenvalues,
        largest first. Those are the variances, and each one's ratio is its share of all d.
        """
        self.columns_ = column_names(X)
        X = as_matrix(X)
        if not 1 <= self.k <= min(X.shape):
            raise ValueError(f"k must be between 1 and {min(X.shape)} for this X, but is {self.k}")
        if not np.ptp(X, axis=0).any():
            raise ValueError("X has no principal components: all its rows are the same")
        self.mean_ = X.mean(axis=0)
        # The round-off in the mean of a large constant column would pass for its variance.
        self.mean_ = np.clip(self.mean_, X.min(axis=0), X.max(axis=0))  # numerical guard
        # These are the covariance matrix's eigenvectors, found without squaring the data.
        _, singular_values, directions = np.linalg.svd(X - self.mean_, full_matrices=False)
        variances = singular_values**2 / len(X)
        self.components_ = np.array(
            [v if v[np.abs(v).argmax()] > 0 else -v for v in directions[: self.k]]
        )
        self.explained_variance_ = variances[: self.k]
        self.explained_variance_ratio_ = self.explained_variance_ / variances.sum()
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """Each row's coordinates along the components, shaped (m, k)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.mean_))
        return (X - self.mean_) @ self.components_.T

    def inverse_transform(self, Z: ArrayLike) -> Matrix:
        """The points (m, d) that have the coordinates Z (m, k)."""
        return as_matrix(Z, self.k, "Z") @ self.components_ + self.mean_
