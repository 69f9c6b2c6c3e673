"""BLEU, beam search, flash attention, distillation, pruning, experts and autoregression."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.signal import lfilter
from scipy.special import logsumexp, softmax

from mldict import ml


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


def test_bleu_by_hand():
    text, reference = "the dog sat on the mat", "the dog sat on the old mat"
    assert_allclose(ml.bleu([text.split()], [[reference.split()]]), np.exp(-1 / 6) * 0.4**0.25)
    assert ml.bleu([[]], [[reference.split()]]) == 0


def test_bleu_takes_the_shorter_reference_on_a_tie():
    assert ml.bleu([list("abcde")], [[list("abcdef"), list("wxyz")]]) == 1


@pytest.mark.parametrize(
    ("candidates", "references"),
    [(["a b"], [[["a"]]]), ([["a"]], [["a"]]), ([["a"]], [[]]), ([["a"]], []), ([], [])],
)
def test_bleu_refuses_the_wrong_nesting(candidates, references):
    with pytest.raises(ValueError, match="must"):
        ml.bleu(candidates, references)


def test_a_wider_beam_can_do_worse():
    def next_scores(ids):
        after_a = [0.28, 0.24, 0.24, 0.24] if len(ids) == 1 else [1, 0, 0, 0]
        p = [0.6, 0.4, 0, 0] if not len(ids) else [0.5, 0.5, 0, 0] if ids[0] else after_a
        with np.errstate(divide="ignore"):
            return np.log(p)

    found = [ml.beam_search(next_scores, [], 3, width)[0][1] for width in (1, 2, 20)]
    assert_allclose(np.exp(found), [0.168, 0.1, 0.168])


def test_a_beam_stops_when_all_have_ended():
    ((ids, total),) = ml.beam_search(lambda ids: np.log([0.1, 0.9]), [0], 50, 1, end=1)
    assert ids.tolist() == [1]
    assert_allclose(total, np.log(0.9))


@pytest.mark.peers
@pytest.mark.parametrize("causal", [False, True])
@pytest.mark.parametrize(("n", "k", "block"), [(7, 7, 3), (5, 9, 2), (9, 5, 4), (4, 4, 100)])
def test_flash_attention_against_pytorch(n, k, block, causal):
    import torch

    Q, (K, V) = np.cos(normal(n, 4)), normal(2, k, 4)
    theirs = torch.nn.functional.scaled_dot_product_attention(
        *(torch.tensor(x)[None] for x in (Q, K, V)), is_causal=causal
    )
    output, log_sums = ml.flash_attention(Q, K, V, block, causal)
    assert_allclose(output, theirs[0], atol=1e-12)
    scores = np.where(np.tri(n, k) if causal else 1, Q @ K.T / 2, -np.inf)
    assert_allclose(log_sums, logsumexp(scores, axis=1))


def test_the_question_is_no_key_in_linear_attention():
    tokens, (W_Q, W_K, W_V) = normal(5, 3), np.cos(normal(3, 3, 3))
    scores = tokens @ W_Q @ (tokens @ W_K).T * [1, 1, 1, 1, 0]
    found = ml.linear_attention_layer(tokens, W_Q, W_K, W_V).value
    assert_allclose(found, tokens + scores @ tokens @ W_V / 4)


@pytest.mark.peers
def test_distillation_and_pruning_against_pytorch():
    import torch
    from torch.nn.utils import prune

    z, v = torch.tensor(normal(2, 6, 5))
    kl = torch.nn.functional.kl_div(
        (z / 3).log_softmax(-1), (v / 3).softmax(-1), reduction="batchmean"
    )
    assert_allclose(ml.distillation_loss(z.numpy(), v.numpy(), 3).value, 9 * kl)
    for share in 0.0, 0.25, 0.61, 1.0:
        theirs = prune.L1Unstructured(share).compute_mask(z, torch.ones_like(z))
        assert_array_equal(ml.magnitude_mask(z.numpy(), share), theirs)


def test_tied_weights_are_pruned_in_order():
    assert ml.magnitude_mask([1, -1, 1, -1], 0.5).tolist() == [False, False, True, True]


def test_gradients_pass_through_sparse_routing():
    router, matrices = np.sin(normal(3, 4)), normal(4, 3, 2)
    experts = [lambda x, W=W: (x @ W).tanh() for W in matrices]

    def loss(x):
        output = ml.mix_experts(x, ml.top_k_gates(x @ router, 2), experts)
        return (output**2).sum() + ml.load_balancing_loss(x @ router)

    x = normal(6, 3)
    measured = ml.finite_differences(lambda x: loss(x).value, x)
    assert_allclose(ml.differentiate(loss)(x), measured, atol=1e-7)


def test_plain_gates_keep_their_probabilities():
    gates = ml.top_k_gates([[0, 2, 1]], 1, renormalize=False).value
    assert_allclose(gates, [softmax([0, 2, 1]) * [0, 1, 0]])


def test_an_autoregression_is_a_recursive_filter():
    shocks = normal(3, 20)
    found = ml.run_autoregression([0, 0], [0.5, -0.3], 2, shocks)
    assert_allclose(found, lfilter([1], [1, -0.5, 0.3], shocks + 2))


@pytest.mark.peers
def test_autoregression_against_statsmodels():
    from statsmodels.tsa.ar_model import AutoReg
    from statsmodels.tsa.arima.model import ARIMA

    y = ml.run_autoregression([10], [0.5], 5, normal(200))
    fit, (phi, b) = AutoReg(y, lags=3).fit(), ml.fit_autoregression(y, 3)
    assert_allclose([b, *phi], fit.params)
    assert_allclose(ml.run_autoregression(y, phi, b, np.zeros(5)), fit.forecast(5))
    # ARIMA's constant is the series' mean, and not our b.
    (phi,), b = ml.fit_autoregression(y, 1)
    assert_allclose(ARIMA(y, order=(1, 0, 0)).fit().params[:2], [b / (1 - phi), phi], atol=0.02)


def test_a_word_counts_as_often_as_in_the_one_reference_that_has_it_most():
    references = ["the cat is on the mat", "there is a cat on the mat"]
    assert ml.clipped_matches(["the"] * 7, [text.split() for text in references], 1) == (2, 7)


@pytest.mark.parametrize(("alpha", "best"), [(0, [1]), (1, [0, 0])])
def test_dividing_by_the_length_favours_the_longer_text(alpha, best):
    found = ml.beam_search(lambda ids: np.log([0.6, 0.4]), [], 2, 2, end=1, alpha=alpha)
    assert found[0][0].tolist() == best


def test_a_wide_beam_lists_no_sequence_that_the_model_rules_out():
    def next_scores(ids):
        assert 1 not in ids
        return [0, -np.inf, 0]

    found = ml.beam_search(next_scores, [], 2, width=9, end=2)
    assert [ids.tolist() for ids, _ in found] == [[2], [0, 2], [0, 0]]
    assert np.exp([total for _, total in found]) == pytest.approx([0.5, 0.25, 0.25])


def test_beam_search_refuses_an_end_that_no_token_is():
    with pytest.raises(ValueError, match="one of the 2 IDs"):
        ml.beam_search(lambda ids: [0, 0], [], 2, 2, end=2)


@pytest.mark.parametrize("narrow", [lambda x: x.sum(1), lambda x: x.sum(1, keepdims=True)])
def test_experts_whose_answers_would_broadcast_are_refused(narrow):
    with pytest.raises(ValueError, match="all of one length"):
        ml.mix_experts(np.eye(2), np.full((2, 2), 0.5), [lambda x: x, narrow])


def test_linear_attention_refuses_values_that_would_broadcast():
    with pytest.raises(ValueError, match="each W"):
        ml.linear_attention_layer(np.ones((3, 2)), np.eye(2), np.eye(2), np.ones((2, 1)))
