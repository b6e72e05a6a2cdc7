"""The dual VC dimension. A witness lists 2^k points and k hypotheses."""

from collections.abc import Sequence
from contextlib import suppress

from verifier.core.definition import Definition
from verifier.core.derived import require_two_labels, where_label
from verifier.core.dimensions.base import Members
from verifier.core.dimensions.derived import DerivedDimension
from verifier.core.table import Table
from verifier.errors import InputError, TooLarge, require


class DualVC(DerivedDimension):
    """The most hypotheses on which the points give every binary pattern."""

    name = "dual-vc"
    title = "dual VC dimension"
    witness_says = "the columns of these hypotheses show every pattern"
    derived_class = "the transposed class, whose points are the hypotheses"

    def admit(self, cls: Definition) -> None:
        super().admit(cls)
        require_two_labels(cls, self.title)
        with suppress(TooLarge):
            if not cls.points:
                raise InputError(f"the {self.title} needs a class with a point")

    def check_witness(self, cls: Definition, witness: Members) -> int:
        witness.require_in(cls)
        size = len(witness.hypotheses)
        require(len(witness.points) == 2**size, "k hypotheses need 2^k points")
        columns = {tuple(cls.label(h, x) for h in witness.hypotheses) for x in witness.points}
        require(len(columns) == 2**size, "two points of the witness give the same pattern")
        return size

    def derive(self, cls: Definition) -> Table:
        table = where_label(cls, _sparse_label(cls))
        starts, columns, _ = table.by_row
        return Table.of_ones(table.width, starts, columns)

    def witness_at(self, cls: Definition, columns: Sequence[int], rows: Sequence[int]) -> Members:
        return Members([cls.points[x] for x in rows], [cls.hypotheses[h] for h in columns])


def _sparse_label(cls: Definition) -> object:
    """The label that sorts last, which is 1 in a family of sets."""
    return max(cls.alphabet or (), key=str)
