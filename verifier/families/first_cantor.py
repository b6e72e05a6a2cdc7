"""The first Cantor class, whose graph dimension is as far above its DS dimension as can be."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verifier.families.cantor import PUBLIC
from verifier.families.powerset import MAX_POINTS, POINTS, limit_size, subsets
from verifier.model.concept_class import ConceptClass, braces
from verifier.model.values import Hypothesis, Label, Point


@dataclass
class FirstCantor(ConceptClass):
    """For each subset B of n points, the hypothesis that gives ⋆ on B and the label B elsewhere."""

    n: int

    parameters = (POINTS,)
    example = "graph first-cantor --n 4"

    def __post_init__(self) -> None:
        limit_size(self.n, MAX_POINTS)

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(self.n)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return subsets(self.n)

    def label(self, h: Hypothesis, x: Point) -> Label:
        return PUBLIC if x in h else tuple(h)

    def describe(self) -> str:
        return f"the first Cantor class on {self.n} points"

    def hypothesis_name(self, h: Hypothesis) -> str:
        return f"h_{braces(h)}"

    def label_name(self, y: Label) -> str:
        return braces(y) if isinstance(y, tuple) else PUBLIC
