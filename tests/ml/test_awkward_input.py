"""Nothing in mldict.ml turns awkward input into a wrong number.

Each argument of each public function and method is replaced in turn by an awkward form of itself.
"""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from ml.examples import (
    CLASSES,
    ESTIMATORS,
    FUNCTIONS,
    LAYERS,
    OPTIMIZERS,
    PUBLIC,
    ROWS,
    arguments,
    methods,
    whole,
)
from mldict import ml

pytestmark = pytest.mark.filterwarnings(
    "ignore::mldict.ml.NotConverged",
    "ignore:invalid value:RuntimeWarning",
    "ignore::PendingDeprecationWarning",
)


def fitted(name):
    """The arguments of the constructor, of fit and of each method, and a run of them all."""
    estimator = PUBLIC[name]
    steps = {"__init__": estimator, "fit": estimator.fit, **methods(name)}

    def draw():
        return {
            (step, parameter): value
            for seed, (step, code) in enumerate(steps.items())
            for parameter, value in arguments(name, code, seed).items()
        }

    def run(given):
        own = {step: {p: v for (s, p), v in given.items() if s == step} for step in steps}
        model = estimator(**own["__init__"]).fit(**own["fit"])
        return [getattr(model, method)(**own[method]) for method in methods(name)]

    return draw, run


def used(name, method, parameters):
    """The same for an object that is made and then has one method called, such as a layer."""

    def draw():
        given = arguments(name, PUBLIC[name])
        return given | {("then", p): v for p, v in arguments(name, parameters, seed=1).items()}

    def run(given):
        own = [value for key, value in given.items() if isinstance(key, str)]
        then = [value for key, value in given.items() if not isinstance(key, str)]
        result = getattr(PUBLIC[name](*own), method)(*then, *[True] * (name in LAYERS))
        return [*map(ord, result)] if isinstance(result, str) else result

    return draw, run


def called(name):
    """The same for a function. A function that it returns is called in turn."""

    def draw():
        given = arguments(name, PUBLIC[name])
        return given | {"then": np.array([3.0, 100])} if name == "differentiate" else given

    def run(given):
        result = PUBLIC[name](**{p: value for p, value in given.items() if p != "then"})
        return result(given["then"]) if callable(result) else result

    return draw, run


def tensor_arithmetic():
    def draw():
        generator = np.random.default_rng(0)
        return {key: whole(3, 3)(generator) for key in "abcdefgh"} | {"n": 2}

    def run(v):
        x = ml.Tensor(v["a"])
        y = (v["b"] - (v["c"] + x @ v["d"] + v["e"]) * v["f"] - v["g"]) ** v["n"] + v["h"] * -x
        y.mean().backward()
        return y.value, x.grad, x.tanh().value

    return draw, run


CASES = {name: fitted(name) for name in ESTIMATORS}
CASES |= {name: called(name) for name in FUNCTIONS} | {"Tensor": tensor_arithmetic()}
CASES |= {name: used(name, "__call__", lambda x: x) for name in LAYERS}
CASES |= {name: used(name, "step", ml.SGD.step) for name in OPTIMIZERS}
CASES |= {"Vocabulary": used("Vocabulary", "decode", lambda ids: ids)}
ROW_NUMBERS = {"batches", "folds"}


def numbers(result):
    """All that a call returned, in one flat array."""
    result = result.value if isinstance(result, ml.Tensor) else result
    if isinstance(result, list | tuple | Iterator):
        return np.concatenate([numbers(part) for part in result])
    if np.asarray(result).dtype.kind == "M":
        result = (result - np.datetime64(0, "D")) / np.timedelta64(1, "D")
    cells = np.array(result, dtype=object).ravel()
    return np.array([np.nan if pd.isna(cell) else cell for cell in cells], dtype=complex)


