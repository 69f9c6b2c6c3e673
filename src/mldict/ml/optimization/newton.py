"""Steps that allow for curvature: Newton's method, and BFGS."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, Vector, as_vector
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_algebra.elimination import as_square_matrix, solve_system
from mldict.ml.optimization.line_search import backtrack


def newton_method(
    gradient_at: Callable[[Vector], Vector],
    hessian_at: Callable[[Vector], Matrix],
    start: ArrayLike,
    steps: int,
) -> Matrix:
    """Repeat w ← w + p, where Hp = −g for the gradient g (d,) and the Hessian H (d, d) at w.

    Returns the path from ``start`` on, shape (steps + 1, d). Every step is taken in full.
    """
    w, steps = as_vector(start, "start"), as_count(steps, "steps", at_least=0)
    path = [w]
    for _ in range(steps):
        w = w - solve_system(hessian_at(w), as_vector(gradient_at(w), "the gradient"))
        path.append(w)
    return np.array(path)


def damped_newton(
    f: Callable[[Vector], float],
    gradient_at: Callable[[Vector], Vector],
    hessian_at: Callable[[Vector], Matrix],
    start: ArrayLike,
    steps: int,
) -> Matrix:
    """Newton's method with a line search. Returns the path, shape (steps + 1, d).

    Where the Hessian is not positive definite, it searches along the negative gradient.
    """
    w, steps = as_vector(start, "start"), as_count(steps, "steps", at_least=0)
    path = [w]
    for _ in range(steps):
        g = as_vector(gradient_at(w), "the gradient")
        H = as_square_matrix(hessian_at(w), "the Hessian")
        curvatures = np.linalg.eigvalsh(H)
        is_bowl = curvatures[0] > 1e-14 * curvatures[-1]  # numerical guard
        w = backtrack(f, w, g, -solve_system(H, g) if is_bowl else -g)
        path.append(w)
    return np.array(path)


def bfgs_update(M: ArrayLike, move: ArrayLike, change: ArrayLike) -> Matrix:
    """A new estimate of H⁻¹ from M, after a ``move`` s has made a ``change`` u in the gradient.

    It is P M Pᵀ + ssᵀ / sᵀu, where P = I − suᵀ / sᵀu. If sᵀu is not positive, M is kept.
    """
    require_same_order(M, move, change)
    M, s, u = as_square_matrix(M, "M"), as_vector(move, "move"), as_vector(change, "change")
    if not len(M) == len(s) == len(u):
        raise ValueError(f"move and change must each have {len(M)} numbers, as M has rows")
    if s @ u <= 0:
        return M
    P = np.eye(len(M)) - np.outer(s, u) / (s @ u)
    return P @ M @ P.T + np.outer(s, s) / (s @ u)


def bfgs(
    f: Callable[[Vector], float],
    gradient_at: Callable[[Vector], Vector],
    start: ArrayLike,
    steps: int,
) -> Matrix:
    """Search along −M ∇f, and update M, which starts as I. Returns the path, (steps + 1, d)."""
    w, steps = as_vector(start, "start"), as_count(steps, "steps", at_least=0)
    path, M, g = [w], np.eye(len(w)), as_vector(gradient_at(w), "the gradient")
    for _ in range(steps):
        if g @ (M @ g) <= 0:  # numerical guard: round-off has spoiled M, so begin again
            M = np.eye(len(w))
        w, before = backtrack(f, w, g, -(M @ g)), g
        g = as_vector(gradient_at(w), "the gradient")
        M = bfgs_update(M, w - path[-1], g - before)
        path.append(w)
    return np.array(path)
