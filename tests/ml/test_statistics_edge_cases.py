"""Statistics, distributions and preprocessing, where round-off or a slip could mislead."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn import preprocessing

from mldict import ml


@pytest.mark.parametrize("name", ["multivariate_gaussian_log_density", "mahalanobis_distance"])
def test_a_column_that_follows_from_the_others_leaves_no_inverse(name):
    # Round-off lets Cholesky's method through for about half of these.
    for parts in np.random.default_rng(0).normal(size=(40, 50, 2)):
        X = np.column_stack([parts, parts.sum(axis=1)])
        with pytest.raises(ValueError, match="covariance must be"):
            getattr(ml, name)(X, X.mean(axis=0), np.cov(X.T))


def test_very_different_units_leave_a_covariance_invertible():
    units = np.array([1e-9, 1e9])
    covariance = np.array([[1, 0.5], [0.5, 1]])
    assert_allclose(
        ml.multivariate_gaussian_log_density([units], [0, 0], covariance * np.outer(units, units)),
        stats.multivariate_normal([0, 0], covariance).logpdf([1, 1]),
    )


def test_mutual_information_survives_tiny_probabilities():
    p = ml.binomial_probabilities(1000, 0.5)
    assert_allclose(ml.mutual_information(np.diag(p)), stats.binom(1000, 0.5).entropy())


def test_jensen_shannon_divergence_survives_the_smallest_float():
    assert_allclose(ml.jensen_shannon_divergence([1, 5e-324, 0], [0, 0, 1]), np.log(2))


@pytest.mark.parametrize("slope", [3, -3])
def test_a_correlation_never_passes_one(slope):
    x = np.random.default_rng(0).normal(size=(100, 10))
    r = ml.sample_correlation(x, slope * x + 1)
    assert_allclose(r, np.sign(slope))
    assert np.abs(r).max() <= 1


@pytest.mark.parametrize("offset", [1e4, 1e5, 1e6, 1e9])
def test_a_permutation_test_keeps_its_ties_far_from_the_origin(offset):
    a, b = np.array([1, 2, 3, 4, 7]), np.array([2, 3, 5, 6, 6])
    exact = ml.permutation_test(a, b, 2000, np.random.default_rng(0))
    far = ml.permutation_test(a / 10 + offset, b / 10 + offset, 2000, np.random.default_rng(0))
    assert far == exact


SCALERS = {
    "Standardizer": preprocessing.StandardScaler,
    "MinMaxScaler": preprocessing.MinMaxScaler,
    "RobustScaler": preprocessing.RobustScaler,
}


@pytest.mark.parametrize("name", SCALERS)
def test_round_off_in_a_constant_column_is_not_stretched(name):
    train, new = [[0.3], [0.1 + 0.2]] * 4, [[0.3], [0.4]]
    expected = SCALERS[name]().fit(train).transform(new)
    assert_allclose(getattr(ml, name)().fit(train).transform(new), expected, atol=1e-15)


@pytest.mark.parametrize("name", SCALERS)
def test_a_small_spread_is_still_stretched(name):
    x = np.arange(8.0)[:, None]
    expected = SCALERS[name]().fit_transform(x)
    for moved in x * 1e-30, x + 1e13:
        assert_allclose(getattr(ml, name)().fit(moved).transform(moved), expected)


def test_a_training_column_is_no_list_of_categories():
    with pytest.raises(ValueError, match="each category once"):
        ml.one_hot(["a"], ["a", "b", "a"])


@pytest.mark.parametrize("name", ["accuracy", "confusion_matrix"])
@pytest.mark.parametrize("y", [[0, 1, 1], [False, True, True], [-1, 1, 1]])
def test_scores_are_not_taken_for_classes(name, y):
    with pytest.raises(ValueError, match="classes, not scores"):
        getattr(ml, name)(y, [0.1, 0.9, 0.8])


def test_floats_can_still_be_classes():
    assert ml.accuracy([0, 1], [0.0, 0.0]) == 0.5
    assert ml.accuracy([3, 4], [3, 4.5]) == 0.5


def test_local_slopes_allow_a_model_that_changes_its_input():
    def predict(X):
        X *= 2
        return X[:, 0]

    slopes = ml.local_slopes(predict, [1, 2], [1, 1], 10, np.random.default_rng(0))
    assert_allclose(slopes, [2, 0], atol=1e-12)


@pytest.mark.parametrize(
    "call",
    [
        lambda a, b: ml.multinomial_probability(a, b / b.sum()),
        lambda a, b: ml.gaussian_log_density(a, b, 1),
        lambda a, b: ml.gaussian_log_density(a, 0, b),
        lambda a, b: ml.gaussian_log_likelihood([1, 2], a, b),
        lambda a, b: ml.local_slopes(lambda X: X[:, 0], a, b, 10, np.random.default_rng(0)),
        lambda a, b: ml.impute_by_regression(a, [1, 2, 9], b == 3),
        lambda a, b: ml.impute_by_regression([1, 2, 3], a, [0, 0, 1], b),
    ],
)
def test_series_in_different_orders_are_refused(call):
    series = pd.Series({"a": 1, "b": 2, "c": 3})
    call(series, series)
    with pytest.raises(ValueError, match="same index in different orders"):
        call(series, series[::-1])


@pytest.mark.parametrize("name", ["gaussian_log_density", "importance_sampling"])
def test_three_tables_are_matched_by_name(name):
    table = pd.DataFrame({"a": [1, 2, 4], "b": [10, 30, 20]})
    function, swapped = getattr(ml, name), table[["b", "a"]]
    expected = function(table, table, table)
    assert_array_equal(function(table, swapped, swapped), expected)
    assert_array_equal(function(table.to_numpy(), table, swapped), expected)
