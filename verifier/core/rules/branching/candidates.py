"""The counting argument on which every step of a branching proof rests.

Fix s of the k columns of a solution. It has at least base^s words on those columns, and each of
them goes on in at least base^(k−s) ways, so at least that many different rows give it.
"""

import numpy as np

from verifier.core.questions import Columns
from verifier.core.table import Lists
from verifier.core.values import Array
from verifier.runtime.kernels import helper


def candidates(question: Columns, chosen: list[int], allowed: Array, size: int) -> Array:
    """The allowed columns that, with the chosen ones, still have enough words of enough rows."""
    table, base = question.table, question.base
    need, words = base ** (size - len(chosen) - 1), base ** (len(chosen) + 1)
    if need * words > table.height:
        return allowed[:0]
    cell, alive = np.zeros(table.height, np.int64), np.ones(table.height, bool)
    for x in chosen:
        codes = table.column(x)
        alive &= codes >= 0
        cell = np.unique(cell << 32 | (codes + 1), return_inverse=True)[1]
    bounds, owner = table.groups
    if chosen:  # a word is a cell, and a group of rows with one label in one column
        entries = np.flatnonzero(alive[table.rows])
        group = np.searchsorted(bounds, entries, side="right") - 1
        keys, counts = np.unique(group << 32 | cell[table.rows[entries]], return_counts=True)
        owner, cell_sizes = owner[keys >> 32], np.bincount(cell)[keys & 0xFFFFFFFF]
    else:
        counts, cell_sizes = np.diff(bounds), np.array(table.height)
    heavy = np.bincount(owner[counts >= need], minlength=table.width)
    if table.binary:  # only side 1 is listed; a solution has both sides in every cell
        both = (counts >= need) & (cell_sizes - counts >= need)
        heavy = 2 * np.bincount(owner[both], minlength=table.width)
    kept: Array = allowed[heavy[allowed] >= words]
    return kept


@helper
def sharing(
    by_row: Lists, rows: Array, x: int, need: int, spare: int, tally: Array, found: Array
) -> Array:
    """The columns after x that list at least `need` of `rows`, and miss at least `spare`.

    `tally` is zero before and after.
    """
    starts, columns, _ = by_row
    met = 0
    for row in rows:
        e = starts[row + 1] - 1
        while e >= starts[row] and columns[e] > x:
            if tally[columns[e]] == 0:
                found[met] = columns[e]
                met += 1
            tally[columns[e]] += 1
            e -= 1
    kept = 0
    for i in range(met):
        y = found[i]
        if need <= tally[y] <= len(rows) - spare:
            found[kept] = y
            kept += 1
        tally[y] = 0
    return found[:kept]
