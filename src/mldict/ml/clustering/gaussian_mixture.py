"""A mixture of Gaussians on one feature, fitted by expectation–maximization (EM)."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.gaussian import gaussian_log_density
from mldict.ml.distributions.probabilities import softmax
from mldict.ml.inputs.arrays import Matrix, Vector, as_vector
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.optimization.convergence import warn_unless_converged


def _responsibilities_settled(before: Matrix, after: Matrix) -> bool:
    """Whether a step of EM has left the responsibilities (m, k) all but unchanged."""
    # EM also crawls far from any peak, where components are so alike that no point favours one.
    if after.shape[1] > 1 and np.ptp(after, axis=0).max() < 0.01:
        return False
    # Each component's change is held against its own size, or a tiny one that is still growing
    # would count as settled.
    moved = np.abs(after - before).sum(axis=0)  # numerical guard
    return bool(np.all(moved < 1e-9 * before.sum(axis=0)))  # numerical guard


class _Mixture:
    """EM, for any components. The E step is ``predict_proba``, and the M step ``_maximize``."""

    def _run_em(self: Any, x: Vector | Matrix) -> None:
        responsibilities, history = self.predict_proba(x), [self.log_density(x).sum()]
        for _ in range(self.steps):
            self._maximize(x, responsibilities)
            before, responsibilities = responsibilities, self.predict_proba(x)
            history.append(self.log_density(x).sum())
            self.converged_ = _responsibilities_settled(before, responsibilities)
            if self.converged_:
                break
        warn_unless_converged(self.converged_, "The Gaussian mixture")
        self.log_likelihoods_ = np.array(history)
        self.losses_ = -self.log_likelihoods_ / len(x)


class GaussianMixture(_Mixture):
    """The density ``Σ weightₖ · N(x; meanₖ, deviationₖ²)``, for data x shaped (m,).

    EM starts from equal weights, the given ``means`` and one standard ``deviation``. With
    ``shared``, the components keep a common deviation. Learns ``weights_``, ``means_`` and
    ``deviations_`` (k,), ``converged_``, ``log_likelihoods_`` (summed over the data, at the
    start and after each step) and ``losses_``, which is ``−log_likelihoods_ / m``. A component
    that collapses raises; scikit-learn pads its variance.
    """

    def __init__(
        self, means: ArrayLike, deviation: float, shared: bool = False, steps: int = 5000
    ) -> None:
        self.means = as_vector(means, "means")
        if len(np.unique(self.means)) < len(self.means):
            raise ValueError("the starting means must differ: EM never separates equal components")
        self.deviation = as_number(deviation, "deviation")
        if self.deviation <= 0:
            raise ValueError(f"deviation must be finite and positive, but is {deviation}")
        self.shared = shared
        self.steps = as_count(steps, "steps", at_least=1)

    def _log_joint(self, x: ArrayLike) -> Matrix:
        """``log(weightₖ · N(xᵢ; meanₖ, deviationₖ²))``, shaped (m, k)."""
        column = as_vector(x, "x")[:, None]
        return np.log(self.weights_) + gaussian_log_density(column, self.means_, self.deviations_)

    def _maximize(self, x: Vector, responsibilities: Matrix) -> None:
        """The M step: fit each component to the points, weighted by its responsibility for them."""
        counts = responsibilities.sum(axis=0)
        if not counts.all():
            raise ValueError(f"component {counts.argmin()} has no points: start it nearer the data")
        self.weights_ = counts / len(x)
        self.means_ = x @ responsibilities / counts
        variances = (responsibilities * (x[:, None] - self.means_) ** 2).sum(axis=0) / counts
        if self.shared:
            variances[:] = self.weights_ @ variances
        self.deviations_ = np.sqrt(variances)
        if self.deviations_.min() <= 1e-13 * np.abs(x).max():
            raise ValueError(
                f"component {variances.argmin()} collapsed onto one value, where the likelihood "
                "has no maximum: use other starting means, fewer of them, or shared=True"
            )

    def fit(self, x: ArrayLike) -> Self:
        """Learn from m numbers."""
        x, k = as_vector(x, "x"), len(self.means)
        self.weights_, self.means_ = np.full(k, 1 / k), self.means
        self.deviations_ = np.full(k, self.deviation, dtype=float)
        self._run_em(x)
        return self

    def log_density(self, x: ArrayLike) -> Vector:
        """The logarithm of the mixture's density at each point."""
        return np.logaddexp.reduce(self._log_joint(x), axis=1)

    def predict_proba(self, x: ArrayLike) -> Matrix:
        """The E step: each component's responsibility for each point, shaped (m, k)."""
        return softmax(self._log_joint(x))

    def predict(self, x: ArrayLike) -> NDArray[np.intp]:
        """The number of each point's most probable component."""
        return self.predict_proba(x).argmax(axis=1)
