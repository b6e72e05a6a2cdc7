"""Cantor classes with markers and fallbacks.

The points are numbers: k markers first, then the core. The Cantor hypothesis ("c", T) gives the
ordinary label ⋆ on its set T and one private label everywhere else. The fallback ("s", i) gives ⋆
everywhere but at marker i, where it has a label of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from math import comb

import numpy as np

from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.parameter import Parameter
from verifier.core.table import Table, limit_entries
from verifier.core.values import Hypothesis, Label, Point
from verifier.wording import braces

PUBLIC = "⋆"
MARKERS = Parameter("k", "the number of markers", "size", required=True, minimum=1)


class MarkedCantor(ConceptClass):
    """Each Cantor set is the first `fixed` points and `chosen` of the others."""

    def __init__(self, k: int, core: int, fixed: int, chosen: int) -> None:
        self.k, self.width, self.fixed, self.chosen = k, k + core, fixed, chosen
        limit_entries(self.width**2)
        limit_entries(comb(self.width - fixed, chosen) * self.width)

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.width)

    @cached_property
    def cantors(self) -> list[Hypothesis]:
        choices = combinations(range(self.fixed, self.width), self.chosen)
        return [("c", (*range(self.fixed), *T)) for T in choices]

    @cached_property
    def fallbacks(self) -> list[Hypothesis]:
        return [("s", i) for i in range(self.k)]

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self.cantors + self.fallbacks

    def label(self, h: Hypothesis, x: Point) -> Label:
        kind, index = h
        public = x in index if kind == "c" else x != index
        return PUBLIC if public else h

    @cached_property
    def table(self) -> Table:
        sets = np.array([T for _, T in self.cantors])
        cantor = np.full((len(sets), self.width), -1, np.int8)
        np.put_along_axis(cantor, sets, 0, axis=1)
        return Table.of_matrix(np.vstack([cantor, -np.eye(self.k, self.width, dtype=np.int8)]))

    def symmetries(self) -> list[Symmetry]:
        def swap(x: int, h: Hypothesis) -> Hypothesis:
            image = {x: x + 1, x + 1: x}
            kind, index = h
            if kind == "s":
                return (kind, image.get(index, index))
            return (kind, tuple(sorted(image.get(y, y) for y in index)))

        return [partial(swap, x) for x in range(self.width - 1) if x != self.k - 1]

    def point_name(self, x: Point) -> str:
        return f"marker p{x}" if x < self.k else f"core c{x - self.k}"

    def hypothesis_name(self, h: Hypothesis) -> str:
        kind, index = h
        if kind == "s":
            return f"s_{index}"
        return "c_" + braces([self.point_name(x).split()[1] for x in index[self.fixed :]])

    def label_name(self, y: Label) -> str:
        return PUBLIC if y == PUBLIC else f"own({self.hypothesis_name(y)})"


@dataclass(repr=False, eq=False)
class RigidCantor(MarkedCantor):
    """k markers and a core of 2k points; the sets are the markers plus k core points."""

    k: int

    parameters = (MARKERS,)
    example = "graph cantor-rigid --k 3"

    def __post_init__(self) -> None:
        super().__init__(self.k, core=2 * self.k, fixed=self.k, chosen=self.k)

    def describe(self) -> str:
        return f"the rigid Cantor class with k = {self.k}"


@dataclass(repr=False, eq=False)
class Cantor(MarkedCantor):
    """k markers and a core of 2L + k points; the sets have L + k points."""

    k: int
    L: int
    reading: str = "markers"

    parameters = (
        MARKERS,
        Parameter("L", "the block size", "size", required=True, minimum=1),
        Parameter(
            "reading",
            "the sets are the markers plus L core points, or any halfset",
            "choice",
            default="markers",
            choices=("markers", "any"),
        ),
    )
    example = "ds cantor --k 2 --L 2 --reading any"

    def __post_init__(self) -> None:
        fixed = self.k if self.reading == "markers" else 0
        super().__init__(self.k, 2 * self.L + self.k, fixed, chosen=self.L + self.k - fixed)

    def describe(self) -> str:
        return f"the Cantor class with k = {self.k}, L = {self.L} (reading: {self.reading})"
