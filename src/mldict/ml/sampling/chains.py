"""Markov chain Monte Carlo for one unknown. Draws have a row for each step, a column a chain."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import require_probabilities
from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.sequences.series import autocorrelation


def metropolis(
    log_density: Callable[[Vector], ArrayLike], start: ArrayLike, jumps: ArrayLike, dice: ArrayLike
) -> Matrix:
    """The places of c chains after each of n steps, shape (n, c), from ``start`` (c,).

    At step t each chain at x proposes x′ = x + jumps[t]. It moves there if dice[t] < p(x′) / p(x),
    and otherwise stays at x. The ``jumps`` (n, c) should be symmetric about 0, and the ``dice``
    (n, c) uniform from 0 to 1. ``log_density`` gives log p, plus any constant, for c places at
    once. It is −∞ where p is 0.
    """
    require_same_order(start, jumps, dice)
    dice = match_columns(dice, column_names(jumps), "dice")
    x = as_vector(start, "start")
    jumps, dice = as_matrix(jumps, name="jumps"), as_matrix(dice, name="dice")
    require_probabilities(dice, "dice")
    if not jumps.shape == dice.shape == (len(jumps), len(x)):
        raise ValueError(f"jumps and dice must both have shape (n, {len(x)}): a column a chain")
    height = as_vector(log_density(x), "log_density(start)")
    draws = np.empty(jumps.shape)
    for t in range(len(jumps)):
        proposed = x + jumps[t]
        new_height = _as_log_heights(log_density(proposed), len(x))
        accepted = dice[t] < np.exp(np.minimum(new_height - height, 1))  # Capped, not to overflow.
        x, height = np.where(accepted, proposed, x), np.where(accepted, new_height, height)
        draws[t] = x
    return draws


def effective_draws(chain: ArrayLike, lags: int) -> float:
    """The effective sample size n / (1 + 2 Σ ρₖ) of one chain of n draws.

    The autocorrelations ρ₁, ρ₂, … are summed up to ``lags``, or until one is negative: from there
    on they are mostly noise. With too few lags, the result is too high.
    """
    chain = as_vector(chain, "chain")
    rho = autocorrelation(chain, lags)[1:]
    return float(len(chain) / (1 + 2 * rho[np.logical_and.accumulate(rho > 0)].sum()))


def r_hat(draws: ArrayLike) -> float:
    """√(variance of all the draws / mean variance within a chain), for draws of shape (n, c).

    This is the plainest form of R-hat. Libraries also split each chain in two, and use ranks.
    """
    draws = as_matrix(draws, name="draws")
    if draws.shape[1] < 2 or not np.ptp(draws, axis=0).any():
        raise ValueError("draws must have a column for each of two or more chains that move")
    return float(np.sqrt(draws.var() / draws.var(axis=0).mean()))


def _as_log_heights(values: ArrayLike, c: int) -> Vector:
    """One number for each of c chains. A NaN would pass for a refusal, and hide a bug."""
    heights = as_floats(values, "log_density").ravel()
    if len(heights) != c or not np.all(heights < np.inf):
        raise ValueError(f"log_density must give {c} numbers, with −∞ and not NaN where p is 0")
    return heights
