"""Adversarial examples: small changes of an input that raise a model's loss."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.inputs.arrays import Vector, as_finite, as_shaped
from mldict.ml.inputs.settings import as_count, as_number


def gradient_sign_attack(
    gradient_at: Callable[[Vector], Vector],
    images: ArrayLike,
    epsilon: float,
    step_size: float,
    steps: int,
) -> Vector:
    """The images after ``steps`` steps up a loss, whose gradient at x is ``gradient_at(x)``.

    Start at the images. A step adds ``step_size`` times the sign of the gradient, which is 0 for 0.
    Each pixel is then clipped to within ``epsilon`` of its first value, and to the range 0 to 1.
    One step of size ``epsilon`` is the fast gradient sign method.
    """
    images, steps = as_finite(images, "images"), as_count(steps, "steps", at_least=0)
    epsilon, step_size = as_number(epsilon, "epsilon", 0), as_number(step_size, "step_size", 0)
    if images.min() < 0 or images.max() > 1:
        raise ValueError("images must hold pixels from 0 to 1")
    lowest, highest = np.maximum(images - epsilon, 0), np.minimum(images + epsilon, 1)
    x = images.copy()
    for _ in range(steps):
        g = as_shaped(gradient_at(x), "the gradient", images, "the images")
        x = np.clip(x + step_size * np.sign(g), lowest, highest)
    return x