def variants(value, change):
    """The changed forms of a number or array, or of the first one inside a list."""
    if isinstance(value, list | tuple):
        return [(label, [new, *value[1:]]) for label, new in variants(value[0], change)]
    if isinstance(value, int | float | np.ndarray) and not isinstance(value, bool):
        return list(change(np.asarray(value)))
    return []


def trials(name, change):
    """For each awkward form of each argument: its key, a label, and the outcome or the error."""
    draw, run = CASES[name]
    for key, value in draw().items():
        for label, new in variants(value, change):
            try:
                yield key, label, numbers(run(draw() | {key: new}))
            except ValueError as error:
                yield key, label, error


def table(array, **options):
    return (pd.Series if array.ndim == 1 else pd.DataFrame)(array, **options)


def same_numbers(array):
    for kind in bool, np.uint8, np.int8, np.int16, np.uint64, np.float16, np.float32, np.longdouble:
        if np.array_equal(array.astype(kind), array):
            yield kind.__name__, array.astype(kind)[()]
    yield "big-endian", array.astype(array.dtype.newbyteorder(">"))
    yield "nothing masked", np.ma.array(array, mask=False)
    yield "read-only", np.broadcast_to(array, array.shape)
    if array.ndim:
        yield "list", array.tolist()
        yield "objects", array.astype(object)
    if array.ndim in (1, 2):
        yield "pandas", table(array)
        yield "nullable", table(array).convert_dtypes()
    if array.ndim == 2:
        yield "matrix", np.matrix(array)


def one_missing(array):
    place = np.arange(array.size).reshape(array.shape) == array.size // 2
    yield "masked", np.ma.array(array, mask=place)
    yield "NaN", np.where(place, np.nan, array)[()]
    for gap in pd.NA, pd.NaT, np.datetime64("NaT", "ns"), *[None] * bool(array.ndim):
        cells = array.astype(object)
        cells[place] = [gap]
        yield repr(gap), cells.tolist()
    if array.ndim:
        yield "masked rows", list(np.ma.array(array, mask=place))
        yield "NaT among dates", np.where(place, np.datetime64("NaT"), array.astype("M8[D]"))
    if array.ndim in (1, 2):
        yield "nullable", table(array).convert_dtypes().mask(place)


def not_real(array):
    yield "complex", (array + 1j)[()]
    cells = array.astype(object)
    cells.flat[0] = np.complex64(1j)
    yield "complex object", cells


def test_every_public_name_is_covered():
    for name in PUBLIC.keys() - CASES.keys() - {"Layer"}:
        is_type_alias = name not in CLASSES and hasattr(PUBLIC[name], "__origin__")
        assert is_type_alias or issubclass(PUBLIC[name], Exception | tuple), f"no case for {name}"


@pytest.mark.parametrize("name", CASES)
def test_the_type_of_a_number_changes_nothing(name):
    draw, run = CASES[name]
    expected = numbers(run(draw()))
    for key, label, outcome in trials(name, same_numbers):
        if isinstance(outcome, ValueError):
            assert key in ROW_NUMBERS and "row numbers" in str(outcome), (key, label, outcome)
        else:
            assert_allclose(outcome, expected, rtol=1e-12, err_msg=f"{key} as {label}")


@pytest.mark.parametrize("name", CASES)
def test_a_missing_value_is_refused_or_stays_missing(name):
    draw, run = CASES[name]
    expected = numbers(run(draw()))
    for key, label, outcome in trials(name, one_missing):
        if not isinstance(outcome, ValueError):
            gaps = np.isnan(outcome)
            assert gaps.any(), f"{key} with {label} gave only numbers"
            assert_allclose(outcome[~gaps], expected[~gaps], err_msg=f"{key} with {label}")


@pytest.mark.parametrize("name", CASES)
def test_no_imaginary_part_is_dropped(name):
    for key, label, outcome in trials(name, not_real):
        only_moves_rows = name == "train_test_split" and key in ("X", "y")
        kept = outcome.imag.any() if only_moves_rows else isinstance(outcome, ValueError)
        assert kept, f"{key} as {label}"


