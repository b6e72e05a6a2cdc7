"""What a rule is asked to establish, and what it reports."""

from dataclasses import dataclass

from verifier.dimensions.base import Dimension, ShatteringDimension
from verifier.errors import Rejected
from verifier.model.concept_class import ConceptClass
from verifier.runtime.workers import Workers


@dataclass(frozen=True)
class Goal:
    """The dimension of the class is below `size`, which is at least 1."""

    cls: ConceptClass
    dimension: Dimension
    size: int
    workers: Workers

    @property
    def shattering(self) -> ShatteringDimension:
        """The dimension, for a rule that holds only for shattered sets."""
        if not isinstance(self.dimension, ShatteringDimension):
            raise Rejected(f"the proof's rule does not apply to the {self.dimension.title}")
        return self.dimension


@dataclass(frozen=True)
class Argument:
    """Why the goal holds, in words, and the written lemmas that the checker took on trust."""

    reason: str
    assumes: tuple[str, ...] = ()
