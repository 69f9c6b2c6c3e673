"""Curve fitting, robust and penalized lines, quantiles and constraints, against other libraries."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import interpolate, optimize, special, stats
from sklearn import linear_model, metrics, preprocessing

from mldict import ml


@pytest.fixture
def generator():
    return np.random.default_rng(0)


@pytest.mark.parametrize("degree", [1, 3, 12])
def test_polynomial_regression_on_years(degree, generator):
    x, y = generator.uniform(1950, 2000, 40), generator.normal(size=40)
    ours, theirs = (
        ml.PolynomialRegression(degree).fit(x, y),
        np.polynomial.Polynomial.fit(x, y, degree),
    )
    assert_allclose([ours.intercept_, *ours.coef_], theirs.coef, rtol=1e-7)
    assert_allclose(ours.predict([1940, 1975]), theirs(np.array([1940, 1975])), rtol=1e-7)


def test_spline_features_span_the_b_splines(generator):
    x, y = np.linspace(0, 5, 40), generator.normal(size=40)
    ours = ml.spline_features(x, [1, 2, 3, 4])
    theirs = preprocessing.SplineTransformer(n_knots=6).fit_transform(x[:, None])
    assert ours.shape[1] + 1 == theirs.shape[1]
    fitted = ml.LinearRegression().fit(ours, y).predict(ours)
    assert_allclose(fitted, theirs @ np.linalg.lstsq(theirs, y)[0], atol=1e-9)


@pytest.mark.parametrize(("start", "unit"), [(0, 1), (1.7e9, 86_400), (0, 1e-6)])
def test_the_smoothing_spline_in_any_unit(start, unit, generator):
    x, y = np.cumsum(generator.uniform(0.5, 2, 30)), generator.normal(size=30)
    between = np.linspace(x[0], x[-1], 77)
    for penalty, theirs in [
        (0, interpolate.CubicSpline(x, y, bc_type="natural")),
        (0.2, interpolate.make_smoothing_spline(x, y, lam=30 * 0.2)),
    ]:
        ours = ml.SmoothingSpline(penalty * unit**3).fit(start + unit * x, y)
        assert_allclose(ours.predict(start + unit * between), theirs(between), atol=1e-7)


def test_a_smoothing_spline_takes_repeated_inputs():
    fit = ml.SmoothingSpline(1).fit([0, 0, 1, 1], [1, 3, 4, 6])
    assert_allclose(fit.predict([0, 1, 2]), [2, 5, 8])


def test_huber_regression_minimizes_scipys_loss(generator):
    X = generator.normal(5, 2, (60, 2))
    y = X @ [1, -2] + generator.standard_t(1.5, 60)

    def loss(w):
        return 2 * special.huber(0.8, w[0] + X @ w[1:] - y).mean()

    theirs, ours = (
        optimize.minimize(loss, np.zeros(3), tol=1e-10),
        ml.HuberRegression(0.8).fit(X, y),
    )
    assert_allclose([ours.intercept_, *ours.coef_], theirs.x, atol=1e-4)
    assert_allclose(ours.losses_[-1], theirs.fun)
    assert np.diff(ours.losses_).max() < 1e-12
    assert ml.HuberRegression(0.8).fit(X, y + 1e10).converged_


@pytest.mark.parametrize("shape", [(40, 4), (6, 12)])
def test_the_elastic_net(shape, generator):
    X = generator.normal(3, 2, shape)
    y = X[:, 0] - X[:, 1] + generator.normal(size=len(X))
    ours = ml.ElasticNet(0.6, 0.2).fit(X, y)
    theirs = linear_model.ElasticNet(alpha=0.5, l1_ratio=0.6, tol=1e-13).fit(X, y)
    assert_allclose(ours.coef_, theirs.coef_, atol=1e-8)
    assert_allclose(ours.predict(X), theirs.predict(X), atol=1e-7)
    penalty = 0.6 * np.abs(ours.coef_).sum() + 0.2 * ours.coef_ @ ours.coef_
    assert_allclose(ours.losses_[-1], ml.mean_squared_error(y, ours.predict(X)) + penalty)
    assert_allclose(ml.ElasticNet(0, 2).fit(X, y).coef_, ml.Ridge(2).fit(X, y).coef_, atol=1e-8)


def test_the_elastic_net_warns_once_in_its_own_name(generator):
    X = generator.normal(size=(20, 3))
    with pytest.warns(ml.NotConverged, match="The elastic net") as caught:
        assert not ml.ElasticNet(0.1, 0.1, steps=1).fit(X, X.sum(axis=1)).converged_
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("level", [0.01, 0.25, 0.5, 0.83])
def test_quantiles(level, generator):
    x = generator.uniform(0, 5, 37)
    y = x * generator.exponential(size=37)
    assert ml.quantile(y, level) == np.quantile(y, level, method="inverted_cdf")
    assert_allclose(
        ml.pinball_loss(y, x, level).mean(), metrics.mean_pinball_loss(y, x, alpha=level)
    )
    theirs = linear_model.QuantileRegressor(quantile=level, alpha=0).fit(x[:, None], y)
    assert_allclose(ml.quantile_line(x, y, level), [*theirs.coef_, theirs.intercept_], atol=1e-8)


def test_round_off_does_not_move_a_rank():
    assert ml.quantile(np.arange(1, 101), 0.07) == 7  # In floats, 0.07 · 100 is above 7.
    assert ml.conformal_threshold(np.arange(1, 100), 0.07) == 7


def test_conformal_coverage_follows_the_beta_law(generator):
    coverage = [ml.conformal_threshold(s, 0.9) for s in generator.random((2000, 24))]
    assert stats.kstest(coverage, stats.beta(23, 2).cdf).pvalue > 1e-3
    assert ml.conformal_threshold(np.arange(9), 0.9) == 8
    assert ml.conformal_threshold(np.arange(8), 0.9) == np.inf


@pytest.mark.peers
@pytest.mark.parametrize(
    ("ours", "kind"), [("kernel_regression", "lc"), ("local_linear_regression", "ll")]
)
def test_local_regression_agrees_with_statsmodels(ours, kind, generator):
    from statsmodels.nonparametric.kernel_regression import KernelReg

    X, queries = generator.normal(size=(50, 2)), generator.normal(size=(7, 2))
    y = np.sin(X[:, 0]) + X[:, 1] ** 2
    theirs = KernelReg(y, X, "cc", reg_type=kind, bw=[0.7, 0.7], rng=generator).fit(queries)[0]
    assert_allclose(getattr(ml, ours)(X, y, queries, 0.7), theirs)


def test_far_from_the_data_the_nearest_points_decide():
    for smoother in ml.kernel_regression, ml.local_linear_regression:
        assert_allclose(smoother([0, 1.1, 1.1, 1.1], [9, 1, 2, 6], [1e6], 0.1), [3])


def test_projected_descent_finds_non_negative_least_squares(generator):
    X = generator.normal(size=(30, 5)) + generator.normal(size=(30, 1))
    y = X @ [1, -1, 2, -0.5, 0.3] + generator.normal(size=30)
    path = ml.projected_descent(
        lambda w: ml.squared_error_gradient(X, y, w),
        lambda w: np.maximum(w, 0),
        np.zeros(5),
        1 / ml.curvature_range(X)[1],
        500,
    )
    assert path.shape == (501, 5)
    assert_allclose(path[-1], optimize.nnls(X, y)[0], atol=1e-9)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.PolynomialRegression(2).fit([1, 1, 2], [1, 2, 3]), "distinct"),
        (lambda: ml.PolynomialRegression(1).fit(np.eye(3), [1, 2, 3]), "shape"),
        (lambda: ml.SmoothingSpline(0).fit([1, 1, 2], [1, 2, 3]), "repeat"),
        (lambda: ml.quantile_line([1, 1], [1, 2], 0.5), "distinct"),
        (lambda: ml.quantile([1, 2], 90), "level"),
        (lambda: ml.kernel_regression([1, 2], [1, 2], [1], 0), "bandwidth"),
        (lambda: ml.HuberRegression(0), "delta"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_spline_that_round_off_would_swamp_is_refused(generator):
    x, y = np.append(np.linspace(0, 1, 20), 0.5 + 1e-9 * np.arange(3)), generator.normal(size=23)
    with pytest.raises(ValueError, match="too close"):
        ml.SmoothingSpline(0).fit(x, y)
    assert_allclose(ml.SmoothingSpline(1e-3).fit(x, np.full(23, 0.1)).predict(x), 0.1)


def test_the_elastic_net_gives_a_constant_feature_no_weight(generator):
    x, y = generator.normal(size=(2, 500))
    fit = ml.ElasticNet(0, 0).fit(np.column_stack([x, np.full(500, 0.1)]), y)
    assert_allclose([*fit.coef_, fit.intercept_], np.insert(np.polyfit(x, y, 1), 1, 0))


def test_projected_runs_take_their_step_sizes_as_a_column():
    problem = np.positive, np.abs, np.ones((2, 2))
    assert_allclose(ml.projected_descent(*problem, [[0.1], [0.5]], 1)[-1], [[0.9] * 2, [0.5] * 2])
    with pytest.raises(ValueError, match="step_size"):
        ml.projected_descent(*problem, [0.1, 0.5], 1)


def test_projected_descent_refuses_a_gradient_that_would_broadcast():
    with pytest.raises(ValueError, match="the gradient must have the shape of start"):
        ml.projected_descent(lambda w: w.sum(), lambda w: w, [1, 2], 0.1, 1)
