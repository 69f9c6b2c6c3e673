"""What states and actions are worth, in a world whose rules are known."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_zero_to_one
from mldict.ml.reinforcement.worlds import as_world, as_world_and_policy, policy_chain


def state_values(
    moves: ArrayLike, rewards: ArrayLike, policy: ArrayLike, discount: float
) -> Vector:
    """The expected return from each state, (S,): the v that solves v = r + γ P v.

    P and r are ``policy_chain(moves, rewards, policy)``, and γ is ``discount``. A discount of 1
    needs a policy under which every episode ends.
    """
    P, r = policy_chain(moves, rewards, policy)
    discount = as_zero_to_one(discount, "discount")
    if discount == 1 and _may_never_end(moves, rewards, policy):
        raise ValueError("discount must be below 1, since some episodes of this policy never end")
    return np.linalg.solve(np.eye(len(r)) - discount * P, r).astype(float)


def _may_never_end(moves: ArrayLike, rewards: ArrayLike, policy: ArrayLike) -> bool:
    """Whether the policy's chain has the eigenvalue 1: some states then keep all that enters."""
    P, _, policy = as_world_and_policy(moves, rewards, policy)
    outcomes = np.sum(policy[:, :, None] * P, axis=1)
    # What three times 0.333333 lacks of 1 is no chance that the episode ends.
    rescaled = outcomes / outcomes.sum(axis=1, keepdims=True)  # numerical guard
    eigenvalues = np.linalg.eigvals([outcomes[:, :-1], rescaled[:, :-1]])
    return bool(np.isclose(eigenvalues, 1, rtol=1e-12, atol=0).any())


def action_values(
    moves: ArrayLike, rewards: ArrayLike, values: ArrayLike, discount: float
) -> Matrix:
    """q(s, a) = r(s, a) + γ Σ P(s′ | s, a) v(s′), shape (S, A), from the S ``values`` v.

    The end of an episode is worth 0.
    """
    require_same_order(moves, values)
    require_same_order(rewards, values)
    (P, rewards), values = as_world(moves, rewards), as_vector(values, "values")
    if len(values) != len(P):
        raise ValueError(f"the world has {len(P)} states, but values has {len(values)}")
    return rewards + as_zero_to_one(discount, "discount") * (P[:, :, :-1] @ values)


def greedy_policy(scores: ArrayLike, explore: float = 0.0) -> Matrix:
    """The policy that takes the best-scored action of each row. Ties share the probability.

    With probability ``explore`` it picks among all the actions at random.
    """
    scores, explore = as_finite(scores, "scores"), as_zero_to_one(explore, "explore")
    best = scores == scores.max(axis=-1, keepdims=True)
    return (1 - explore) * best / best.sum(axis=-1, keepdims=True) + explore / scores.shape[-1]
