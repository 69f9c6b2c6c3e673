"""A mixture of experts: a router decides which models answer each input."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.calculus.shapes import undo_indexing
from mldict.ml.inputs.arrays import as_finite
from mldict.ml.inputs.columns import require_same_order
from mldict.ml.inputs.settings import as_count
from mldict.ml.text.truncation import keep_top_k


def top_k_gates(scores: Tensor | ArrayLike, k: int, renormalize: bool = True) -> Tensor:
    """The softmax of a router's scores (m, experts), with all but each row's k largest set to 0.

    With ``renormalize``, each row is then divided by its sum. The choice of the k is a constant,
    but the rest is computed from tensors, so that gradients reach the scores. A tensor has
    ``.softmax()``, ``.sum(axis, keepdims)``, and its plain array as ``.value``.
    """
    scores, k = as_tensor(scores), as_count(k, "k", at_least=1)
    p = scores.softmax()
    gates = p * (keep_top_k(p.value, k) > 0)
    return gates / gates.sum(-1, keepdims=True) if renormalize else gates


def mix_experts(
    x: Tensor | ArrayLike, gates: Tensor | ArrayLike, experts: Sequence[Callable[[Tensor], Tensor]]
) -> Tensor:
    """Σₑ gates[:, e] · experts[e](x), for x (m, d) and gates (m, experts). Shape (m, outputs).

    An expert is run only on the rows whose gate for it is not 0.
    """
    require_same_order(x, gates)
    x, gates = as_tensor(x), as_tensor(gates)
    if gates.shape != (x.shape[0], len(experts)) or not gates.value.any():
        raise ValueError("gates needs a row for each of x, a column an expert, and an open gate")
    output = Tensor(0.0)
    for e, expert in enumerate(experts):
        rows = np.flatnonzero(gates.value[:, e])
        if rows.size:
            answers = expert(x[rows])
            if answers.shape[:-1] != rows.shape or output.shape[1:] not in ((), answers.shape[1:]):
                raise ValueError("each expert must give a row for each input, all of one length")
            part = gates[rows, e, None] * answers
            # Put these rows back in their places, with zeros in the others.
            spread = undo_indexing(part.value, (x.shape[0], part.shape[1]), rows)
            output = output + Tensor(spread, (part, partial(np.take, indices=rows, axis=0)))
    return output


def load_balancing_loss(scores: Tensor | ArrayLike) -> Tensor:
    """E Σₑ fₑ Pₑ, for a router's scores (m, E).

    fₑ is the share of rows whose highest score is expert e's, and Pₑ is its mean probability.
    """
    p = as_tensor(scores).softmax()
    m, E = p.shape
    f = np.bincount(as_finite(p.value, "scores").argmax(axis=1), minlength=E) / m
    return E * (f * p.mean(0)).sum()
