"""Adaptive steps, boxes, masks, contrast, flows and attacks, against outside references."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from sklearn import metrics

from mldict import ml


@pytest.fixture
def draw():
    return np.random.default_rng(0)


@pytest.mark.peers
@pytest.mark.parametrize("name", ["AdaGrad", "RMSProp"])
def test_adaptive_steps_match_pytorch(name, draw):
    import torch

    w = torch.zeros(4, dtype=torch.float64, requires_grad=True)
    theirs = (
        torch.optim.Adagrad([w], 0.1) if name == "AdaGrad" else torch.optim.RMSprop([w], 0.1, 0.9)
    )
    ours, v = getattr(ml, name)(0.1), np.zeros(4)
    for g in draw.normal(size=(20, 4)) * [0, 1e-9, 1, 1e3]:
        w.grad, v = torch.tensor(g), ours.step(v, g)
        theirs.step()
        assert_allclose(v, w.detach(), rtol=1e-9)


@pytest.mark.peers
def test_receptive_field_is_where_pytorch_finds_a_gradient():
    import torch

    layers = [(3, 2, 1), (2, 3, 2), (4, 1, 3)]
    x = signal = torch.ones(1, 1, 100, requires_grad=True)
    for size, stride, dilation in layers:
        x = torch.conv1d(x, torch.ones(1, 1, size), stride=stride, dilation=dilation)
    x[0, 0, 0].backward()
    assert ml.receptive_field(layers) == signal.grad[0, 0].nonzero().max() + 1
    assert ml.receptive_field([]) == 1


def test_overlaps_match_scikit_learn():
    boxes, masks = [[0, 0, 4, 5], [2, 1, 7, 4], [5, 6, 8, 8]], np.zeros((3, 8, 8))
    for mask, (left, top, right, bottom) in zip(masks, boxes, strict=True):
        mask[top:bottom, left:right] = 1
    for i, j in np.ndindex(3, 3):
        flat = masks[i].ravel(), masks[j].ravel()
        assert_allclose(ml.box_iou(boxes, boxes)[i, j], metrics.jaccard_score(*flat))
        assert_allclose(ml.dice_coefficient(masks[i], masks[j]).value, metrics.f1_score(*flat))


def test_a_suppressed_box_suppresses_nothing():
    chain = [[4, 0, 14, 1], [2, 0, 12, 1], [0, 0, 10, 1]]
    assert ml.non_maximum_suppression(chain, [1, 2, 3], 0.5).tolist() == [2, 0]
    assert ml.non_maximum_suppression(chain, [1, 1, 1], 0.5).tolist() == [0, 2]


def test_an_object_is_hit_once_and_by_the_highest_score_that_fits():
    objects = [[0, 0, 10, 1], [20, 0, 30, 1]]
    boxes = [[0, 0, 10, 1], [1, 0, 11, 1], [26, 0, 36, 1], [20, 0, 25, 1]]
    assert ml.match_detections(boxes, [1, 2, 4, 3], objects).tolist() == [False, True, False, True]


def test_an_image_may_have_no_boxes():
    assert ml.non_maximum_suppression([], [], 0.5).tolist() == []
    assert ml.match_detections([], [], [[0, 0, 1, 1]]).tolist() == []
    assert ml.match_detections([[0, 0, 1, 1]], [1], []).tolist() == [False]


@pytest.mark.peers
@pytest.mark.parametrize(("size", "stride"), [(1, 1), (3, 1), (3, 2), (2, 3)])
def test_transposed_convolution_matches_pytorch(size, stride, draw):
    import torch

    arrays = draw.normal(size=(2, 3, 4, 5)), draw.normal(size=(3, 2, size, size))
    ours, theirs = [*map(ml.Tensor, arrays)], [torch.tensor(a, requires_grad=True) for a in arrays]
    y, z = ml.transposed_convolve(*ours, stride), torch.conv_transpose2d(*theirs, stride=stride)
    assert_allclose(y.value, z.detach(), atol=1e-12)
    (y**2).sum().backward()
    (z**2).sum().backward()
    for a, b in zip(ours, theirs, strict=True):
        assert_allclose(a.grad, b.grad, atol=1e-10)


@pytest.mark.peers
def test_info_nce_matches_pytorch(draw):
    import torch
    from torch.nn.functional import cross_entropy, normalize

    a, b = draw.normal(size=(2, 6, 4))
    u = torch.tensor(a, requires_grad=True)
    loss = cross_entropy(normalize(u) @ normalize(torch.tensor(b)).T / 0.2, torch.arange(6))
    loss.backward()
    assert_allclose(ml.info_nce(a, b, 0.2).value, loss.item())
    assert_allclose(ml.differentiate(lambda x: ml.info_nce(x, b, 0.2))(a), u.grad)


def test_a_flow_is_invertible_and_has_the_density_that_its_jacobian_gives(draw):
    networks = [ml.Sequential(ml.Dense(2, 4, draw), ml.Tensor.tanh) for _ in range(3)]
    Z = draw.normal(size=(5, 4))
    X = ml.flow_from_noise(Z, networks)
    assert_allclose(ml.flow_to_noise(X, networks)[0].value, Z)
    J = [ml.jacobian(lambda v: ml.flow_from_noise(v[None], networks)[0], z) for z in Z]
    expected = stats.norm.logpdf(Z).sum(1) - np.linalg.slogdet(J)[1]
    assert_allclose(ml.flow_log_density(X, networks).value, expected)


def test_an_attack_stays_near_the_image_and_inside_the_range():
    image, slope = np.array([0.5, 0.5, 0.5, 0.9, 0.1]), np.array([2, -3, 0, 1, -1])
    attacked = ml.gradient_sign_attack(lambda x: slope, image, 0.25, 0.125, 9)
    assert_array_equal(attacked, [0.75, 0.25, 0.5, 1, 0])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ml.receptive_field([(3, 0, 1)]), "at least 1"),
        (lambda: ml.box_iou([[2, 2, 1, 1]], [[0, 0, 1, 1]]), "left < right"),
        (lambda: ml.box_iou([0, 0, 1, 1], [[0, 0, 1, 1]]), r"shape \(m, 4\)"),
        (lambda: ml.non_maximum_suppression([[0, 0, 1, 1]], [1, 2], 0.5), "2 scores"),
        (lambda: ml.dice_coefficient([[0, 0]], [[0, 0]]), "empty"),
        (lambda: ml.dice_coefficient([[0, 255]], [[0, 1]]), "from 0 to 1"),
        (lambda: ml.transposed_convolve(np.ones((1, 2, 3, 3)), np.ones((1, 2, 2, 2))), "suit"),
        (lambda: ml.info_nce([[0, 0], [1, 1]], np.eye(2), 1), "zero vector"),
        (lambda: ml.flow_log_density(np.ones((2, 3)), []), "even"),
        (lambda: ml.gradient_sign_attack(np.sign, [16], 1, 1, 1), "from 0 to 1"),
        (lambda: ml.gradient_sign_attack(lambda x: x[:, None], [0, 1], 1, 1, 1), "shape of the"),
        (lambda: ml.gradient_sign_attack(np.sum, [0, 1], 1, 1, 1), "shape of the"),
        (lambda: ml.flow_log_density(np.ones((3, 4)), [ml.Tensor.tanh]), "4 columns, not 2"),
        (lambda: ml.non_maximum_suppression([[0, 0, 1, 1]], [1], 50), "at most 1"),
        (lambda: ml.match_detections([[0, 0, 1, 1]], [1], [[0, 0, 1, 1]], 50), "at most 1"),
    ],
)
def test_what_would_give_a_wrong_number_is_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
