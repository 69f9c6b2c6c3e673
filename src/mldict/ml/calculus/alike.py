"""Several tensors that pair up entry by entry."""

from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import require_same_order


def as_alike_tensors(*given: Tensor | ArrayLike) -> list[Tensor]:
    """The arguments as tensors, in order. They must have one shape."""
    require_same_order(*given)
    tensors = [as_tensor(numbers) for numbers in given]
    if len({tensor.shape for tensor in tensors}) > 1:
        shapes = ", ".join(str(tensor.shape) for tensor in tensors)
        raise ValueError(f"the arguments must have one shape, not {shapes}")
    return tensors
