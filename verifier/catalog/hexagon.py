"""The hexagon of Brukhim, Carmon, Dinur, Moran and Yehudayoff (arXiv:2203.01550)."""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

from verifier.classes.base import ConceptClass
from verifier.core.values import Hypothesis, Label, Point


class Hexagon(ConceptClass):
    """The six words (a, b) over three labels with a ≠ b: a pseudo-cube that holds no cube."""

    example = "ds hexagon"

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(2)

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return list(permutations((1, 2, 3), 2))

    def label(self, h: Hypothesis, x: Point) -> Label:
        return int(h[x])

    def describe(self) -> str:
        return "the hexagon"
