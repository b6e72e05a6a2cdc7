"""Symmetries, verified on the table."""

import numpy as np

from verifier.core.permutations import Permutations
from verifier.core.record import indices
from verifier.core.table import Table
from verifier.core.values import Array
from verifier.errors import require

BLOCK_ENTRIES = 500_000


def verified_columns(table: Table, generator: Permutations) -> Array:
    """The generator's permutation of the columns, once it is shown to be a symmetry.

    That is: the rows with one label at a column go exactly to the rows with one label at its image.
    """
    rows = _permutation(generator.rows, table.height)
    columns = _permutation(generator.columns, table.width)
    for block in np.array_split(np.arange(table.width), 1 + len(table.rows) // BLOCK_ENTRIES):
        moved = _partitions(table.select(block), rows)
        target = _partitions(table.select(columns[block]), np.arange(table.height))
        require(np.array_equal(moved, target), "a generator is not a symmetry")
    return columns


def _permutation(listed: list[int], count: int) -> Array:
    image = indices(listed, count, "generators")
    require(np.array_equal(np.sort(image), np.arange(count)), "a generator is not a permutation")
    return image


def _partitions(table: Table, rename: Array) -> Array:
    """The sorted entries as (column, renamed row), each with the least such row of its label."""
    bounds, _ = table.groups
    entries = np.repeat(np.arange(table.width) << 32, table.lengths) | rename[table.rows]
    least = np.repeat(np.minimum.reduceat(entries, bounds[:-1]), np.diff(bounds))
    order = np.argsort(entries)
    return np.stack([entries[order], least[order]])
