"""Features moved and rescaled for Newton's method, which lessens its round-off."""

import numpy as np

from mldict.ml.inputs.arrays import Matrix, Vector
from mldict.ml.linear_algebra.bases import column_basis, varying_columns
from mldict.ml.preprocessing.intercept import with_intercept


def rescaled_design(X: Matrix, penalty: float) -> tuple[Matrix, Vector, Vector]:
    """``with_intercept((X − middle) / span)``, and each feature's middle and span."""
    # A span of at least √penalty keeps the rescaled penalty, penalty / span², at most 1.
    middle, span = np.median(X, axis=0), np.maximum(np.ptp(X, axis=0), np.sqrt(penalty))
    # An infinite span makes a constant feature 0, and its weight too.
    span = np.where(varying_columns(X), span, np.inf)  # numerical guard
    design = with_intercept((X - middle) / span)
    # Start, duration and end times are dependent but for round-off, which rescaling magnifies.
    U = column_basis(with_intercept(X - middle), uncentred=with_intercept(X))  # numerical guard
    if U.shape[1] < design.shape[1]:  # numerical guard
        design = U @ (U.T @ design)  # numerical guard
    return design, middle, span
