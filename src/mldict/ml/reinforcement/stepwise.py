"""Learning action values one step at a time: Q-learning and SARSA."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_zero_to_one
from mldict.ml.reinforcement.values import greedy_policy
from mldict.ml.reinforcement.worlds import as_start_state, as_world, draw_outcomes


def q_learning_update(
    value: ArrayLike, reward: ArrayLike, next_values: ArrayLike, step_size: float, discount: float
) -> Vector:
    """An action's new value, Q + η (r + γ max Q′ − Q), for one step or for an array of steps.

    ``value`` is Q and ``reward`` is r, of one shape. ``next_values`` is Q′, with one more axis, the
    last, for the actions of the next state. η is ``step_size`` and γ is ``discount``.
    """
    require_same_order(value, reward, next_values)
    Q, r = as_finite(value, "value"), as_finite(reward, "reward")
    ahead = as_finite(next_values, "next_values")
    if not (ahead.ndim and Q.shape == r.shape == ahead.shape[:-1]):
        raise ValueError(
            "value and reward must have one shape, and next_values one more axis, "
            f"but they have {Q.shape}, {r.shape} and {ahead.shape}"
        )
    target = r + as_zero_to_one(discount, "discount") * ahead.max(axis=-1)
    return Q + as_zero_to_one(step_size, "step_size") * (target - Q)


def q_learning(
    moves: ArrayLike,
    rewards: ArrayLike,
    discount: float,
    step_size: float,
    explore: float,
    steps: int,
    agents: int,
    generator: np.random.Generator,
    start: int = 0,
    sarsa: bool = False,
) -> tuple[NDArray[np.float64], Matrix, NDArray[np.bool_]]:
    """Separate agents each act and learn for so many ``steps``, from a table of zeros.

    Returns their tables, (agents, S, A), and for each agent and step the reward and whether an
    episode ended. The next begins at ``start``. A share ``explore`` of actions is random. With
    ``sarsa``, the target uses the action that is taken next in place of the best one.
    """
    P, rewards = as_world(moves, rewards)
    start, each = as_start_state(start, len(P)), np.arange(as_count(agents, "agents", at_least=1))
    Q, paid, ends = np.zeros((len(each), *rewards.shape)), [], []

    def draw(chances: Matrix) -> NDArray[np.intp]:
        return draw_outcomes(chances, generator.random(len(each)))

    state = np.full(len(each), start, dtype=np.intp)
    action = draw(greedy_policy(Q[each, state], explore))
    for _ in range(as_count(steps, "steps", at_least=1)):
        reward, after = rewards[state, action], draw(P[state, action])
        ended = after == len(P)
        after[ended] = start
        next_action = draw(greedy_policy(Q[each, after], explore))
        ahead = Q[each, after, next_action, None] if sarsa else Q[each, after]
        ahead[ended] = 0  # Nothing comes after the end.
        tried = each, state, action
        Q[tried] = q_learning_update(Q[tried], reward, ahead, step_size, discount)
        state, action = after, next_action
        paid.append(reward)
        ends.append(ended)
    return Q, np.transpose(paid), np.transpose(ends)
