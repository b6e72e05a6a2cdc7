"""Shattering at a level per point, in a class whose labels are numbers."""

from abc import abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from verifier.core.definition import Definition
from verifier.core.derived import labels_at, limit_table
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.derived import DerivedDimension
from verifier.core.rationals import rational, spelt
from verifier.core.table import Table
from verifier.core.values import Array, Hypothesis, Label, Point
from verifier.errors import InputError, TooLarge, require

MAX_ENTRIES = 1_000_000
MAX_DERIVED_ENTRIES = 50_000_000
BELOW, ABOVE, NEITHER = 0, 1, 2


class Levels(Members):
    levels: list[int | str]  # one for each point


class Cuts(NamedTuple):
    """The levels that matter at one point, in rising order.

    At level i a row is below if its rank is at most i, and above if it is at least `above[i]`.
    """

    ranks: Array  # by row: the place of its value among the point's different values
    above: list[int]


class LevelDimension(DerivedDimension):
    """A level can be lowered to the least that keeps the same values below it."""

    witness_type = Levels
    derived_class = "the class whose points are the pairs of a point and a level"

    @abstractmethod
    def side(self, value: Fraction, level: Fraction) -> int:
        """`BELOW`, `ABOVE` or `NEITHER`."""

    @abstractmethod
    def level_between(self, low: Fraction, high: Fraction) -> Fraction:
        """A level that has `low` below it and `high` above it, if any has."""

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        labels: set[Label] = set(cls.alphabet or ())
        with suppress(TooLarge):
            if not labels:
                limit_table(cls, self.title, MAX_ENTRIES)
                labels = {y for x in range(len(cls.points)) for y in labels_at(cls, x)[0]}
        for y in sorted((y for y in labels if rational(y) is None), key=str):
            self.value(y)

    def value(self, y: Label) -> Fraction:
        if (number := rational(y)) is None:
            raise InputError(f"the {self.title} needs labels that are numbers, not {y!r:.60}")
        return number

    def check_witness(self, cls: Definition, witness: Levels) -> int:
        witness.require_in(cls)
        size, levels = len(witness.points), [rational(level) for level in witness.levels]
        require(len(levels) == size and None not in levels, "each point needs a number as a level")
        require(len(witness.hypotheses) == 2**size, "k points need 2^k hypotheses")
        require(len(set(witness.points)) == size, "the witness repeats a point")
        pairs = list(zip(witness.points, map(self.value, witness.levels), strict=True))
        patterns = {
            tuple(self.side(self.value(cls.label(h, x)), level) for x, level in pairs)
            for h in witness.hypotheses
        }
        require(all(NEITHER not in each for each in patterns), "a value is within the margin")
        require(len(patterns) == 2**size, "two hypotheses of the witness give the same pattern")
        return size

    def witness(
        self, cls: Definition, points: Sequence[Point], hypotheses: Sequence[Hypothesis]
    ) -> Levels:
        """If these shatter the points, half of them lie on each side of each level."""
        levels, half = [], len(hypotheses) // 2
        for x in points:
            values = sorted(self.value(cls.label(h, x)) for h in hypotheses)
            levels.append(spelt(self.level_between(values[half - 1], values[half])))
        return Levels(points, hypotheses, levels)

    def cuts(self, cls: Definition) -> list[Cuts]:
        limit_table(cls, self.title, MAX_ENTRIES)
        return [self._cuts(*labels_at(cls, x)) for x in range(len(cls.points))]

    def _cuts(self, labels: list[Label], places: Array) -> Cuts:
        values = list(map(self.value, labels))
        rising = sorted(set(values))
        rank = {value: i for i, value in enumerate(rising)}
        above, high = [], 0
        for low in rising:
            while high < len(rising) and not self._apart(low, rising[high]):
                high += 1
            if high < len(rising):
                above.append(high)
        return Cuts(np.array([rank[value] for value in values])[places], above)

    def _apart(self, low: Fraction, high: Fraction) -> bool:
        level = self.level_between(low, high)
        return (self.side(low, level), self.side(high, level)) == (BELOW, ABOVE)

    def sides(self, cls: Definition) -> tuple[Array, Array]:
        """By row and column, with a column for each level of each point; and those points."""
        cuts, height = self.cuts(cls), len(cls.hypotheses)
        if height * sum(len(at.above) for at in cuts) > MAX_DERIVED_ENTRIES:
            raise TooLarge(
                f"the {self.title} is limited to {MAX_DERIVED_ENTRIES:,} pairs of a hypothesis and "
                "a value at a point"
            )
        blocks = [np.zeros((height, 0), np.int8)]
        for ranks, above in cuts:
            sides = np.full((height, len(above)), NEITHER, np.int8)
            sides[ranks[:, None] <= np.arange(len(above))] = BELOW
            sides[ranks[:, None] >= np.array(above)] = ABOVE
            blocks.append(sides)
        return np.hstack(blocks), np.repeat(np.arange(len(cuts)), [len(at.above) for at in cuts])

    def derive(self, cls: Definition) -> Table:
        """Two levels of one point are never shattered together."""
        matrix, _ = self.sides(cls)
        return Table.of_labels(matrix, NEITHER) if NEITHER in matrix else Table.of_matrix(matrix)

    def witness_at(self, cls: Definition, columns: Sequence[int], rows: Sequence[int]) -> Levels:
        origins = [x for x, at in zip(cls.points, self.cuts(cls), strict=True) for _ in at.above]
        return self.witness(cls, [origins[c] for c in columns], [cls.hypotheses[h] for h in rows])
