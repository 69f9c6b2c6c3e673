"""Hidden Markov models with K states, given the likelihood of each observation in each state."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import Matrix, Vector, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.covariances import as_sized_matrix


def hmm_filter(start: ArrayLike, P: ArrayLike, likelihoods: ArrayLike) -> tuple[Matrix, float]:
    """The forward algorithm: each state's probability given the observations so far, shape (n, K),
    and the log-probability of all n observations.

    ``start`` (K,) is the distribution of the first state, and P[i, j] the probability of a step
    from i to j. ``likelihoods[t, j]`` is the probability or density of observation t in state j.
    At each step, multiply the predicted distribution by the likelihoods, and divide by the sum.
    That sum is the probability of this observation, given those before. Then predict with P.
    """
    predicted, P, likelihoods = as_hidden_chain(start, P, likelihoods)
    filtered, evidence = np.empty(likelihoods.shape), np.empty(len(likelihoods))
    for t, likelihood in enumerate(likelihoods):
        evidence[t] = predicted @ likelihood
        if evidence[t] == 0:
            raise ValueError(f"no path of states can give the observations up to number {t}")
        filtered[t] = predicted * likelihood / evidence[t]
        predicted = filtered[t] @ P
    return filtered, float(np.log(evidence).sum())


def hmm_smooth(start: ArrayLike, P: ArrayLike, likelihoods: ArrayLike) -> Matrix:
    """Each state's probability given all the observations, shape (n, K). See :func:`hmm_filter`."""
    start, P, likelihoods = as_hidden_chain(start, P, likelihoods)
    filtered, _ = hmm_filter(start, P, likelihoods)
    predicted = filtered @ P
    predicted[predicted == 0] = 1  # numerical guard: a state out of reach would give 0 / 0
    smoothed = filtered.copy()
    for t in reversed(range(len(filtered) - 1)):
        # A state gains weight if it leads to states that turned out likelier than predicted.
        smoothed[t] = filtered[t] * (P @ (smoothed[t + 1] / predicted[t]))
    return smoothed


def viterbi(start: ArrayLike, P: ArrayLike, likelihoods: ArrayLike) -> NDArray[np.intp]:
    """The likeliest path of states, shape (n,). The arguments are those of :func:`hmm_filter`."""
    with np.errstate(divide="ignore"):  # What cannot happen gets log 0 = −∞.
        log_start, log_P, logs = map(np.log, as_hidden_chain(start, P, likelihoods))
    best, came_from = log_start + logs[0], []
    for log_likelihood in logs[1:]:
        arrivals = best[:, None] + log_P  # The best path to i, and then a step to j.
        came_from.append(arrivals.argmax(axis=0))
        best = arrivals.max(axis=0) + log_likelihood
    if np.isinf(best).all():
        raise ValueError("no path of states can give these observations")
    path = [best.argmax()]
    for previous in reversed(came_from):
        path.append(previous[path[-1]])
    return np.array(path[::-1])


def as_hidden_chain(
    start: ArrayLike, P: ArrayLike, likelihoods: ArrayLike
) -> tuple[Vector, Matrix, Matrix]:
    """A distribution (K,), a transition matrix (K, K), and likelihoods (n, K), none negative."""
    require_same_order(start, P)
    require_same_order(start, likelihoods)
    likelihoods = match_columns(likelihoods, column_names(P), "likelihoods")
    start = as_distributions(as_vector(start, "start"), "start")
    P = as_distributions(as_sized_matrix(P, len(start), len(start), "P"), "P")
    likelihoods = as_matrix(likelihoods, name="likelihoods")
    if likelihoods.shape[1] != len(start) or likelihoods.min() < 0:
        raise ValueError(f"likelihoods must hold {len(start)} numbers a row, none negative")
    return start, P, likelihoods
