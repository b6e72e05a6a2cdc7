"""The class that a Python value stands for, by its type."""

from collections.abc import Callable, Iterable, Sequence, Set
from numbers import Integral
from typing import Any

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.errors import InputError
from verifier.sources.objects.combine import as_data, with_asterisk
from verifier.sources.objects.graphs import from_graph, is_graph
from verifier.sources.objects.rows import from_function, from_rows
from verifier.sources.objects.sets import from_sets
from verifier.sources.objects.values import in_order, named


def as_class(value: Any) -> ConceptClass:
    """A class, a graph, `(hypotheses, points, label)`, sets, or what `from_rows` takes."""
    return interpreted(value)[0]


def interpreted(value: Any, asterisk: str | None = None) -> tuple[ConceptClass, str]:
    """The class, and in words what the value was taken for."""
    if isinstance(value, ConceptClass):
        ours = type(value).__module__.startswith("verifier.") and hasattr(value, "statement")
        return with_asterisk(value if ours else as_data(value), asterisk), "a class"
    if is_graph(value):
        return from_graph(value), "a graph, with closed neighbourhoods"
    if isinstance(value, tuple | list) and len(value) == 3 and callable(value[2]):
        return from_function(*value, asterisk=asterisk), "hypotheses, points and a label function"
    if isinstance(value, tuple) and len(value) == 2 and _all(callable, value[0]):
        rule = from_function(value[0], value[1], lambda h, x: h(x), asterisk=asterisk)
        return rule, "functions and points"
    # A short tuple of lists of lists is a record of some other kind, not two or three hypotheses.
    record = isinstance(value, tuple) and len(value) <= 3 and any(_all(_holds, v) for v in value)
    if record or not _holds(value):
        raise InputError(
            f"{value!r:.60} is not a class: give rows, sets, an array, a DataFrame, a graph, "
            "or (hypotheses, points, label function)"
        )
    if not (isinstance(value, np.ndarray) or hasattr(value, "iloc") or hasattr(value, "tocoo")):
        items, names = named(value, None, "hypotheses")
        value = items if names is None else dict(zip(names, items, strict=True))
        if any(isinstance(item, Set) for item in items):
            return from_sets(value), "sets"
        lists = _all(lambda item: isinstance(item, list | tuple | range), items)
        lengths = set(map(len, items)) if lists else set()
        if len(lengths) > 1:
            raise InputError(
                "the lists differ in length, so they are no table; for sets use set(…)"
            )
        if len(items) > 1 and max(lengths, default=0) > 1 and all(map(_rises, items)):
            raise InputError(
                "each list here rises, so it could be a set or a row of labels; "
                "say which with from_sets(…) or from_rows(…)"
            )
    return from_rows(value, asterisk=asterisk), "a row of labels for each hypothesis"


def _holds(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _all(test: Callable[[Any], bool], items: Any) -> bool:
    """Whether this is a collection with items, all of which pass the test."""
    return isinstance(items, list | tuple | Set) and bool(items) and all(map(test, items))


def _rises(item: Sequence[Any]) -> bool:
    """Whether it looks like what `itertools.combinations` gives."""
    alike = any(all(isinstance(y, kind) for y in item) for kind in (Integral, str))
    return alike and list(item) == in_order(set(item))
