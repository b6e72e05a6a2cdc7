"""The counting argument on which every step of a branching proof rests.

Fix s of the k columns of a solution. It has at least base^s words on those columns, and each of
them goes on in at least base^(k−s) ways, so at least that many different rows give it.
"""

import numpy as np

from verifier.core.questions import Columns
from verifier.core.values import Array


def candidates(question: Columns, chosen: list[int], allowed: Array, size: int) -> Array:
    """The allowed columns that, with the chosen ones, still have enough words of enough rows."""
    table, base = question.table, question.base
    need, words = base ** (size - len(chosen) - 1), base ** (len(chosen) + 1)
    if need * words > table.height:
        return allowed[:0]
    bounds, owner = table.groups
    counts, cell_sizes = np.diff(bounds), np.array(table.height)
    if chosen:  # a word is a cell, and a group of rows with one label in one column
        cell = table.words(chosen)
        sizes = np.bincount(cell + 1)[1:]
        entries = np.flatnonzero((cell >= 0)[table.rows])
        group = np.repeat(np.arange(len(owner)), np.diff(np.searchsorted(entries, bounds)))
        keys, counts = np.unique(group << 32 | cell[table.rows[entries]], return_counts=True)
        owner, cell_sizes = owner[keys >> 32], sizes[keys & 0xFFFFFFFF]
    heavy = np.bincount(owner[counts >= need], minlength=table.width)
    if table.binary:  # only side 1 is listed; a solution has both sides in every cell
        both = (counts >= need) & (cell_sizes - counts >= need)
        heavy = 2 * np.bincount(owner[both], minlength=table.width)
    kept: Array = allowed[heavy[allowed] >= words]
    return kept
