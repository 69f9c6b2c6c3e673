"""Two ways to shift and stretch each column, beside standardization."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns


class MinMaxScaler:
    """(x − ``min_``) / ``scale_`` for each column, where ``scale_`` is the maximum less ``min_``.

    A constant column has a ``scale_`` of 1. New values may fall outside 0 to 1.
    """

    def fit(self, X: ArrayLike) -> Self:
        """Learn the range of each column of X (m, d)."""
        self.columns_ = column_names(X)
        X = as_matrix(X)
        self.min_ = X.min(axis=0)
        self.scale_ = X.max(axis=0) - self.min_
        self.scale_[self.scale_ <= 1e-15 * np.abs(self.min_)] = 1  # numerical guard: 0 or round-off
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The rescaled rows, shape (m, d)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.min_))
        return (X - self.min_) / self.scale_


class RobustScaler:
    """(x − ``median_``) / ``scale_`` for each column, where ``scale_`` is the interquartile range.

    A column whose quartiles are equal has a ``scale_`` of 1.
    """

    def fit(self, X: ArrayLike) -> Self:
        """Learn the median and the quartiles of each column of X (m, d)."""
        self.columns_ = column_names(X)
        lower, self.median_, upper = np.quantile(as_matrix(X), [0.25, 0.5, 0.75], axis=0)
        self.scale_ = upper - lower
        self.scale_[self.scale_ <= 1e-15 * np.abs(upper)] = 1  # numerical guard: 0 or round-off
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The rescaled rows, shape (m, d)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.median_))
        return (X - self.median_) / self.scale_
