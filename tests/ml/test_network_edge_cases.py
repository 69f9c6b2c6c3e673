"""Calls to tensors, layers and sequence models that could pass for valid, and what they give."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from mldict import ml

X = np.array([[1.0, 2], [0, -1], [3, 1]])


@pytest.mark.parametrize("score", [-400, 400])
def test_a_quotient_has_its_gradient_where_the_squared_divisor_is_out_of_range(score):
    gradient_at = ml.differentiate(lambda z: (z.exp() / z.exp().sum())[0])
    assert_allclose(gradient_at([score, score]), [0.25, -0.25])


def test_a_column_to_a_flat_list_of_powers_makes_no_square():
    assert_array_equal((ml.Tensor([2, 3]) ** np.array([1, 2])).value, [2, 9])
    with pytest.raises(ValueError, match="square"):
        ml.Tensor([[2], [3]]) ** np.array([1, 2])


def test_finite_differences_need_two_points():
    with pytest.raises(ValueError, match="h must not be 0"):
        ml.finite_differences(np.sum, [1, 2], h=0)


@pytest.mark.parametrize(
    "P",
    [
        np.float32([[0.1, 0.9, 0, 0], [0.3, 0.7, 0, 0], [0, 0, 0.2, 0.8], [0, 0, 0.6, 0.4]]),
        [[0.333333, 0.666666, 0], [0.5, 0.5, 0], [0, 0, 1]],
    ],
)
def test_rounding_does_not_join_the_parts_of_a_chain(P):
    with pytest.raises(ValueError, match="several stationary"):
        ml.stationary_distribution(P)


def test_rounding_does_not_outweigh_rare_steps():
    P = np.float32([[1 - 1e-7, 1e-7], [2e-7, 1 - 2e-7]])
    assert_allclose(ml.stationary_distribution(P), [2 / 3, 1 / 3], rtol=1e-6)


def test_each_row_pays_for_its_own_code():
    def loss(shape):
        ones, zeros = np.ones(shape), np.zeros(shape)
        return ml.vae_loss(X, ones, zeros, lambda _: ml.Tensor(X), zeros, sigma=1).value

    assert_allclose(loss((3, 1)), np.full(3, np.log(2 * np.pi) + 0.5))
    with pytest.raises(ValueError, match=r"mean must have shape \(m, k\)"):
        loss(3)


@pytest.mark.parametrize(
    "call",
    [
        lambda x: ml.add_noise(x, x[::-1], 0.5),
        lambda x: ml.add_noise(x, X, pd.Series([0.1, 0.5, 0.9])[::-1]),
        lambda x: ml.reverse_step(x, x[::-1], X, 0.1, 0.5),
    ],
)
def test_noise_in_another_order_than_its_rows_is_refused(call):
    with pytest.raises(ValueError, match="different orders"):
        call(pd.DataFrame(X))


@pytest.mark.parametrize(
    "layers",
    [
        [(np.ones((2, 2)), np.zeros(2))],
        [(np.ones(2), 0)],
        [(np.ones((2, 3)), np.arange(3)[:, None]), (np.ones((3, 1)), [0])],
    ],
    ids=["two outputs", "flat weights", "a column of biases"],
)
def test_layers_that_would_broadcast_are_refused(layers):
    with pytest.raises(ValueError, match="layers must"):
        ml.network_loss_and_gradient(layers, X, [1, 2, 3], "tanh")
    with pytest.raises(ValueError, match="layers must"):
        ml.network_output(layers, X, "tanh")


@pytest.mark.parametrize("b", [1, [1], [1, 1], [[1, 1]]])
def test_biases_may_be_one_number_or_a_row(b):
    layers = [(np.eye(2), b), (np.ones((2, 1)), 0)]
    assert_allclose(ml.network_output(layers, X, "identity"), [5, 1, 6])


def test_a_dense_layer_has_one_bias_an_output():
    with pytest.raises(ValueError, match="W has 1 column"):
        ml.Dense.of([1, 2, 3], [0, 0, 0])


def test_a_step_by_hand_leaves_the_given_weights_alone():
    W, b = np.ones((2, 2)), np.ones(2)
    for parameter in ml.Dense.of(W, b).parameters():
        parameter.value -= 1
    assert W.all() and b.all()


def test_parameters_are_found_in_dictionaries_and_nested_lists():
    first, second = (ml.Dense.of([[1]], [0]) for _ in range(2))
    network = ml.Layer()
    network.heads, network.blocks = {"mean": first}, [(second, ml.Tensor.relu), (first,)]
    assert network.parameters() == [first.W, first.b, second.W, second.b]


def test_a_momentum_that_could_make_the_variance_negative_is_refused():
    with pytest.raises(ValueError, match="momentum must be at most 1"):
        ml.BatchNorm(1, momentum=9)


def test_running_statistics_can_be_recorded():
    layer, history = ml.BatchNorm(1, momentum=0.5), []
    for _ in range(2):
        layer([[0], [2]], training=True)
        history.append((layer.running_mean, layer.running_variance))
    assert_allclose(np.squeeze(history), [[0.5, 1.5], [0.75, 1.75]])


@pytest.mark.parametrize(("Q", "K"), [(X[-1:], X), (X[-1], X), (X, X[:1])])
def test_a_mask_adds_no_queries_or_keys(Q, K):
    with pytest.raises(ValueError, match="allowed has shape"):
        ml.attention_weights(Q, K, ml.causal_mask(3))


def test_a_mask_may_serve_all_queries_or_come_in_a_stack():
    assert_array_equal(ml.attention(X, X, X, [1, 0, 0]).value, X[[0, 0, 0]])
    assert ml.attention_weights(X, X, np.ones((4, 3, 3))).shape == (4, 3, 3)


def test_several_prompts_are_not_joined_into_one():
    with pytest.raises(ValueError, match="prompt must be one text"):
        ml.generate(lambda _: np.zeros(3), [[1, 2], [0, 1]], 2, np.random.default_rng(0))


def test_the_counts_of_words_are_not_dropped():
    counts = Counter(ab=1, cd=5)
    assert ml.learn_merges(counts.elements(), 1).tolist() == [[ord("c"), ord("d")]]
    assert ml.document_term_matrix([counts.elements()], counts).tolist() == [[1, 5]]
    with pytest.raises(ValueError, match="must repeat its words"):
        ml.learn_merges(counts, 1)
    with pytest.raises(ValueError, match="must repeat its words"):
        ml.document_term_matrix([counts], ["ab", "cd"])


def test_a_network_that_blows_up_says_so_before_it_overflows():
    x = np.linspace(-1, 1, 20)
    with pytest.raises(ml.Diverged):
        ml.NeuralNetwork([4], np.random.default_rng(0), step_size=3, steps=50).fit(x, x**2)


@pytest.mark.parametrize("shape", [(2, 1), (2,)])
def test_gates_do_not_share_one_column_of_weights(shape):
    h = np.zeros((3, 1))
    with pytest.raises(ValueError, match="W needs 4 columns"):
        ml.lstm_step(X, h, h, np.ones(shape), np.ones((1, 4)), np.zeros(4))
    with pytest.raises(ValueError, match="W needs 3 columns"):
        ml.gru_step(X, h, np.ones(shape), np.ones((1, 3)), np.zeros(3))


@pytest.mark.parametrize(("frozen", "updated"), [(1, 3), (3, 1)])
def test_a_low_rank_update_has_the_outputs_of_its_layer(frozen, updated):
    A, B = ml.Tensor(np.ones((2, 1))), ml.Tensor(np.ones((1, updated)))
    with pytest.raises(ValueError, match="a column for each output"):
        ml.lora_output(X, np.ones((2, frozen)), A, B, alpha=1)
