"""Second derivatives, from the way that a gradient changes."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_number
from mldict.ml.linear_algebra.elimination import as_square_matrix


def hessian(gradient_at: Callable[[Vector], Vector], w: ArrayLike, h: float = 1e-5) -> Matrix:
    """The second derivatives of f at w (d,), shape (d, d), where ``gradient_at`` gives ∇f.

    Column j is (∇f(w + h e) − ∇f(w − h e)) / 2h, for the unit vector e along axis j.
    The result is left as it comes, and is not made symmetric.
    """
    w, h = as_vector(w, "w"), as_number(h, "h")
    if h == 0:
        raise ValueError("h must not be 0: a slope needs two different points")
    ahead = [as_vector(gradient_at(w + h * e), "the gradient") for e in np.eye(len(w))]
    behind = [as_vector(gradient_at(w - h * e), "the gradient") for e in np.eye(len(w))]
    return (np.column_stack(ahead) - np.column_stack(behind)) / (2 * h)


def curvature_along(H: ArrayLike, v: ArrayLike) -> float:
    """vᵀHv / vᵀv: the second derivative in the direction of v, where the Hessian is H."""
    require_same_order(H, v)
    H, v = as_square_matrix(H, "H"), as_vector(v, "v")
    if len(v) != len(H) or not v.any():
        raise ValueError(f"v must be a direction: {len(H)} numbers that are not all 0")
    return float(v @ H @ v / (v @ v))
