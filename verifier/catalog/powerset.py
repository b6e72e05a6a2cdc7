"""All subsets of a finite set."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from verifier.classes.base import ConceptClass
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Point
from verifier.errors import TooLarge
from verifier.wording import braces

MAX_POINTS = 18
POINTS = Parameter("n", "the number of points", "size", required=True, minimum=1)


def limit_size(n: int, most: int) -> None:
    if n > most:
        raise TooLarge(f"n = {n} is too large: this family goes up to n = {most:,}")


def subsets(n: int) -> list[tuple[int, ...]]:
    """The subsets of {0, …, n − 1}, smallest first."""
    return [B for size in range(n + 1) for B in combinations(range(n), size)]


@dataclass(repr=False, eq=False)
class BySubset(ConceptClass):
    """A class on n points with a hypothesis for each subset of them."""

    n: int

    parameters = (POINTS,)

    def __post_init__(self) -> None:
        limit_size(self.n, MAX_POINTS)

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.n)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return subsets(self.n)


class PowerSet(BySubset):
    """All subsets of n points."""

    example = "vc powerset --n 3"
    outside = 0
    alphabet = frozenset({0, 1})

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(x in h)

    def describe(self) -> str:
        return f"all subsets of {self.n} points"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return braces(h)
