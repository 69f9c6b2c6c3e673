"""Draws from a convenient density q, the proposal, put to work for another density p."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_number
from mldict.ml.statistics.sums import standard_error


def importance_sampling(values: ArrayLike, p: ArrayLike, q: ArrayLike) -> tuple[Vector, Vector]:
    """The estimate of the expectation of f(x) under p, from draws x of q, and its standard error.

    The arguments hold f(x), p(x) and q(x), with the draws along the last axis, so shape (k, n)
    gives k results. The estimate is the mean of the terms f(x) p(x) / q(x), and the standard
    error is that of this mean.
    """
    values, p, q = as_values_and_densities(values, p, q, "values")
    terms = values * p / q
    return terms.mean(axis=-1), standard_error(terms)


def rejection_sampling(
    x: ArrayLike, p: ArrayLike, q: ArrayLike, bound: float, generator: np.random.Generator
) -> Vector:
    """Keep each draw x of q with probability p(x) / (M q(x)). Those that are kept follow p.

    ``x``, and the densities ``p`` and ``q`` there, have shape (n,). M is the ``bound``.
    """
    x, p, q = (as_vector(each, "x") for each in as_values_and_densities(x, p, q, "x"))
    ceiling = as_number(bound, "bound") * q
    if (p > ceiling).any():
        raise ValueError(f"bound must be at least p / q, which reaches {np.max(p / q):g}")
    return x[generator.random(len(x)) * ceiling < p]


def as_values_and_densities(
    values: ArrayLike, p: ArrayLike, q: ArrayLike, name: str
) -> tuple[Vector, Vector, Vector]:
    """One number for each draw, and the densities of target and proposal there."""
    require_same_order(values, p, q)
    names = column_names(values) or column_names(p)
    p, q = match_columns(p, names, "p"), match_columns(q, names, "q")
    values, p, q = as_finite(values, name), as_finite(p, "p"), as_finite(q, "q")
    if not values.shape == p.shape == q.shape:
        raise ValueError(
            f"{name}, p and q must have one shape, but have {values.shape}, {p.shape} and {q.shape}"
        )
    if p.min() < 0 or q.min() <= 0:
        raise ValueError("p must be at least 0, and q above 0: pass densities, not logarithms")
    return values, p, q
