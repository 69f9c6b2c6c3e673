"""Posteriors, samplers and models with hidden variables, against outside references."""

from itertools import combinations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import integrate, optimize, signal, stats
from sklearn import decomposition, linear_model

from mldict import ml
from mldict.datasets import load_nile


def test_the_weight_posterior_is_that_of_bayesian_ridge():
    generator = np.random.default_rng(0)
    X, queries = generator.normal(size=(2, 20, 3))
    y = X @ [1, -2, 0.5] + generator.normal(size=20)
    theirs = linear_model.BayesianRidge(fit_intercept=False).fit(X, y)
    sigma = theirs.alpha_**-0.5
    mean, covariance = ml.weight_posterior(X, y, np.zeros(3), np.eye(3) / theirs.lambda_, sigma)
    assert_allclose(mean, theirs.coef_)
    assert_allclose(covariance, theirs.sigma_)
    centre, variance = ml.posterior_predictive(queries, mean, covariance, sigma)
    assert_allclose([centre, np.sqrt(variance)], theirs.predict(queries, return_std=True))


@pytest.mark.parametrize("covariance", [[[1, 2], [2, 1]], [[1, 0.5], [0, 1]], [1, 1], np.eye(3)])
def test_what_is_no_covariance_matrix_is_refused(covariance):
    with pytest.raises(ValueError, match="covariance must"):
        ml.weight_posterior(np.eye(2), [1, 2], [0, 0], covariance, 1)


@pytest.mark.parametrize(("mean", "deviation"), [(0, 1), (3, 0.5), (-2, 0.3), (1, 4)])
def test_expected_improvement_is_its_integral(mean, deviation):
    area, _ = integrate.quad(
        lambda f: (0.5 - f) * stats.norm.pdf(f, mean, deviation), -40, 0.5, points=[-2], epsabs=0
    )
    assert_allclose(ml.expected_improvement([mean], [deviation], 0.5), area)


def test_the_joint_is_the_product_of_the_tables():
    generator = np.random.default_rng(0)
    A = ml.adjacency_matrix([(0, 2), (1, 2), (0, 3)], 4, directed=True)
    shapes = [(2,), (3,), (2, 3, 4), (2, 5)]
    tables = [generator.dirichlet(np.ones(shape[-1]), shape[:-1]) for shape in shapes]
    assert_allclose(ml.network_joint(A, tables), np.einsum("a,b,abc,ad->abcd", *tables))
    with pytest.raises(ValueError, match="parents before"):
        ml.network_joint(A.T, tables)
    with pytest.raises(ValueError, match=r"tables\[2\] must have shape"):
        ml.network_joint(A, [*tables[:2], tables[2].swapaxes(0, 1), tables[3]])


@pytest.mark.peers
def test_d_separation_is_that_of_networkx():
    import networkx as nx

    generator = np.random.default_rng(0)
    for _ in range(20):
        A = np.triu(generator.random((6, 6)) < 0.4, 1)
        graph = nx.from_numpy_array(A, create_using=nx.DiGraph)
        for a, b in combinations(range(6), 2):
            given = [i for i in range(6) if i not in (a, b) and generator.random() < 0.4]
            assert ml.d_separated(A, a, b, given) == nx.is_d_separator(graph, a, b, set(given))


def test_metropolis_reaches_a_beta_distribution():
    generator, target = np.random.default_rng(0), stats.beta(3, 9)
    jumps, dice = generator.normal(0, 0.3, (100, 2000)), generator.random((100, 2000))
    draws = ml.metropolis(target.logpdf, np.full(2000, 0.9), jumps, dice)
    assert stats.kstest(draws[-1], target.cdf).pvalue > 0.001
    with pytest.raises(ValueError, match="infinite"):
        ml.metropolis(target.logpdf, [2], [0.1], [0.5])


def test_the_diagnostics_of_a_chain():
    noise = np.random.default_rng(0).normal(size=100_000)
    chain = signal.lfilter([1], [1, -0.6], noise)
    assert_allclose(ml.effective_draws(chain, 50), len(chain) * 0.4 / 1.6, rtol=0.05)
    draws = noise[:40].reshape(10, 4)
    assert_allclose(ml.r_hat(draws) ** 2, 1 + stats.f_oneway(*draws.T).statistic * 3 / 36)


def test_em_finds_the_likeliest_coins():
    heads, chances = np.array([5, 9, 8, 4, 7]), [0.6, 0.5]

    def loss(theta):
        return -np.log(stats.binom.pmf(heads[:, None], 10, theta).mean(axis=1)).sum()

    best = optimize.minimize(loss, chances, method="Nelder-Mead", tol=1e-10).x
    for _ in range(100):
        chances = ml.coin_em_step(heads, 10, chances)
    assert_allclose(chances, best, rtol=1e-6)
    assert_allclose(np.exp(ml.coin_log_joint([0, 1], 1, chances)).sum(), 1)


def test_em_can_go_on_from_a_coin_that_is_certain():
    chances = [0.1, 0.9]
    for _ in range(5):
        chances = ml.coin_em_step([0, 0, 50], 50, chances)
    assert_allclose(chances, [0, 1], atol=1e-12)