@pytest.mark.parametrize("name", CASES)
def test_columns_are_matched_by_name(name):
    draw, run = CASES[name]
    keys = [k for k, v in draw().items() if isinstance(v, np.ndarray) and v.shape[1:] == (3,)]
    # These columns are not features: components, a batch's rows, or the axes of plain matrices.
    keys = [
        k for k in keys if k not in ("batches", ("inverse_transform", "Z")) and name != "Tensor"
    ]
    tables = {key: pd.DataFrame(draw()[key], columns=[*"abc"]) for key in keys}
    expected = numbers(run(draw()))
    assert_allclose(numbers(run(draw() | tables)), expected, rtol=1e-9)
    # The first table, or the one that is fitted, sets the order for the others.
    for key in sorted(keys, key=lambda key: key != ("fit", "X"))[1:]:
        shuffled = tables | {key: tables[key][[*"cab"]]}
        assert_allclose(numbers(run(draw() | shuffled)), expected, rtol=1e-9, err_msg=str(key))
        for names in "abd", "aab":
            with pytest.raises(ValueError, match="has the columns"):
                run(draw() | tables | {key: tables[key].set_axis([*names], axis=1)})


@pytest.mark.parametrize("gap", [np.nan, None, pd.NA, pd.NaT, np.ma.masked])
@pytest.mark.parametrize("form", [list, pd.Series, lambda cells: np.array(cells, dtype=object)])
def test_a_gap_among_text_labels_is_no_class(gap, form):
    y, x = form(["a", "b", gap, "a"]), np.arange(4)
    uses = [
        lambda: ml.one_hot(y),
        lambda: ml.one_hot(["a"], y),
        lambda: ml.accuracy(y, y),
        lambda: ml.confusion_matrix(y, y),
        lambda: ml.DecisionTreeClassifier().fit(x, y),
        lambda: ml.one_hot(ml.train_test_split(x, y, 0.25)[2]),
        lambda: ml.cross_validate(ml.DecisionTreeClassifier, x, y, ml.k_fold(4, 2), ml.accuracy),
    ]
    for use in uses:
        with pytest.raises(ValueError, match="missing or non-text label in row 2"):
            use()


def test_a_nan_that_numpy_made_into_text_is_no_class():
    with pytest.raises(ValueError, match="row 1"):
        ml.one_hot(np.array(["a", np.nan]))


@pytest.mark.parametrize(
    "labels",
    [
        np.array([b"b", b"a", b"b"]),
        np.array(["b", "a", "b"], dtype="T"),
        pd.Categorical(["b", "a", "b"]),
        np.array([2, 1, 2], dtype="M8[D]"),
        pd.Series(np.array([2, 1, 2], dtype="M8[s]")).dt.tz_localize("UTC"),
        np.array([2**60 + 1, 2**60, 2**60 + 1]),
        np.array([2**60 + 1, 2**60, 2**60 + 1], dtype=object),
    ],
)
def test_labels_of_any_type_stay_apart(labels):
    assert ml.one_hot(labels).tolist() == [[0, 1], [1, 0], [0, 1]]
    assert ml.confusion_matrix(labels, labels).tolist() == [[1, 0], [0, 2]]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (np.array([1, 2], dtype="M8[D]"), "Choose a unit"),
        (np.array([1, 2], dtype="m8[ns]"), "Choose a unit"),
        ([1.5, np.timedelta64(1, "ns")], "Choose a unit"),
        (np.zeros(2, dtype=[("a", float)]), "records"),
        (np.array([2**60, 2**60 + 1]), "would round"),
        ([0.5, 2**60 + 1], "would round"),
        (pd.DataFrame({"a": [0.5], "b": [2**60 + 1]}), "would round"),
        ([10**400], "too large"),
        ({1, 2}, "array of numbers"),
        (np.ma.masked_equal([1, -999], -999), r"x\[1\] is missing"),
    ],
)
def test_what_floats_cannot_hold_is_refused(values, message):
    with pytest.raises(ValueError, match=message):
        ml.as_finite(values, "x")


