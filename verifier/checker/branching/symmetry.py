"""Symmetries, verified on the table, and the orbits that they generate."""

import numpy as np

from verifier.errors import require
from verifier.model.table import Table
from verifier.model.values import Array, Json, indices


def verified_columns(table: Table, generator: Json) -> Array:
    """The generator's permutation of the columns, once it is shown to be a symmetry.

    That is: the rows with one label at a column go exactly to the rows with one label at its image.
    """
    rows = _permutation(generator, "rows", table.height)
    columns = _permutation(generator, "columns", table.width)
    moved, target = _partitions(table, rows), _partitions(table, np.arange(table.height))
    lengths = table.lengths
    require(np.array_equal(lengths, lengths[columns]), "a generator is not a symmetry")
    same_place = np.repeat(table.starts[columns] - table.starts[:-1], lengths)
    same_place += np.arange(len(same_place))
    require(np.array_equal(moved, target[same_place]), "a generator is not a symmetry")
    return columns


def _permutation(generator: Json, name: str, count: int) -> Array:
    image = indices(generator, name, count)
    require(np.array_equal(np.sort(image), np.arange(count)), "a generator is not a permutation")
    return image


def _partitions(table: Table, rename: Array) -> Array:
    """Each column's entries in order of renamed row, each with the least row of its label."""
    bounds, _ = table.groups
    rows = rename[table.rows]
    least = np.repeat(np.minimum.reduceat(rows, bounds[:-1]), np.diff(bounds))
    place = np.repeat(np.arange(table.width) << 32, table.lengths) | rows
    entries: Array = (rows << 32 | least)[np.argsort(place)]
    return entries


def orbit_labels(count: int, images: list[Array]) -> Array:
    """For each column, the least column in its orbit."""
    label = [-1] * count
    maps = [image.tolist() for image in images]
    for least in range(count):
        reached = [least]
        while reached:
            x = reached.pop()
            if label[x] < 0:
                label[x] = least
                reached += (image[x] for image in maps)
    return np.array(label)
