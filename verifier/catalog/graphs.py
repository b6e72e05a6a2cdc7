"""The neighbourhoods of paths, and of Johnson graphs (for which see arXiv:2007.16042)."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import comb

from verifier.catalog.powerset import limit_size
from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.parameter import Parameter
from verifier.core.values import Hypothesis, Point
from verifier.errors import InputError, TooLarge
from verifier.wording import braces

MAX_VERTICES = 4000
NEIGHBOURHOODS = Parameter(
    "neighborhoods",
    "whether a vertex is in its own neighbourhood (closed) or not (open)",
    "choice",
    default="closed",
    choices=("closed", "open"),
)


class Neighbourhoods(ConceptClass):
    """The points are the vertices of a graph, and each vertex's neighbourhood is a hypothesis."""

    neighborhoods: str
    outside = 0
    alphabet = frozenset({0, 1})

    @abstractmethod
    def adjacent(self, u: Point, v: Point) -> bool: ...

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self.points

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(self.neighborhoods == "closed" if h == x else self.adjacent(h, x))

    def hypothesis_name(self, h: Hypothesis) -> str:
        name = self.point_name(h)
        return f"N[{name}]" if self.neighborhoods == "closed" else f"N({name})"


@dataclass(repr=False, eq=False)
class PathGraph(Neighbourhoods):
    """The neighbourhoods of the path on n vertices."""

    n: int
    neighborhoods: str = "closed"

    parameters = (
        Parameter("n", "the number of vertices", "size", required=True, minimum=1),
        NEIGHBOURHOODS,
    )
    example = "vc path --n 5 --neighborhoods open"

    def __post_init__(self) -> None:
        limit_size(self.n, MAX_VERTICES)

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.n)

    def adjacent(self, u: Point, v: Point) -> bool:
        return u - v in (-1, 1)

    def describe(self) -> str:
        return f"the {self.neighborhoods} neighbourhoods of the path on {self.n:,} vertices"


@dataclass(repr=False, eq=False)
class Johnson(Neighbourhoods):
    """The neighbourhoods of J(n, k): k-subsets of n elements, adjacent if they share k − 1."""

    n: int
    k: int
    neighborhoods: str = "closed"

    parameters = (
        Parameter("n", "the number of elements", "size", required=True, minimum=1),
        Parameter("k", "the size of a subset", "size", required=True, minimum=1),
        NEIGHBOURHOODS,
    )
    example = "vc johnson --n 6 --k 3 --neighborhoods open"

    def __post_init__(self) -> None:
        limit_size(self.n, 100)
        if self.k > self.n:
            raise InputError(f"k = {self.k} is above n = {self.n}, so the graph has no vertex")
        if comb(self.n, self.k) > MAX_VERTICES:
            raise TooLarge(f"J({self.n},{self.k}) has more than {MAX_VERTICES:,} vertices")

    @cached_property
    def points(self) -> Sequence[Point]:
        return list(combinations(range(self.n), self.k))

    def adjacent(self, u: Point, v: Point) -> bool:
        return len(set(u).intersection(v)) == self.k - 1

    def symmetries(self) -> list[Symmetry]:
        def moved(image: list[int], h: Hypothesis) -> Hypothesis:
            return tuple(sorted(image[i] for i in h))

        same = list(range(self.n))
        return [partial(moved, same[1:] + same[:1]), partial(moved, same[1::-1] + same[2:])]

    def describe(self) -> str:
        return f"the {self.neighborhoods} neighbourhoods of the Johnson graph J({self.n},{self.k})"

    def point_name(self, x: Point) -> str:
        return braces(x)
