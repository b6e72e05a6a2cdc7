"""The incidence class of a complete graph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import comb

import numpy as np

from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.parameter import Parameter
from verifier.core.table import Table, limit_entries
from verifier.core.values import Hypothesis, Point
from verifier.wording import braces

ZERO = "zero"


@dataclass(repr=False, eq=False)
class CompleteGraph(ConceptClass):
    """The edges of K_N, labelled by the all-zero hypothesis and by each vertex's incidence."""

    N: int

    parameters = (Parameter("N", "the number of vertices", "size", required=True, minimum=1),)
    example = "vc kn --N 7"
    outside = 0
    alphabet = frozenset({0, 1})

    def __post_init__(self) -> None:
        limit_entries(2 * comb(self.N, 2), 10_000_000)

    @cached_property
    def points(self) -> Sequence[Point]:
        return list(combinations(range(self.N), 2))

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return [*range(self.N), ZERO]

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(h in x)

    def has_point(self, x: Point) -> bool:
        match x:
            case (int(u), int(w)):
                return 0 <= u < w < self.N
        return False

    @cached_property
    def table(self) -> Table:
        ends = np.column_stack(np.triu_indices(self.N, 1)).ravel()
        return Table.of_ones(self.N + 1, np.arange(0, len(ends) + 1, 2), ends)

    def symmetries(self) -> list[Symmetry]:
        rotation = {i: (i + 1) % self.N for i in range(self.N)}
        swap = {0: 1, 1: 0} if self.N > 1 else {}
        return [lambda h: rotation.get(h, h), lambda h: swap.get(h, h)]

    def describe(self) -> str:
        return f"the incidence class of K_{self.N}"

    def point_name(self, x: Point) -> str:
        return f"edge {braces(x)}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return "all-zero" if h == ZERO else f"h_{h}"
