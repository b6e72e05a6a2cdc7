"""The typed values that a certificate is parsed into."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
import numpy as np

from verifier.core.values import Array
from verifier.errors import Rejected, require

T = TypeVar("T")


class Record(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A JSON object with these fields alone: one that went unchecked could mislead a reader."""


def parse(value: object, kind: type[T], what: str) -> T:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        raise Rejected(f"{what} is malformed: {error!s:.200}") from None


def indices(values: Iterable[int], count: int, what: str) -> Array:
    """The numbers, once they are shown to lie from 0 to `count` − 1."""
    outside = f"'{what}' holds a number outside 0..{count - 1}"
    try:
        numbers = np.fromiter(values, np.int64)
    except OverflowError:
        raise Rejected(outside) from None
    require(np.all((numbers >= 0) & (numbers < count)), outside)
    return numbers


def frozen(value: object) -> Any:
    """The point or hypothesis that a JSON value stands for: its lists become tuples."""
    if isinstance(value, list | tuple):
        flat = set(map(type, value)) <= {int, str}
        return tuple(value if flat else map(frozen, value))
    require(type(value) in (int, str), "points and hypotheses consist of integers and strings")
    return value
