"""Learning from comparisons of two answers: reward models, the aim of RLHF, and DPO."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.alike import as_alike_tensors
from mldict.ml.calculus.autodiff import Tensor
from mldict.ml.distributions.log_odds import log_sigmoid
from mldict.ml.distributions.probabilities import as_distributions, sigmoid, softmax
from mldict.ml.inputs.arrays import Vector, as_finite
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_number, as_positive


def bradley_terry_loss(chosen: Tensor | ArrayLike, rejected: Tensor | ArrayLike) -> Tensor:
    """−log σ(chosen − rejected) for each comparison, from the two answers' rewards."""
    chosen, rejected = as_alike_tensors(chosen, rejected)
    margin = chosen - rejected
    return -Tensor(log_sigmoid(margin.value), (margin, lambda g: g * sigmoid(-margin.value)))


def rlhf_policy(rewards: ArrayLike, reference: ArrayLike, beta: float) -> Vector:
    """reference · exp(rewards / β), scaled to sum to 1 along the last axis, which lists answers.

    Of all policies, it has the highest mean reward minus β times its KL divergence from
    ``reference``. Rewards may be thousands of times β, so exp(rewards / β) itself can overflow.
    """
    require_same_order(rewards, reference)
    reference = match_columns(reference, column_names(rewards), "reference")
    rewards, reference = as_finite(rewards, "rewards"), as_distributions(reference, "reference")
    if rewards.shape[-1:] != reference.shape[-1:]:
        raise ValueError(f"rewards has shape {rewards.shape}, but reference has {reference.shape}")
    with np.errstate(divide="ignore"):  # An answer that the reference rules out gets log 0 = −∞.
        return softmax(np.log(reference) + rewards / as_positive(beta, "beta"))


def dpo_loss(
    chosen: Tensor | ArrayLike,
    rejected: Tensor | ArrayLike,
    reference_chosen: ArrayLike,
    reference_rejected: ArrayLike,
    beta: float,
) -> Tensor:
    """For each comparison, ``bradley_terry_loss`` with β (log π − log π_ref) as an answer's reward.

    The first two arguments hold log π, the policy's log-probabilities of the two answers, and may
    be tensors. The next two hold log π_ref, the reference's. All four have one shape.
    """
    beta = as_positive(as_number(beta, "beta"), "beta")
    won, lost, won_before, lost_before = as_alike_tensors(
        chosen, rejected, reference_chosen, reference_rejected
    )
    # Only the values of the reference are used, so no gradient can reach it.
    return bradley_terry_loss(beta * (won - won_before.value), beta * (lost - lost_before.value))
