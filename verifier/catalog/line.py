"""Thresholds and intervals on the points 0, …, n − 1. The hypothesis (a, b) is a ≤ x < b."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import ClassVar

from verifier.catalog.powerset import POINTS, limit_size
from verifier.classes.base import ConceptClass
from verifier.core.parameter import bind
from verifier.core.values import Hypothesis, Json, Point
from verifier.formula.definition import FormulaClass
from verifier.formula.formula import Statement
from verifier.formula.patterns import ANSWERED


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


class AllOnLine(FormulaClass):
    """A family above at every n, as a formula."""

    stated: ClassVar[Statement]

    @classmethod
    def from_statement(cls, statement: Json) -> "AllOnLine":
        family = statement["family"]
        bind(
            [POINTS],
            {k: 1 if k == "n" else v for k, v in statement.items() if k != "family"},
            family,
        )
        built = cls(cls.stated)
        built.statement = {"family": family, "n": "all"}
        return built

    @classmethod
    def has_bound_on(cls, dimension: str) -> bool:
        return dimension in ANSWERED

    def describe(self) -> str:
        return f"the {self.statement['family']} on n points"


class AllThresholds(AllOnLine):
    stated = Statement(
        over="integers",
        size=("n",),
        point=("x",),
        hypothesis=("a",),
        where=("0 <= x < n", "0 <= a <= n"),
        label="a <= x",
    )


class AllIntervals(AllOnLine):
    stated = Statement(
        over="integers",
        size=("n",),
        point=("x",),
        hypothesis=("a", "b"),
        where=("0 <= x < n", "0 <= a <= b <= n"),
        label="a <= x < b",
    )
