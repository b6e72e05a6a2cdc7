"""The JSON values in which classes, witnesses and proofs are written."""

from collections.abc import Hashable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from verifier.errors import require

Json = dict[str, Any]
Array = NDArray[Any]
Label = Hashable
# Points and hypotheses are integers, strings and tuples of these, so that JSON can hold them.
Point = Any
Hypothesis = Any

STAR = "*"  # undefined for partial VC; an ordinary label for the multiclass dimensions

T = TypeVar("T")


def only(record: Json, *names: str) -> None:
    """A field that the checker ignores could mislead someone who reads the file."""
    stray = min(record.keys() - set(names), default=None)
    require(stray is None, f"it has a field that the format does not define: {stray!r:.60}")


def plain(value: Any) -> Any:
    """A NumPy number or array as Python's own; anything else as it is."""
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else value


def field(record: object, name: str, kind: type[T]) -> T:
    """`record[name]`, which must exist and have exactly the type `kind`."""
    value: Any = record.get(name) if isinstance(record, dict) else None
    require(type(value) is kind, f"the field '{name}' is missing or is not of type {kind.__name__}")
    return value  # type: ignore[no-any-return]


def items(record: object, name: str, kind: type[T]) -> list[T]:
    """`record[name]`, which must be a list of values of exactly the type `kind`."""
    values = field(record, name, list)
    require(set(map(type, values)) <= {kind}, f"'{name}' must list values of type {kind.__name__}")
    return values


def indices(record: object, name: str, count: int) -> Array:
    """`record[name]`, which must be a list of integers from 0 to `count` − 1."""
    values = items(record, name, int)
    in_range = not values or (min(values) >= 0 and max(values) < count)
    require(in_range, f"'{name}' holds a number outside 0..{count - 1}")
    return np.array(values, np.int64)


def frozen(value: object) -> Any:
    """The point or hypothesis that a JSON value stands for: its lists become tuples."""
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    require(type(value) in (int, str), "points and hypotheses consist of integers and strings")
    return value
