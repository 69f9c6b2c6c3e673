"""The loss of a forecast that gives each class a probability."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import as_distributions
from mldict.ml.inputs.arrays import Vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order


def cross_entropy(p: ArrayLike, q: ArrayLike) -> Vector:
    """``−Σ pₖ log qₖ`` in nats along the last axis, for the truth p and the forecast q.

    One value a row. It is infinite where q rules out what p allows; scikit-learn clips q instead.
    """
    require_same_order(p, q)
    q = match_columns(q, column_names(p), "q")
    p, q = as_distributions(p, "p"), as_distributions(q, "q")
    if p.shape[-1] != q.shape[-1]:
        raise ValueError(f"p has {p.shape[-1]} classes, but q has {q.shape[-1]}")
    with np.errstate(divide="ignore"):
        # 0 · log 0 counts as 0: a class that never occurs adds nothing to the loss.
        return -np.sum(p * np.where(p > 0, np.log(q), 0), axis=-1)
