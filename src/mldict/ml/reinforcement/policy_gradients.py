"""The gradient of a policy's expected return, estimated from its own play."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import as_finite, as_matrix
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids


def policy_gradient_estimates(
    policy: ArrayLike, states: ArrayLike, actions: ArrayLike, credit: ArrayLike
) -> NDArray[np.float64]:
    """Σₜ creditₜ ∇ log π(aₜ | sₜ) for each episode, shape (episodes, S, A).

    ``policy`` is π, (S, A), the softmax of a table of scores, and the gradient is by those scores.
    A step's ∇ log π is 0 outside row sₜ. In that row it is 1 at aₜ and 0 elsewhere, minus the
    policy's row. The other arguments are (episodes, steps). A step in state S, after the end, adds
    nothing. With the returns to go as ``credit``, this is REINFORCE.
    """
    require_same_order(states, actions, credit)
    policy = as_distributions(as_matrix(policy, name="policy"), "policy")
    (S, A), credit = policy.shape, as_finite(credit, "credit")
    states, actions = as_ids(states, S + 1, "states"), as_ids(actions, A, "actions")
    if not (credit.ndim == 2 and states.shape == actions.shape == credit.shape):
        raise ValueError(
            "states, actions and credit must all have the shape (episodes, steps), "
            f"but have {states.shape}, {actions.shape} and {credit.shape}"
        )
    episode, step = np.nonzero(states < S)
    s, a = states[episode, step], actions[episode, step]
    gradients = np.zeros((len(states), S, A))
    np.add.at(gradients, (episode, s), credit[episode, step, None] * (np.eye(A)[a] - policy[s]))
    return gradients
