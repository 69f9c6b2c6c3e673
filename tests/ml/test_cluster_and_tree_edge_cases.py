"""Ensembles, graphs, projections and small worlds, on input that invites a wrong number."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.sparse.csgraph import laplacian

from mldict import ml

X, Y = np.arange(8.0), np.array([0, 0, 0, 0, 1, 1, 1, 1])
ROUNDED = [np.float32([0.1, 0.2, 0.3, 0.4]), [0.333333, 0.333333, 0.333333, 0]]


@pytest.mark.parametrize("chances", ROUNDED)
def test_rounded_probabilities_do_not_end_an_endless_episode(chances):
    rewards, rows = -np.ones((4, 4)), np.tile(chances, (4, 1))
    with pytest.raises(ValueError, match="never end"):
        ml.state_values(ml.grid_moves(2, 2), rewards, rows, 1)
    with pytest.raises(ValueError, match="never end"):
        ml.state_values(np.tile(chances, (4, 4, 1)), rewards, np.eye(4), 1)


def test_an_episode_that_rarely_ends_has_a_value():
    assert_allclose(ml.state_values([[0, 1]], [[-1, -1]], [[1 - 1e-7, 1e-7]], 1), [-1e7])


def test_a_regressor_cannot_vote_for_a_class():
    voting = ml.VotingClassifier([ml.DecisionTreeClassifier, ml.LinearRegression])
    bagging = ml.BaggingClassifier(ml.LinearRegression, 3, np.random.default_rng(0))
    for ensemble in voting, bagging:
        with pytest.raises(ValueError, match="must make classifiers"):
            ensemble.fit(X, Y).predict(X)


def test_one_model_cannot_stand_for_several():
    tree, generator = ml.DecisionTreeClassifier(), np.random.default_rng(0)
    for ensemble in (
        ml.BaggingRegressor(lambda: tree, 3, generator),
        ml.BaggingClassifier(lambda: tree, 3, generator),
        ml.VotingRegressor([lambda: tree] * 2),
        ml.VotingClassifier([lambda: tree] * 2),
    ):
        with pytest.raises(ValueError, match="a new model at each call"):
            ensemble.fit(X, Y)


@pytest.mark.parametrize(
    "call",
    [
        lambda a, b: ml.propagate_labels(a, b),
        lambda a, b: ml.rating_offsets(a[0], b[0], [1, 2], (2, 2), 1),
        lambda a, b: ml.neighbor_deviations(a, np.ones((2, 2)), b),
        lambda a, b: ml.q_learning_update([0, 0], a[0], b, 1, 1),
        lambda a, b: ml.policy_gradient_estimates([[0.5, 0.5]], np.zeros((2, 2)), a, b),
    ],
)
def test_any_two_tables_in_different_orders_are_refused(call):
    table = pd.DataFrame(np.eye(2))
    call(table, table)
    with pytest.raises(ValueError, match="same index in different orders"):
        call(table, table[::-1])


def test_a_flat_list_of_labels_is_not_propagated_as_one_class():
    with pytest.raises(ValueError, match="a column for each class"):
        ml.propagate_labels(np.ones((4, 4)), [0, 0, 0, 1])


def test_the_diagonal_of_a_narrow_kernel_does_not_swamp_the_laplacian():
    A = np.exp(-50 * np.subtract.outer(X[:3], X[:3]) ** 2)
    assert_allclose(ml.graph_laplacian(A), laplacian(A))
    assert (np.diag(A) == 1).all()


def test_a_large_constant_column_is_no_principal_component():
    x = np.random.default_rng(0).normal(0, 0.01, 1000)
    pca = ml.PCA(2).fit(np.column_stack([x, np.full(1000, 1.7e12 + 0.1)]))
    assert_allclose(pca.components_, np.eye(2), atol=1e-12)
    assert_allclose(pca.explained_variance_, [x.var(), 0], atol=1e-15)


def test_a_tiny_cut_is_not_lost_in_the_volumes():
    assert ml.normalized_cut([[1, 1e-20], [1e-20, 1]], [0, 1]) == pytest.approx(2e-20, abs=0)


HUMPS = np.r_[np.linspace(-3, -1, 60), np.linspace(1, 3, 40)]


@pytest.mark.parametrize("deviation", [100, 1e4, 1e9])
def test_a_mixture_that_stalls_at_equal_components_has_not_converged(deviation):
    one = ml.GaussianMixture([-1, 1], deviation, shared=True, steps=50)
    several = ml.MultivariateGaussianMixture([[0], [deviation**-2]], shared=True, steps=50)
    for mixture, data in [(one, HUMPS), (several, HUMPS[:, None])]:
        with pytest.warns(ml.NotConverged):
            assert not mixture.fit(data).converged_


def test_a_mixture_goes_on_from_nearly_equal_components_to_the_humps():
    fit = ml.GaussianMixture([-1, 1], deviation=1e5).fit(HUMPS)
    assert fit.converged_
    assert fit.means_ == pytest.approx([-2, 2], abs=0.01)


def test_a_mixture_of_one_converges():
    assert ml.GaussianMixture([0], deviation=1).fit(HUMPS).converged_
