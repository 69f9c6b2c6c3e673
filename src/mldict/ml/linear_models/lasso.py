"""The lasso: least squares with a penalty on the absolute weights."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.linear_algebra.bases import varying_columns
from mldict.ml.losses.squared import mean_squared_error
from mldict.ml.optimization.convergence import warn_unless_converged


def soft_threshold(z: ArrayLike, amount: float) -> Vector:
    """``sign(z) · max(|z| − amount, 0)``: move z towards 0, and stop there."""
    z, limit = as_floats(z, "z"), as_floats(amount, "amount")
    if (limit < 0).any():
        raise ValueError(f"amount must be at least 0, but is {amount}")
    return z - np.minimum(np.maximum(z, -limit), limit)


class Lasso:
    """Minimizes ``mean((Xw + b − y)²) + penalty · Σ |wⱼ|``, one weight at a time.

    Learns ``coef_``, ``intercept_``, ``losses_`` and ``converged_``. A step visits every weight
    once. scikit-learn's ``alpha`` is ``penalty / 2``.
    """

    def __init__(self, penalty: float, steps: int = 10_000) -> None:
        self.penalty = as_number(penalty, "penalty", at_least=0)
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        centred, target = X - X.mean(axis=0), y - y.mean()
        gram = centred.T @ centred / len(y)
        with_label = centred.T @ target / len(y)
        varying = np.flatnonzero(varying_columns(X))
        w = np.zeros(X.shape[1])
        losses, self.converged_ = [y.var()], False
        for _ in range(self.steps):
            before = w.copy()
            for j in varying:
                w[j] = 0
                unexplained = with_label[j] - gram[j] @ w
                w[j] = soft_threshold(unexplained, self.penalty / 2) / gram[j, j]
            losses.append(mean_squared_error(target, centred @ w) + self.penalty * np.abs(w).sum())
            # Movement is measured in the predictions, so that the features' units do not matter.
            moved = np.abs(w - before) * gram.diagonal() ** 0.5  # numerical guard
            self.converged_ = bool(moved.max() <= 1e-11 * y.std())  # numerical guard
            if self.converged_:
                break
        warn_unless_converged(self.converged_, "The lasso")
        self.coef_, self.intercept_ = w, float(y.mean() - X.mean(axis=0) @ w)
        self.losses_ = np.array(losses)
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """``Xw + b``, one number a row."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_
