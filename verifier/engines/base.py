"""What every engine provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from verifier.dimensions.base import Dimension
from verifier.model.concept_class import ConceptClass
from verifier.model.values import Json
from verifier.runtime.workers import Workers


class Undecided(Exception):
    """The engine cannot answer this question. The message says why."""


@dataclass(frozen=True)
class Witness:
    """The dimension is at least `size`."""

    size: int
    data: Json

    @classmethod
    def of_table(
        cls, size: int, concepts: ConceptClass, columns: Iterable[int], rows: Iterable[int]
    ) -> "Witness":
        """The points and the hypotheses that stand at these places in the class's table."""
        points = [concepts.points[x] for x in columns]
        return cls(size, {"points": points, "hypotheses": [concepts.hypotheses[h] for h in rows]})

    def in_block(self, block: int) -> "Witness":
        """A block's witness as the witness of its union."""
        placed = {key: [(block, member) for member in listed] for key, listed in self.data.items()}
        return Witness(self.size, placed)


@dataclass(frozen=True)
class Proof:
    """The dimension is below `size`; `data["rule"]` names the checker's rule."""

    size: int
    data: Json


@dataclass
class Found:
    """The best so far, which outlives a time limit."""

    witnesses: list[Witness] = field(default_factory=list)  # each stronger than the last
    proof: Proof | None = None

    @property
    def witness(self) -> Witness | None:
        return self.witnesses[-1] if self.witnesses else None

    @property
    def lower(self) -> int:
        return self.witness.size if self.witness else 0

    def add(self, answer: Witness | Proof) -> None:
        if isinstance(answer, Proof):
            self.proof = answer
        elif answer.size > self.lower:
            self.witnesses.append(answer)


class Engine(ABC):
    """An engine may be interrupted between any two steps, so it cleans up in `finally` blocks."""

    def __init__(
        self, cls: ConceptClass, dimension: Dimension, workers: Workers, journal: Path | None = None
    ) -> None:
        self.cls, self.dimension, self.workers = cls, dimension, workers
        self.journal = journal  # where a long run may keep its finished work

    @abstractmethod
    def decide(self, size: int) -> Witness | Proof:
        """Whether the dimension is at least `size` ≥ 1. Either answer may be a stronger one."""

    def settle(self, found: Found) -> None:
        """Raise the lower bound until an upper bound meets it."""
        while found.proof is None:
            found.add(self.decide(found.lower + 1))

    def pursue(self, least: int, most: int | None, found: Found) -> None:
        """Find just enough to say whether the dimension lies from `least` to `most`."""
        if found.lower < least:
            found.add(self.decide(least))
        if found.proof is None and most is not None and found.lower <= most:
            found.add(self.decide(most + 1))
