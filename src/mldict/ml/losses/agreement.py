"""A loss without labels: two views of one thing should get the same features."""

from numpy.typing import ArrayLike

from mldict.ml.calculus.autodiff import Tensor, as_tensor
from mldict.ml.inputs.columns import column_names, match_columns, require_same_order
from mldict.ml.inputs.settings import as_number


def agreement_loss(a: Tensor | ArrayLike, b: Tensor | ArrayLike, penalty: float) -> Tensor:
    """mean((a − b)²) + penalty · (shortfall(a) + shortfall(b)), for two views' features, (m, k).

    The shortfall is the mean, over the k columns, of max(1 − s, 0), which is ``(1 - s).relu()``.
    Here s = √(v + 10⁻⁸), and v is the column's mean squared distance from its own mean.
    """
    require_same_order(a, b)
    a, b = as_tensor(a), as_tensor(match_columns(b, column_names(a), "b"))
    penalty = as_number(penalty, "penalty", at_least=0)
    if a.value.ndim != 2 or a.shape != b.shape:
        raise ValueError(f"a and b must have one shape, (m, k), but have {a.shape} and {b.shape}")

    def shortfall(z: Tensor) -> Tensor:
        v = ((z - z.mean(0)) ** 2).mean(0)
        s = (v + 1e-8) ** 0.5  # numerical guard: at 0 the root has no slope
        return (1 - s).relu().mean()

    return ((a - b) ** 2).mean() + penalty * (shortfall(a) + shortfall(b))
