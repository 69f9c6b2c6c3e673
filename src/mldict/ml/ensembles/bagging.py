"""Bagging: fit many copies of a model to bootstrap samples, and pool their predictions."""

from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.ensembles.voting import require_separate_models, require_votes_for_classes
from mldict.ml.inputs.arrays import Matrix, Vector, as_data, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.labels import Labels, as_classified, as_labels
from mldict.ml.inputs.settings import as_count


class _Bagged:
    """Copies of a model, each fitted to a bootstrap sample."""

    def __init__(
        self, make_model: Callable[[], Any], n_models: int, generator: np.random.Generator
    ) -> None:
        self.make_model = make_model
        self.n_models = as_count(n_models, "n_models", at_least=1)
        self.generator = generator

    def _fit_copies(self, X: Matrix, y: Labels) -> None:
        self.samples_ = self.generator.integers(len(y), size=(self.n_models, len(y)))
        self.models_ = [self.make_model().fit(X[rows], y[rows]) for rows in self.samples_]
        require_separate_models(self.models_, "make_model")


class BaggingRegressor(_Bagged):
    """Averages ``n_models`` new models, each fitted to m rows drawn with replacement.

    Learns ``models_``, and ``samples_`` (n_models, m): the rows that each one saw.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        self._fit_copies(X, y)
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """The mean of the predictions of ``models_``, one number a row."""
        X = as_matrix(match_columns(X, self.columns_))
        return np.mean([model.predict(X) for model in self.models_], axis=0)


class BaggingClassifier(_Bagged):
    """Lets ``n_models`` new models vote, each fitted to m rows drawn with replacement.

    Learns ``classes_``, ``models_`` and ``samples_``. scikit-learn averages probabilities instead.
    """

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features (m, d) and labels (m,)."""
        self.columns_ = column_names(X)
        X, self.classes_, _ = as_classified(X, y)
        self._fit_copies(X, as_labels(y, "y"))
        return self

    def predict_proba(self, X: ArrayLike) -> Matrix:
        """Each class's share of the votes, in the order of ``classes_``."""
        X = as_matrix(match_columns(X, self.columns_))
        votes = [model.predict(X)[:, None] == self.classes_ for model in self.models_]
        require_votes_for_classes(votes, "make_model")
        return np.mean(votes, axis=0)

    def predict(self, X: ArrayLike) -> Labels:
        """One class a row. A tied vote goes to the class that sorts first."""
        return self.classes_[self.predict_proba(X).argmax(axis=1)]
