"""The plainest ensembles: fit several models to the same data, and give each an equal say."""

from collections.abc import Callable, Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Vector, as_data, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.labels import Labels, as_classified, as_labels
from mldict.ml.inputs.settings import as_count


def require_separate_models(models: list[Any], name: str) -> None:
    """Refuse one model that stands for several: each fit would have replaced the one before."""
    if len({id(model) for model in models}) < len(models):
        raise ValueError(f"{name} must make a new model at each call, but gave the same one twice")


def require_votes_for_classes(votes: list[NDArray[np.bool_]], name: str) -> None:
    """Refuse a prediction that matches no class: its vote would be lost."""
    if not np.any(votes, axis=-1).all():
        raise ValueError(f"{name} must make classifiers, but a prediction is no class of y")


class VotingRegressor:
    """Averages one new model from each function of ``make_models``. Learns ``models_``."""

    def __init__(self, make_models: Sequence[Callable[[], Any]]) -> None:
        as_count(len(make_models), "the length of make_models", at_least=1)
        self.make_models = make_models

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        self.models_ = [make_model().fit(X, y) for make_model in self.make_models]
        require_separate_models(self.models_, "make_models")
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The mean of the models' predictions, one number a row."""
        X = as_matrix(match_columns(X, self.columns_))
        return np.mean([model.predict(X) for model in self.models_], axis=0)


class VotingClassifier:
    """Lets one new model from each function of ``make_models`` vote.

    Learns ``classes_`` and ``models_``.
    """

    def __init__(self, make_models: Sequence[Callable[[], Any]]) -> None:
        as_count(len(make_models), "the length of make_models", at_least=1)
        self.make_models = make_models

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, self.classes_, _ = as_classified(X, y)
        y = as_labels(y, "y")
        self.models_ = [make_model().fit(X, y) for make_model in self.make_models]
        require_separate_models(self.models_, "make_models")
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """The class with the most votes in each row. A tie goes to the class that sorts first."""
        X = as_matrix(match_columns(X, self.columns_))
        votes = [model.predict(X)[:, None] == self.classes_ for model in self.models_]
        require_votes_for_classes(votes, "make_models")
        return self.classes_[np.sum(votes, axis=0).argmax(axis=1)]