def test_factor_analysis_is_that_of_scikit_learn():
    generator = np.random.default_rng(0)
    X = generator.normal(size=(300, 2)) @ [[1, 1, 1, 1, 0, 0, -1, 0.5], [0, 0.5, -1, 0, 1, 1, 1, 1]]
    X += generator.normal(5, np.linspace(0.7, 1.5, 8), (300, 8))
    ours = ml.FactorAnalysis(2).fit(X)
    theirs = decomposition.FactorAnalysis(2, tol=1e-11, svd_method="lapack").fit(X)
    assert_allclose(ours.covariance_, theirs.get_covariance(), atol=1e-4)
    assert_allclose(ours.losses_[-1], -theirs.score(X))
    rebuilt = theirs.transform(X) @ theirs.components_
    assert_allclose(ours.transform(X) @ ours.loadings_.T, rebuilt, atol=1e-3)
    assert np.diff(ours.losses_).max() < 1e-12
    shared = ml.FactorAnalysis(2, shared=True).fit(X).covariance_
    assert_allclose(shared, decomposition.PCA(2).fit(X).get_covariance() * 299 / 300, atol=1e-5)


def test_hidden_states_agree_with_a_list_of_all_paths():
    start, P = np.array([1, 0, 0]), np.array([[0.6, 0.4, 0], [0, 0.7, 0.3], [0.2, 0, 0.8]])
    likelihoods = np.random.default_rng(0).random((6, 3))
    paths = np.array(list(product(range(3), repeat=6)))
    joint = start[paths[:, 0]] * P[paths[:, :-1], paths[:, 1:]].prod(axis=1)
    joint *= likelihoods[range(6), paths].prod(axis=1)
    smoothed = np.array([np.bincount(states, joint) for states in paths.T]) / joint.sum()
    filtered, total = ml.hmm_filter(start, P, likelihoods)
    assert_allclose([*filtered[-1], total], [*smoothed[-1], np.log(joint.sum())])
    assert_allclose(ml.hmm_smooth(start, P, likelihoods), smoothed)
    assert_array_equal(ml.viterbi(start, P, likelihoods), paths[joint.argmax()])


@pytest.mark.parametrize("infer", [ml.hmm_filter, ml.hmm_smooth, ml.viterbi])
def test_impossible_observations_are_refused(infer):
    with pytest.raises(ValueError, match="no path"):
        infer([1, 0], np.eye(2), [[1, 1], [0, 1]])


def test_a_long_sequence_does_not_underflow():
    _, total = ml.hmm_filter([0.5, 0.5], np.eye(2), np.full((2000, 2), 0.1))
    assert_allclose(total, 2000 * np.log(0.1))


@pytest.mark.peers
def test_the_kalman_filter_is_that_of_statsmodels():
    from statsmodels.tsa.statespace.structural import UnobservedComponents

    y, F, Q = load_nile()["volume"], np.array([[1, 1], [0, 1]]), np.diag([1400, 30])
    mean, covariance = np.array([1000, 5]), np.diag([1e4, 100])
    model = UnobservedComponents(y, "local linear trend", loglikelihood_burn=0)
    model.ssm.initialize_known(F @ mean, F @ covariance @ F.T + Q)
    model.ssm.tolerance = 0
    theirs = model.filter([15000, 1400, 30])
    means, covariances, total = ml.kalman_filter(y, mean, covariance, F, Q, [1, 0], 15000)
    assert_allclose(means.T, theirs.filtered_state)
    assert_allclose(covariances.T, theirs.filtered_state_cov)
    assert_allclose(total, theirs.llf_obs.sum())


def test_a_sharp_reading_after_a_vague_prior_keeps_its_variance():
    _, covariance = ml.kalman_correct([0], 1e12, [3], 1, 1e-6)
    assert_allclose(covariance, 1e-6)


def test_a_prior_counts_by_its_precision_in_any_units():
    units = np.array([1e-9, 1e9])
    mean, _ = ml.weight_posterior(np.diag(1 / units), [6, 0], 2 * units, np.diag(3 * units**2), 1)
    assert_allclose(mean / units, [5, 0.5])


@pytest.mark.parametrize("root", [[[0.1, 0.3, 0.7], [0.2, -0.9, 0.4]], np.eye(2, 3)])
def test_a_singular_prior_is_refused(root):
    with pytest.raises(ValueError, match="invertible"):
        ml.weight_posterior(np.eye(3), [1, 2, 3], [0, 0, 0], np.transpose(root) @ root, 1)


def test_a_mask_is_not_read_as_the_variables_0_and_1():
    assert ml.d_separated(np.eye(5, k=1), 2, 4, [3])
    with pytest.raises(ValueError, match="flatnonzero"):
        ml.d_separated(np.eye(5, k=1), 2, 4, np.arange(5) == 3)


def test_metropolis_takes_a_column_of_heights_and_refuses_a_missing_one():
    moves = [0, 0], [[0.1, 9]], [[0.5, 0.5]]
    assert_allclose(ml.metropolis(lambda x: -(x[:, None] ** 2), *moves), [[0.1, 0]])
    with pytest.raises(ValueError, match="not NaN"):
        ml.metropolis(lambda x: np.where(x > 1, np.nan, 0), *moves)
