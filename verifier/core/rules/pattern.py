"""The rules `pattern`, an exhaustive search, and `pattern-lrat`."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from verifier.core.definition import Definition
from verifier.core.derived import limit_table, where_label
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.pattern import PatternDimension
from verifier.core.dimensions.threshold import label_one
from verifier.core.goal import Argument, Goal, Proof, exhaust
from verifier.core.rules.pattern_search import Pairs, hollow, staircase
from verifier.core.rules.sat import Refutation, SatProof
from verifier.core.values import Array
from verifier.core.words import Examples, Words, bitsets
from verifier.errors import require
from verifier.wording import counted
from verifier_encodings import pattern
from verifier_encodings.cnf import CNF

MAX_ENTRIES = 5_000_000


class Patterns:
    """The patterns of one kind in a listed class."""

    def __init__(self, cls: Definition, dimension: PatternDimension) -> None:
        limit_table(cls, dimension.title, MAX_ENTRIES)
        self.cls, self.dimension, self.words = cls, dimension, Words(cls.table)
        self.most = min(len(cls.points), len(self.words) - (dimension.centre == "given"))

    @cached_property
    def examples(self) -> tuple[Array, Array]:
        """What the centre may give: each example's point, and by word whether it agrees."""
        codes, points = self.words.codes, np.arange(len(self.cls.points))
        if self.dimension.centre == "given":
            examples = Examples(codes, least=1)
            return examples.points, examples.agrees
        if self.dimension.centre == "zeros":
            ones = where_label(self.cls, label_one(self.cls))
            return points, np.array(
                [ones.column(x)[self.words.first] == 0 for x in points.tolist()]
            )
        as_first = (codes == codes[0]).T
        return points.repeat(2), np.stack([as_first, ~as_first], 1).reshape(-1, len(codes))

    def search(self, size: int) -> Iterator[Members | None]:
        """None at each step, until there is a witness of `size` points or more."""
        if self.dimension.centre == "given":
            for h, centre in enumerate(self.words.codes):
                yield from self._staircase((self.words.codes == centre).T, size, [h])
        elif self.dimension.centre == "zeros":
            yield from self._staircase(self.examples[1], size, [])
        else:
            points, agrees = self.examples
            for pairs in hollow(bitsets(agrees), len(self.words), size):
                yield self.witness(sorted((points[e], h) for e, h in pairs)) if pairs else None

    def _staircase(self, agrees: Array, size: int, centre: list[int]) -> Iterator[Members | None]:
        """Transposed, a staircase is one backwards. The fewer the elements, the sooner they end."""
        strict, (width, height) = self.dimension.agrees_later is False, agrees.shape
        if height <= width:
            for pairs in staircase(bitsets(agrees), height, size, strict):
                yield self.witness(pairs, centre) if pairs else None
        else:
            for pairs in staircase(bitsets(agrees.T), width, size, strict):
                yield self.witness([(x, h) for h, x in pairs[::-1]], centre) if pairs else None

    def witness(self, pairs: Pairs, centre: Sequence[int] = ()) -> Members:
        """From pairs of a column and a word."""
        rows = self.words.first[[*centre, *(h for _, h in pairs)]].tolist()
        points = [self.cls.points[x] for x, _ in pairs]
        return Members(points, [self.cls.hypotheses[h] for h in rows])

    def formula(self, size: int) -> CNF:
        """A hollow star may be of any larger size, and holds no smaller one."""
        centre, (points, agrees) = self.dimension.centre, self.examples
        slots = self.most if centre == "missing" else size
        return pattern.formula(points.tolist(), agrees, size, slots, self.dimension.agrees, centre)


class NoPattern(Proof, tag="pattern"):
    def check(self, goal: Goal) -> Argument:
        patterns = Patterns(goal.cls, goal.about(PatternDimension))
        if goal.size > len(goal.cls.points):
            return Argument(f"the class has only {counted(len(goal.cls.points), 'point')}")
        if goal.size > patterns.most:
            count = counted(len(patterns.words), "different hypothesis", "different hypotheses")
            return Argument(f"the class has only {count}")
        exhaust(patterns.search(goal.size), "there is a larger pattern")
        return Argument(f"the checker ruled out the pattern on {goal.size} or more points")


class PatternLrat(SatProof, tag="pattern-lrat"):
    lrat: str

    def refuted(self, goal: Goal) -> list[Refutation]:
        patterns = Patterns(goal.cls, goal.about(PatternDimension))
        require(goal.size <= patterns.most, "at this size, counting is the proof")
        return [Refutation("pattern", patterns.formula(goal.size), self.lrat)]

    def check(self, goal: Goal) -> Argument:
        return Argument(
            f"the pattern on {goal.size} or more points would satisfy a formula, "
            f"which {self.confirm(goal)} refutes"
        )
