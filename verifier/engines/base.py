"""What every engine provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from itertools import islice
from typing import ClassVar, Literal

from verifier.classes.base import ConceptClass
from verifier.core.certificate import Lower, Upper
from verifier.core.dimensions.base import Dimension, Members
from verifier.core.goal import Counterexample
from verifier.runtime.deadline import checkpoint
from verifier.runtime.workers import Workers


class Undecided(Exception):
    """The engine cannot answer this question. The message says why."""


def members_at(cls: ConceptClass, columns: Iterable[int], rows: Iterable[int]) -> Members:
    """The points and the hypotheses that stand at these places in the class's table."""
    return Members([cls.points[x] for x in columns], [cls.hypotheses[h] for h in rows])


class Found:
    """The best so far, which outlives a time limit."""

    def __init__(self, patient: bool = True) -> None:
        self.patient = patient  # if not, an engine may give up at the first hard question
        self.loose: Upper | None = None  # quick to check, for when time runs out
        self.lower: Lower | None = None
        self.upper: Upper | None = None
        self.on_witness: Callable[[Lower], None] = lambda _: None

    @property
    def at_least(self) -> int:
        return self.lower.bound if self.lower else 0

    def add(self, answer: Lower | Upper) -> None:
        checkpoint()
        if isinstance(answer, Upper):
            self.upper = answer
        elif answer.bound > self.at_least:
            self.lower = answer
            self.on_witness(answer)


class Engine(ABC):
    method: ClassVar[Literal["search", "sat"]] = "search"  # as `--engine` names it
    needs_table: ClassVar[bool] = True  # if so, it is asked only about classes that can be listed

    def __init__(self, cls: ConceptClass, dimension: Dimension, workers: Workers) -> None:
        self.cls, self.dimension, self.workers = cls, dimension, workers

    @classmethod
    @abstractmethod
    def accepts(cls, concepts: ConceptClass, dimension: Dimension, /) -> bool: ...

    @abstractmethod
    def decide(self, size: int) -> Lower | Upper:
        """Whether the dimension is at least `size` ≥ 1. Either answer may be a stronger one.

        An upper bound may be a guess, if its rule searches and the engine can `learn` from that.
        """

    def by_counting(self) -> Upper | None:
        """An upper bound that takes no time to find or to check, for when time runs out."""
        return None

    def learn(self, counterexample: Counterexample) -> Lower:
        """The witness that the checker met while it checked the engine's last upper bound."""
        if lower := self.probe([counterexample.found], 1):
            return lower
        raise RuntimeError(f"the checker rejected the engine's certificate: {counterexample}")

    def probe(self, steps: Iterable[object], budget: int) -> Lower | None:
        """A witness from the start of a rule's search. The checker must run all of it anyway."""
        for witness in islice(steps, budget):
            checkpoint()
            if isinstance(witness, Members):
                return Lower(self.dimension.check_witness(self.cls, witness), witness)
        return None

    def settle(self, found: Found) -> None:
        """Raise the lower bound until an upper bound meets it."""
        while found.upper is None:
            found.add(self.decide(found.at_least + 1))

    def pursue(self, least: int, most: int | None, found: Found) -> None:
        """Find just enough to say whether the dimension lies from `least` to `most`."""
        while found.upper is None and found.at_least < least:
            found.add(self.decide(least))
        if found.upper is None and most is not None and found.at_least <= most:
            found.add(self.decide(most + 1))
