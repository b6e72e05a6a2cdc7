"""Classes from lists of sets."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from verifier.classes.data import Numbered
from verifier.classes.sets import SetSystem
from verifier.core.table import Table
from verifier.core.values import UNDEFINED, Array
from verifier.errors import InputError
from verifier.sources.objects.values import (
    hashable,
    in_order,
    is_missing,
    listed,
    named,
    names_for,
    names_of,
    numbered,
)

_LABELS = {"0", "1", "-1", "true", "false", UNDEFINED}


def from_sets(sets: Iterable[Any], *, points: Iterable[Hashable] | None = None) -> SetSystem:
    """The class of indicator functions of `sets`, an iterable of them or a dictionary by name.

    The domain is `points`, or else the union of the sets.
    """
    groups, names = named(sets, None, "sets")
    groups = [members_in(group) for group in groups]
    codes, members = numbered(groups)
    if any(map(is_missing, members)):
        raise InputError("None or NaN is a member of a set; for undefined labels, use from_rows")
    domain = in_order(members) if points is None else list(map(hashable, listed(points, "points")))
    position = {x: i for i, x in enumerate(domain)}
    if len(position) < len(domain):
        raise InputError("`points` lists a point twice")
    if strays := [x for x in members if x not in position]:
        raise InputError(f"{strays[0]!r:.60} is in a set, but not among the points")
    return set_system(
        np.array(list(map(len, groups)), np.int64),
        np.array([position[x] for x in members], np.int64)[codes],
        names_of(domain),
        names_for(names, len(groups), "sets"),
    )


def members_in(group: Any) -> Collection[Any]:
    if isinstance(group, Mapping):
        raise InputError(f"{group!r:.60} is not a set: it has keys and values")
    if isinstance(group, set | frozenset | list | tuple):
        return group
    return listed(group, "members of a set")


def set_system(
    sizes: Array, members: Array, points: Sequence[str], names: Sequence[str] | None
) -> SetSystem:
    """The sets of these sizes, whose members stand one set after another."""
    pairs = pairs_once(np.repeat(np.arange(len(sizes)), sizes), members, len(sizes), len(points))
    tabular = len(pairs) < len(members) and sizes.min() == sizes.max()
    if tabular and len(points) <= 3 and set(map(str.lower, points)) <= _LABELS:
        raise InputError(
            "these lists repeat 0 or 1, so they are rows of labels and not sets; "
            "use the source `table`, or from_rows"
        )
    return SetSystem(pairs[:, 0], pairs[:, 1], points, names or Numbered("h", len(sizes)))


def pairs_once(first: Array, second: Array, firsts: int, seconds: int) -> Array:
    """A row for each different pair of numbers below `firsts` and `seconds`, in order."""
    table = Table.of_pairs(seconds, firsts, second, first)
    return np.stack([np.repeat(np.arange(firsts, dtype=np.int32), table.lengths), table.rows]).T
