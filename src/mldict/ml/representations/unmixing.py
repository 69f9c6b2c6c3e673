"""Independent component analysis: whiten, then rotate."""

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Matrix, as_matrix
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_algebra.bases import column_basis
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.representations.pca import PCA


def whiten(X: ArrayLike) -> Matrix:
    """The principal component scores of X (m, d), each divided by its standard deviation."""
    X = as_matrix(X)
    if len(X) <= X.shape[1]:
        raise ValueError(f"X needs more rows than columns to be whitened, but is {X.shape}")
    pca = PCA(X.shape[1]).fit(X)
    rank = column_basis(X - X.mean(axis=0), uncentred=X).shape[1]  # numerical guard
    if rank < X.shape[1] or pca.explained_variance_ratio_[-1] < 1e-24:
        raise ValueError("X does not vary in every direction: keep fewer columns, as PCA does")
    return pca.transform(X) / np.sqrt(pca.explained_variance_)


def fast_ica_step(Z: ArrayLike, R: ArrayLike) -> Matrix:
    """The next orthogonal matrix (d, d) after R (d, d), for whitened data Z (m, d).

    Each column r of R becomes the mean of z (rᵀz)³ over the rows z of Z, less 3r. If these new
    columns form a matrix with the singular value decomposition UΣVᵀ, the result is UVᵀ: the
    orthogonal matrix nearest to it.
    """
    Z, R = as_matrix(Z, name="Z"), as_matrix(R, name="R")
    if R.shape != (Z.shape[1], Z.shape[1]):
        raise ValueError(f"R must be shaped {Z.shape[1], Z.shape[1]}, but is {R.shape}")
    S = Z @ R
    U, _, Vt = np.linalg.svd(Z.T @ (S * S * S) / len(Z) - 3 * R)
    return U @ Vt


def independent_components(X: ArrayLike, steps: int = 200) -> Matrix:
    """Estimates (m, d) of the independent sources that were mixed into the columns of X (m, d).

    They have mean 0 and variance 1, in no special order and with either sign. FastICA starts from
    a fixed rotation of the whitened data, and warns with ``NotConverged`` if it still turns after
    ``steps`` steps.
    """
    Z, steps = whiten(X), as_count(steps, "steps", at_least=1)
    # Start askew. Whitening leaves a symmetric mixture midway between its sources, where no step
    # would move it.
    d = Z.shape[1]
    R, _ = np.linalg.qr(np.cos(np.arange(d * d).reshape(d, d) ** 2))  # numerical guard
    for _ in range(steps):
        before, R = R, fast_ica_step(Z, R)
        converged = np.abs(np.diag(before.T @ R)).min() > 1 - 1e-12  # numerical guard
        if converged:
            break
    warn_unless_converged(converged, "FastICA", "more steps, or sources that are less normal")
    return Z @ R
