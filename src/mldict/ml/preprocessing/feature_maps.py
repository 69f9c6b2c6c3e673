"""Maps from raw values to the columns that a model sees."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_vector
from mldict.ml.inputs.labels import as_labels
from mldict.ml.inputs.settings import as_count


def polynomial_features(x: ArrayLike, degree: int) -> Matrix:
    """The columns x, x², … up to the power ``degree``, shape (m, degree).

    There is no column of ones: estimators add their own, and :func:`with_intercept` adds one.
    """
    degree = as_count(degree, "degree")
    if degree < 1:
        raise ValueError(f"degree must be at least 1, not {degree}")
    return np.vander(as_vector(x, "x"), degree + 1, increasing=True)[:, 1:]


def one_hot(values: ArrayLike, categories: ArrayLike | None = None) -> Matrix:
    """One column for each category, 1 where the value is that category, shape (m, k).

    The categories are the sorted distinct values. For new data, pass those of the training set.
    """
    values = as_labels(values, "values")
    known = np.unique(values) if categories is None else as_labels(categories, "categories")
    if len(np.unique(known)) < len(known):
        raise ValueError("categories must name each category once. Pass np.unique(categories).")
    matches = values[:, None] == known
    unknown = np.flatnonzero(~matches.any(axis=1))
    if len(unknown):
        raise ValueError(f"values[{unknown[0]}] is {values[unknown[0]]}, which is no category")
    return matches.astype(float)
