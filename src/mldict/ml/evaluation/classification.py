"""Numbers that judge a classifier's predictions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.distributions.probabilities import require_probabilities
from mldict.ml.inputs.labels import Labels, as_binary, as_label_pair, as_scored


def accuracy(y: ArrayLike, y_hat: ArrayLike) -> float:
    """The share of predictions that equal the label."""
    y, y_hat = as_label_pair(y, y_hat)
    require_decisions(y, y_hat)
    return float(np.mean(y == y_hat))


def confusion_matrix(y: ArrayLike, y_hat: ArrayLike) -> NDArray[np.int64]:
    """Counts with the true class down and the predicted class across.

    The classes are those that occur, sorted. For 0 and 1 this is ``[[TN, FP], [FN, TP]]``.
    """
    y, y_hat = as_label_pair(y, y_hat)
    require_decisions(y, y_hat)
    classes = np.union1d(y, y_hat)
    counts = np.zeros((len(classes), len(classes)), dtype=np.int64)
    np.add.at(counts, (classes.searchsorted(y), classes.searchsorted(y_hat)), 1)
    return counts


def require_decisions(y: Labels, y_hat: Labels) -> None:
    """Refuse scores as predictions of labels 0 and 1, or ±1: each would count as a wrong class."""
    if y_hat.dtype.kind == "f" and np.isin(y, (-1, 0, 1)).all() and (y_hat % 1).any():
        raise ValueError("y_hat must hold classes, not scores. Apply a threshold, as in p > 0.5.")


def _count_positives(y: ArrayLike, y_hat: ArrayLike) -> tuple[float, float, float]:
    """How many rows are true positives, are positive, and are predicted positive."""
    as_binary(y_hat, "y_hat")
    y, y_hat = as_scored(y, y_hat)
    return float(y @ y_hat), float(y.sum()), float(y_hat.sum())


def precision(y: ArrayLike, y_hat: ArrayLike) -> float:
    """``TP / (TP + FP)`` for labels 0 and 1. Where scikit-learn calls 0/0 zero, this raises."""
    hits, _, predicted = _count_positives(y, y_hat)
    if not predicted:
        raise ValueError("precision is undefined: y_hat holds no positive")
    return hits / predicted


def recall(y: ArrayLike, y_hat: ArrayLike) -> float:
    """``TP / (TP + FN)`` for labels 0 and 1. Where scikit-learn calls 0/0 zero, this raises."""
    hits, actual, _ = _count_positives(y, y_hat)
    if not actual:
        raise ValueError("recall is undefined: y holds no positive")
    return hits / actual


def f1_score(y: ArrayLike, y_hat: ArrayLike) -> float:
    """``2 TP / (2 TP + FP + FN)``, the harmonic mean of precision and recall. 0/0 raises."""
    hits, actual, predicted = _count_positives(y, y_hat)
    if not (actual or predicted):
        raise ValueError("F1 is undefined: neither y nor y_hat holds a positive")
    return 2 * hits / (actual + predicted)


def brier_score(y: ArrayLike, p: ArrayLike) -> float:
    """``mean((p − y)²)`` for labels 0 and 1 and the predicted probabilities p of a 1."""
    y, p = as_scored(y, p)
    require_probabilities(p, "p")
    return float(np.mean((p - y) ** 2))
