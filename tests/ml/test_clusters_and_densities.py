"""Clusters, densities, unmixing, discriminants and stacks, against scikit-learn and SciPy."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, stats
from sklearn import (
    cluster,
    decomposition,
    discriminant_analysis,
    ensemble,
    linear_model,
    metrics,
    neighbors,
)

from mldict import ml


@pytest.fixture
def classes():
    generator = np.random.default_rng(0)
    y = generator.permutation(np.repeat([0, 1, 2], [20, 30, 50]))
    return generator.normal(size=(100, 4)) @ generator.normal(size=(4, 4)) + 3 * np.eye(4)[y], y


def test_silhouettes_with_a_lone_point_and_with_equal_points(classes):
    X, y = classes
    y[0] = 7
    assert_allclose(ml.silhouettes(X, y), metrics.silhouette_samples(X, y), atol=1e-9)
    assert_array_equal(ml.silhouettes([1, 1, 1, 1], [*"aabb"]), 0)
    with pytest.raises(ValueError, match="two clusters"):
        ml.silhouettes(X, np.zeros(100))


@pytest.mark.parametrize("min_points", [1, 2, 4, 6, 500])
@pytest.mark.parametrize("seed", range(3))
def test_dbscan_numbers_every_point_as_scikit_learn_does(seed, min_points):
    X = np.random.default_rng(seed).integers(0, 30, (200, 2))  # Many distances equal the radius.
    theirs = cluster.DBSCAN(2, min_samples=min_points).fit_predict(X)
    assert_array_equal(ml.dbscan(X, 2, min_points), theirs)


def test_spectral_embedding_solves_the_generalized_problem(classes):
    A = ml.rbf_kernel(classes[0], classes[0], 0.2)
    values, vectors = ml.spectral_embedding(A, 3)
    theirs = linalg.eigh(ml.graph_laplacian(A), np.diag(A.sum(axis=1)), subset_by_index=[0, 2])
    assert_allclose(values, theirs[0], atol=1e-12)
    assert_allclose(np.abs(vectors), np.abs(theirs[1]), atol=1e-9)


def test_spectral_clusters_of_three_groups():
    X = np.random.default_rng(0).normal(np.repeat(6 * np.eye(3), [10, 20, 30], axis=0))
    A = ml.rbf_kernel(X, X, 0.1)
    theirs = cluster.spectral_clustering(A, n_clusters=3, random_state=0)
    assert ml.adjusted_rand_index(ml.spectral_clusters(A, 3), theirs) == 1


def test_the_normalized_cut_of_a_path():
    A = ml.adjacency_matrix([(0, 1), (1, 2), (2, 3)], 4)
    assert ml.normalized_cut(A, [0, 0, 1, 1]) == pytest.approx(2 / 3)
    assert ml.normalized_cut(A, [0, 1, 2, 2]) == pytest.approx(1 + 1 + 1 / 3)


@pytest.mark.parametrize(
    ("A", "k", "message"),
    [([[0, 1], [2, 0]], 1, "symmetric"), ([[1, 0], [0, 0]], 1, "node 1"), (np.eye(2), 3, "only 2")],
)
def test_what_spectral_embedding_refuses(A, k, message):
    with pytest.raises(ValueError, match=message):
        ml.spectral_embedding(A, k)


def test_kernel_density(classes):
    X, x = classes[0], classes[0][:, 0]
    theirs = neighbors.KernelDensity(bandwidth=1.5).fit(X).score_samples(X[:9] + 1)
    assert_allclose(ml.kernel_density(X, X[:9] + 1, 1.5), np.exp(theirs))
    assert_allclose(ml.kernel_density(x, x, 0.3 * x.std(ddof=1)), stats.gaussian_kde(x, 0.3)(x))
    with pytest.raises(ValueError, match="bandwidth"):
        ml.kernel_density(x, x, 0)


def test_kth_neighbor_distance(classes):
    X = classes[0]
    theirs, _ = neighbors.NearestNeighbors(n_neighbors=4).fit(X[:60]).kneighbors(X[50:])
    assert_allclose(ml.kth_neighbor_distance(X[:60], X[50:], 4), theirs[:, -1])
    with pytest.raises(ValueError, match="only 3 rows"):
        ml.kth_neighbor_distance(X[:3], X, 4)


def test_isolation_ranks_points_as_an_isolation_forest_does():
    generator = np.random.default_rng(0)
    X = generator.standard_t(3, (40, 2))
    depths = np.mean([ml.isolation_depths(X, generator) for _ in range(200)], axis=0)
    theirs = ensemble.IsolationForest(n_estimators=200, random_state=0).fit(X).score_samples(X)
    assert stats.spearmanr(depths, theirs).statistic > 0.9


def test_isolation_of_equal_and_of_adjacent_floats():
    generator = np.random.default_rng(0)
    for _ in range(20):
        depths = ml.isolation_depths([[1, 5], [1, 5], [np.nextafter(1, 2), 5]], generator)
        assert_array_equal(depths, 1)


def test_excess_kurtosis(classes):
    assert_allclose(ml.excess_kurtosis(classes[0][:, 0]), stats.kurtosis(classes[0][:, 0]))
    with pytest.raises(ValueError, match="constant"):
        ml.excess_kurtosis([0.1] * 3)


def test_independent_components():
    generator = np.random.default_rng(0)
    S = np.column_stack([generator.random((500, 2)), generator.laplace(size=500)])
    X = S @ generator.normal(size=(3, 3))
    theirs = decomposition.FastICA(fun="cube", tol=1e-12, random_state=0).fit_transform(X)
    overlap = np.abs(ml.independent_components(X).T @ theirs) / 500
    assert_allclose(overlap.max(axis=0), 1, atol=1e-8)
    with pytest.warns(ml.NotConverged):
        ml.independent_components(X, steps=1)


def test_a_symmetric_mixture_of_like_sources_is_unmixed():
    S = np.sin(2 * np.pi * np.outer(np.arange(200) / 200, [5, 13]))
    found = ml.independent_components(S @ [[1, 0.5], [0.5, 1]])
    assert_allclose(np.abs(np.corrcoef(S.T, found.T)[:2, 2:]).max(axis=1), 1)


def test_flat_data_cannot_be_whitened(classes):
    X = classes[0]
    with pytest.raises(ValueError, match="every direction"):
        ml.whiten(np.column_stack([X, X.sum(axis=1)]))
    with pytest.raises(ValueError, match="every direction"):
        ml.whiten(np.column_stack([X + 1e6, (X + 1e6).sum(axis=1)]))
    with pytest.raises(ValueError, match="more rows"):
        ml.whiten(X[:4])


@pytest.mark.parametrize(
    ("shared", "theirs"),
    [
        (True, discriminant_analysis.LinearDiscriminantAnalysis(solver="lsqr")),
        (False, discriminant_analysis.QuadraticDiscriminantAnalysis(solver="eigen")),
    ],
)
def test_discriminant_probabilities(classes, shared, theirs):
    X, y = classes
    ours = ml.GaussianDiscriminant(shared).fit(X, y)
    assert_allclose(ours.predict_proba(X), theirs.fit(X, y).predict_proba(X), atol=1e-9)
    assert_array_equal(ours.predict(X), theirs.predict(X))


def test_a_singular_covariance_is_refused(classes):
    X, y = classes
    for column in X.sum(axis=1), 0.1 * y, np.full(100, 0.1):
        with pytest.raises(ValueError, match="every direction"):
            ml.GaussianDiscriminant().fit(np.column_stack([X, column]), y)
    with pytest.raises(ValueError, match="every direction"):
        ml.GaussianDiscriminant(shared=False).fit(X[:8], np.arange(8) % 2)


def test_fisher_directions(classes):
    theirs = discriminant_analysis.LinearDiscriminantAnalysis(solver="eigen").fit(*classes)
    assert_allclose(np.abs(ml.fisher_directions(*classes)), np.abs(theirs.scalings_[:, :2]))


def test_stacking(classes):
    X, y = classes[0][:, 1:], classes[0][:, 0]
    members = [("a", linear_model.LinearRegression()), ("b", neighbors.KNeighborsRegressor(3))]
    theirs = ensemble.StackingRegressor(members, linear_model.LinearRegression(), cv=3).fit(X, y)
    makers = [ml.LinearRegression, lambda: ml.KNeighborsRegressor(3)]
    ours = ml.StackingRegressor(makers, ml.LinearRegression, 3).fit(X, y)
    assert_allclose(ours.predict(X + 0.5), theirs.predict(X + 0.5))
