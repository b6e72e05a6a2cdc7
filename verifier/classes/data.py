"""What the classes that are stated as data have in common."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.record import indices
from verifier.core.table import offsets, stable_order
from verifier.core.values import Array, Hypothesis, Point
from verifier.errors import InputError, TooLarge, require

MAX_NAMES = 10_000_000
EMPTY = "the class is empty: it needs at least one hypothesis"


def limit_names(count: int) -> None:
    if count > MAX_NAMES:
        raise TooLarge(f"a class given as data has at most {MAX_NAMES:,} points or hypotheses")


class Numbered(Sequence[str]):
    """The names h0, h1, …, or those of another letter, made only when they are asked for."""

    def __init__(self, letter: str, count: int) -> None:
        limit_names(count)
        self.letter, self.numbers = letter, range(count)

    def __len__(self) -> int:
        return len(self.numbers)

    def __getitem__(self, index: Any) -> Any:
        at = self.numbers[index]
        return f"{self.letter}{at}" if isinstance(at, int) else [f"{self.letter}{i}" for i in at]

    def __iter__(self) -> Iterator[str]:
        return (f"{self.letter}{i}" for i in self.numbers)


class DataClass(ConceptClass):
    """Points and hypotheses are numbers from 0; their names are for display alone."""

    def __init__(self, point_names: Sequence[str], hypothesis_names: Sequence[str]) -> None:
        if not hypothesis_names:
            raise InputError(EMPTY)
        limit_names(max(len(point_names), len(hypothesis_names)))
        self.point_names, self.hypothesis_names = point_names, hypothesis_names

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(len(self.point_names))

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return range(len(self.hypothesis_names))

    def point_name(self, x: Point) -> str:
        return self.point_names[int(x)]

    def hypothesis_name(self, h: Hypothesis) -> str:
        return self.hypothesis_names[int(h)]


def to_lists(owners: Array, members: Array, count: int) -> list[list[int]]:
    """For each of `count` owners, the list of its members."""
    cuts = offsets(np.bincount(owners, minlength=count)).tolist()
    flat = members[stable_order(owners)].tolist()
    return [flat[a:b] for a, b in pairwise(cuts)]


def from_lists(lists: list[list[int]], count: int, universe: int, name: str) -> tuple[Array, Array]:
    """The inverse of `to_lists`, for members from 0 to `universe` − 1."""
    require(len(lists) == count, f"'{name}' must hold {count} lists")
    members = indices(chain.from_iterable(lists), universe, name)
    return np.repeat(np.arange(count), list(map(len, lists))), members
