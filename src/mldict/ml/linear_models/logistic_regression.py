"""Logistic regression, fitted by Newton's method."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import sigmoid
from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.labels import Labels, as_classified
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.linear_models.conditioning import rescaled_design
from mldict.ml.losses.logistic import logistic_loss, logistic_loss_gradient
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.optimization.line_search import without_overshoot


class LogisticRegression:
    """Minimizes ``logistic_loss(y, Xw + b) + penalty · Σ wⱼ²`` for two classes.

    Learns ``classes_`` (sorted, the second is the positive one), ``coef_``, ``intercept_``,
    ``losses_`` and ``converged_``. Without a penalty, separable data have no minimum, and the
    fit says so.

    scikit-learn penalizes by default: on m rows, its ``C`` is ``1 / (2 · m · penalty)``.
    """

    def __init__(self, penalty: float = 0.0, steps: int = 100) -> None:
        self.penalty = as_number(penalty, "penalty", at_least=0)
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, self.classes_, indicators = as_classified(X, y)
        if len(self.classes_) != 2:
            raise ValueError(f"y must hold two classes, but holds {len(self.classes_)}")
        design, middle, span = rescaled_design(X, self.penalty)
        w = self._newton(design, indicators[:, 1], np.append(0, self.penalty / span**2))
        warn_unless_converged(
            self.converged_, "Logistic regression", "a penalty on separable data, else more steps"
        )
        self.coef_ = w[1:] / span
        self.intercept_ = float(w[0] - middle @ self.coef_)
        return self

    def _newton(self, X: Matrix, y: Vector, penalties: Vector) -> Vector:
        """Repeat w ← w − H⁻¹g, with the objective's gradient g and Hessian H."""

        def objective(w: Vector) -> float:
            return logistic_loss(y, X @ w) + float(penalties @ w**2)

        w = np.zeros(X.shape[1])
        losses, self.converged_ = [objective(w)], False
        for _ in range(self.steps):
            z = X @ w
            curvature = sigmoid(z) * sigmoid(-z)
            gradient = logistic_loss_gradient(X, y, w) + 2 * penalties * w
            step = _solve_with_hessian(X, curvature, penalties, gradient)
            w = w - without_overshoot(step, w, X, objective, safe=1)
            losses.append(objective(w))
            if np.all(np.abs(X @ step) < 1e-7 * np.maximum(np.abs(z), 1)):  # numerical guard
                self.converged_ = _is_a_true_minimum(X, curvature, penalties)
                break
        self.losses_ = np.array(losses)
        return w

    def decision_function(self, X: ArrayLike) -> Vector:
        """The score ``X @ coef_ + intercept_``: the log-odds of the positive class, shape (m,)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Probabilities (m, 2), in the order of ``classes_``."""
        z = self.decision_function(X)
        return np.column_stack([sigmoid(-z), sigmoid(z)])

    def predict(self, X: ArrayLike) -> Labels:
        """The more probable class of each row."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]


def _solve_with_hessian(X: Matrix, curvature: Vector, penalties: Vector, g: Vector) -> Vector:
    """H⁻¹g, for H = Xᵀ diag(curvature) X / m + 2 diag(penalties)."""
    # H = RᵀR, so H⁻¹ = R⁺R⁺ᵀ. Forming H itself would lose the digits of nearly equal features.
    R = np.vstack([X * np.sqrt(curvature / len(X))[:, None], np.diag(2 * penalties) ** 0.5])
    inverse = np.linalg.pinv(R, rtol=1e-13)
    return inverse @ (g @ inverse)


def _is_a_true_minimum(X: Matrix, curvature: Vector, penalties: Vector) -> bool:
    """Whether the steps ended at a minimum, and not because probabilities rounded to 0 or 1.

    That happens on separable data. A row whose probability has rounded has no curvature, and no
    longer holds the weights in place: the other rows, or a penalty, must determine them all.
    """
    uncertain = X * (curvature[:, None] > 1e-10)  # numerical guard
    determined = np.linalg.matrix_rank(uncertain) == np.linalg.matrix_rank(X)
    return bool(determined or (penalties.any() and uncertain.any()))