def test_what_floats_can_hold_is_taken():
    assert_array_equal(
        ml.as_finite([2**60, Decimal("0.5"), True, 1e300], "x"), [2**60, 0.5, 1, 1e300]
    )
    plain = np.ones(3)
    assert ml.as_finite(plain, "x") is plain


def test_pixels_do_not_wrap_around():
    assert ml.squared_distances(np.uint8([[10]]), np.uint8([[200]])) == 36_100


def test_what_a_callback_returns_is_converted_too():
    assert ml.finite_differences(lambda w: np.uint8(10 - w[0]), [5], h=1) == -1
    with pytest.raises(ValueError, match="the gradient must be an array of numbers"):
        ml.gradient_descent(lambda w: w * 1j, [1], 0.1, 2)


def test_z_scores_go_back_by_name():
    X = pd.DataFrame({"a": [0, 2], "b": [10, 30]})
    back = ml.Standardizer().fit(X).inverse_transform(pd.DataFrame({"b": [1], "a": [-1]}))
    assert back.tolist() == [[0, 30]]


@pytest.mark.parametrize("name", CASES)
def test_labels_in_another_order_than_their_rows_are_refused(name):
    draw, run = CASES[name]
    tables = {
        k: table(v) for k, v in draw().items() if isinstance(v, np.ndarray) and len(v) == ROWS
    }
    paired = {"y", "probabilities"}
    for key in (key for key in tables if {key, key[-1]} & paired and len(tables) > 1):
        with pytest.raises(ValueError, match="same index in different orders"):
            run(draw() | tables | {key: tables[key][::-1]})


def labelled(array):
    """A table whose axes have the same names wherever they have the same length."""
    axes = [[f"{i} of {n}" for i in range(n)] for n in array.shape]
    return table(array, **dict(zip(["index", "columns"], axes, strict=False)))


# These do not pair their arguments up: most set each row of one against every row of the other.
UNPAIRED = {
    *("squared_distances", "linear_kernel", "polynomial_kernel", "rbf_kernel", "box_iou"),
    *("ideal_noise", "tf_idf", "score_tiles", "flash_attention", "individual_curves"),
    *("partial_dependence", "run_autoregression", "Tensor"),
}


@pytest.mark.parametrize("name", [name for name in CASES if name not in UNPAIRED])
def test_no_table_is_paired_with_one_in_another_order(name):
    draw, run = CASES[name]
    tables = {k: labelled(v) for k, v in draw().items() if getattr(v, "ndim", 0) in (1, 2)}
    tables.pop("queries", None)
    expected, wrong = numbers(run(draw() | tables)), []
    for key, one in tables.items():
        call = [t for k, t in tables.items() if k != key and call_of(k) == call_of(key)]
        paired = any(len(one) in (t.shape if one.ndim == 1 else t.shape[:1]) for t in call)
        if paired:
            with suppress(ValueError):
                outcome = numbers(run(draw() | tables | {key: one[::-1]}))
                wrong += [key] * (outcome != pytest.approx(expected, nan_ok=True))
    assert not wrong


def call_of(key):
    return None if isinstance(key, str) else key[0]


def test_a_shuffled_square_table_goes_with_its_labels():
    X = pd.DataFrame(np.diag([1, 2, 4])).iloc[[2, 0, 1]]
    assert_allclose(ml.least_squares(X, pd.Series([1, 4, 12]).iloc[[2, 0, 1]]), [1, 2, 3])


@pytest.mark.parametrize("dtype", [object, complex])
def test_a_complex_number_is_refused_in_an_array_of_its_own(dtype):
    with pytest.raises(ValueError, match="it is complex"):
        ml.sigmoid([np.array(np.complex128(1j), dtype=dtype), None])
