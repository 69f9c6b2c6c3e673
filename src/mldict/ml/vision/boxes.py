"""Bounding boxes: how much they overlap, which are duplicates, and which find an object."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.arrays import Matrix, Vector, as_finite, as_vector
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.conversion import as_floats
from mldict.ml.inputs.settings import as_zero_to_one


def box_iou(a: ArrayLike, b: ArrayLike) -> Matrix:
    """Intersection over union (m, n) of each box of a (m, 4) with each box of b (n, 4).

    A box is ``(left, top, right, bottom)``, with the width right − left.
    """
    a, b = as_boxes(a, "a")[:, None], as_boxes(match_columns(b, column_names(a), "b"), "b")
    starts, ends = np.maximum(a[..., :2], b[:, :2]), np.minimum(a[..., 2:], b[:, 2:])
    shared = np.maximum(ends - starts, 0).prod(-1)
    area_a, area_b = ((box[..., 2:] - box[..., :2]).prod(-1) for box in (a, b))
    return shared / (area_a + area_b - shared)


def non_maximum_suppression(
    boxes: ArrayLike, scores: ArrayLike, threshold: float
) -> NDArray[np.intp]:
    """The row numbers of the boxes (m, 4) that survive, as integers, from the highest score down.

    Go through the boxes by falling score, the earlier row first in a tie. Keep one unless its
    :func:`box_iou` with a box that was already kept is above ``threshold``.
    """
    boxes, scores = as_scored_boxes(boxes, scores)
    threshold = as_zero_to_one(threshold, "threshold")
    overlap = box_iou(boxes, boxes)
    kept: list[int] = []
    for i in np.argsort(-scores, kind="stable"):
        if not (overlap[i, kept] > threshold).any():
            kept.append(int(i))
    return np.array(kept, dtype=np.intp)


def match_detections(
    boxes: ArrayLike, scores: ArrayLike, objects: ArrayLike, threshold: float = 0.5
) -> NDArray[np.bool_]:
    """Which of the boxes (m, 4) are hits, given the true boxes of the ``objects`` (n, 4).

    By falling score, each box claims the object that it overlaps most. It is a hit if their
    intersection over union is at least ``threshold``, and no earlier box has hit that object.
    """
    objects = match_columns(objects, column_names(boxes), "objects")
    boxes, scores = as_scored_boxes(boxes, scores)
    threshold = as_zero_to_one(threshold, "threshold")
    overlap = box_iou(boxes, as_boxes(objects, "objects"))
    hits, found = np.zeros(len(boxes), dtype=bool), set()
    for i in np.argsort(-scores, kind="stable"):
        if overlap[i].size and overlap[i].max() >= threshold and overlap[i].argmax() not in found:
            hits[i] = True
            found.add(overlap[i].argmax())
    return hits


def as_boxes(boxes: ArrayLike, name: str) -> Matrix:
    """Finite floats (m, 4), each row a box with some area. There may be no rows."""
    array = as_floats(boxes, name)
    if array.shape in ((0,), (0, 4)):
        return array.reshape(0, 4)
    if as_finite(array, name).shape[1:] != (4,):
        raise ValueError(f"{name} must have shape (m, 4), not {array.shape}")
    if (array[:, 2:] <= array[:, :2]).any():
        raise ValueError(f"each box of {name} needs left < right and top < bottom")
    return array


def as_scored_boxes(boxes: ArrayLike, scores: ArrayLike) -> tuple[Matrix, Vector]:
    """Boxes (m, 4), and one score for each."""
    require_same_order(boxes, scores)
    boxes, scores = as_boxes(boxes, "boxes"), as_floats(scores, "scores")
    scores = as_vector(scores, "scores") if scores.size else scores.ravel()
    if len(boxes) != len(scores):
        raise ValueError(f"there are {len(boxes)} boxes, but {len(scores)} scores")
    return boxes, scores
