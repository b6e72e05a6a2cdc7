"""Pseudo- and fat-shattering where few points have many levels each: the rule `levels`."""

from functools import cached_property
from math import comb

import numpy as np

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.core.dimensions.levels import NEITHER, LevelDimension
from verifier.core.goal import Counterexample
from verifier.core.rules.levels import Boxes, NoLevels
from verifier.core.values import Array
from verifier.engines.derived import DerivedSearch

MANY_LEVELS = 12  # for a point, on average
MAX_SETS = 200_000


class LevelSearch(DerivedSearch):
    dimension: LevelDimension

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, LevelDimension)

    @cached_property
    def _sides(self) -> tuple[Array, Array]:
        return self.dimension.sides(self.cls)

    def decide(self, size: int) -> Lower | Upper:
        if size < len(self.cls.hypotheses).bit_length():
            ranges = Boxes(*self._sides, size).ranges
            levels = sum(last - first + 1 for first, last in ranges)
            if levels > MANY_LEVELS * len(ranges) and comb(len(ranges), size) <= MAX_SETS:
                return Upper(size - 1, NoLevels())
        return super().decide(size)

    def learn(self, counterexample: Counterexample) -> Lower:
        if not isinstance(columns := counterexample.found, list):
            return super().learn(counterexample)
        sides = self._sides[0][:, columns]
        whole = np.flatnonzero((sides != NEITHER).all(axis=1))
        rows = whole[np.unique(sides[whole], axis=0, return_index=True)[1]][::-1].tolist()
        return Lower(len(columns), self.dimension.witness_at(self.cls, columns, rows))
