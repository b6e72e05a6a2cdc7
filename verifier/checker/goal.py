"""What a rule is asked to establish, and what it reports."""

from dataclasses import dataclass

from verifier.dimensions.base import Dimension, ShatteringDimension
from verifier.errors import Rejected, require
from verifier.model.concept_class import ConceptClass
from verifier.runtime.workers import Shared, Task, Workers, spans

Span = tuple[int, int]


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

    def close_branches(
        self, task: Task[Shared, Span, Span], shared: Shared, first: int, last: int, failure: str
    ) -> None:
        """Reject unless every one of the branches first..last−1 is ruled out.

        `task` returns the part of its span that it ruled out.
        """
        units, closed = spans(first, last), set()
        for index, outcome in self.workers.map(task, shared, units):
            require(outcome == units[index], failure)
            closed.add(index)
            self.workers.progress(f"checking size {self.size}", len(closed), len(units))
        require(closed == set(range(len(units))), "a branch was not checked")


@dataclass(frozen=True)
class Argument:
    """Why the goal holds, in words, and the written lemmas that the checker took on trust."""

    reason: str
    assumes: tuple[str, ...] = ()
