"""Cubic splines of one feature."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_vector
from mldict.ml.inputs.settings import as_number
from mldict.ml.preprocessing.feature_maps import polynomial_features
from mldict.ml.preprocessing.intercept import with_intercept


def spline_features(x: ArrayLike, knots: ArrayLike) -> Matrix:
    """The columns x, x², x³, and then max(x − t, 0)³ for each of K knots t: shape (m, K + 3).

    With an intercept, their weighted sums are all the cubic splines that have these knots.
    """
    x, knots = as_vector(x, "x"), as_vector(knots, "knots")
    beyond = np.maximum(x[:, None] - knots, 0)
    return np.hstack([polynomial_features(x, 3), beyond**3])


class SmoothingSpline:
    """The curve h that minimizes ``mean((h(x) − y)²) + penalty · ∫ h″(t)² dt``.

    It is a natural cubic spline with a knot at each input. With no penalty it passes through
    every point. On m rows, SciPy's ``lam`` is ``m · penalty``.
    """

    def __init__(self, penalty: float) -> None:
        self.penalty = as_number(penalty, "penalty", at_least=0)

    def fit(self, x: ArrayLike, y: ArrayLike) -> Self:
        """Learn from one feature (m,) and labels (m,). Inputs may repeat if there is a penalty."""
        X, y = as_data(x, y)
        self.knots_, m = as_vector(X, "x").copy(), len(y)
        if len(np.unique(self.knots_)) < (2 if self.penalty else max(m, 2)):
            raise ValueError("x needs two distinct values, and with no penalty none may repeat")
        # h is a line plus Σ cᵢ |x − xᵢ|³ / 12, so h‴ jumps by cᵢ at knot i. At the minimum, each
        # residual is m · penalty · cᵢ. The last two equations make h straight beyond the knots.
        bends, line = np.hsplit(self._basis(self.knots_), [m])
        system = np.block(
            [[bends + m * self.penalty * np.eye(m), line], [line.T, np.zeros((2, 2))]]
        )
        self.coef_ = np.linalg.solve(system, np.append(y, [0, 0])).astype(float)
        _require_solved(system[:m] @ self.coef_, y)
        return self

    def predict(self, x: ArrayLike) -> Vector:
        """The curve's height at each x, shape (n,)."""
        return self._basis(as_vector(x, "x")) @ self.coef_

    def _basis(self, x: Vector) -> Matrix:
        """A column for each knot, and two for a line."""
        centred = x - self.knots_.mean()  # numerical guard
        return np.hstack([np.abs(x[:, None] - self.knots_) ** 3 / 12, with_intercept(centred)])


def _require_solved(reached: Vector, y: Vector) -> None:  # numerical guard
    """Inputs that nearly repeat need huge cᵢ, whose round-off can swamp the curve."""
    if np.abs(reached - y).max() > 1e-3 * np.ptp(y) + 1e-9 * np.abs(y).max():
        raise ValueError("x has values too close together for so small a penalty: raise it")
