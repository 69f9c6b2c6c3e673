"""The baseline for ratings: how generous each user is, and how well liked each item."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Vector, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.labels import as_ids
from mldict.ml.inputs.settings import as_count, as_number


def damped_means(ids: ArrayLike, values: ArrayLike, count: int, damping: float) -> Vector:
    """For each ID from 0 to ``count`` − 1, the sum of its n values divided by n + ``damping``.

    ``values[i]`` belongs to ``ids[i]``. An ID with no values gets 0, even without damping.
    """
    count, damping = as_count(count, "count", at_least=1), as_number(damping, "damping", at_least=0)
    ids, values = _as_values_with_ids(ids, values, count)
    n = np.bincount(ids, minlength=count)
    return np.bincount(ids, values, minlength=count) / np.where(n, n + damping, 1)


def rating_offsets(
    users: ArrayLike,
    items: ArrayLike,
    ratings: ArrayLike,
    shape: tuple[int, int],
    damping: float,
    sweeps: int = 10,
) -> tuple[float, Vector, Vector]:
    """The mean rating, an offset for each user, and one for each item: their sum predicts a rating.

    ``shape`` is the number of users and of items. Each sweep fits the items' offsets and then the
    users'. That approaches the least sum of squared errors plus ``damping`` · Σ offset².
    """
    require_same_order(users, items)
    n_users, n_items = (as_count(n, "shape", at_least=1) for n in shape)
    users, y = _as_values_with_ids(users, ratings, n_users)
    items, y = _as_values_with_ids(items, ratings, n_items)
    mean, of_user = float(y.mean()), np.zeros(n_users)
    for _ in range(as_count(sweeps, "sweeps", at_least=1)):
        of_item = damped_means(items, y - mean - of_user[users], n_items, damping)
        of_user = damped_means(users, y - mean - of_item[items], n_users, damping)
    return mean, of_user, of_item


def _as_values_with_ids(
    ids: ArrayLike, values: ArrayLike, count: int
) -> tuple[NDArray[np.intp], Vector]:
    require_same_order(ids, values)
    ids, values = as_ids(ids, count, "ids"), as_vector(values, "values")
    if ids.shape != values.shape:
        raise ValueError(f"there are {len(values)} values, but their IDs have shape {ids.shape}")
    return ids, values
