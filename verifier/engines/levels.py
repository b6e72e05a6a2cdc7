"""Pseudo- and fat-shattering where few points have many levels each: the rule `levels`."""

from functools import cached_property
from math import comb

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.levels import LevelDimension
from verifier.core.goal import Counterexample
from verifier.core.rules.levels import Boxes, NoLevels
from verifier.engines.derived import DerivedSearch

MANY_LEVELS = 12  # for a point, on average
MAX_SETS = 200_000
GUESS_STEPS = 200


class LevelSearch(DerivedSearch):
    dimension: LevelDimension

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, LevelDimension)

    @cached_property
    def boxes(self) -> Boxes:
        return Boxes(self.cls, self.dimension)

    def decide(self, size: int) -> Lower | Upper:
        ranges = self.boxes.ranges(size) if size < len(self.cls.hypotheses).bit_length() else []
        levels = sum(last - first + 1 for first, last in ranges)
        if levels <= MANY_LEVELS * len(ranges) or comb(len(ranges), size) > MAX_SETS:
            return super().decide(size)
        return self.probe(self.boxes.search(size), GUESS_STEPS) or Upper(size - 1, NoLevels())

    def learn(self, counterexample: Counterexample) -> Lower:
        return self.probe([counterexample.found], 1) or super().learn(counterexample)
