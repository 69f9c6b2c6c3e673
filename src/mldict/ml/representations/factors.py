"""Factor analysis: x = μ + Wz + noise, with standard normal factors z, fitted by EM."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.covariances import as_covariance_matrix
from mldict.ml.inputs.settings import as_count
from mldict.ml.optimization.convergence import warn_unless_converged


def factor_em_step(S: ArrayLike, W: ArrayLike, noise: ArrayLike) -> tuple[Matrix, Vector]:
    """New loadings (d, k) and noise variances (d,), for data with the covariance matrix S (d, d).

    E step: with Σ = WWᵀ + diag(noise) and B = Σ⁻¹W, the factors of a centred point x have the mean
    Bᵀx and the covariance I − BᵀW. Averaged over the data, E[xzᵀ] is then C = SB, and E[zzᵀ] is
    M = I − BᵀW + BᵀC. M step: the new loadings are W′ = CM⁻¹, and the new noise variances are
    the diagonal of S − W′Cᵀ.
    """
    require_same_order(S, W, noise)
    W, noise = as_matrix(W, name="W"), as_vector(noise, "noise")
    S = as_covariance_matrix(S, len(W), "S")
    if len(noise) != len(W) or noise.min() <= 0:
        raise ValueError(f"noise must hold {len(W)} positive variances, one for each row of W")
    B = np.linalg.solve(W @ W.T + np.diag(noise), W)
    C = S @ B
    M = np.eye(W.shape[1]) - B.T @ W + B.T @ C
    W = np.linalg.solve(M, C.T).T
    return W, np.diag(S - W @ C.T)


class FactorAnalysis:
    """A normal distribution whose covariance matrix is WWᵀ + diag(noise), with k factors.

    Learns ``mean_``, ``loadings_`` (d, k), ``noise_`` (d,), ``covariance_``, ``converged_`` and
    ``losses_``, the mean negative log-likelihood. With ``shared``, all features get one noise
    variance, which is probabilistic PCA. Any rotation of the loadings fits equally well.
    """

    def __init__(self, k: int, shared: bool = False, steps: int = 5000) -> None:
        self.k = as_count(k, "k", at_least=1)
        self.shared = shared
        self.steps = as_count(steps, "steps", at_least=1)

    def _adopt(self, S: Matrix, W: Matrix, noise: Vector) -> float:
        """Keep these parameters, and return their loss on data with the covariance matrix S."""
        noise = np.maximum(noise, 1e-10 * np.diag(S))  # numerical guard: Σ must stay invertible
        self.loadings_ = W
        self.noise_ = np.full(len(S), noise.mean()) if self.shared else noise
        self.covariance_ = W @ W.T + np.diag(self.noise_)
        misfit = np.trace(np.linalg.solve(self.covariance_, S))
        return float(misfit + np.linalg.slogdet(2 * np.pi * self.covariance_)[1]) / 2

    def fit(self, X: ArrayLike) -> Self:
        """Learn from the rows of X (m, d), by maximum likelihood."""
        self.columns_ = column_names(X)
        X = as_matrix(X)
        if self.k >= min(X.shape):
            raise ValueError(f"k must be below {min(X.shape)} for this X, but is {self.k}")
        if not np.ptp(X, axis=0).all():
            raise ValueError(f"column {np.ptp(X, axis=0).argmin()} of X is constant: drop it")
        self.mean_, S, scale = X.mean(axis=0), np.cov(X.T, ddof=0), X.std(axis=0)
        # Start from the main directions of the correlations, which no choice of units can change.
        directions = np.linalg.eigh(np.corrcoef(X.T))[1][:, ::-1][:, : self.k]
        directions *= np.sign(directions[np.abs(directions).argmax(axis=0), range(self.k)])
        losses = [self._adopt(S, np.diag(scale) @ directions, np.diag(S))]
        for _ in range(self.steps):
            before = self.covariance_
            losses.append(self._adopt(S, *factor_em_step(S, self.loadings_, self.noise_)))
            moved = np.abs(self.covariance_ - before) / np.outer(scale, scale)  # numerical guard
            self.converged_ = bool(moved.max() < 1e-8)  # numerical guard
            if self.converged_:
                break
        warn_unless_converged(self.converged_, "Factor analysis", "more steps, or fewer factors")
        self.losses_ = np.array(losses)
        return self

    def transform(self, X: ArrayLike) -> Matrix:
        """The mean of each row's factors, given the row: WᵀΣ⁻¹(x − μ), shaped (m, k)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.mean_))
        return (X - self.mean_) @ np.linalg.solve(self.covariance_, self.loadings_)
