"""t-SNE: a map in which points keep their neighbours. It takes time and memory in m²."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_finite, as_matrix
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.linear_algebra.distances import squared_distances
from mldict.ml.optimization.loop import take_steps
from mldict.ml.optimization.momentum import Momentum


def neighbor_probabilities(X: ArrayLike, perplexity: float) -> Matrix:
    """Row i of the result (m, m) holds p(j | i) ∝ exp(−βᵢ ‖xᵢ − xⱼ‖²), with p(i | i) = 0.

    Each βᵢ = 1 / 2σᵢ² gives its row the ``perplexity``, exp(entropy). A point with more nearest
    neighbours than that, all equally near, shares its row evenly among them.
    """
    X, perplexity = as_matrix(X), as_number(perplexity, "perplexity", at_least=1)
    m = len(X)
    if perplexity > m - 1:
        raise ValueError(f"perplexity must be at most the {m - 1} other rows, not {perplexity:g}")
    others = ~np.eye(m, dtype=bool)
    D = squared_distances(X, X)[others].reshape(m, -1)
    # βᵢ makes up for any scale of a row, and a shift cancels. These keep the powers in range.
    D = D - D.min(axis=1, keepdims=True)  # numerical guard
    D = D / np.where(D.any(axis=1), D.max(axis=1), 1)[:, None]  # numerical guard
    low, high = np.full((m, 1), -20.0), np.full((m, 1), 60.0)
    for _ in range(36):  # Bisect on log β. A larger β gives a lower entropy.
        middle = (low + high) / 2
        energy = np.minimum(np.exp(middle) * D, 200)  # Beyond 200, a power is as good as 0.
        powers = np.exp(-energy)
        total = powers.sum(axis=1, keepdims=True)
        entropy = np.log(total) + np.sum(powers * energy, axis=1, keepdims=True) / total
        too_wide = entropy > np.log(perplexity)
        low, high = np.where(too_wide, middle, low), np.where(too_wide, high, middle)
    conditional = np.zeros((m, m))
    conditional[others] = (powers / total).ravel()
    return conditional


def tsne_gradient(P: ArrayLike, Z: ArrayLike) -> Matrix:
    """Row i of the result, shaped as the map Z (m, k), is ``4 Σⱼ (pᵢⱼ − qᵢⱼ) wᵢⱼ (zᵢ − zⱼ)``.

    Here wᵢⱼ = 1 / (1 + ‖zᵢ − zⱼ‖²), except that wᵢᵢ = 0, and qᵢⱼ is wᵢⱼ over the sum of all m² of
    them. If P (m, m) is symmetric and sums to 1, this is the gradient of KL(P ‖ Q). Use P as it
    stands, since early exaggeration passes a multiple of it.
    """
    require_same_order(P, Z)
    P, Z = as_finite(P, "P"), as_matrix(Z, name="Z")
    if P.shape != (len(Z), len(Z)) or len(Z) < 2:
        raise ValueError(f"Z needs m ≥ 2 rows and P the shape (m, m), not {len(Z)} and {P.shape}")
    W = 1 / (1 + squared_distances(Z, Z))
    np.fill_diagonal(W, 0)
    pulls = (P - W / W.sum()) * W
    return 4 * (pulls.sum(axis=1, keepdims=True) * Z - pulls @ Z)


def tsne(X: ArrayLike, perplexity: float, steps: int, generator: np.random.Generator) -> Matrix:
    """A map (m, 2) of the rows of X, by descent with momentum from a tiny random cloud.

    For the first quarter of the steps, P is exaggerated fourfold and the steps are as much shorter.
    """
    conditional, steps = neighbor_probabilities(X, perplexity), as_count(steps, "steps", at_least=0)
    m = len(conditional)
    P = (conditional + conditional.T) / (2 * m)
    exaggerations = np.where(np.arange(steps) < steps // 4, 4, 1)
    # A row of P sums to about 1/m, so the gradient shrinks as m grows.
    optimizer = Momentum(lambda t: m / (4 * exaggerations[t]), beta=0.9)
    start = generator.normal(0, 0.01, (m, 2))
    *_, Z = take_steps(
        lambda Z, times: tsne_gradient(times * P, Z), start, optimizer, exaggerations
    )
    return Z
