"""Which columns can still join a solution."""

import numpy as np

from verifier.dimensions.base import Columns
from verifier.model.values import Array


def viable(question: Columns, chosen: list[int], allowed: Array, size: int) -> Array:
    """The allowed columns that, with the chosen, give base^(s+1) words of base^(size−s−1) rows."""
    base, binary = question.base, question.table.binary
    if base**size > question.table.height:
        return allowed[:0]
    need, table = base ** (size - len(chosen) - 1), question.table
    bounds, owner = table.groups
    if chosen:
        words = np.column_stack([table.column(x) for x in chosen])
        _, cell, sizes = np.unique(words, axis=0, return_inverse=True, return_counts=True)
        kept = (words.min(axis=1) >= 0)[table.rows]
        group = np.repeat(np.arange(len(owner), dtype=np.int32), np.diff(bounds))[kept]
        keys = group.astype(np.int64) * len(sizes) + cell[table.rows[kept]]
        keys, counts = np.unique(keys, return_counts=True)
        owner, rest = owner[keys // len(sizes)], sizes[keys % len(sizes)] - counts
    else:
        counts = np.diff(bounds)
        rest = table.height - counts
    heavy = (np.minimum(counts, rest) if binary else counts) >= need
    shown = np.bincount(owner, heavy * (1 + binary), table.width)
    left: Array = allowed[shown[allowed] >= base ** (len(chosen) + 1)]
    return left
