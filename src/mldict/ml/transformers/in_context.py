"""The simplest layer that can learn from examples in its input."""

from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import require_same_order


def linear_attention_layer(
    tokens: Tensor | ArrayLike,
    W_Q: Tensor | ArrayLike,
    W_K: Tensor | ArrayLike,
    W_V: Tensor | ArrayLike,
) -> Tensor:
    """tokens + Q Kᵀ V / m: self-attention with no softmax, added to its input.

    ``tokens`` is (…, m + 1, width): m examples and then one question. Q is all the tokens times
    ``W_Q``. K and V are the m examples alone, times ``W_K`` and ``W_V``. Each W is (width, width).
    The result is computed from tensors, so that gradients reach the weights. A tensor has no
    ``.T``: ``K.swapaxes()`` transposes each matrix of a stack.
    """
    require_same_order(W_Q, W_K, W_V)
    tokens = as_tensor(tokens)
    if len(tokens.shape) < 2 or tokens.shape[-2] < 2:
        raise ValueError(f"tokens must hold an example and a question, not shape {tokens.shape}")
    if any(as_tensor(W).shape[-2:] != tokens.shape[-1:] * 2 for W in (W_Q, W_K, W_V)):
        raise ValueError(f"each W must have the shape {tokens.shape[-1:] * 2}")
    examples = tokens[..., :-1, :]
    Q, K, V = tokens @ W_Q, examples @ W_K, examples @ W_V
    return tokens + Q @ (K.swapaxes() @ V / examples.shape[-2])  # KᵀV is smaller than QKᵀ.
