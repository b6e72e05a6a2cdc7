"""The Natarajan dimension."""

from collections.abc import Sequence
from operator import itemgetter

import numpy as np

from verifier.core.definition import Definition
from verifier.core.dimensions.shattering import ShatteringDimension
from verifier.core.encoding import Encoding, fibres
from verifier.core.questions import Columns
from verifier.core.table import Table, limit_entries, offsets, ranges
from verifier.core.values import Word


class Natarajan(ShatteringDimension):
    """The most points on which the projection holds a product of pairs of distinct labels."""

    name = "natarajan"
    title = "Natarajan dimension"

    def shatters(self, words: Sequence[Word], size: int) -> bool:
        labels = (set(map(itemgetter(i), words)) for i in range(size))
        return len(words) == 2**size and all(len(pair) == 2 for pair in labels)

    def columns(self, table: Table, size: int) -> Columns:
        """A column per point and pair of its labels, each of which 2^(size−1) rows give.

        Two columns of one point are never in a solution: some choice of their sides has no row.
        """
        if table.binary:
            return Columns(table, np.arange(table.width))
        bounds, owner = table.groups
        firsts, lengths = bounds[:-1], np.diff(bounds)
        kept = (lengths >= 2 ** (size - 1)) & (table.codes[firsts] != table.undefined)
        firsts, lengths, owner = firsts[kept], lengths[kept], owner[kept]
        labels = np.arange(len(owner))
        later = np.searchsorted(owner, owner, side="right") - labels - 1
        limit_entries(int(lengths @ (np.bincount(owner)[owner] - 1)))
        pairs = np.column_stack([np.repeat(labels, later), ranges(labels + 1, later)]).ravel()
        rows = table.rows[ranges(firsts[pairs], lengths[pairs])]
        sides = np.repeat(np.arange(len(pairs), dtype=np.int32) % 2, lengths[pairs])
        starts = offsets(lengths[pairs])[::2].copy()
        return Columns(Table(table.height, starts, rows, sides), owner[pairs[::2]])

    def encoding(self, cls: Definition) -> Encoding:
        from verifier_encodings import listed

        return Encoding("box", lambda size: listed.box(fibres(cls.table), cls.table.height, size))
