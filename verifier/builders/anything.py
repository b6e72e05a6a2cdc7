"""The class that a Python value stands for, by its type."""

from collections.abc import Iterable, Set
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np

from verifier.builders.combine import as_data
from verifier.builders.graphs import from_graph, is_graph
from verifier.builders.rows import from_function, from_rows
from verifier.builders.sets import from_sets
from verifier.builders.values import named
from verifier.errors import InputError
from verifier.model.concept_class import ConceptClass


def as_class(value: Any) -> ConceptClass:
    """A class, a graph, `(hypotheses, points, label)`, sets, or what `from_rows` takes."""
    return interpreted(value)[0]


def interpreted(value: Any) -> tuple[ConceptClass, str]:
    """The class, and in words what the value was taken for."""
    if isinstance(value, ConceptClass):
        ours = type(value).__module__.startswith("verifier.") and hasattr(value, "statement")
        return value if ours else as_data(value), "a class"
    if is_graph(value):
        return from_graph(value), "a graph, with closed neighbourhoods"
    if isinstance(value, tuple | list) and len(value) == 3 and callable(value[2]):
        return from_function(*value), "hypotheses, points and a label function"
    if isinstance(value, str | bytes) or not isinstance(value, Iterable):
        raise InputError(
            f"{value!r:.60} is not a class: give rows, sets, an array, a DataFrame, a graph, "
            "or (hypotheses, points, label function)"
        )
    if not (isinstance(value, np.ndarray) or hasattr(value, "iloc") or hasattr(value, "tocoo")):
        items, names = named(value, None, "hypotheses")
        value = items if names is None else dict(zip(names, items, strict=True))
        if any(isinstance(item, Set) for item in items):
            return from_sets(value), "sets"
        if all(map(_rises, items)) and any(len(item) > 1 for item in items) and len(items) > 1:
            raise InputError(
                "each list here rises, so it could be a set or a row of labels; "
                "say which with from_sets(…) or from_rows(…)"
            )
    return from_rows(value), "a row of labels for each hypothesis"


def _rises(item: Any) -> bool:
    """Whether it looks like what `itertools.combinations` gives."""
    return (
        isinstance(item, list | tuple | range)
        and (all(isinstance(y, Integral) for y in item) or all(isinstance(y, str) for y in item))
        and all(a < b for a, b in pairwise(item))
    )
