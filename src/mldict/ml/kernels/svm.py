"""The support vector machine, fitted in its dual form, a few coefficients at a time."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.labels import Labels
from mldict.ml.inputs.settings import as_count, as_positive
from mldict.ml.inputs.signs import as_two_classes
from mldict.ml.kernels.functions import KernelFunction, linear_kernel
from mldict.ml.optimization.convergence import warn_unless_converged


def _best_balanced_move(K: Matrix, residuals: Vector) -> Vector:
    """The d with Σ dᵢ = 0 that minimizes ½ dᵀKd − residualsᵀd."""
    # Solve Kd + b = residuals and Σ dᵢ = 0 for d and a multiplier b. That is K with a border of
    # ones, here scaled to the size of its entries.
    size = np.abs(K).max() or 1
    system = np.pad(K, (0, 1), constant_values=size)
    system[-1, -1] = 0
    # Where K is singular there may be no minimum. The move is then huge, and a bound will stop it.
    system[:-1, :-1] += 1e-13 * size * np.eye(len(K))  # numerical guard
    return np.linalg.solve(system, np.append(residuals, 0))[:-1]


class SupportVectorClassifier:
    """Minimizes ``½‖w‖² + C · Σ hinge losses`` for two classes. An infinite C is the hard margin.

    Learns ``classes_`` (the second is +1), ``support_`` (row numbers), ``support_vectors_``,
    ``dual_coef_`` (their αᵢyᵢ), ``intercept_`` and, with the linear kernel, ``coef_``.
    ``losses_`` is minus the dual objective, divided by the number of rows.
    """

    def __init__(
        self, C: float = 1.0, kernel: KernelFunction = linear_kernel, steps: int = 10_000
    ) -> None:
        self.C = as_positive(C, "C")
        self.kernel = kernel
        self.steps = as_count(steps, "steps", at_least=1)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, self.classes_, signs = as_two_classes(X, y)
        beta = self._solve_dual(self.kernel(X, X), signs)
        warn_unless_converged(
            self.converged_, "The SVM", "standardized features, a smaller C or more steps"
        )
        self.support_ = np.flatnonzero(beta)
        self.support_vectors_, self.dual_coef_ = X[self.support_], beta[self.support_]
        vars(self).pop("coef_", None)  # An earlier fit may have had another kernel.
        if self.kernel is linear_kernel:
            self.coef_ = beta @ X
        return self

    def _solve_dual(self, K: Matrix, y: Vector) -> Vector:
        """Minimize ½ βᵀKβ − yᵀβ over βᵢ = αᵢyᵢ, with Σ βᵢ = 0 and each αᵢ from 0 to C.

        That is minus the dual objective. Each step picks some coefficients, finds their best move
        that keeps the sum at 0, and follows it until one of them meets a bound.
        """
        low, high = np.where(y > 0, 0, -self.C), np.where(y > 0, self.C, 0)
        beta, losses = np.zeros(len(y)), [0.0]
        residuals = y.copy()  # y − Kβ, which is minus the gradient.
        while True:
            # At the minimum, no β that may rise has a larger residual than one that may fall.
            i = np.where(beta < high, residuals, -np.inf).argmax()
            j = np.where(beta > low, residuals, np.inf).argmin()
            round_off = 1e-16 * np.abs(beta) @ np.diag(K)  # numerical guard
            tolerance = np.clip(round_off, 1e-9, 1e-4)
            self.converged_ = bool(residuals[i] - residuals[j] < tolerance)
            if self.converged_ or len(losses) > self.steps:
                break
            # Move the coefficients between their bounds or, if those are settled, the pair i, j.
            rows = np.flatnonzero((low < beta) & (beta < high))
            if len(rows) < 2 or np.ptp(residuals[rows]) < tolerance:
                rows = np.array([i, j])
            move = _best_balanced_move(K[np.ix_(rows, rows)], residuals[rows])
            rows, move = rows[move != 0], move[move != 0]
            # Take the largest share of the move that keeps every coefficient within its bounds.
            bound = np.where(move > 0, high[rows], low[rows])
            room = (bound - beta[rows]) / move
            share = room.min(initial=1)
            stopped = room <= share * (1 + 1e-12)  # numerical guard
            beta[rows] = np.where(stopped, bound, beta[rows] + share * move)
            residuals -= share * move @ K[rows]
            losses.append(float(-beta @ (y + residuals) / 2))
        self.losses_ = np.array(losses) / len(y)
        # A point on the edge of the margin has the residual b. Without one, b has a range.
        self.intercept_ = float(np.mean(residuals[[i, j]]))
        return beta

    def decision_function(self, X: ArrayLike) -> Vector:
        """The score ``Σ αᵢyᵢ k(xᵢ, x) + b``, one number a row.

        The sum is over the support vectors. ``kernel(A, B)`` has a row for each row of A, and a
        column for each row of B.
        """
        X = as_matrix(match_columns(X, self.columns_), self.support_vectors_.shape[1])
        return self.kernel(X, self.support_vectors_) @ self.dual_coef_ + self.intercept_

    def predict(self, X: ArrayLike) -> Labels:
        """The second class where the score is positive, and else the first."""
        return self.classes_[np.where(self.decision_function(X) > 0, 1, 0)]
