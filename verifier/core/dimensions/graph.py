"""The graph dimension."""

from collections.abc import Sequence
from operator import eq

import numpy as np

from verifier.core.definition import Definition
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.encoding import Encoding, fibres
from verifier.core.questions import Columns
from verifier.core.table import Table, limit_entries, offsets, ranges
from verifier.core.values import Word


class GraphDimension(ShatteringDimension):
    """The most points whose every subset is exactly where some hypothesis agrees with one word."""

    name = "graph"
    title = "graph dimension"
    witness_says = "each subset of these points is where one hypothesis agrees with the first"

    def shatters(self, words: Sequence[Word], size: int) -> bool:
        agreements = {tuple(map(eq, word, words[0])) for word in words}
        return len(agreements) == len(words) == 2**size

    def columns(self, table: Table, size: int) -> Columns:
        """A column per point and label that 2^(size−1) rows give: side 1 is where they agree.

        Two columns of one point are never in a solution: no row is on side 1 of both.
        """
        if table.binary:
            return Columns(table, np.arange(table.width))
        bounds, owner = table.defined.groups
        kept = np.flatnonzero(np.diff(bounds) >= 2 ** (size - 1))
        firsts, lengths = bounds[kept], np.diff(bounds)[kept]
        if table.undefined < 0:
            rows = table.rows[ranges(firsts, lengths)]
            return Columns(Table.of_ones(table.height, offsets(lengths), rows), owner[kept])
        limit_entries(len(kept) * table.height)
        sides = np.empty((table.height, len(kept)), np.int8)
        for j, (x, y) in enumerate(zip(owner[kept], table.defined.codes[firsts], strict=True)):
            codes = table.column(x)
            sides[:, j] = np.where(codes == table.undefined, -1, codes == y)  # −1 is neither side
        return Columns(Table.of_labels(sides), owner[kept])

    def encoding(self, cls: Definition) -> Encoding | None:
        from verifier_encodings import listed

        if cls.partial:  # the formula would take an undefined label for a disagreement
            return None
        return Encoding("cube", lambda size: listed.cube(fibres(cls.table), cls.table.height, size))
