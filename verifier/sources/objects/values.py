"""Arbitrary values as numbers and names. Equality alone decides which values are the same."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain, count, islice
from math import floor
from numbers import Number, Real
from typing import Any

import numpy as np

from verifier.classes.data import MAX_NAMES, limit_names
from verifier.core.table import limit_entries
from verifier.core.values import Array
from verifier.errors import InputError, TooLarge
from verifier.runtime.deadline import checkpoint

MAX_DEPTH = 32
FEW = 4  # codes, for which a pass for each is quicker than indexing


def numbering(*first: Hashable) -> defaultdict[Any, int]:
    """A dictionary that gives each new key the next number."""
    return defaultdict(count(len(first)).__next__, {key: i for i, key in enumerate(first)})


def present(codes: Array, bound: int) -> Array:
    """The different numbers among `codes`, which are below `bound`, in order."""
    if bound <= FEW:
        return np.flatnonzero([np.any(codes == code) for code in range(bound)])
    seen = np.zeros(bound, bool)
    for piece in np.array_split(codes, 1 + codes.size // 100_000):
        seen[piece] = True
    return np.flatnonzero(seen)


def numbered(groups: Sequence[Collection[Any]]) -> tuple[Array, list[Any]]:
    """The number of each value in the groups, one group after another, and the distinct values."""
    size = sum(map(len, groups))
    limit_entries(size)

    def attempt(values: Iterable[Any]) -> tuple[Array, list[Any]]:
        numbers = numbering()
        codes, found = np.empty(size, np.int32), map(numbers.__getitem__, values)
        for piece in np.array_split(codes, 1 + size // 100_000):
            checkpoint()
            piece[:] = np.fromiter(found, np.int32, len(piece))
        return codes, list(numbers)

    try:
        return attempt(chain.from_iterable(groups))
    except TypeError:
        return attempt(map(hashable, chain.from_iterable(groups)))


def hashable(value: Any, depth: int = 0) -> Hashable:
    """Lists and arrays count as tuples, and sets as frozen sets."""
    if depth > MAX_DEPTH:
        raise TooLarge(f"a value is nested more than {MAX_DEPTH} deep")
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return tuple(hashable(part, depth + 1) for part in value)
    if isinstance(value, Set):
        return frozenset(value)
    if not isinstance(value, Hashable):
        raise InputError(f"{value!r:.60} cannot be a label or a point: it is not hashable")
    return value


def is_missing(value: Any) -> bool:
    """None, NaN, NaT or pandas's NA."""
    return value is None or type(value).__name__ == "NAType" or bool(value != value)


def name_of(value: Any) -> str:
    """Text that is the same in every run: no addresses, and sets in order. 1, 1.0, True give 1."""
    if isinstance(value, np.ndarray | np.number | np.bool_):
        value = value.tolist()
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Real) and value % 1 == 0:
        return str(floor(value))
    if isinstance(value, Set):
        return "{" + ",".join(map(name_of, in_order(value))) + "}"
    if isinstance(value, list | tuple):
        return "(" + ",".join(map(name_of, value)) + ")"
    if callable(value) and hasattr(value, "__name__"):
        return str(value.__name__)
    return type(value).__name__ if " at 0x" in (text := str(value)) else text


def names_of(values: Sequence[Any], name: Callable[[Any], str] = name_of) -> list[str]:
    """A different name for each position. Text that reads like another value gets quotes."""
    names = list(map(name, values))
    taken = set(names)
    if len(taken) == len(names):
        return names
    others = {text for text, value in zip(names, values, strict=True) if not isinstance(value, str)}
    uses = Counter[str]()
    for i, value in enumerate(values):
        text = repr(names[i]) if isinstance(value, str) and names[i] in others else names[i]
        uses[text] += 1
        fresh = text
        if uses[text] > 1 or (text != names[i] and text in taken):
            while (fresh := f"{text}#{uses[text]}") in taken:
                uses[text] += 1
        taken.add(fresh)
        names[i] = fresh
    return names


def rank(value: Any) -> tuple[bool, Any, str]:
    """Numbers first, by size, and then the rest by name."""
    if isinstance(value, Real | np.bool_):
        return False, value, ""
    return True, name_of(value), type(value).__name__


def in_order(values: Iterable[Any]) -> list[Any]:
    return sorted(values, key=rank)


def listed(values: Any, what: str) -> list[Any]:
    """The items of any iterable. Those of a set are sorted, so that every run agrees."""
    if isinstance(values, str | bytes | Number) or not isinstance(values, Iterable):
        raise InputError(f"the {what} must be a list or another iterable, not {values!r:.60}")
    items = list(islice(values, MAX_NAMES + 1))
    limit_names(len(items))
    return in_order(items) if isinstance(values, set | frozenset) else items


def named(items: Any, names: Any, what: str) -> tuple[list[Any], Any]:
    """The items, and the given names for them or else the keys of a mapping."""
    if isinstance(items, Mapping):
        return list(items.values()), list(items) if names is None else names
    return listed(items, what), names


def names_for(given: Any, size: int, what: str) -> list[str] | None:
    if given is None:
        return None
    names = names_of(listed(given, what))
    if len(names) != size:
        raise InputError(f"there are {size:,} {what}, but {len(names):,} names for them")
    return names
