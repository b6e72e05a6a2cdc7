"""What a proof is asked to establish, and what it reports."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from verifier.core.definition import Definition
from verifier.core.dimensions.base import Dimension
from verifier.core.record import Record
from verifier.errors import Rejected
from verifier.runtime.deadline import checkpoint
from verifier.runtime.workers import Workers

Span = tuple[int, int]
D = TypeVar("D", bound=Dimension)


class Goal(NamedTuple):
    """The dimension of the class is below `size`, which is at least 1."""

    cls: Definition
    dimension: Dimension
    size: int
    workers: Workers

    def about(self, kind: type[D]) -> D:
        """The dimension, for a rule that is sound only for dimensions of this kind."""
        if not isinstance(self.dimension, kind):
            raise Rejected(f"the proof's rule does not apply to the {self.dimension.title}")
        return self.dimension


class Argument(NamedTuple):
    """Why the goal holds, in words, and the written lemmas that the checker took on trust."""

    reason: str
    assumes: tuple[str, ...] = ()


class Proof(Record, tag_field="rule"):
    """A subclass is a rule, and its `tag` is the rule's name."""

    def check(self, goal: Goal) -> Argument:
        """Raise `Rejected` unless the goal holds."""
        raise NotImplementedError

    def figures(self, dimension: Dimension) -> dict[str, int | None]:
        """Further numbers that the proof establishes once it is checked, by name."""
        return {}


class Counterexample(Rejected):
    """A rule's own search met something that makes the goal false. An engine may use `found`."""

    def __init__(self, reason: str, found: object) -> None:
        super().__init__(reason, found)
        self.found = found

    def __str__(self) -> str:
        return str(self.args[0])


def exhaust(steps: Iterable[Record | None], failure: str) -> None:
    """Run a search that yields None at each step, and reject if it yields a witness."""
    for witness in steps:
        checkpoint()
        if witness is not None:
            raise Counterexample(failure, witness)
