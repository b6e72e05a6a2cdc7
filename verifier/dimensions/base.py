"""What every dimension provides."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from math import comb
from typing import ClassVar

from verifier.errors import require
from verifier.model.concept_class import ConceptClass
from verifier.model.parameter import Parameter
from verifier.model.table import Table
from verifier.model.values import Array, Hypothesis, Json, Label, Point, field, frozen

MAX_BITSET_BITS = 1 << 27

Word = tuple[Label, ...]


class Dimension(ABC):
    """The docstring of a subclass is its definition, as the help page shows it."""

    name: ClassVar[str]
    title: str
    parameters: ClassVar[tuple[Parameter, ...]] = ()
    slow_witness: ClassVar[bool] = False  # whether checking one can take as long as finding it

    @property
    def statement(self) -> Json:
        return {"name": self.name} | {p.name: getattr(self, p.name) for p in self.parameters}

    def admit(self, cls: ConceptClass) -> None:  # noqa: B027 (most dimensions admit every class)
        """Raise `InputError` if the dimension is not defined for the class."""

    @abstractmethod
    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        """The lower bound that the witness proves, by the literal definition."""

    def show_witness(self, cls: ConceptClass, witness: Json) -> tuple[str, list[list[str]]]:
        """A checked witness for people: a caption, and a table whose first row is its header."""
        points, hypotheses = members(cls, witness)
        rows = [
            [cls.hypothesis_name(h), *(cls.label_name(cls.label(h, x)) for x in points)]
            for h in hypotheses
        ]
        return self.caption, [["hypothesis", *map(cls.point_name, points)], *rows]

    caption: ClassVar[str] = "these points are shattered"


def members(cls: ConceptClass, witness: Json) -> tuple[Sequence[Point], Sequence[Hypothesis]]:
    """The points and the hypotheses that a witness lists, each shown to belong to the class."""
    points = frozen(field(witness, "points", list))
    hypotheses = frozen(field(witness, "hypotheses", list))
    require(all(map(cls.has_point, points)), "the witness names a point outside the class")
    require(all(map(cls.has_hypothesis, hypotheses)), "the witness names a foreign hypothesis")
    return points, hypotheses


@dataclass(frozen=True, eq=False)
class Columns:
    """A shattering question in one of two forms, with the point that each column comes from.

    With `neighbours` = 0 each column splits rows into a side 0 and a side 1 (unlisted rows are on
    side 0 of a binary table, else on neither), and a set needs a row for each choice of sides.
    Otherwise a set needs a pseudo-cube of listed entries with that many neighbours per direction.
    """

    table: Table
    origin: Array
    neighbours: int = 0

    @property
    def base(self) -> int:
        """A solution of k columns has at least base^k words."""
        return max(self.neighbours, 1) + 1

    def steps(self, fixed: int, size: int) -> int:
        """A rough cost of trying every set that holds the `fixed` leading columns."""
        table = self.table
        pairs = len(table.rows) ** 2 // table.height // 2  # of entries in one row
        return pairs * comb(table.width + size, size - fixed - 2) // (size - fixed - 1)

    def subquestion(self, columns: Array, size: int) -> "Columns":
        """The question on these columns alone, in this order.

        Where bitsets would be too large it is asked about pseudo-cubes: with two labels to a
        column, a pseudo-cube is the whole cube.
        """
        table, origin = self.table.select(columns), self.origin[columns]
        if self.neighbours or int(table.lengths.max(initial=0)) << size < MAX_BITSET_BITS:
            return Columns(table, origin, self.neighbours)
        return Columns(table.in_full() if table.binary else table, origin, neighbours=1)


class ShatteringDimension(Dimension):
    """The size of the largest shattered set, where subsets of shattered sets are shattered."""

    labels_needed = 2  # the number of labels that a shattered point shows, at least
    partial = False  # whether `*` means undefined

    @abstractmethod
    def shatters(self, words: Sequence[Word], size: int) -> bool:
        """Whether these distinct words of length `size`, all of them, form the required shape."""

    @abstractmethod
    def columns(self, table: Table, size: int) -> Columns:
        """A question that has a solution of this `size` ≥ 2 exactly if some set is shattered."""

    def label_counts(self, table: Table) -> Array:
        """How many labels that count each point shows."""
        return table.label_counts()

    def check_witness(self, cls: ConceptClass, witness: Json) -> int:
        size, count = (len(field(witness, name, list)) for name in ("points", "hypotheses"))
        require(size < count.bit_length(), "the witness has too few hypotheses")
        points, hypotheses = members(cls, witness)
        require(len(set(points)) == size, "the witness repeats a point")
        words = [tuple(cls.label(h, x) for x in points) for h in hypotheses]
        require(len(set(words)) == len(words), "two hypotheses of the witness give the same word")
        require(self.shatters(words, size), "the witness does not shatter its points")
        return size
