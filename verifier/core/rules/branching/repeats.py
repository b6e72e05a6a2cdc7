"""Equal columns, and equal rows, count once. Random sums only pick what is then compared."""

from dataclasses import replace
from random import Random

import numpy as np

from verifier.core.table import Table, offsets
from verifier.core.values import Array


def distinct_columns(table: Table, columns: Array) -> Array:
    """These columns, less each that lists the same rows with the same codes as a later one."""
    bounds, owner = table.groups
    by_group = np.add.reduceat(_salt(table.height)[table.rows], bounds[:-1], dtype=np.uint32)
    sums = np.bincount(owner, by_group**3, table.width)
    _, kind, counts = np.unique(sums[columns], return_inverse=True, return_counts=True)
    kept, last = counts[kind] == 1, {}
    for place in np.flatnonzero(~kept).tolist():
        span = slice(table.starts[columns[place]], table.starts[columns[place] + 1])
        last[table.rows[span].tobytes(), table.codes[span].tobytes()] = place
    kept[list(last.values())] = True
    return np.compress(kept, columns)


def distinct_rows(table: Table) -> Table:
    """The table with one of each kind of row, if that spares an eighth of its entries."""
    bounds, owner = table.groups
    lengths = np.diff(bounds)
    sums = np.bincount(table.rows, np.repeat(np.sqrt(_salt(len(owner))), lengths), table.height)
    _, firsts, kind, counts = np.unique_all(sums)
    first = np.zeros(table.height, bool)
    first[firsts] = True
    kept = first[table.rows]
    if 8 * np.count_nonzero(kept) >= 7 * len(kept):
        return table
    group = np.repeat(np.arange(len(owner)), lengths)
    pairs, listed = np.unique(group << 32 | kind[table.rows], return_counts=True)
    if not np.array_equal(listed, counts[pairs & 0xFFFFFFFF]):  # a label parts two rows of a kind
        return table
    rows = (np.cumsum(first, dtype=np.int32) - 1)[table.rows[kept]]
    starts = offsets(kept)[table.starts]
    return replace(table, height=len(firsts), starts=starts, rows=rows, codes=table.codes[kept])


def _salt(count: int) -> Array:
    return np.frombuffer(Random(0).randbytes(4 * count), np.uint32)
