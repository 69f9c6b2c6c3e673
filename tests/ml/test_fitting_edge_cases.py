"""Linear models, losses and optimizers on input that could give a wrong number without a word."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from mldict import ml


@pytest.fixture
def data():
    """Two features, and labels 0 and 1 that they do not separate."""
    generator = np.random.default_rng(0)
    X = generator.normal(size=(60, 2))
    return X, (X @ [1, -1] + generator.normal(size=60) > 0).astype(float)


@pytest.mark.parametrize("family", ["normal", "bernoulli", "poisson"])
@pytest.mark.parametrize(("shift", "unit"), [(2020, 1), (1.7e9, 1e4), (0, 1e7), (0, 1e-7)])
def test_a_newton_step_does_not_depend_on_origin_or_unit(data, family, shift, unit):
    X, y = data
    plain, moved = ml.with_intercept(X), ml.with_intercept(X * [unit, 1] + [shift, 0])
    _, mean, variance = ml.exponential_family(np.zeros(len(y)), family)
    expected = np.linalg.solve((plain.T * variance) @ plain, plain.T @ (y - mean))
    step = ml.glm_newton_step(moved, y, np.zeros(3), family)
    assert_allclose(moved @ step, plain @ expected, atol=1e-8)


@pytest.mark.parametrize("multiples", [[1, 2], [1, 0], [0, 0]])
def test_a_newton_step_on_dependent_columns_is_the_shortest(data, multiples):
    X, y = np.outer(data[0][:, 0], multiples), data[1]
    assert_allclose(ml.glm_newton_step(X, y, [0, 0], "normal"), np.linalg.pinv(X) @ y, atol=1e-12)


@pytest.mark.parametrize(
    "make", [ml.LogisticRegression, ml.GeneralizedLinearModel, lambda: ml.Lasso(0)]
)
def test_round_off_in_a_constant_column_is_no_feature(data, make):
    X, y = data
    total = np.random.default_rng(1).dirichlet([1, 1, 1], len(y)).sum(axis=1)
    assert 0 < np.ptp(total) < 1e-15
    model, without = make().fit(np.column_stack([X, total]), y), make().fit(X, y)
    assert_allclose(model.coef_, [*without.coef_, 0])
    assert_allclose(model.intercept_, without.intercept_)


@pytest.mark.parametrize("amount", [-1, [1, -1, 1]])
def test_soft_threshold_refuses_a_negative_amount(amount):
    with pytest.raises(ValueError, match="amount must be at least 0"):
        ml.soft_threshold([-3, 0, 3], amount)


def test_a_refit_keeps_nothing_that_other_settings_learned(data):
    svm, line = ml.SupportVectorClassifier().fit(*data), ml.LinearRegression(0.1).fit(*data)
    svm.kernel, line.step_size = ml.rbf_kernel, None
    assert not hasattr(svm.fit(*data), "coef_")
    assert not hasattr(line.fit(*data), "path_")


@pytest.mark.parametrize("axis", [None, -1])
def test_a_kernel_must_compare_all_pairs_of_rows(data, axis):
    model = ml.KernelRidge(lambda a, b: np.exp(-np.sum((a - b) ** 2, axis=axis)), 0.1)
    with pytest.raises(ValueError, match=r"all pairs of rows, \(60, 60\)"):
        model.fit(*data)


def test_cross_entropy_refuses_rows_or_classes_in_another_order():
    p = pd.DataFrame([[1, 0], [0, 1]], columns=["cat", "dog"])
    q = pd.DataFrame([[0.9, 0.1], [0.2, 0.8]], columns=["cat", "dog"])
    assert_allclose(ml.cross_entropy(p, q[["dog", "cat"]]), -np.log([0.9, 0.8]))
    for pair in (p, q[::-1]), (p.iloc[0], q.iloc[0][::-1]), (p, q.iloc[0][::-1]):
        with pytest.raises(ValueError, match="same index in different orders"):
            ml.cross_entropy(*pair)


def test_two_views_are_matched_by_column_name(data):
    view = pd.DataFrame(data[0], columns=["u", "v"])
    assert ml.agreement_loss(view, view[["v", "u"]], 0).value == 0


@pytest.mark.parametrize("m", [12, 14, 20, 1000])
def test_a_weighted_median_does_not_depend_on_the_unit_of_weight(m):
    for weight in 1, 0.1, 1 / m:
        assert ml.weighted_median(np.arange(m), np.full(m, weight)) == m / 2 - 1


def test_a_schedule_may_reach_zero_but_not_go_uphill():
    def descend(steps):
        return ml.descent_path(lambda w: w, [1], ml.SGD(lambda t: 0.5 - t / 4), steps)

    assert descend(3).ravel().tolist() == [1, 0.5, 0.375, 0.375]
    with pytest.raises(ValueError, match=r"is -0\.25 at step 3"):
        descend(4)


@pytest.mark.parametrize(
    ("optimizer", "name"), [(ml.Momentum, "beta"), (ml.Adam, "beta1"), (ml.Adam, "beta2")]
)
def test_a_beta_for_each_run_is_not_taken_for_one_for_each_weight(optimizer, name):
    def end(start, beta):
        return ml.descent_path(lambda w: w, start, optimizer(0.1, **{name: beta}), 3)[-1]

    assert_allclose(end(np.ones((2, 2)), [[0.5], [0.9]]), [end([1, 1], 0.5), end([1, 1], 0.9)])
    with pytest.raises(ValueError, match=f"{name} has shape"):
        end(np.ones((2, 2)), [0.5, 0.9])


@pytest.mark.parametrize("offset", [1e5, 1e7, 1.7e9])
@pytest.mark.parametrize(
    "make", [ml.LogisticRegression, lambda: ml.GeneralizedLinearModel("bernoulli")]
)
def test_an_end_time_adds_nothing_to_start_and_duration(make, offset):
    generator = np.random.default_rng(0)
    start, duration = generator.normal(size=(2, 200))
    y = generator.random(200) < ml.sigmoid(start - duration)
    X = np.column_stack([start + offset, duration, start + offset + duration])
    with_end, without = make().fit(X, y), make().fit(X[:, :2], y)
    assert with_end.converged_
    np.testing.assert_allclose(with_end.coef_[:2] + with_end.coef_[2], without.coef_, rtol=1e-5)
    assert np.abs(with_end.coef_).max() < 2
