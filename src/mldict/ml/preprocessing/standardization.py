"""Z-scores, and the way back to the original units."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_number


class Standardizer:
    """z = (x − ``mean_``) / ``scale_`` for each column, with the factors kept from ``fit``.

    ``scale_`` is the standard deviation (dividing by m), or 1 for a constant column.
    A 1-D input, such as the labels, stays 1-D and has plain numbers as its factors.
    """

    columns_: list[str] | None = None

    def fit(self, X: ArrayLike) -> Self:
        """Learn each column's mean and standard deviation."""
        self.columns_ = column_names(X)
        X = as_matrix(X).reshape(np.shape(X))
        self.mean_ = _column_means(X)
        deviation = _root_mean_square(X - self.mean_)
        round_off = 1e-15 * np.abs(self.mean_)  # numerical guard: 0.1 + 0.2 and 0.3 are no spread
        self.scale_ = np.where(deviation > round_off, deviation, 1.0)[()]
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """z = (x − mean) / scale, in the shape of ``X``."""
        return (self._checked(X) - self.mean_) / self.scale_

    def inverse_transform(self, Z: ArrayLike) -> Matrix:
        """x = z · scale + mean, in the shape of ``Z``."""
        return self._checked(Z) * self.scale_ + self.mean_

    def _checked(self, X: ArrayLike) -> Matrix:
        X = as_floats(match_columns(X, self.columns_), "X")
        return as_matrix(np.atleast_1d(X), np.size(self.mean_)).reshape(X.shape)


def _column_means(X: Matrix) -> Vector:
    """mean(x), kept between min(x) and max(x), so that a constant column centres to exactly 0."""
    return np.clip(X.mean(axis=0), X.min(axis=0), X.max(axis=0))


def _root_mean_square(X: Matrix) -> Vector:
    """√mean(x²) for each column, in units of its largest entry, so that no square overflows."""
    largest = np.maximum(X.max(axis=0), -X.min(axis=0))
    unit = np.where(largest, largest, 1)
    # Short blocks stay in the processor's cache.
    blocks = np.array_split(X, 1 + len(X) // 10_000)  # numerical guard
    return unit * np.sqrt(sum(np.sum((block / unit) ** 2, axis=0) for block in blocks) / len(X))


def to_original_units(
    coef: ArrayLike, intercept: float, features: Standardizer, labels: Standardizer
) -> tuple[Vector, float]:
    """Convert weights w′ and intercept b′, learned on z-scores, to the data's own units.

    w = w′ σy / σx and b = b′ σy + μy − Σ w μx.
    """
    coef, intercept = as_vector(coef, "coef"), as_number(intercept, "intercept")
    if len(coef) != np.size(features.mean_):
        raise ValueError(f"coef has {len(coef)} weights for {np.size(features.mean_)} feature(s)")
    w = coef * labels.scale_ / features.scale_
    b = intercept * labels.scale_ + labels.mean_ - np.sum(w * features.mean_)
    return w, b.item()
