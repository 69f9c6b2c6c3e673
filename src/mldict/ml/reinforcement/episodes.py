"""Whole episodes in a small world: their exact mean return, playing them, and learning from them.

The world's two tables are described in ``worlds``.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, as_finite
from mldict.ml.inputs.settings import as_count, as_zero_to_one
from mldict.ml.reinforcement.values import greedy_policy
from mldict.ml.reinforcement.worlds import (
    as_start_state,
    as_world,
    as_world_and_policy,
    draw_outcomes,
    policy_chain,
)


def expected_return(
    moves: ArrayLike,
    rewards: ArrayLike,
    policy: ArrayLike,
    horizon: int,
    discount: float = 1.0,
    start: int = 0,
) -> float:
    """The exact mean of r₁ + γr₂ + γ²r₃ + …, from ``start`` and over at most ``horizon`` steps.

    Action a in state s has the probability ``policy[s, a]``, pays ``rewards[s, a]`` and leads to
    ``moves[s, a]``: a state, or a probability for each. With S states, the number S is the end.
    """
    chain, mean_rewards = policy_chain(moves, rewards, policy)
    discount, total = as_zero_to_one(discount, "discount"), 0.0
    in_state = np.eye(len(chain))[as_start_state(start, len(chain))]  # The probability of each.
    for t in range(as_count(horizon, "horizon", at_least=1)):
        total += discount**t * (in_state @ mean_rewards)
        in_state = in_state @ chain
    return float(total)


def play_episodes(
    moves: ArrayLike,
    rewards: ArrayLike,
    policy: ArrayLike,
    horizon: int,
    episodes: int,
    generator: np.random.Generator,
    start: int = 0,
) -> tuple[NDArray[np.intp], NDArray[np.intp], Matrix]:
    """The states, actions and rewards of episodes from ``start``, each (episodes, horizon).

    The tables are those of :func:`expected_return`. An ended episode stays in S and earns 0.
    """
    P, rewards, policy = as_world_and_policy(moves, rewards, policy)
    shape = as_count(horizon, "horizon", at_least=1), as_count(episodes, "episodes", at_least=1)
    state, history = np.full(shape[1], as_start_state(start, len(P)), dtype=np.intp), []
    P, rewards, policy = _with_an_end_state(P, rewards, policy)
    agent_dice = generator.random(shape)
    world_dice = np.zeros(shape) if np.isin(P, (0, 1)).all() else generator.random(shape)
    for for_action, for_move in zip(agent_dice, world_dice, strict=True):
        action = draw_outcomes(policy[state], for_action)
        history.append((state, action))
        state = draw_outcomes(P[state, action], for_move)
    states, actions = np.transpose(history, (1, 2, 0))
    return states, actions, rewards[states, actions]


def returns_to_go(paid: ArrayLike) -> Matrix:
    """The sum of the rewards from each step to the end, along the last axis, with no discount."""
    return np.flip(np.flip(as_finite(paid, "paid"), -1).cumsum(axis=-1), -1)


def monte_carlo_control(
    moves: ArrayLike,
    rewards: ArrayLike,
    explore: float,
    horizon: int,
    episodes: int,
    rounds: int,
    generator: np.random.Generator,
) -> NDArray[np.float64]:
    """Learn from play alone. Returns the policy at the start and after each round of ``episodes``.

    An action's score is the mean return that followed it, in the last round that tried it. Each
    policy picks among the best-scored actions; in play, a share ``explore`` of actions is random.
    """
    moves, rewards = as_world(moves, rewards)
    scores = np.zeros(rewards.shape)
    policies = [greedy_policy(scores)]  # With no experience, all actions tie.
    for _ in range(as_count(rounds, "rounds", at_least=1)):
        states, actions, paid = play_episodes(
            moves, rewards, greedy_policy(scores, explore), horizon, episodes, generator
        )
        returns = returns_to_go(paid)
        for s, a in np.ndindex(scores.shape):
            tried = (states == s) & (actions == a)
            if tried.any():
                scores[s, a] = returns[tried].mean()
        policies.append(greedy_policy(scores))
    return np.array(policies)


def _with_an_end_state(
    P: NDArray[np.float64], rewards: Matrix, policy: Matrix
) -> tuple[NDArray[np.float64], Matrix, Matrix]:
    """The tables with a last row for the end, which pays nothing and is never left."""
    _, actions, outcomes = P.shape
    return (
        np.vstack([P, np.tile(np.eye(outcomes)[-1], (1, actions, 1))]),
        np.vstack([rewards, np.zeros(actions)]),
        np.vstack([policy, np.eye(actions)[0]]),
    )
