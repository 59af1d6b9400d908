"""Lists, arrays and data-frame columns as NumPy arrays, with nothing missing and nothing lost."""

import math
import sys
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from rocteach.display import listing
from rocteach.language import tr

# Past this size, a float64 cannot hold every whole number.
EXACT_INTEGERS = 2**53


def as_array(values: Any, name: str) -> np.ndarray:
    """An array of any shape that holds exactly the values given."""
    if type(values) is np.ndarray:
        return values
    if hasattr(values, "mask") and isinstance(values, np.ndarray):
        refuse_missing(np.ma.getmaskarray(values), name)
    if hasattr(values, "to_list") and str(getattr(values, "dtype", "")).endswith("Int128"):
        values = values.to_list()  # polars has these integers, and NumPy does not.
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(
            tr(
                "The rows of {name} differ in length. Give every case the same number of values.",
                name=name,
            )
        ) from None
    if isinstance(values, list | tuple) and _may_have_changed(array):
        return np.array(values, dtype=object)
    if hasattr(values, "dtypes") and array.ndim == 2 and _may_have_changed(array):
        return np.array(values.astype(object) if hasattr(values, "iloc") else values.rows(), object)
    return array


def _may_have_changed(array: np.ndarray) -> bool:
    """To give a mixed list or table one type, NumPy turns NaN into text and rounds huge integers."""
    if array.dtype.kind == "f":
        return bool(np.abs(array).max(initial=0).item() >= EXACT_INTEGERS)
    return array.dtype.kind in "US"


def as_column(values: Any, name: str) -> np.ndarray:
    """One value for each case."""
    array = as_array(values, name)
    if array.ndim == 2 and array.shape[1] == 1:
        array = array[:, 0]
    if array.size == 0:
        raise ValueError(tr("{name} is empty. Give one value for each case.", name=name))
    if array.ndim != 1:
        raise ValueError(_not_a_column(values, array.shape, name))
    return array


def _not_a_column(values: Any, shape: tuple[int, ...], name: str) -> str:
    if not shape:
        kind = type(values).__name__
        return tr(
            "{name} must be a list, array or column with one value for each case, not {kind}.",
            name=name,
            kind=kind,
        )
    problem = tr(
        "{name} has shape {shape}, but one value for each case is needed.", name=name, shape=shape
    )
    return f"{problem} {_how_to_pick_a_column(values, shape, name)}"


def _how_to_pick_a_column(values: Any, shape: tuple[int, ...], name: str) -> str:
    if len(shape) > 2 or shape[0] == 1:
        return tr("Try np.squeeze({name}).", name=name)
    if name == "y_true":
        return tr(
            "Pick the column of labels, or for one-hot labels use y_true.argmax(axis=1). If the "
            "arguments are swapped, put the labels first."
        )
    if headers := column_names(values):
        columns = listing(headers)
        return tr(
            "Pick the positive class's column as {name}[column], where column is one of "
            "{columns}. For three or more classes use multiclass_roc.",
            name=name,
            columns=columns,
        )
    pick = f"{name}.iloc[:, 1]" if hasattr(values, "iloc") else f"{name}[:, 1]"
    return tr(
        "Pick the positive class's column, such as {pick}. For three or more classes use "
        "multiclass_roc.",
        pick=pick,
    )


def column_names(table: Any) -> list[Any]:
    """A data frame's column names; none where pandas or polars only numbered the columns."""
    names = [plain(name) for name in getattr(table, "columns", [])]
    positions = range(len(names))
    return [] if names in (list(positions), [f"column_{i}" for i in positions]) else names


def as_numbers(array: np.ndarray, name: str) -> np.ndarray:
    """Finite numbers, in a type that compares them exactly."""
    if array.dtype.kind == "b":
        return array.astype(np.uint8)
    if array.dtype.kind not in "iuf":
        return _from_objects(array, name)
    require_complete(array, name)
    return array


def number_column(values: Any, name: str) -> np.ndarray:
    """One finite float for each case."""
    return as_numbers(as_column(values, name), name).astype(float)


def _from_objects(array: np.ndarray, name: str) -> np.ndarray:
    require_complete(array, name)
    items = [plain(item) for item in array.flat]
    other_types = {kind for kind in set(map(type, items)) if not issubclass(kind, Real | Decimal)}
    if other_types or array.dtype.kind in "mM":
        first = next((item for item in items if type(item) in other_types), array.flat[0])
        raise ValueError(
            tr(
                "{name} must hold numbers, but it holds {first!r}. Convert text to numbers "
                "first. If the arguments are swapped, put the labels first.",
                name=name,
                first=first,
            )
        )
    exact = np.array(items, dtype=object).reshape(array.shape)
    if max(map(abs, items)) > sys.float_info.max:
        return exact
    floats = exact.astype(float)
    return floats if (floats == exact).all() else exact


def plain(value: Any) -> Any:
    """A NumPy scalar as the Python value that it stands for."""
    return value.item() if isinstance(value, np.generic) else value


def require_complete(array: np.ndarray, name: str) -> None:
    if array.dtype.kind == "f":
        if np.count_nonzero(np.isfinite(array)) < array.size:
            refuse_missing(~np.isfinite(array), name)
    elif array.dtype.kind not in "biu":
        items = array.ravel().tolist()
        try:
            different = set(items)
        except TypeError:
            different = {None}
        if any(map(is_missing, different)):
            refuse_missing(np.reshape([is_missing(item) for item in items], array.shape), name)


def is_missing(value: Any) -> bool:
    if isinstance(value, str):
        return not value.strip()
    try:
        return bool(value is None or value != value or value in (math.inf, -math.inf))
    except TypeError:  # pandas.NA is neither equal nor unequal to itself.
        return True
    except ValueError:  # An array inside a cell is wrong, but not missing.
        return False


def refuse_missing(missing: np.ndarray, name: str) -> None:
    if missing.any():
        rows = name_rows(missing)
        raise ValueError(
            tr(
                "{name} is missing, NaN or infinite in {rows}. Fill in those cases, or remove "
                "them from every argument.",
                name=name,
                rows=rows,
            )
        )


def name_rows(faulty: np.ndarray) -> str:
    """Where the first faults are, for a message."""
    rows = np.unique(np.nonzero(np.atleast_1d(faulty))[0])
    first, total = listing(map(int, rows)), len(rows)
    if total == 1:
        return tr("row {first} (counting from 0)", first=first)
    return tr("rows {first} (counting from 0; {total:,} in all)", first=first, total=total)


def require_paired(y_true: Any, other: Any, name: str, first: str = "y_true") -> None:
    """Row i of one argument must be the same case as row i of the other."""
    expected, found = len(y_true), len(other)
    if expected != found:
        raise ValueError(
            tr(
                "{first} has {expected:,} values but {name} has {found:,}. They must be the same "
                "length, with the same cases in the same order.",
                first=first,
                expected=expected,
                name=name,
                found=found,
            )
        )
    if hasattr(y_true, "iloc") and hasattr(other, "iloc") and not y_true.index.equals(other.index):
        raise ValueError(
            tr(
                "{first} and {name} have different pandas indexes. To pair them by position, "
                "pass {name}.to_numpy(). To pair them by index, pass {name}.loc[{first}.index].",
                first=first,
                name=name,
            )
        )
