"""The elastic net: least squares with the penalties of both the lasso and ridge regression."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.linear_models.lasso import Lasso
from mldict.ml.optimization.convergence import NotConverged, warn_unless_converged


class ElasticNet:
    """Minimizes ``mean((Xw + b − y)²) + l1_penalty · Σ |wⱼ| + l2_penalty · Σ wⱼ²``.

    Learns ``coef_``, ``intercept_``, ``losses_`` and ``converged_``. scikit-learn's ``alpha`` is
    ``l1_penalty / 2 + l2_penalty``, and its ``l1_ratio`` is the first term's share of that.
    """

    def __init__(self, l1_penalty: float, l2_penalty: float, steps: int = 10_000) -> None:
        self.l1_penalty = as_number(l1_penalty, "l1_penalty", at_least=0)
        self.l2_penalty = as_number(l2_penalty, "l2_penalty", at_least=0)
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        m, d = X.shape
        # The L2 penalty is the squared error on made-up rows, each asking one weight to be 0.
        # They come in opposite pairs, so that the columns stay centred.
        made_up = np.sqrt(m * self.l2_penalty / 2) * np.eye(d)
        rows = np.vstack([X - X.mean(axis=0), made_up, -made_up])
        rows[:m, np.ptp(X, axis=0) == 0] = 0  # numerical guard: centring leaves round-off there
        labels = np.append(y - y.mean(), np.zeros(2 * d))
        share = m / len(rows)  # The lasso averages over the made-up rows too.
        with warnings.catch_warnings(action="ignore", category=NotConverged):
            lasso = Lasso(share * self.l1_penalty, self.steps).fit(rows, labels)
        warn_unless_converged(lasso.converged_, "The elastic net")
        self.coef_, self.intercept_ = lasso.coef_, float(y.mean() - X.mean(axis=0) @ lasso.coef_)
        self.losses_, self.converged_ = lasso.losses_ / share, lasso.converged_
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """``Xw + b``, one number a row."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_
