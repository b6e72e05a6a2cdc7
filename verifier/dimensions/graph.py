"""The graph dimension."""

from collections.abc import Sequence
from operator import eq

import numpy as np

from verifier.dimensions.base import Columns, ShatteringDimension, Word
from verifier.model.table import Table, offsets, ranges


class Graph(ShatteringDimension):
    """The most points whose every subset is exactly where some hypothesis agrees with one word."""

    name = "graph"
    title = "graph dimension"
    caption = "each subset of these points is where one hypothesis agrees with the first"

    def shatters(self, words: Sequence[Word], size: int) -> bool:
        agreements = {tuple(map(eq, word, words[0])) for word in words}
        return len(agreements) == len(words) == 2**size

    def columns(self, table: Table, size: int) -> Columns:
        """A column per point and label that 2^(size−1) rows give: side 1 is where they agree.

        Two columns of one point are never in a solution: no row is on side 1 of both.
        """
        if table.binary:
            return Columns(table, np.arange(table.width))
        bounds, owner = table.groups
        kept = np.flatnonzero(np.diff(bounds) >= 2 ** (size - 1))
        lengths = np.diff(bounds)[kept]
        rows = table.rows[ranges(bounds[kept], lengths)]
        return Columns(Table.of_ones(table.height, offsets(lengths), rows), owner[kept])
