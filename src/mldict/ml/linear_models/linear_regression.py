"""Linear regression as an estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_data, as_matrix
from mldict.ml.inputs.columns import column_names, match_columns
from mldict.ml.inputs.settings import as_count
from mldict.ml.linear_models.least_squares import least_squares_with_intercept
from mldict.ml.losses.squared import mean_squared_error, squared_error_gradient
from mldict.ml.optimization.convergence import warn_unless_converged
from mldict.ml.optimization.descent import gradient_descent
from mldict.ml.preprocessing.intercept import with_intercept


class LinearRegression:
    """ŷ = X ``coef_`` + ``intercept_``, with the least mean squared error.

    The fit is exact, unless a ``step_size`` asks for ``steps`` steps of gradient descent from
    zero on the data as given. Then ``path_`` holds each step's weights, intercept first, and
    ``converged_`` says whether the predictions came within 10⁻⁶ standard deviations of y
    of the exact ones. An exact fit takes no steps, so its ``losses_`` has one entry.
    """

    def __init__(self, step_size: float | None = None, steps: int = 1000) -> None:
        self.step_size = step_size
        self.steps = as_count(steps, "steps")

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn from features of shape (m, d) and labels of shape (m,)."""
        self.columns_ = column_names(X)
        X, y = as_data(X, y)
        self.coef_, self.intercept_ = least_squares_with_intercept(X, y)
        exact = X @ self.coef_ + self.intercept_
        if self.step_size is None:
            vars(self).pop("path_", None)  # An earlier fit may have taken steps.
            self.losses_, self.converged_ = np.array([mean_squared_error(y, exact)]), True
            return self

        design = with_intercept(X)
        self.path_ = gradient_descent(
            lambda w: squared_error_gradient(design, y, w),
            np.zeros(design.shape[1]),
            self.step_size,
            self.steps,
        )
        self.coef_, self.intercept_ = self.path_[-1, 1:], float(self.path_[-1, 0])
        self.losses_ = np.array([mean_squared_error(y, design @ w) for w in self.path_])
        # In a flat valley the gradient is small far from the minimum, so compare predictions.
        tolerance = 1e-6 * y.std()  # numerical guard
        self.converged_ = np.allclose(self.predict(X), exact, rtol=1e-10, atol=tolerance)
        warn_unless_converged(self.converged_, "Gradient descent")
        return self

    def predict(self, X: ArrayLike) -> Vector:
        """ŷ = Xw + b, shape (m,)."""
        X = as_matrix(match_columns(X, self.columns_), len(self.coef_))
        return X @ self.coef_ + self.intercept_
