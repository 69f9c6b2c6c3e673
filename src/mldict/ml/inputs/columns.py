"""Tables with named columns, such as pandas' DataFrame."""

from itertools import combinations
from typing import Any

from numpy.typing import ArrayLike

from mldict.ml.inputs.conversion import as_floats


def column_names(table: Any) -> list[str] | None:
    """The names of the columns, or None for an array or a list, which has none."""
    return [str(name) for name in table.columns] if hasattr(type(table), "columns") else None


def match_columns(table: Any, expected: list[str] | None, name: str = "X") -> ArrayLike:
    """The table with its columns in the ``expected`` order, if both sides have names."""
    found = None if expected is None else column_names(table)
    if expected is None or found is None or found == expected:
        return table
    if sorted(found) != sorted(expected) or len(set(found)) < len(found):
        raise ValueError(
            f"{name} has the columns {found}, but needs {expected}. "
            "To match columns by position, pass an array."
        )
    return as_floats(table, name)[:, [found.index(column) for column in expected]]


def require_same_order(*arguments: Any) -> None:
    """Refuse two tables that name the same rows in different orders: rows pair up by position.

    A Series that is not in the order of a table's rows may stand for its columns, as weights do.
    """
    tables = [each for each in arguments if hasattr(type(each), "iloc")]
    for one, other in combinations(sorted(tables, key=lambda table: table.ndim), 2):
        a, axes = one.index, other.axes if one.ndim == 1 else [other.index]
        if a.equals(other.index):
            continue
        if any(len(a) == len(b) and not a.equals(b) and a.isin(b).all() for b in axes):
            raise ValueError(
                "the two arguments have the same index in different orders. "
                "Sort both by it, or pass arrays to pair them by position."
            )
