"""Positions as angles: each pair of coordinates is a clock hand that turns at its own speed."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_finite
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count, as_number


def sinusoidal_positions(positions: ArrayLike, width: int, base: float = 10_000.0) -> Matrix:
    """sin(tω₀), cos(tω₀), sin(tω₁), … for each position t, shape (…, width).

    The speeds are ωᵢ = base^(−2i / width).
    """
    angles = _position_angles(positions, width, base)
    return _join_coordinate_pairs(np.sin(angles), np.cos(angles))


def rotate_by_position(x: ArrayLike, positions: ArrayLike, base: float = 10_000.0) -> Matrix:
    """Turn coordinates 2i and 2i + 1 of each row of x by the angle tωᵢ, where t is its position.

    ``x`` is (…, width), and ``positions`` broadcasts against its other axes.
    """
    require_same_order(x, positions)
    x = np.atleast_1d(as_finite(x, "x"))
    angles = _position_angles(positions, x.shape[-1], base)
    a, b, cos, sin = x[..., 0::2], x[..., 1::2], np.cos(angles), np.sin(angles)
    return _join_coordinate_pairs(a * cos - b * sin, a * sin + b * cos)


def _position_angles(positions: ArrayLike, width: int, base: float) -> Matrix:
    """tωᵢ, with the speeds ωᵢ = base^(−2i / width), shape (…, width / 2)."""
    width = as_count(width, "width", at_least=2)
    if width % 2:
        raise ValueError(f"coordinates turn in pairs, so the width must be even, not {width}")
    speeds = as_number(base, "base", at_least=1) ** (-np.arange(0, width, 2) / width)
    return as_finite(positions, "positions")[..., None] * speeds


def _join_coordinate_pairs(first: Matrix, second: Matrix) -> Matrix:
    """The entries of ``first`` and ``second`` in turn, along the last axis."""
    return np.stack([first, second], axis=-1).reshape(*first.shape[:-1], -1)
