"""How much two variables say about each other, in nats."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.information.divergences import kl_divergence
from mldict.ml.inputs.arrays import as_finite


def mutual_information(table: ArrayLike) -> float:
    """Σ p(x, y) log(p(x, y) / (p(x) p(y))), where a cell with p(x, y) = 0 adds nothing.

    ``table`` has a row for each x and a column for each y. It holds counts or probabilities:
    divided by its total, it is p(x, y).
    """
    table = as_finite(table, "table")
    if table.ndim != 2 or table.min() < 0 or not table.any():
        raise ValueError("table must have two axes, and counts that are not negative, nor all zero")
    joint = table / table.sum()
    if_independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    # Sums can round to above 1, and a product of two tiny ones to 0, which would rule out its cell.
    if_independent = np.clip(if_independent, 1e-300, 1)  # numerical guard
    return float(kl_divergence(joint.ravel(), if_independent.ravel()))
