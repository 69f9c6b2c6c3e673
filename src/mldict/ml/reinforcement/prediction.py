"""Learning a policy's state values from its episodes, as ``play_episodes`` records them."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_zero_to_one
from mldict.ml.reinforcement.episodes import returns_to_go


def td_prediction(
    states: ArrayLike, paid: ArrayLike, guess: ArrayLike, step_size: float, discount: float = 1.0
) -> Matrix:
    """TD(0). The S values at the start, ``guess``, and after each episode: (episodes + 1, S).

    Each row of ``states`` is an episode, in which step t goes from s = ``row[t]`` to
    s′ = ``row[t + 1]`` and earns the r in column t of ``paid``. The last column starts no step.
    After each step in turn, V(s) ← V(s) + η (r + γ V(s′) − V(s)), with η = ``step_size`` and
    γ = ``discount``. The state S is the end: it is worth 0, and fills the rest of its row.
    """
    states, paid, guess = _as_recorded_episodes(states, paid, guess)
    eta, gamma = as_zero_to_one(step_size, "step_size"), as_zero_to_one(discount, "discount")
    V, end, history = [*guess.tolist(), 0.0], len(guess), [guess.tolist()]
    for visited, rewards in zip(states.tolist(), paid.tolist(), strict=True):
        for (s, after), r in zip(pairwise(visited), rewards, strict=False):
            if s == end:
                break
            V[s] += eta * (r + gamma * V[after] - V[s])
        history.append(V[:end])
    return np.array(history)


def monte_carlo_prediction(
    states: ArrayLike, paid: ArrayLike, guess: ArrayLike, step_size: float
) -> Matrix:
    """Like :func:`td_prediction`, but each visit moves V(s) towards the return G that followed it.

    There is no discount. An episode that was cut short counts as if it had ended there.
    """
    states, paid, guess = _as_recorded_episodes(states, paid, guess)
    eta = as_zero_to_one(step_size, "step_size")
    V, history = guess.tolist(), [guess.tolist()]
    for visited, returns in zip(states.tolist(), returns_to_go(paid).tolist(), strict=True):
        for s, G in zip(visited, returns, strict=True):
            if s == len(V):
                break
            V[s] += eta * (G - V[s])
        history.append(V.copy())
    return np.array(history)


def _as_recorded_episodes(
    states: ArrayLike, paid: ArrayLike, guess: ArrayLike
) -> tuple[NDArray[np.intp], Matrix, Vector]:
    """States and rewards, both (episodes, horizon), and a value for each state but the end."""
    require_same_order(states, paid)
    paid = as_finite(match_columns(paid, column_names(states), "paid"), "paid")
    guess = as_vector(guess, "guess")
    states = as_ids(states, len(guess) + 1, "states")
    if states.ndim != 2 or states.shape != paid.shape:
        raise ValueError(
            "states and paid must both have the shape (episodes, horizon), "
            f"but have {states.shape} and {paid.shape}"
        )
    return states, np.where(states == len(guess), 0, paid), guess  # The end earns nothing.
