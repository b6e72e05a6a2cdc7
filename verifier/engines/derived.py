"""A dimension of a derived class, by the engines for shattered sets."""

from functools import cached_property
from typing import ClassVar, cast

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.derived import Derived
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.dimensions.derived import DerivedDimension, vc_of
from verifier.core.goal import Counterexample
from verifier.core.rules.derived import OnDerived, VCProof
from verifier.engines.base import Engine
from verifier.engines.sat import Sat
from verifier.engines.search import Search


class _Searchable(Derived, ConceptClass):
    """With the hints that engines ask a class for."""


class DerivedSearch(Engine):
    dimension: DerivedDimension
    inner_type: ClassVar[type[Engine]] = Search

    @classmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension) -> bool:
        return isinstance(dimension, DerivedDimension)

    @cached_property
    def inner(self) -> Engine:
        derived = _Searchable(self.dimension.derive(self.cls))
        return self.inner_type(derived, vc_of(derived), self.workers)

    def decide(self, size: int) -> Lower | Upper:
        answer = self.inner.decide(size)
        if isinstance(answer, Lower):
            return self._translated(answer)
        return Upper(answer.bound, OnDerived(cast(VCProof, answer.proof)))

    def learn(self, counterexample: Counterexample) -> Lower:
        return self._translated(self.inner.learn(counterexample))

    def _translated(self, lower: Lower) -> Lower:
        cube = cast(Members, lower.witness)
        return Lower(lower.bound, self.dimension.witness_at(self.cls, cube.points, cube.hypotheses))


class DerivedSat(DerivedSearch):
    method = "sat"
    inner_type = Sat
