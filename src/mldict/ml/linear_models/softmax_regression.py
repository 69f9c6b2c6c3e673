"""Softmax regression: one linear score for each class, fitted by Newton's method."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import softmax
from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_finite, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.labels import Labels, as_classified, as_ids
from mldict.ml.inputs.settings import as_count, as_number, as_positive
from mldict.ml.linear_models.conditioning import rescaled_design
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.optimization.line_search import without_overshoot


def softmax_regression_gradient(X: ArrayLike, y: ArrayLike, W: ArrayLike) -> Matrix:
    """The gradient (d, K) of the mean cross-entropy with respect to W: ``Xᵀ(P − Y) / m``.

    X is (m, d), and W (d, K) has a column for each class. Each row of P is the softmax of that row
    of XW. The labels y (m,) are integers from 0 to K − 1, and Y holds them as one-hot rows.
    """
    (X, y), W = as_data(X, y), as_finite(W, "W")
    if W.ndim != 2 or len(W) != X.shape[1]:
        raise ValueError(f"W must have shape ({X.shape[1]}, classes), not {W.shape}")
    Y = np.eye(W.shape[1])[as_ids(y, W.shape[1], "y")]
    return X.T @ (softmax(X @ W) - Y) / len(X)


class SoftmaxRegression:
    """Minimizes the mean cross-entropy of ``softmax(XW + b)``, plus ``penalty · Σ Wⱼₖ²``.

    Learns ``classes_``, ``coef_`` (d, K), ``intercept_`` (K,), ``losses_`` and ``converged_``.
    The penalty must be positive, so that just one W is best. The intercepts sum to zero.

    On m rows of three or more classes, scikit-learn's ``C`` is ``1 / (2 · m · penalty)``.
    """

    def __init__(self, penalty: float, steps: int = 100) -> None:
        self.penalty = as_positive(as_number(penalty, "penalty"), "penalty")
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, self.classes_, Y = as_classified(X, y)
        if len(self.classes_) < 2:
            raise ValueError("y must hold at least two classes")
        design, middle, span = rescaled_design(X, self.penalty)
        W = self._newton(design, Y, np.append(0, self.penalty / span**2))
        warn_unless_converged(self.converged_, "Softmax regression", "more steps or more penalty")
        self.coef_ = W[1:] / span[:, None]
        self.intercept_ = W[0] - middle @ self.coef_
        return self

    def _newton(self, X: Matrix, Y: Matrix, penalties: Vector) -> Matrix:
        """Repeat W ← W − H⁻¹g, with the objective's gradient g and Hessian H."""

        def objective(W: Matrix) -> float:
            scores = X @ W
            losses = np.logaddexp.reduce(scores, axis=1) - scores[Y == 1]
            return float(losses.mean() + np.sum(penalties @ W**2))

        W = np.zeros((X.shape[1], Y.shape[1]))
        losses, self.converged_ = [objective(W)], False
        while len(losses) <= self.steps and not self.converged_:
            g = softmax_regression_gradient(X, Y.argmax(axis=1), W) + 2 * penalties[:, None] * W
            H = _softmax_hessian(X, softmax(X @ W), penalties)
            step = np.linalg.lstsq(H, g.ravel())[0].reshape(W.shape).astype(float)
            self.converged_ = bool(np.abs(X @ step).max() < 1e-7)  # numerical guard
            W = W - without_overshoot(step, W, X, objective, safe=0.5)
            losses.append(objective(W))
        self.losses_ = np.array(losses)
        return W

    def decision_function(self, X: ArrayLike) -> Matrix:
        """The scores ``XW + b``, shape (m, K), in the order of ``classes_``."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Probabilities (m, K), in the order of ``classes_``."""
        return softmax(self.decision_function(X))

    def predict(self, X: ArrayLike) -> Labels:
        """The most probable class of each row."""
        return self.classes_[self.decision_function(X).argmax(axis=1)]


def _softmax_hessian(X: Matrix, P: Matrix, penalties: Vector) -> Matrix:
    """The mean of xxᵀ ⊗ (diag(p) − ppᵀ) over the rows, plus twice the penalties: (dK, dK)."""
    K = P.shape[1]
    S = P[:, :, None] * (np.eye(K) - P[:, None, :])
    # The loss is flat along a shift of all the classes. Curvature there keeps round-off out of it.
    S = S + S.trace(axis1=1, axis2=2)[:, None, None] / K**2  # numerical guard
    H = np.block([[np.tensordot(a * b, S, 1) for b in X.T] for a in X.T]) / len(X)
    return H + np.diag(np.repeat(2 * penalties, K))
