"""A small world, or finite Markov decision process, as two tables: ``moves`` and ``rewards``.

Both have a row for each of S states and a column for each of A actions. Action a in state s pays
``rewards[s, a]``. It leads to state s′ with probability ``moves[s, a, s′]``, or, where nothing is
left to luck, to the state ``moves[s, a]``. A move to the number S ends the episode.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_number


def transition_table(moves: ArrayLike) -> NDArray[np.float64]:
    """P(s′ | s, a), of shape (S, A, S + 1). The last s′ is the end of the episode.

    ``moves`` is such a table, or one of shape (S, A, S) for a world that never ends. Or it is
    (S, A), and holds the one state that each action leads to.
    """
    table = as_finite(moves, "moves")
    if table.ndim not in (2, 3) or table.shape[2:] not in ((), (len(table),), (len(table) + 1,)):
        raise ValueError(
            f"moves must have shape (S, A), (S, A, S) or (S, A, S + 1), not {table.shape}"
        )
    outcomes = np.eye(len(table) + 1)
    if table.ndim == 2:
        return outcomes[as_ids(table, len(outcomes), "moves")]
    P = np.zeros((*table.shape[:2], len(outcomes)))
    P[..., : table.shape[2]] = as_distributions(table, "moves")
    return P


def policy_chain(moves: ArrayLike, rewards: ArrayLike, policy: ArrayLike) -> tuple[Matrix, Vector]:
    """The Markov chain that a policy makes of a world, (S, S), and each state's mean reward, (S,).

    They are Σₐ π(a | s) P(s′ | s, a) and Σₐ π(a | s) r(s, a). ``policy`` holds π and ``rewards``
    holds r, both (S, A), and P is ``transition_table(moves)``. Its last s′, the end, is left out:
    a row of the chain sums to the probability that the episode goes on.
    """
    P, rewards, policy = as_world_and_policy(moves, rewards, policy)
    chain = np.sum(policy[:, :, None] * P[:, :, :-1], axis=1)
    return chain, np.sum(policy * rewards, axis=1)


def draw_outcomes(chances: Matrix, dice: Vector) -> NDArray[np.intp]:
    """One outcome for each row of probabilities, picked by that row's number from 0 to 1."""
    borders = chances.cumsum(axis=1)  # They cut 0…1 into one stretch for each outcome.
    dice = dice * borders[:, -1]  # numerical guard: the sum may fall just short of 1
    return (dice[:, None] < borders).argmax(axis=1)


def as_world(moves: ArrayLike, rewards: ArrayLike) -> tuple[NDArray[np.float64], Matrix]:
    """The transition table, (S, A, S + 1), and rewards that fit it."""
    require_same_order(moves, rewards)
    P = transition_table(moves)
    rewards = as_matrix(match_columns(rewards, column_names(moves), "rewards"), name="rewards")
    _require_states_by_actions(rewards, "rewards", P)
    return P, rewards


def as_world_and_policy(
    moves: ArrayLike, rewards: ArrayLike, policy: ArrayLike
) -> tuple[NDArray[np.float64], Matrix, Matrix]:
    """The same, and a policy that fits them."""
    require_same_order(moves, policy)
    require_same_order(rewards, policy)
    policy = match_columns(policy, column_names(moves) or column_names(rewards), "policy")
    (P, rewards), policy = as_world(moves, rewards), as_distributions(policy, "policy")
    _require_states_by_actions(policy, "policy", P)
    return P, rewards, policy


def as_start_state(start: int, states: int) -> int:
    """The number of one state."""
    return int(as_ids(as_number(start, "start"), states, "start"))


def _require_states_by_actions(table: Matrix, name: str, P: NDArray[np.float64]) -> None:
    if table.shape != P.shape[:2]:
        raise ValueError(
            "a world's tables must all have the shape (states, actions), "
            f"but moves has {P.shape[:2]} and {name} has {table.shape}"
        )
