"""Bandits, dynamic programming and prediction, against SciPy and cases worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.optimize import linprog

from mldict import ml


def test_bounds_by_hand():
    bounds = ml.upper_confidence_bounds([[54, 4], [1, 0]], [[90, 10], [1, 1]])
    assert_allclose(bounds, [[0.9199, 1.3597], [2.1774, 1.1774]], atol=1e-4)


@pytest.mark.parametrize(("wins", "pulls"), [([0], [0]), ([2], [1]), ([-1], [1]), ([1], [1, 1])])
def test_impossible_records_are_refused(wins, pulls):
    with pytest.raises(ValueError, match="pulls"):
        ml.upper_confidence_bounds(wins, pulls)


def test_thompson_draws_follow_the_posterior():
    draws = ml.thompson_draws(np.full(5000, 2), np.full(5000, 7), np.random.default_rng(0))
    assert stats.kstest(draws, stats.beta(3, 6).cdf).pvalue > 1e-3


def test_a_greedy_agent_tries_each_arm_and_keeps_the_sure_one():
    arms, wins, pulls = ml.play_bandit([0, 1, 0], np.divide, 6, 1, np.random.default_rng(0))
    assert_array_equal(arms, [[0, 1, 2, 1, 1, 1]])
    assert_array_equal([wins[0], pulls[0]], [[0, 4, 0], [1, 4, 1]])


@pytest.mark.parametrize("slip", [0, 0.3, 1])
def test_both_iterations_solve_the_linear_program(slip):
    P, rewards = ml.gridworld(slip)
    A = (0.9 * P[:, :, :25] - np.eye(25)[:, None]).reshape(100, 25)
    best = linprog(np.ones(25), A, -rewards.ravel(), bounds=(None, None)).x
    assert_allclose(ml.value_iteration(P, rewards, 0.9, 250)[-1], best, atol=1e-7)
    assert_allclose(ml.policy_iteration(P, rewards, 0.9)[-1], best, atol=1e-7)


def test_sweeps_by_hand():
    values = ml.value_iteration([[0, 1], [1, 1]], [[1, 0], [2, 2]], 0.9, 3)
    assert_allclose(values, [[0, 0], [1, 2], [1.9, 3.8], [3.42, 5.42]])


def test_prediction_by_hand():
    episodes = [[0, 1, 2, 3]] * 2, [[0, 0, 1, 0]] * 2, [0.5] * 3, 0.1
    assert_allclose(ml.td_prediction(*episodes)[1:], [[0.5, 0.5, 0.55], [0.5, 0.505, 0.595]])
    assert_allclose(ml.monte_carlo_prediction(*episodes)[1], 0.55)


def test_td_does_not_take_a_cut_for_the_end():
    assert_allclose(ml.td_prediction([[0, 1]], [[1, 7]], [0, 4], 1, 0.5)[-1], [3, 4])


@pytest.mark.parametrize("predict", [ml.td_prediction, ml.monte_carlo_prediction])
def test_nothing_is_earned_after_the_end(predict):
    assert_allclose(predict([[0, 1, 1]], [[-1, -1, -1]], [0], 1)[-1], [-1])


def test_a_column_of_arms_is_not_taken_for_bandits_with_one_arm_each():
    with pytest.raises(ValueError, match="along the last axis"):
        ml.upper_confidence_bounds([[54], [4]], [[90], [10]])
