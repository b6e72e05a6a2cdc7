"""The two questions about columns to which every dimension of shattered sets comes down."""

from dataclasses import dataclass
from math import comb

from verifier.core.table import Table
from verifier.core.values import Array

MAX_BITSET_BITS = 1 << 27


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
