"""Bounds, capacity, scaling laws, and online, active and multi-task learning."""

from itertools import permutations, product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import linalg, optimize, spatial, stats

from mldict import ml


def test_intrinsic_dimension_is_the_pareto_fit_to_distance_ratios():
    X = np.random.default_rng(0).normal(size=(200, 4))
    r = np.sort(spatial.distance.squareform(spatial.distance.pdist(X)), axis=1)
    shape = stats.pareto.fit(r[:, 2] / r[:, 1], floc=0, fscale=1)[0]
    assert ml.intrinsic_dimension(X) == pytest.approx(shape, rel=1e-4)


def test_realizable_sample_size_is_the_least_that_the_union_bound_allows():
    m = ml.realizable_sample_size(973, 0.1, 0.05)
    assert 973 * np.exp(-0.1 * m) <= 0.05 < 973 * np.exp(-0.1 * (m - 1))
    assert ml.realizable_sample_size(2**2000, 0.5, 0.5) == 2774


@pytest.mark.parametrize("risk", [0.1, 0.5])
def test_hoeffding_margin_covers_the_exact_tails(risk):
    margin, mistakes = ml.hoeffding_margin(50, 400, 0.05), stats.binom(400, risk)
    assert mistakes.cdf(400 * (risk - margin)) + mistakes.sf(400 * (risk + margin)) < 0.05 / 50
    assert 2 * 50 * np.exp(-2 * 400 * margin**2) == pytest.approx(0.05)


@pytest.mark.parametrize(("m", "d"), [(4, 1), (3, 2), (6, 2), (6, 3)])
def test_linear_labellings_are_those_that_linear_programming_separates(m, d):
    X = np.random.default_rng(m + d).normal(size=(m, d))

    def separable(labels):
        rows = (1 - 2 * np.array(labels))[:, None] * ml.with_intercept(X)
        return optimize.linprog(np.zeros(d + 1), rows, -np.ones(m), bounds=(None, None)).success

    assert_array_equal(ml.linear_labellings(X), [*filter(separable, product([0, 1], repeat=m))])


@pytest.mark.parametrize("v", range(6))
def test_at_most_v_ones_meet_sauers_bound(v):
    table = [row for row in product([0, 1], repeat=5) if sum(row) <= v]
    assert (ml.vc_dimension(table * 2), ml.sauer_bound(5, v)) == (v, len(table))


@pytest.mark.parametrize(("m", "d"), [(16, 4), (4, 16)])
def test_minimum_norm_risk_is_that_of_the_pseudoinverse(m, d):
    draw, w = np.random.default_rng(0), np.full(d, (2 / d) ** 0.5)
    X = draw.normal(size=(5000, m, d))
    fitted = np.linalg.pinv(X) @ (X @ w + draw.normal(0, 2, (5000, m)))[..., None]
    risks = np.sum((fitted[..., 0] - w) ** 2, axis=1)
    assert ml.minimum_norm_risk(m, d, 2, 4) == pytest.approx(risks.mean(), abs=5 * stats.sem(risks))


def test_minimum_norm_risk_is_infinite_at_the_threshold():
    infinite = [d for d in range(1, 20) if ml.minimum_norm_risk(10, d, 1, 1) == np.inf]
    assert infinite == [9, 10, 11]


def test_fit_power_law_agrees_with_curve_fit():
    sizes, losses = np.array([10.0, 30, 100, 500]), np.array([3.0, 2.2, 1.8, 1.3])
    theirs, _ = optimize.curve_fit(
        lambda x, A, alpha: np.log(A * x**-alpha), sizes, np.log(losses - 1)
    )
    assert_allclose(ml.fit_power_law(sizes, losses, 1), theirs, rtol=1e-5)


def test_compute_optimal_agrees_with_a_search():
    found = optimize.minimize_scalar(
        lambda u: 400 * np.exp(-0.3 * u) + 900 * (1e20 / 6 / np.exp(u)) ** -0.4, (10, 30)
    )
    N = np.exp(found.x)
    assert_allclose(ml.compute_optimal(1e20, 400, 0.3, 900, 0.4), [N, 1e20 / 6 / N], rtol=1e-5)


def test_exponential_weights_multiply_after_each_round():
    weights = ml.exponential_weights([[1, 0], [1, 0], [0, 1]], np.log(2))
    assert_allclose(weights, [[1 / 2, 1 / 2], [1 / 3, 2 / 3], [1 / 5, 4 / 5]])
    assert_allclose(ml.exponential_weights(np.full((3, 2), 1e4), 1), 0.5)


def test_most_uncertain_ranks_by_entropy_and_keeps_ties_in_order():
    p = np.random.default_rng(0).dirichlet(np.ones(4), 30)
    assert_array_equal(ml.most_uncertain(p, 5), np.argsort(-stats.entropy(p, axis=1))[:5])
    assert_array_equal(ml.most_uncertain([[1, 0], [0.5, 0.5], [0.5, 0.5]], 3), [1, 2, 0])
    assert_array_equal(ml.most_uncertain([*permutations([0.1, 0.2, 0.7])], 6), range(6))


def test_reduced_rank_regression_truncates_in_an_orthonormal_basis():
    draw = np.random.default_rng(0)
    X, Y = draw.normal(size=(20, 5)), draw.normal(size=(20, 4))
    Q = linalg.orth(X)
    U, s, Vt = linalg.svd(Q.T @ Y)
    body, heads = ml.reduced_rank_regression(X, Y, 2)
    assert_allclose(X @ body @ heads, Q @ (U[:, :2] * s[:2]) @ Vt[:2], atol=1e-12)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.intrinsic_dimension([[0], [0], [1]]), "all different"),
        (lambda: ml.intrinsic_dimension([[0], [1]]), "at least 3"),
        (lambda: ml.intrinsic_dimension(0.1 * np.argwhere(np.ones((5, 5)))), "grid"),
        (lambda: ml.realizable_sample_size(10, 0, 0.05), "epsilon"),
        (lambda: ml.hoeffding_margin(10, 10, 1), "delta"),
        (lambda: ml.vc_dimension([[1, -1]]), "only 0 and 1"),
        (lambda: ml.linear_labellings([[0, 0], [1, 1], [2, 2], [0, 1]]), "one hyperplane"),
        (lambda: ml.linear_labellings([[0, 0], [1, 1]]), "more than 2"),
        (lambda: ml.minimum_norm_risk(5, 5, 1, 0), "noise"),
        (lambda: ml.fit_power_law([1, 2], [2, 1], floor=1), "above the floor"),
        (lambda: ml.fit_power_law([2, 2], [2, 1]), "not all equal"),
        (lambda: ml.compute_optimal(1e9, 1, 0, 1, 1), "alpha"),
        (lambda: ml.most_uncertain([[0.5, 0.5]], 2), "at most"),
        (lambda: ml.most_uncertain([0.2, 0.8], 1), "sum to 1"),
        (lambda: ml.reduced_rank_regression(np.eye(3), np.eye(3), 4), "at most"),
        (lambda: ml.reduced_rank_regression(np.eye(3), np.eye(2), 1), "rows"),
    ],
)
def test_what_has_no_answer_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
