"""A bandit whose arms each pay 1 or 0, and rules that score the arms from their records."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, as_finite, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_count, as_number
from mldict.ml.reinforcement.values import greedy_policy
from mldict.ml.reinforcement.worlds import draw_outcomes


def upper_confidence_bounds(wins: ArrayLike, pulls: ArrayLike, c: float = 2.0) -> Matrix:
    """wins / n + √(c log t / n) for each arm, where n is its number of ``pulls``, at least 1.

    The arms run along the last axis, and t is the sum of the pulls along it. The logarithm is
    natural, and the result has the shape of ``wins``.
    """
    wins, n = _as_arm_records(wins, pulls, least_pulls=1)
    c = as_number(c, "c", at_least=0)
    t = n.sum(axis=-1, keepdims=True)
    return wins / n + np.sqrt(c * np.log(t) / n)


def thompson_draws(wins: ArrayLike, pulls: ArrayLike, generator: np.random.Generator) -> Matrix:
    """One draw of each arm's chance from its posterior, Beta(1 + wins, 1 + pulls − wins)."""
    wins, pulls = _as_arm_records(wins, pulls, least_pulls=0)
    return generator.beta(1 + wins, 1 + pulls - wins)


def play_bandit(
    chances: ArrayLike,
    score: Callable[[Matrix, Matrix], ArrayLike],
    steps: int,
    agents: int,
    generator: np.random.Generator,
    explore: float = 0.0,
) -> tuple[NDArray[np.intp], Matrix, Matrix]:
    """Separate agents each make so many pulls. Arm a pays 1 with probability ``chances[a]``.

    An agent tries each arm once, and then takes the highest ``score(wins, pulls)``, with ties
    broken at random. With probability ``explore`` it takes any arm at random. Returns the arms
    that were pulled, (agents, steps), and the final wins and pulls, each (agents, arms).
    """
    chances, each = as_vector(chances, "chances"), np.arange(as_count(agents, "agents", at_least=1))
    if chances.min() < 0 or chances.max() > 1:
        raise ValueError("chances must lie between 0 and 1")
    (wins, pulls), pulled = np.zeros((2, len(each), len(chances))), []
    for t in range(as_count(steps, "steps", at_least=1)):
        if t < len(chances):
            arm = np.full(len(each), t, dtype=np.intp)
        else:
            policy = greedy_policy(score(wins, pulls), explore)
            arm = draw_outcomes(policy, generator.random(len(each)))
        wins[each, arm] += generator.random(len(each)) < chances[arm]
        pulls[each, arm] += 1
        pulled.append(arm)
    return np.transpose(pulled), wins, pulls


def _as_arm_records(wins: ArrayLike, pulls: ArrayLike, least_pulls: int) -> tuple[Matrix, Matrix]:
    """Two arrays of one shape, in which no arm has more wins than pulls."""
    require_same_order(wins, pulls)
    pulls = match_columns(pulls, column_names(wins), "pulls")
    wins, pulls = as_finite(wins, "wins"), as_finite(pulls, "pulls")
    if not wins.ndim or wins.shape != pulls.shape:
        raise ValueError(f"wins and pulls need one shape, not {wins.shape} and {pulls.shape}")
    if wins.shape[-1] == 1 < wins.size:
        raise ValueError(f"the arms must run along the last axis, but the shape is {wins.shape}")
    if pulls.min() < least_pulls:
        raise ValueError(f"pulls must be at least {least_pulls} for every arm")
    if wins.min() < 0 or (wins > pulls).any():
        raise ValueError("wins must lie between 0 and the number of pulls")
    return wins, pulls
