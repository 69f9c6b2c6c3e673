"""Settings, as Python's own numbers: one of NumPy's small types would overflow in a formula."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mldict.ml.inputs.conversion import as_floats


def as_number(value: float, name: str, at_least: float = -np.inf) -> float:
    """One finite number."""
    number = as_floats(value, name)
    if number.size != 1:
        raise ValueError(f"{name} must be one number, but has shape {number.shape}")
    if not (np.isfinite(number) and number >= at_least):
        bound = f" and at least {at_least}" if at_least > -np.inf else ""
        raise ValueError(f"{name} must be finite{bound}, but is {value}")
    return number.item()


def as_count(value: float, name: str, at_least: float = -np.inf) -> int:
    """One whole number."""
    if type(value) is int and value >= at_least:
        return value
    number = as_number(value, name, at_least)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, but is {value}")
    return int(number)


def as_positive(value: float, name: str) -> float:
    """One number above 0, which may be infinite."""
    number = as_floats(value, name)
    if not (number.size == 1 and number > 0):
        raise ValueError(f"{name} must be positive, not {value}")
    return number.item()


def as_share(value: ArrayLike, name: str) -> NDArray[np.float64]:
    """A number from 0 up to but not including 1, or an array of them."""
    share = as_floats(value, name)
    if not np.all((share >= 0) & (share < 1)):
        raise ValueError(f"{name} must be at least 0 and below 1, but is {share}")
    return share


def as_zero_to_one(value: float, name: str) -> float:
    """One number from 0 to 1, such as a discount."""
    number = as_number(value, name, at_least=0)
    if number > 1:
        raise ValueError(f"{name} must be at most 1, but is {number}")
    return number
