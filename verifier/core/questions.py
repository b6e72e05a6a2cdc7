"""The two questions about columns to which every dimension of shattered sets comes down."""

from dataclasses import dataclass
from typing import NamedTuple

from verifier.core.table import Table
from verifier.core.values import Array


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


class Solution(NamedTuple):
    question: Columns
    columns: Array
