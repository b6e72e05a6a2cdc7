"""Which columns can still join a solution."""

import numpy as np

from verifier.core.questions import Columns
from verifier.core.table import Table
from verifier.core.values import Array


def cells(table: Table, chosen: list[int]) -> tuple[Array, Array]:
    """A number for each row's word on the chosen columns, and the first row of each number.

    The number is −1 if one of the columns does not list the row.
    """
    key = np.zeros(table.height, np.int64)
    for x in chosen:
        codes = table.column(x)
        if key.max() >> 31:
            key = np.where(key < 0, -1, np.unique(key, return_inverse=True)[1])
        key = np.where((key < 0) | (codes < 0), -1, key * (int(codes.max()) + 1) + codes)
    keys, firsts, cell = np.unique(key, return_index=True, return_inverse=True)
    return cell - (keys[0] < 0), firsts


def viable(question: Columns, chosen: list[int], allowed: Array, size: int) -> Array:
    """The allowed columns that, with the chosen, give base^(s+1) words of base^(size−s−1) rows."""
    base, binary = question.base, question.table.binary
    if base**size > question.table.height:
        return allowed[:0]
    need, table = base ** (size - len(chosen) - 1), question.table
    bounds, owner = table.groups
    if chosen:
        cell, _ = cells(table, chosen)
        sizes, kept = np.bincount(cell[cell >= 0], minlength=1), (cell >= 0)[table.rows]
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
