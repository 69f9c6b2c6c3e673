"""Shapley values: a fair division of what a team achieves, and of what a model predicts."""

import itertools
import math
from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_matrix, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_number


def shapley_values(worth: Callable[[NDArray[np.bool_]], float], d: int) -> Vector:
    """What each of d players adds on joining, averaged over all orders of joining: shape (d,).

    ``worth`` takes an array of d booleans, true for the members of a team, and returns that
    team's worth. The empty team's need not be 0. In a random order, a player finds a given team
    of k others already there with the probability k! (d − 1 − k)! / d!.
    """
    d = as_count(d, "d", at_least=1)
    teams = itertools.product([False, True], repeat=d)
    worths = {team: as_number(worth(np.array(team)), "a team's worth") for team in teams}
    values = np.zeros(d)
    for team, j in itertools.product(worths, range(d)):
        if not team[j]:
            k, joined = sum(team), (*team[:j], True, *team[j + 1 :])
            chance = math.factorial(k) * math.factorial(d - 1 - k) / math.factorial(d)
            values[j] += chance * (worths[joined] - worths[team])
    return values


def shapley_attributions(
    predict: Callable[[Matrix], ArrayLike], x: ArrayLike, background: ArrayLike
) -> Vector:
    """The Shapley value of each feature for the prediction at x (d,): shape (d,).

    A team of features is worth the mean prediction over the rows of ``background`` (m, d), with
    the team's columns set to their values in x. ``predict`` is given plain arrays, and x must be
    in the order of the columns.
    """
    require_same_order(x, background)
    x, background = as_vector(x, "x"), as_matrix(background, name="background")
    if background.shape[1] != len(x):
        raise ValueError(f"x has {len(x)} features, but background has {background.shape[1]}")

    def worth(team: NDArray[np.bool_]) -> float:
        mixed = np.where(team, x, background)
        return float(as_data(background, predict(mixed))[1].mean())

    return shapley_values(worth, len(x))
