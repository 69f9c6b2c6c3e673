"""Ridge regression in a kernel's feature space."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_matrix, as_shaped
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.settings import as_number, as_positive
from mldict.ml.kernels.functions import KernelFunction


class KernelRidge:
    """Predicts ``ȳ + Σ αᵢ k(xᵢ, x)``, where ``(K + m · penalty · I) α = y − ȳ``.

    Learns ``intercept_``, the mean label ȳ, and ``dual_coef_``, which is α. scikit-learn's has no
    intercept, and on m rows its ``alpha`` is ``m · penalty``.
    """

    def __init__(self, kernel: KernelFunction, penalty: float) -> None:
        self.kernel = kernel
        self.penalty = as_positive(as_number(penalty, "penalty"), "penalty")

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,), and keep a copy of the features."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        m = len(y)
        K = as_shaped(self.kernel(X, X), "kernel(X, X)", np.eye(m), "all pairs of rows")
        self.X_, self.intercept_ = X.copy(), float(y.mean())
        self.dual_coef_ = np.linalg.solve(K + m * self.penalty * np.eye(m), y - self.intercept_)
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """One number a row."""
        X = as_matrix(match_columns(X, self.columns_), self.X_.shape[1])
        return self.intercept_ + self.kernel(X, self.X_) @ self.dual_coef_
