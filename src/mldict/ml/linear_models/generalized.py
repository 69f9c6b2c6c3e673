"""Generalized linear models with their canonical links, fitted by Newton's method."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import sigmoid
from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_finite, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_algebra.bases import column_basis, shortest_solution
from mldict.ml.linear_models.conditioning import rescaled_design
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.optimization.line_search import backtrack

GLM_LABEL_RANGES = {"normal": (-np.inf, np.inf), "bernoulli": (0, 1), "poisson": (0, np.inf)}


def exponential_family(z: ArrayLike, family: str) -> tuple[Vector, Vector, Vector]:
    """A(z), the mean A′(z) and the variance A″(z) of p(y) = c(y) exp(yz − A(z)), for each z.

    For the ``family`` "normal", A(z) is z²/2. For "bernoulli" it is log(1 + exp z), and for
    "poisson" it is exp z. Each of the three results has the shape of z.
    """
    z, family = as_finite(z, "z"), _as_glm_family(family)
    if family == "normal":
        return z**2 / 2, z, np.ones_like(z)
    if family == "bernoulli":
        return np.logaddexp(0, z), sigmoid(z), sigmoid(z) * sigmoid(-z)
    return np.exp(z), np.exp(z), np.exp(z)


def glm_newton_step(X: ArrayLike, y: ArrayLike, w: ArrayLike, family: str) -> Vector:
    """Newton's step p from the weights w, shape (d,): the solution of XᵀSX p = Xᵀ(y − μ).

    μ holds the family's means at the scores Xw, and the diagonal matrix S its variances.
    """
    require_same_order(X, w)
    (X, y), w = as_data(X, y), as_vector(w, "w")
    _, mean, variance = exponential_family(X @ w, family)
    # XᵀSX would lose a feature such as a year to round-off. So solve in a basis U of the columns
    # of X, and then find the p that moves the scores alike: Xp = Uc.
    U = column_basis(X)
    c = np.linalg.pinv((U.T * variance) @ U, rtol=1e-12) @ (U.T @ (y - mean))
    return shortest_solution(U.T @ X, c)


class GeneralizedLinearModel:
    """Minimizes the mean of A(z) − yz, for the scores z = Xw + b and the ``family``'s A.

    That is maximum likelihood, with the link that :func:`exponential_family` implies: the identity,
    the logit or the logarithm. Labels may be any numbers in the family's range, whole or not.
    Learns ``coef_``, ``intercept_``, ``losses_`` and ``converged_``. There may be no minimum, as
    when a group has only counts of 0, and the fit then says so.
    """

    def __init__(self, family: str = "poisson", steps: int = 100) -> None:
        self.family = _as_glm_family(family)
        self.steps = as_count(steps, "steps", at_least=0)

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        low, high = GLM_LABEL_RANGES[self.family]
        if y.min() < low or y.max() > high:
            raise ValueError(f"y must lie between {low} and {high} for the {self.family} family")
        # Uncorrelated features of one size lessen the round-off, and give the same predictions.
        scaled, middle, span = rescaled_design(X, penalty=0)
        basis = _glm_whitening(scaled)
        w = basis @ self._newton(scaled @ basis, y)
        warn_unless_converged(self.converged_, "The model", "more steps, if it has a minimum")
        self.coef_ = w[1:] / span
        self.intercept_ = float(w[0] - middle @ self.coef_)
        return self

    def _newton(self, X: Matrix, y: Vector) -> Vector:
        def objective(w: Vector) -> float:
            return float(np.mean(exponential_family(X @ w, self.family)[0] - y * (X @ w)))

        w = np.zeros(X.shape[1])
        losses, self.converged_ = [objective(w)], False
        for _ in range(self.steps):
            step = glm_newton_step(X, y, w, self.family)
            reach = np.abs(X @ step).max()
            # A step that moves no score by more than 1 always goes downhill.
            if reach > 1 and self.family != "normal":  # numerical guard
                errors = exponential_family(X @ w, self.family)[1] - y
                step = backtrack(objective, w, X.T @ errors / len(y), step) - w
            w = w + step
            losses.append(objective(w))
            if reach < 1e-7 * max(np.abs(X @ w).max(), 1):  # numerical guard
                self.converged_ = _glm_is_pinned(X, y, exponential_family(X @ w, self.family)[2])
                break
        self.losses_ = np.array(losses)
        return w

    def predict(self, X: ArrayLike) -> Vector:
        """The mean of the label for each row, shape (m,)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return exponential_family(X @ self.coef_ + self.intercept_, self.family)[1]


def _as_glm_family(family: str) -> str:
    """The name of a family, if it is one of the three."""
    if family not in GLM_LABEL_RANGES:
        raise ValueError(f"family must be one of {list(GLM_LABEL_RANGES)}, not {family!r}")
    return family


def _glm_whitening(X: Matrix) -> Matrix:
    """A matrix B for which XB has orthonormal columns, with redundant directions left out.

    XᵀSX squares the condition number, and would otherwise lose nearly collinear features.
    """
    _, stretches, Vt = np.linalg.svd(X, full_matrices=False)
    kept = stretches > 1e-10 * stretches[0]  # numerical guard
    return Vt[kept].T / stretches[kept]  # numerical guard


def _glm_is_pinned(X: Matrix, y: Vector, variance: Vector) -> bool:
    """Whether the steps ended at a minimum, and not because some rows' variances vanished."""
    floor = 1e-10 * max(variance.max(), min(np.abs(y).max(), 1))  # numerical guard
    uncertain = np.where(variance[:, None] > floor, X, 0)
    return bool(np.linalg.matrix_rank(uncertain, tol=1e-8) == X.shape[1])
