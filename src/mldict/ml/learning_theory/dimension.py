"""How many dimensions the data really fill."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import as_matrix
from mldict.ml.linear_algebra.distances import squared_distances


def intrinsic_dimension(X: ArrayLike) -> float:
    """1 / mean(log(r₂ / r₁)), with the mean taken over the rows of X (m, d).

    r₁ and r₂ are the Euclidean distances from a row to its nearest and second nearest other row.
    The rows should be random draws: on a grid r₁ and r₂ tie, and the estimate is far too high.
    """
    X = as_matrix(X)
    if len(X) < 3 or len(np.unique(X, axis=0)) < len(X):
        raise ValueError("X must have at least 3 rows, all different")
    # Column 0 is each row's distance from itself.
    r = np.sqrt(np.sort(squared_distances(X, X), axis=1)[:, :3])
    if np.allclose(r[:, 2], r[:, 1], rtol=1e-9, atol=0):
        raise ValueError("each row of X has two equally near neighbours, as on a grid")
    return float(1 / np.mean(np.log(r[:, 2] / r[:, 1])))
