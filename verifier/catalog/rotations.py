"""Two classes whose recursive teaching dimension is above their VC dimension.

One is Warmuth's. The other is from Chen, Cheng and Tang (NeurIPS 2016).
"""

from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

from verifier.classes.base import ConceptClass, Symmetry
from verifier.core.values import Hypothesis, Point


class Rotations(ConceptClass):
    """Every rotation of each of the `seeds`."""

    seeds: ClassVar[tuple[str, ...]]
    alphabet = frozenset({0, 1})

    @cached_property
    def points(self) -> Sequence[Point]:
        return range(len(self.seeds[0]))

    @cached_property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return sorted({word[i:] + word[:i] for word in self.seeds for i in self.points})

    def label(self, h: Hypothesis, x: Point) -> int:
        return int(h[x])

    def symmetries(self) -> list[Symmetry]:
        return [lambda h: h[1:] + h[0]]


class Warmuth(Rotations):
    """Warmuth's class: the ten rotations of 00011 and 01011."""

    seeds = ("00011", "01011")
    example = "rtd warmuth"

    def describe(self) -> str:
        return "Warmuth's class"


class ChenChengTang(Rotations):
    """The 100 words of Chen, Cheng and Tang: the rotations of nine words of 12 bits."""

    seeds = (
        "000001010101",
        "000001110101",
        "000011010101",
        "000101110101",
        "000111010101",
        "001101010101",
        "001101110101",
        "010101110111",
        "011101110111",
    )
    example = "rtd chen-cheng-tang"

    def describe(self) -> str:
        return "the class of Chen, Cheng and Tang"
