"""Worlds on a grid. Cells are numbered row by row, and the actions are up, right, down and left."""

import numpy as np
from numpy.typing import NDArray

from mldict.ml.inputs.arrays import Matrix
from mldict.ml.inputs.settings import as_count, as_zero_to_one
from mldict.ml.reinforcement.worlds import transition_table


def grid_moves(rows: int, columns: int) -> NDArray[np.intp]:
    """The cell that up, right, down and left lead to, (rows · columns, 4). An edge stops a move."""
    shape = as_count(rows, "rows", at_least=1), as_count(columns, "columns", at_least=1)
    row, column = np.indices(shape).reshape(2, -1, 1)
    down, right = np.array([[-1, 0, 1, 0], [0, 1, 0, -1]])
    return np.ravel_multi_index((row + down, column + right), shape, mode="clip")


def gridworld(slip: float = 0.0) -> tuple[NDArray[np.float64], Matrix]:
    """``moves, rewards`` for the 5 × 5 grid of Sutton and Barto (2018), example 3.5.

    Any action in cell 1 pays 10 and leads to cell 21. Any in cell 3 pays 5 and leads to cell 13.
    Walking into an edge pays −1, and all else 0. With probability ``slip``, one of the four actions
    is carried out at random in place of the chosen one; ``rewards`` then holds the means.
    """
    slip, moves = as_zero_to_one(slip, "slip"), grid_moves(5, 5)
    rewards = np.where(moves == np.arange(25)[:, None], -1.0, 0.0)
    moves[1], rewards[1] = 21, 10
    moves[3], rewards[3] = 13, 5
    carried_out = (1 - slip) * np.eye(4) + slip / 4  # A row for each action that may be chosen.
    P = carried_out @ transition_table(moves)
    return np.minimum(P, 1), rewards @ carried_out.T  # Round-off can take a certainty past 1.
