"""The growth function: guess the best points, and leave the search for better to the checker."""

from functools import cached_property
from typing import cast

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.growth import Growth
from verifier.core.dimensions.vc import VC
from verifier.core.goal import Counterexample, Goal
from verifier.core.rules.derived import VCProof
from verifier.core.rules.growth import MostWords, Projections
from verifier.engines.base import Engine, members_at
from verifier.engines.search import Search

GUESS_STEPS = 2_000


class GrowthSearch(Engine):
    dimension: Growth

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, Growth)

    @cached_property
    def projections(self) -> Projections:
        return Projections(self.cls, self.dimension)

    def by_counting(self) -> Upper:
        return Upper(self.projections.most, MostWords())

    def decide(self, size: int) -> Lower | Upper:
        possible = size == 1 or size <= (self._proof.sauer(self.dimension) or self.projections.most)
        steps = self.projections.search(size) if possible else ()
        return self.probe(steps, GUESS_STEPS) or Upper(size - 1, self._proof)

    @cached_property
    def _proof(self) -> MostWords:
        """With two labels it holds the VC dimension, as far as Sauer's bound depends on it."""
        if self.cls.alphabet is None:
            return MostWords()
        search, shattered = Search(self.cls, VC(), self.workers), members_at(self.cls, [], [0])
        while (size := len(shattered.points) + 1) <= self.dimension.size:
            answer = search.decide(size)
            if isinstance(answer, Upper):
                try:
                    answer.proof.check(Goal(self.cls, VC(), size, self.workers))
                    return MostWords(shattered, cast(VCProof, answer.proof))
                except Counterexample as counterexample:
                    answer = search.learn(counterexample)
            shattered = cast(Members, answer.witness)
        return MostWords(shattered)
