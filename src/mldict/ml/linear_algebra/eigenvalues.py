"""Eigenvalues and eigenvectors."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count


def power_iteration(A: ArrayLike, start: ArrayLike, steps: int) -> tuple[Vector, Matrix]:
    """Repeat v ← Av / ‖Av‖. Returns each step's vᵀAv and v, shapes (steps + 1,), (steps + 1, d).

    If one eigenvalue is largest in size, and ``start`` has a part along its eigenvector, they
    approach that pair. The whole path is returned so that the caller can see whether they did. It
    begins with ``start``, scaled to length 1.
    """
    require_same_order(A, start)
    A, v = as_finite(A, "A"), as_vector(start, "start")
    if A.shape != (len(v), len(v)):
        raise ValueError(f"A must have shape {(len(v), len(v))} to match start, not {A.shape}")
    path = np.empty((as_count(steps, "steps", at_least=0) + 1, len(v)))
    for t in range(len(path)):
        if not v.any():
            raise ValueError(f"the vector is zero at step {t}: choose another start")
        path[t] = v / np.linalg.norm(v)
        v = A @ path[t]
    return np.vecdot(path, path @ A.T), path
