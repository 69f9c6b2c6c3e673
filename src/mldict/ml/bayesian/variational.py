"""Variational inference, for unknowns z that take few enough values to list in a table."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.distributions.probabilities import as_distributions, softmax
from mldict.ml.inputs.arrays import Vector, as_finite, as_matrix, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order


def evidence_lower_bound(log_joint: ArrayLike, q: ArrayLike) -> float:
    """Σ q(z) (log p(x, z) − log q(z)) over all the cells z of two arrays of one shape.

    ``log_joint`` holds log p(x, z) for the observed x, and is finite. The cells of ``q`` sum to 1.
    One where q is 0 adds nothing.
    """
    require_same_order(log_joint, q)
    q = match_columns(q, column_names(log_joint), "q")
    log_joint, q = as_finite(log_joint, "log_joint"), as_finite(q, "q")
    if q.shape != log_joint.shape:
        raise ValueError(f"log_joint has shape {log_joint.shape}, but q has {q.shape}")
    used = as_distributions(q.ravel(), "q").reshape(q.shape) > 0
    return float(np.sum(q[used] * (log_joint[used] - np.log(q[used]))))


def mean_field_update(log_joint: ArrayLike, other: ArrayLike) -> Vector:
    """The best q₁ for a fixed q₂: exp(Σ q₂(z₂) log p(x, z₁, z₂)), scaled to sum to 1.

    ``log_joint`` has a row for each z₁ and a column for each z₂, and ``other`` is q₂. To update q₂,
    pass the transpose and q₁.
    """
    require_same_order(log_joint, other)
    log_joint = as_matrix(log_joint, name="log_joint")
    other = as_distributions(as_vector(other, "other"), "other")
    if len(other) != log_joint.shape[1]:
        raise ValueError(f"log_joint has {log_joint.shape[1]} column(s), but other {len(other)}")
    return softmax(log_joint @ other)
