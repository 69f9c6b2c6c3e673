"""All-reduce and federated averaging, against PyTorch and cases worked by hand."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from mldict import ml


@pytest.mark.parametrize("shape", [(1, 4), (2, 1), (5, 3), (4, 10)])
def test_the_ring_sums_vectors_of_any_length(shape):
    vectors = np.random.default_rng(0).normal(size=shape)
    held = ml.ring_all_reduce(vectors)
    assert held.shape == (2 * shape[0] - 1, *shape)
    assert_allclose(held[-1], np.broadcast_to(vectors.sum(axis=0), shape))


@pytest.mark.peers
def test_shards_give_the_gradient_of_the_batch():
    import torch

    draw = np.random.default_rng(0)
    X, y, w = draw.normal(size=(9, 4)), draw.normal(size=9), draw.normal(size=4)
    shards = np.split(np.arange(9), [2, 5])
    own = [len(rows) / 9 * ml.squared_error_gradient(X[rows], y[rows], w) for rows in shards]
    weights = torch.tensor(w, requires_grad=True)
    loss = ((torch.tensor(X) @ weights - torch.tensor(y)) ** 2).mean()
    assert_allclose(ml.ring_all_reduce(own)[-1, 1], torch.autograd.grad(loss, weights)[0].numpy())


@pytest.mark.parametrize(("local_steps", "resting"), [(1, 3), (2, 2.8), (100, 2)])
def test_drift_by_hand(local_steps, resting):
    gradients = [lambda w: 2 * w, lambda w: 6 * (w - 4)]
    assert_allclose(
        ml.federated_averaging(gradients, [7, 7], [0], 0.1, local_steps, 50)[-1], resting
    )


@pytest.mark.parametrize("sizes", [[1], [1, 0], [2, -1]])
def test_every_client_needs_a_size(sizes):
    with pytest.raises(ValueError, match="sizes"):
        ml.federated_averaging([np.sin, np.cos], sizes, [0], 0.1, 1, 1)


def test_a_larger_client_counts_for_more():
    gradients = [lambda w: w, lambda w: w - 4]
    assert_allclose(ml.federated_averaging(gradients, [1, 3], [0], 1, 1, 1)[-1], 3)
