"""Active learning: the model chooses the rows that get a label."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.information.entropies import entropy
from mldict.ml.inputs.arrays import as_matrix
from mldict.ml.inputs.settings import as_count


def most_uncertain(probabilities: ArrayLike, k: int) -> NDArray[np.intp]:
    """The numbers of the k rows with the highest entropy, highest first, shape (k,).

    ``probabilities`` (m, K) has a row for each data point and a column for each class. It may hold
    zeros. Of two rows with the same entropy, the earlier comes first.
    """
    p, k = as_matrix(probabilities, name="probabilities"), as_count(k, "k", at_least=1)
    if k > len(p):
        raise ValueError(f"k must be at most the {len(p)} rows, but is {k}")
    p = np.sort(p, axis=1)  # numerical guard: the order of a sum must not break a tie
    return np.argsort(-entropy(p), kind="stable")[:k]
