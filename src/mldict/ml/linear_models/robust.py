"""Linear regression under the Huber loss, by weighted least squares over and over."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_finite, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_count, as_number, as_positive
from mldict.ml.linear_models.least_squares import least_squares
from mldict.ml.losses.huber import huber_loss
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.preprocessing.intercept import with_intercept


def huber_weights(errors: ArrayLike, delta: float) -> Vector:
    """How much each error r counts: 1 up to abs(r) = δ, and δ / abs(r) beyond. Any shape."""
    errors, delta = as_finite(errors, "errors"), as_positive(as_number(delta, "delta"), "delta")
    return delta / np.maximum(np.abs(errors), delta)


def huber_step(X: ArrayLike, y: ArrayLike, w: ArrayLike, delta: float) -> Vector:
    """The u, shape (d,), that minimizes Σ vᵢ (xᵢᵀu − yᵢ)², where xᵢ is row i of X (m, d).

    The vᵢ are the Huber weights of the errors Xw − y. X is used as it stands, with no intercept.
    """
    require_same_order(X, w)
    (X, y), w = as_data(X, y), as_vector(w, "w")
    # Multiplying a row and its label by √v multiplies its squared error by v.
    roots = np.sqrt(huber_weights(X @ w - y, delta))
    return least_squares(roots[:, None] * X, roots * y)


class HuberRegression:
    """Minimizes the mean Huber loss of ``Xw + b``, with ``delta`` in the label's units.

    Starts from least squares, and learns ``coef_``, ``intercept_``, ``losses_`` and ``converged_``.
    """

    def __init__(self, delta: float, steps: int = 10_000) -> None:
        self.delta = as_positive(as_number(delta, "delta"), "delta")
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        design = with_intercept(X)
        w = least_squares(design, y)
        losses, self.converged_ = [huber_loss(y, design @ w, self.delta).mean()], False
        while len(losses) <= self.steps and not self.converged_:
            before, w = w, huber_step(design, y, w, self.delta)
            losses.append(huber_loss(y, design @ w, self.delta).mean())
            round_off = 1e-14 * np.max(np.abs(design) @ np.abs(w))  # numerical guard
            moved = np.abs(design @ (w - before)).max()  # numerical guard
            self.converged_ = bool(moved <= 1e-9 * self.delta + round_off)  # numerical guard
        warn_unless_converged(self.converged_, "Huber regression")
        self.intercept_, self.coef_, self.losses_ = float(w[0]), w[1:], np.array(losses)
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """``Xw + b``, one number a row."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_
