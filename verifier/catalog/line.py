"""Thresholds and intervals on the points 0, …, n − 1. The hypothesis (a, b) is a ≤ x < b."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from verifier.catalog.powerset import POINTS, limit_size
from verifier.classes.base import ConceptClass
from verifier.core.values import Hypothesis, Point


@dataclass(repr=False, eq=False)
class OnLine(ConceptClass):
    n: int

    parameters = (POINTS,)
    outside = 0
    alphabet = frozenset({0, 1})

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.n)

    def label(self, h: Hypothesis, x: Point) -> int:
        a, b = h
        return int(a <= x < b)

    def hypothesis_name(self, h: Hypothesis) -> str:
        a, b = h
        return f"[{a},{b - 1}]" if a < b else "empty"


@dataclass(repr=False, eq=False)
class Thresholds(OnLine):
    """The n + 1 sets {x: x ≥ a} on a line of n points, from the whole line to the empty set."""

    example = "littlestone thresholds --n 7"

    def __post_init__(self) -> None:
        limit_size(self.n, 4096)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return [(a, self.n) for a in range(self.n + 1)]

    def describe(self) -> str:
        return f"the thresholds on {self.n:,} points"


@dataclass(repr=False, eq=False)
class Intervals(OnLine):
    """The intervals on a line of n points, with the empty one."""

    example = "littlestone intervals --n 6"

    def __post_init__(self) -> None:
        limit_size(self.n, 300)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return [(0, 0), *combinations(range(self.n + 1), 2)]

    def describe(self) -> str:
        return f"the intervals on {self.n} points"
