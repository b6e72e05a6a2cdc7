"""The engine for all sizes: a witness in one instance, and a refutation for them all."""

from abc import abstractmethod
from functools import cached_property
from typing import cast

from verifier.classes.all_sizes import AllSizes, Nested, RefutedLaws
from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension
from verifier.engines.base import Engine, Found, Undecided
from verifier.engines.sat.solving import solve
from verifier.engines.search import Search
from verifier.errors import InputError


class LawsSat(Engine):
    method, needs_table = "sat", False
    cls: AllSizes

    @cached_property
    @abstractmethod
    def best_witness(self) -> Lower: ...

    def decide(self, size: int) -> Lower | Upper:
        if self.dimension.name != self.cls.bounded:
            raise InputError(
                f"at all sizes, {self.cls.statement['family']} has a proof for "
                f"`verify {self.cls.bounded}` only; give a definite size for the "
                f"{self.dimension.title}"
            )
        lower = self.best_witness
        return lower if size <= lower.bound else self._refute(lower.bound + 1)

    def _refute(self, size: int) -> Upper:
        refutations = {}
        for name, formula in self.cls.laws(self.cls.points_asked(size)).items():
            answer = solve(formula)
            if not isinstance(answer, str):
                raise Undecided(
                    f"the formula for {size} points at all sizes is satisfiable, "
                    "but no instance is known to shatter that many"
                )
            refutations[name] = answer
        return Upper(size - 1, RefutedLaws(refutations))


class NestedSat(LawsSat):
    cls: Nested

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(concepts, Nested)

    @cached_property
    def best_witness(self) -> Lower:
        found = Found()
        Search(self.cls.smallest, self.dimension, self.workers).settle(found)
        return cast(Lower, found.lower)
