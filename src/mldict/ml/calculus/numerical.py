"""Derivatives from a function's values alone."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_number


def finite_differences(f: Callable[[Vector], float], w: ArrayLike, h: float = 1e-6) -> Vector:
    """(f(w + h e) − f(w − h e)) / 2h along each axis e: the gradient, from values of f alone."""
    w, h = as_finite(w, "w"), as_number(h, "h")
    if h == 0:
        raise ValueError("h must not be 0: a slope needs two different points")
    nudges = h * np.eye(w.size).reshape(w.size, *w.shape)
    ahead = as_floats([f(w + nudge) for nudge in nudges], "f(w)")
    behind = as_floats([f(w - nudge) for nudge in nudges], "f(w)")
    return ((ahead - behind) / (2 * h)).reshape(w.shape)
